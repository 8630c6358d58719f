package source

import (
	"archive/zip"
	"io/fs"
	"path"
	"slices"

	"drumhero/internal/work"
)

// This file sees through the extra folder or zip that a backup or a shared file gains when it is unzipped,
// zipped again or mailed.

// onlyChild returns the one thing in a folder that its owner can see, or nil if there are more or none.
func onlyChild(files fs.FS, folder string) fs.DirEntry {
	children, _ := fs.ReadDir(files, folder) // A folder that cannot be read has none.
	children = slices.DeleteFunc(children, func(c fs.DirEntry) bool { return Hidden(c.Name()) || c.Name() == "__MACOSX" })
	if len(children) != 1 {
		return nil
	}
	return children[0]
}

// InnermostFolder goes down for as long as a folder holds nothing but another, and returns the last and its path.
func InnermostFolder(files fs.FS) (fs.FS, string) {
	folder := "."
	for range deepest {
		child := onlyChild(files, folder)
		if child == nil || !child.IsDir() {
			break
		}
		folder = path.Join(folder, child.Name())
	}
	inner, _ := fs.Sub(files, folder) // The path is a valid one, as it has been listed.
	return inner, folder
}

// InnermostZip is Zip, but goes on for as long as a zip holds nothing but another. It returns the last and its track.
func (f *File) InnermostZip(progress work.Progress) (archive *zip.Reader, track string, err error) {
	archive, err = f.Zip(progress)
	if err != nil {
		return nil, "", err
	}
	members := slices.DeleteFunc(slices.Clone(archive.File), func(m *zip.File) bool {
		return m.FileInfo().IsDir() || Hidden(f.memberTrack(m))
	})
	if len(members) != 1 {
		return archive, f.Track, nil
	}
	// A fault in the member is no error here. Whoever reads the members meets it again.
	inner, fault := f.member(members[0])
	if fault == nil {
		defer inner.Close()
	}
	if fault == nil && inner.IsZip() {
		if innermost, track, fault := inner.InnermostZip(progress); fault == nil {
			return innermost, track, nil
		}
	}
	return archive, f.Track, progress.Check()
}
