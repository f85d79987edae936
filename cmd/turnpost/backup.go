package main

import (
	"context"
	"fmt"
	"log/slog"

	"turnpost/internal/daemon"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write."`
}

func (c *backupCommand) Run(g *globals) error {
	return g.withExistingClub(func(club *daemon.Club) error {
		if err := club.Backup(c.File); err != nil {
			return fmt.Errorf("back up to %s: %w", c.File, err)
		}
		return nil
	})
}

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
}

func (c *restoreCommand) Run(ctx context.Context, g *globals) error {
	cfg, err := g.configured()
	if err != nil {
		return err
	}
	done, err := daemon.Restore(ctx, cfg, c.File, g.logger(slog.LevelError))
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s. Running games: %d, each with new dice and its time given back.\n", c.File, done.Running)
	if done.Former != "" {
		fmt.Printf("The database that it replaces is kept as %s.\n", done.Former)
	}
	fmt.Println(`Now run "turnpost serve". It sends the players their boards, and the admins a list of the mail that has come since the backup.`)
	return nil
}

type startAfreshCommand struct{}

func (startAfreshCommand) Run(ctx context.Context, g *globals) error {
	cfg, err := g.configured()
	if err != nil {
		return err
	}
	if err := daemon.StartAfresh(ctx, cfg, g.logger(slog.LevelError)); err != nil {
		return err
	}
	fmt.Printf("%s holds a new club. Any earlier club's backups stay until you remove them, and its mail is left alone.\n", cfg.Database)
	return nil
}
