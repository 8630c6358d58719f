package store

import (
	"bytes"
	"path"
	"slices"

	"drumhero/internal/build"
)

// A cache's file starts with a line that names the build that wrote it. So no cache outlives
// the code that computed it, and nobody has to remember to raise a version when that code changes.

// WriteCache saves a file of CacheFolder if it can. A failure is not reported, as nothing is lost.
func (s *Store) WriteCache(name string, data []byte) {
	file := slices.Concat([]byte(build.ID()+"\n"), data)
	if len(file) <= MaxFileSize {
		_ = s.backend.Write(path.Join(CacheFolder, name), file)
	}
}

// ReadCache returns a file of CacheFolder, or nil if this build of the game has not written one.
func (s *Store) ReadCache(name string) []byte {
	data, outdated := s.ReadAnyCache(name)
	if outdated {
		return nil
	}
	return data
}

// ReadAnyCache is ReadCache for what is worth showing while it is computed again.
// It also returns what another build wrote, as outdated.
func (s *Store) ReadAnyCache(name string) (data []byte, outdated bool) {
	file, _ := s.backend.Read(path.Join(CacheFolder, name))
	writer, data, _ := bytes.Cut(file, []byte("\n"))
	return data, string(writer) != build.ID()
}
