//go:build !js

package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// Open returns the player's store: the folder DRUMHERO_HOME, or else "drumhero" in the
// user's config folder. Nothing is created until something is saved.
func Open() (*Store, error) {
	home := os.Getenv("DRUMHERO_HOME")
	if home == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("no folder for your scores and settings (%w): set DRUMHERO_HOME to one", err)
		}
		home = filepath.Join(config, "drumhero")
	}
	home, err := filepath.Abs(home)
	return At(home), err
}

// At returns the store in a folder.
func At(folder string) *Store {
	if whole, err := filepath.Abs(folder); err == nil {
		folder = whole
	}
	return New(disk(folder))
}

type disk string

func (d disk) Locate(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

func (d disk) Read(name string) ([]byte, error) {
	info, err := os.Stat(d.Locate(name))
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	case !info.Mode().IsRegular(): // Opening a FIFO would wait for ever.
		return nil, errors.New("it is not an ordinary file")
	}
	return os.ReadFile(d.Locate(name))
}

func (d disk) Write(name string, data []byte) error {
	file := d.Locate(name)
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target // keep the link of a player who holds their settings elsewhere
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(file, bytes.NewReader(data))
}

func (d disk) Remove(name string) error {
	err := os.Remove(d.Locate(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}

func (d disk) List(folder string) ([]string, error) {
	entries, err := os.ReadDir(d.Locate(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	names := make([]string, 0, len(entries))
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if hidden(name) {
			continue
		}
		if entry.IsDir() || entry.Type() == fs.ModeSymlink && path.Ext(name) == "" {
			inner, innerErr := d.List(name)
			names, err = append(names, inner...), errors.Join(err, innerErr)
		} else {
			names = append(names, name)
		}
	}
	return names, err
}

func (d disk) Lock() (func(), error) {
	if err := os.MkdirAll(string(d), 0o755); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(d.Locate("lock")).Lock()
}
