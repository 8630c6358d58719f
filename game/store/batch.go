package store

import (
	"iter"
	"path"
	"slices"
	"sync"
)

// batch is how many files are asked for at once.
// Most of the time for a small one is spent waiting, for a disk or a browser.
const batch = 16

// File is a blob as Read gave it.
type File struct {
	Name string
	Data []byte
	Err  error
}

// ReadEach reads blobs in order, several at a time, but never two zips, which may be large.
func (s *Store) ReadEach(names []string) iter.Seq[File] {
	return func(yield func(File) bool) {
		for rest := names; len(rest) > 0; {
			some := rest[:min(batch, len(rest))]
			if i := slices.IndexFunc(some, func(name string) bool { return path.Ext(name) == ".zip" }); i >= 0 {
				some = some[:i+1]
			}
			rest = rest[len(some):]
			for _, file := range atOnce(some, func(name string) File {
				data, err := s.Read(name)
				return File{name, data, err}
			}) {
				if !yield(file) {
					return
				}
			}
		}
	}
}

// atOnce returns what do gives for each item, each on a goroutine of its own.
func atOnce[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	var all sync.WaitGroup
	for i, item := range items {
		all.Go(func() { results[i] = do(item) })
	}
	all.Wait()
	return results
}
