package daemon

import (
	"context"
	"net/http"
)

// withholding has a site show nothing that a restore from the replica would take back.
func (k *custody) withholding(site http.Handler) http.Handler {
	if k == nil || k.copier == nil {
		return site
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := &withheld{ResponseWriter: w, ctx: r.Context(), secure: k.secure}
		site.ServeHTTP(answer, r)
		answer.WriteHeader(http.StatusOK)
	})
}

// withheld is an answer that waits before its first byte, by when its handler has read and committed all that it will.
type withheld struct {
	http.ResponseWriter
	ctx    context.Context
	secure func(context.Context) error

	begun, refused bool
}

func (w *withheld) WriteHeader(status int) {
	if w.begun {
		return
	}
	w.begun = true
	if w.refused = w.secure(w.ctx) != nil; !w.refused {
		w.ResponseWriter.WriteHeader(status)
		return
	}
	clear(w.Header())
	w.Header().Set("Retry-After", "30")
	http.Error(w.ResponseWriter, "The club's server has lost touch with its mailbox. Please try again in a little while.", http.StatusServiceUnavailable)
}

func (w *withheld) Write(data []byte) (int, error) {
	if w.WriteHeader(http.StatusOK); w.refused {
		return len(data), nil // the visitor has had another answer
	}
	return w.ResponseWriter.Write(data)
}
