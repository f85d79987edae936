package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"turnpost/internal/web"
)

func (d *daemon) startListeners(ctx context.Context) error {
	if address := d.Config.Metrics.Listen; address != "" {
		if err := d.listen(ctx, "metrics", address, d.metrics.handler()); err != nil {
			return err
		}
	}
	if d.Config.Web.Listen == "" {
		return nil
	}
	pages, err := d.pages()
	if err != nil {
		return err
	}
	return d.listen(ctx, "web", d.Config.Web.Listen, pages.Site())
}

func (d *daemon) pages() (*web.Pages, error) {
	return web.NewPages(d.Site(), d.Config.Files(), d.Config.Practice, d.log)
}

// listen serves at the address that one section of the configuration gives.
func (d *daemon) listen(ctx context.Context, section, address string, handler http.Handler) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%s.listen: %w", section, err)
	}
	d.serveHTTP(ctx, section, listener, handler)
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
