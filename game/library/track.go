package library

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"strings"

	"drumhero/game/store"
	"drumhero/xmtools/formats"
)

// A track's name is a bundled track's, a file's path, or "imported:" and a song's hash.
// What is inside a zip follows after a slash: "/music/pack.zip/1997/crush.xm".
const (
	importedPrefix = "imported:"
	importedFolder = "songs"
	separators     = "/" + string(os.PathSeparator)
)

func baseName(track string) string { return track[strings.LastIndexAny(track, separators)+1:] }

// storedName returns the name in the store of an imported source.
func storedName(source string) (string, bool) {
	hash, ok := strings.CutPrefix(source, importedPrefix)
	return importedFolder + "/" + hash + ".zip", ok
}

// FileOf returns the start of track that names a file, on disk or in the store.
func FileOf(track string) (string, bool) {
	if strings.HasPrefix(track, importedPrefix) {
		source, _, _ := strings.Cut(track, "/")
		return source, true
	}
	for end := len(track); end > 0; end = strings.LastIndexAny(track[:end], separators) {
		if info, err := os.Stat(track[:end]); err == nil {
			return track[:end], info.Mode().IsRegular()
		}
	}
	return "", false
}

type file interface {
	io.ReadCloser
	io.ReaderAt
}

type heldFile struct{ *bytes.Reader }

func (heldFile) Close() error { return nil }

func openSource(s *store.Store, source string) (file, int64, error) {
	if name, ok := storedName(source); ok {
		data, err := s.Read(name)
		return heldFile{bytes.NewReader(data)}, int64(len(data)), err
	}
	return sized(os.Open(source))
}

// sized adds its size to a file that has just been opened.
func sized[F fs.File](f F, err error) (F, int64, error) {
	if err != nil {
		return f, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		f.Close()
		return f, 0, err
	}
	return f, info.Size(), nil
}

// reader reads tracks. It keeps the latest zips open, since the next song is likely to be in them too.
type reader struct {
	store  *store.Store
	file   file
	opened [deepestZip]struct {
		track   string
		members map[string]*zip.File
	}
}

func (r *reader) close() {
	if r.file != nil {
		r.file.Close()
	}
	*r = reader{store: r.store}
}

// read returns the bytes of a track that lies in source.
func (r *reader) read(source, track string) ([]byte, error) {
	if track != source && r.opened[0].track == source {
		return r.member(0, track)
	}
	r.close()
	f, size, err := openSource(r.store, source)
	if err != nil {
		return nil, err
	}
	if track == source {
		defer f.Close()
		return readAll(f, size, formats.MaxFileSize)
	}
	r.file = f
	if err := r.enter(0, source, f, size); err != nil {
		return nil, err
	}
	return r.member(0, track)
}

func (r *reader) enter(depth int, track string, from io.Reader, size int64) error {
	archive, err := openZip(from, size)
	if err != nil {
		return err
	}
	members := make(map[string]*zip.File, len(archive.File))
	for _, member := range archive.File {
		if name := track + "/" + memberName(member); members[name] == nil {
			members[name] = member
		}
	}
	r.opened[depth].track, r.opened[depth].members = track, members
	return nil
}

func (r *reader) member(depth int, track string) ([]byte, error) {
	for end := len(track); end > 0; end = strings.LastIndexByte(track[:end], '/') {
		name := track[:end]
		member, inner := r.opened[depth].members[name], name != track
		if member == nil || inner && depth+1 == deepestZip {
			continue
		}
		if inner && r.opened[depth+1].track == name {
			return r.member(depth+1, track)
		}
		from, err := openMember(member)
		if err != nil {
			return nil, err
		}
		defer from.Close()
		if !inner {
			return readAll(from, memberSize(member), formats.MaxFileSize)
		}
		if err := r.enter(depth+1, name, from, memberSize(member)); err != nil {
			return nil, err
		}
		return r.member(depth+1, track)
	}
	return nil, fs.ErrNotExist
}
