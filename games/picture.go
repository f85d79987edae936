package games

// Illustrator is a State that can be drawn. Its picture is apart from its View,
// so that a mail of plain text does not pay for it.
type Illustrator interface {
	// Picture shows a seat, or a Spectator, no more than its View may.
	Picture(Seat) Picture
}

// Picture is a drawing, measured in half pixels from its top left corner: one
// that is 720 wide fills a phone's screen. Its shapes mention no names, and
// hold no text that a player wrote.
type Picture struct {
	Title string `json:"title"` // a sentence for those who cannot see it
	// Key says who is who, where the View does not. It is shown beside the
	// picture, with its names filled in.
	Key string `json:"-"`

	Width  int     `json:"w"`
	Height int     `json:"h"`
	Shapes []Shape `json:"shapes"` // from the back to the front
}

// Shape is an outline or a line of text, stamped at one place or at many.
type Shape struct {
	// Path is an outline round the origin, as SVG writes one with the commands
	// M, L, Q, C and Z: "M0 -9L8 5L-8 5Z".
	Path string `json:"d,omitempty"`
	// Text stands in place of a Path, with the middle of its capitals on the origin.
	Text string `json:"t,omitempty"`
	// Left makes a Text begin at the origin.
	Left bool `json:"left,omitempty"`
	// Size is the type size of a Text. It scales a Path, in percent, unless it is 0.
	Size int `json:"s,omitempty"`
	// Fill and Stroke are colours, written "#rrggbb", or empty for none.
	Fill   string `json:"f,omitempty"`
	Stroke string `json:"k,omitempty"`
	// Line is the width of a Path's Stroke, whatever its Size.
	Line int     `json:"l,omitempty"`
	At   []Point `json:"at"`
}

// Point is a place in a Picture: so far across, and so far down.
type Point [2]int
