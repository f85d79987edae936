package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

func (d *daemon) startListeners(ctx context.Context) error {
	if address := d.Config.Metrics.Listen; address != "" {
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return fmt.Errorf("metrics.listen: %w", err)
		}
		d.serveHTTP(ctx, "metrics", listener, d.metrics.handler())
	}
	return nil
}

// serveHTTP answers on a listener until the context ends.
func (d *daemon) serveHTTP(ctx context.Context, what string, listener net.Listener, handler http.Handler) {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(d.log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	context.AfterFunc(ctx, func() { server.Close() })
	d.work.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			d.fail(fmt.Errorf("%s: %w", what, err))
		}
	})
	d.log.Info("listening", "for", what, "address", listener.Addr().String())
}
