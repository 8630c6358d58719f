// Package sourcetest packs files into archives, for tests.
package sourcetest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
)

// Zip returns a zip of some files, in the order of their names.
func Zip(files map[string][]byte) []byte {
	var archive bytes.Buffer // Writes to it cannot fail.
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, _ := w.Create(name)
		_, _ = member.Write(files[name])
	}
	_ = w.Close()
	return archive.Bytes()
}

// Gzip returns a file compressed with gzip.
func Gzip(file []byte) []byte {
	var archive bytes.Buffer
	w, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
	_, _ = w.Write(file)
	_ = w.Close()
	return archive.Bytes()
}
