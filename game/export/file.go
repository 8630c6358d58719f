package export

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"drumhero/internal/work"

	"github.com/natefinch/atomic"
)

var errInterrupted = errors.New("interrupted")

// WriteFile saves what write produces at path, whole or not at all, and stops if ctx ends.
// Unless replace is set, it refuses an existing file with an error that is fs.ErrExist.
// A device or FIFO is written directly, never renamed over.
func WriteFile(ctx context.Context, path string, replace bool, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if target, err := os.Readlink(path); err == nil { // A link to a file that is yet to be made stays a link.
			if !filepath.IsAbs(target) {
				folder, _ := filepath.Split(path)
				target = folder + target
			}
			return WriteFile(ctx, target, replace, write)
		}
		return writeBeside(ctx, path, nil, write)
	case err != nil:
		return cause(err)
	case old.IsDir():
		return errors.New("it is a folder: name a file")
	case !old.Mode().IsRegular():
		return writeStream(ctx, path, write)
	case !replace:
		return fs.ErrExist
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return cause(err)
	}
	return writeBeside(ctx, target, old, write)
}

// writeStream gives up on a device or FIFO when ctx ends, as opening or writing one can wait for ever.
func writeStream(ctx context.Context, path string, write func(io.Writer) error) error {
	done := make(chan error, 1)
	go func() { done <- writeOpened(ctx, path, os.O_WRONLY, write) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return errInterrupted
	}
}

// writeBeside fills a hidden file in the same folder and then renames it, over old if that is not nil.
func writeBeside(ctx context.Context, path string, old fs.FileInfo, write func(io.Writer) error) error {
	part := filepath.Join(filepath.Dir(path), "."+rand.Text()+".part")
	defer os.Remove(part)
	if err := writeOpened(ctx, part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, write); err != nil {
		return err
	}
	if old != nil {
		if err := os.Chmod(part, old.Mode()); err != nil {
			return cause(err)
		}
	} else if _, err := os.Stat(path); err == nil {
		return fs.ErrExist
	}
	return cause(atomic.ReplaceFile(part, path))
}

func writeOpened(ctx context.Context, path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist: create the folder or choose another")
	} else if err != nil {
		return cause(err)
	}
	err = write(work.Until(ctx, nil).Writer(file))
	if err == nil && flags&os.O_CREATE != 0 {
		err = file.Sync() // Otherwise a power cut soon after the rename can leave an empty file under the final name.
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return cause(err)
}

// cause drops the path from a file system's error, as it may be that of the hidden file.
func cause(err error) error {
	if errors.Is(err, context.Canceled) {
		return errInterrupted
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%w: choose another place", failure.Err)
	}
	return err
}
