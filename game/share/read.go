package share

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strings"

	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
)

// File is a shared file whose manifest has been read and checked.
type File struct {
	Contents
	files fs.FS
	// root is the folder of files that holds the manifest.
	root string
	// zipTrack is the track of the zip, if Open has opened it.
	zipTrack string
}

// In reports whether a folder is one that a shared file has been unzipped to.
func In(folder fs.FS) bool {
	_, err := fs.Stat(folder, manifestName)
	return err == nil
}

// InZip reports whether a zip is a shared file, or a new zip of the folder that one unzips to.
func InZip(archive *zip.Reader) bool { return rootOf(archive) != "" }

func rootOf(archive *zip.Reader) string {
	for _, member := range archive.File {
		name := strings.ReplaceAll(member.Name, `\`, "/")
		if path.Base(name) != manifestName {
			continue
		}
		if _, innermost := source.InnermostFolder(archive); strings.Count(name, "/") <= 1 || path.Dir(name) == innermost {
			return path.Dir(name)
		}
	}
	return ""
}

// ReadZip reads a zip for which InZip is true.
func ReadZip(archive *zip.Reader) (*File, error) { return read(archive, rootOf(archive)) }

// ReadFolder reads a folder for which In is true.
func ReadFolder(folder fs.FS) (*File, error) { return read(folder, ".") }

// Open reads the shared file at a path. It returns nil and no error if the path is anything else.
// The songs can be read until done is called.
func Open(name string, progress work.Progress) (f *File, done func(), err error) {
	_, bundled := tracks.Find(name)
	info, err := os.Stat(name)
	if bundled || source.IsImported(name) || err != nil || !info.Mode().IsRegular() {
		return nil, nil, nil //nolint:nilerr // Whoever opens it as a song says what is wrong.
	}
	file, err := source.OpenPath(name)
	if err != nil {
		return nil, nil, nil //nolint:nilerr // As above.
	}
	var zipTrack string
	if file.IsZip() {
		var archive *zip.Reader
		archive, zipTrack, _ = file.InnermostZip(progress)
		if archive != nil && InZip(archive) {
			f, err = ReadZip(archive)
		}
	}
	if f == nil {
		file.Close()
		return nil, nil, err
	}
	f.zipTrack = zipTrack
	return f, file.Close, nil
}

var errNewer = errors.New("it was shared from a newer Drum Hero: update the game to open it")

func damaged(cause error) error {
	return fmt.Errorf("the shared file is damaged (%.200s): ask for it again", printable.Text(cause.Error()))
}

func read(files fs.FS, root string) (*File, error) {
	f := &File{files: files, root: root}
	size, err := f.sizeOf(manifestName)
	if err != nil {
		return nil, err
	}
	if size > largestManifest {
		return nil, errTooLarge
	}
	manifest, err := fs.ReadFile(files, path.Join(root, manifestName)) // A zip's reader fails past the size that it claims.
	if err != nil {
		return nil, damaged(err)
	}
	// The rest of a newer manifest may have any shape, and a great many songs would take much memory.
	var outline struct {
		Version int
		Songs   []struct{}
	}
	err = store.ReadJSON(manifest, &outline)
	switch {
	case outline.Version > version:
		return nil, errNewer
	case len(outline.Songs) > MostSongs:
		return nil, errTooManySongs
	case err == nil:
		err = store.ReadJSON(manifest, &f.Contents)
	}
	if err != nil {
		return nil, damaged(err)
	}
	err = f.check()
	if err != nil {
		return nil, err
	}
	return f, nil
}

// sizeOf returns the size that one of the files claims.
func (f *File) sizeOf(name string) (int64, error) {
	info, err := fs.Stat(f.files, path.Join(f.root, name))
	if !fs.ValidPath(name) || err != nil || !info.Mode().IsRegular() || info.Size() < 0 {
		return 0, damaged(fmt.Errorf("it lacks %q", name))
	}
	return info.Size(), nil
}

func (f *File) check() error {
	if f.Version < 1 || len(f.Songs) == 0 {
		return damaged(errors.New("it needs a version and a song"))
	}
	var total int64
	for _, s := range f.Songs {
		if s.Number < 1 || s.Number > math.MaxUint16 || s.Bundled != "" && s.Number != 1 {
			return damaged(errors.New("a song has no such number"))
		}
		if s.Bundled != "" {
			continue
		}
		size, err := f.sizeOf(s.File)
		if err != nil {
			return err
		}
		if size > largestTotal-total {
			return errTooLarge
		}
		total += size
	}
	return nil
}

// Track returns the name that opens one of the songs in place, in a file that Open has opened.
func (f *File) Track(s Song) (string, error) {
	if s.Bundled == "" {
		return source.WithNumber(f.zipTrack+"/"+path.Join(f.root, s.File), s.Number), nil
	}
	if _, bundled := tracks.Find(s.Bundled); !bundled {
		return "", errNewer
	}
	return s.Bundled, nil
}

// Read returns the module of one of the songs. Its track is a bundled one's name, or else a path in the file.
func (f *File) Read(s Song, progress work.Progress) source.Found {
	if s.Bundled != "" {
		if _, bundled := tracks.Find(s.Bundled); !bundled {
			return source.Found{Track: fmt.Sprintf("%.60s", s.Bundled), Err: errNewer}
		}
		return source.Read(nil, s.Bundled, progress).Found
	}
	found := source.Found{Track: path.Join(f.root, s.File)}
	opened, err := f.files.Open(found.Track)
	var file *source.File
	if err == nil {
		file, err = source.From(found.Track, opened)
	}
	if err == nil {
		defer file.Close()
		found.Data, err = file.Bytes(progress)
	}
	found.Err = err
	return found
}
