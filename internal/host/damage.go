package host

import "context"

// examined adds to a status any damage to the database, which also explains a failure to read it.
func (h *Host) examined(ctx context.Context, status Status, err error) (Status, error) {
	damage := h.store.Damage(ctx)
	if damage == nil {
		return status, err
	}
	if err != nil {
		status = Status{} // the queries after the failure found nothing
	}
	status.Problems = append([]string{damage.Error()}, status.Problems...)
	status.Flowing = false
	return status, nil
}
