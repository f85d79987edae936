package trefoils

func (set) Caption(score int) string {
	if score == 0 {
		return "to throw"
	}
	return groups[score]
}
