package library

import (
	"archive/zip"
	"bytes"

	"drumhero/game/store"
)

// storedMember returns the name under which a song was imported before.
func (d *drop) storedMember(name string) (string, bool) {
	data, _ := d.store.Read(name)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || len(archive.File) != 1 {
		return "", false
	}
	return memberName(archive.File[0]), true
}

// CheckImported returns the reason that the stored file of an imported song cannot be read, or nil if it can.
func CheckImported(file []byte) error {
	_, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	return err
}

// zipped wraps a song so that it keeps its name, and any tool can get it out again.
func zipped(name string, data []byte) []byte {
	wrapping := 2*len(name) + 1024
	header := zip.FileHeader{Name: name, Method: zip.Store}
	if len(data)+wrapping > store.MaxFileSize {
		header.Method = zip.Deflate // to make room for it
	}
	file := bytes.NewBuffer(make([]byte, 0, len(data)+wrapping))
	w := zip.NewWriter(file)
	if member, err := w.CreateHeader(&header); err == nil {
		_, _ = member.Write(data) // a buffer takes every write
	}
	_ = w.Close()
	return file.Bytes()
}

// Remove deletes the game's copy of an imported song. Its takes stay.
func (l *Library) Remove(e *Entry) {
	if e.Imported() {
		source, _ := FileOf(e.Track)
		name, _ := storedName(source)
		_ = l.store.Remove(name) // the store reports a failure
		l.Rescan()
	}
}
