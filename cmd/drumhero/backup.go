package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"drumhero/game/backup"
	"drumhero/game/store"
	"drumhero/internal/work"
)

type backupCmd struct{ outputFlags }

func (c backupCmd) Run() error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	var leftOut []error
	err = c.write(func(w io.Writer) (err error) {
		leftOut, err = home.Backup(w, activity.reading)
		return err
	})
	if err != nil {
		return err
	}
	for _, why := range leftOut {
		complain(why)
	}
	if slices.ContainsFunc(leftOut, func(why error) bool { return !errors.Is(why, store.ErrTooLarge) }) {
		return errors.New("the backup was written without the files that could not be read")
	}
	return nil
}

type restoreCmd struct {
	File string `arg:"" help:"A backup, or the folder that it unzips to."`
}

func (c restoreCmd) Run() error {
	home, err := store.Open()
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	progress := work.Until(ctx, func(done, total int) { _ = activity.reading(done, total) })
	restored, err := backup.RestoreFile(home, c.File, progress)
	activity.end()
	for _, skipped := range restored.Skipped {
		complain(fmt.Errorf("skipped %s: %w", skipped.Name, skipped.Err))
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return errors.New("the restore was stopped: what came in stays, and running it again brings the rest")
	case err != nil:
		return fmt.Errorf("%s: %w", c.File, err)
	}
	fmt.Printf("Files added: %d. Settings files merged: %d.\n", restored.Added, restored.Merged)
	if len(restored.Skipped) > 0 {
		return errors.New("the rest of the backup was restored")
	}
	return nil
}
