package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"drumhero/game/store"
	"drumhero/internal/printable"
	"drumhero/internal/work"
)

// ImportedFolder is the folder of the store that holds imported songs, each in a zip named by its hash.
const ImportedFolder = "songs"

const importedPrefix = "imported:"

// IsImported reports whether a track is the game's own copy of a song that was dropped.
func IsImported(track string) bool { return strings.HasPrefix(track, importedPrefix) }

// storedName returns the name in the store of the file that holds an imported track.
func storedName(track string) string {
	file, _ := FileOf(track)
	return ImportedFolder + "/" + strings.TrimPrefix(file, importedPrefix) + ".zip"
}

// Imported lists the files of the imported songs, by the names that Open takes.
func Imported(s *store.Store) (files []string, err error) {
	names, err := s.List(ImportedFolder)
	for _, name := range names {
		if hash, ok := strings.CutSuffix(path.Base(name), ".zip"); ok {
			files = append(files, importedPrefix+hash)
		}
	}
	return files, err
}

// RemoveImported deletes the game's copy of a song.
func RemoveImported(s *store.Store, track string) error { return s.Remove(storedName(track)) }

// A Copy is the place in the store for a song.
type Copy struct {
	Track string
	// Exists reports that something is stored there, and Sound that it is the song, undamaged.
	Exists, Sound bool

	data []byte
}

// CopyOf returns the place for a song, and what is there now.
func CopyOf(s *store.Store, song Found, progress work.Progress) (Copy, error) {
	hash := sha256.New()
	if _, err := progress.Writer(hash).Write(song.Data); err != nil {
		return Copy{}, err
	}
	file := fmt.Sprintf("%s%x", importedPrefix, hash.Sum(nil)[:12])
	stored, err := s.Read(storedName(file))
	old := unwrap(file, stored, progress)
	// A song keeps its first name, by which its takes know it.
	track := cmp.Or(old.Track, file+"/"+memberName(song.Track))
	return Copy{track, err == nil, old.Err == nil && bytes.Equal(old.Data, song.Data), song.Data}, nil
}

// FileName returns a name, with no folder, under which a track's module can be put in a zip.
func FileName(track string) string {
	module, _ := cutNumber(track)
	return path.Base(memberName(module))
}

func memberName(track string) string {
	const longest = 4096 // A zip allows for more, but no path is as long.
	name := strings.ReplaceAll(withoutGzip(track), `\`, "/")
	name = path.Clean("/" + printable.Text(name[max(len(name)-longest, 0):]))
	return path.Join(path.Dir(name), cmp.Or(strings.TrimLeft(path.Base(name), "./"), "song"))[1:]
}

// Save writes the song in a zip, so that it keeps its name and any tool can get it out again.
func (c Copy) Save(s *store.Store, progress work.Progress) error {
	_, name, _ := strings.Cut(c.Track, "/")
	const headers = 1024
	file := bytes.NewBuffer(make([]byte, 0, len(c.data)+2*len(name)+headers))
	w := zip.NewWriter(file)
	member, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err == nil {
		_, err = progress.Writer(member).Write(c.data)
	}
	if err := cmp.Or(err, w.Close()); err != nil {
		return err
	}
	return s.Write(storedName(c.Track), file.Bytes())
}

// unwrap returns the song in an imported song's file. Its track is empty if not even its name can be read.
func unwrap(name string, stored []byte, progress work.Progress) Found {
	f, err := FromBytes(name, stored)
	if err != nil {
		return Found{Err: err}
	}
	archive, err := f.Zip(nil)
	if err != nil || len(archive.File) != 1 {
		return Found{Err: cmp.Or(err, zip.ErrFormat)}
	}
	song := Found{Track: f.memberTrack(archive.File[0])}
	member, err := f.member(archive.File[0])
	if err == nil {
		defer member.Close()
		song.Data, err = member.Bytes(progress)
	}
	song.Err = err
	return song
}

// CheckImported returns the reason that the stored file of an imported song cannot be read, or nil if it can.
func CheckImported(file []byte) error { return unwrap(importedPrefix, file, nil).Err }
