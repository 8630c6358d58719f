//go:build !js

package library

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// browserDrop hands files over as a browser does: with no paths, and readable only from start to end.
type browserDrop struct{ fstest.MapFS }

func (b browserDrop) Open(name string) (fs.File, error) {
	f, err := b.MapFS.Open(name)
	return struct{ fs.File }{f}, err
}

func dropOf(all files) fs.FS {
	b := browserDrop{fstest.MapFS{}}
	for name, data := range all {
		b.MapFS[name] = &fstest.MapFile{Data: data}
	}
	return b
}

// desktopDrop hands a folder's children over with their paths.
type desktopDrop struct {
	fs.FS
	folder string
}

type located struct {
	fs.DirEntry
	path string
}

func (l located) AbsPath() string { return l.path }

func (d desktopDrop) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(d.FS, name)
	for i, e := range entries {
		entries[i] = located{e, filepath.Join(d.folder, name, e.Name())}
	}
	return entries, err
}

func TestDropImportsAndABackupCarriesIt(t *testing.T) {
	drop := dropOf(files{
		"a.xm": beat("Alpha"), "again.xm": beat("Alpha"), "mods/untitled.xm": beat(""), "mods/readme.txt": []byte("hi"),
		"pack.zip": zipOf(files{"../../c.xm": beat("Gamma")}), "photo.png": []byte("\x89PNG"), "docs.zip": zipOf(files{"a.txt": {1}}),
	})
	l := own(t, store.Memory())
	dropped := l.Drop(drop, store.Rules{}, nil)
	check.Same(t, len(dropped.Tracks), 4)
	if got := fmt.Sprint(dropped.Refused); len(dropped.Refused) != 2 || !strings.Contains(got, "docs.zip: there is no") || !strings.Contains(got, "photo.png: this is not") {
		t.Errorf("refused %s", got)
	}
	check.Same(t, l.Drop(drop, store.Rules{}, nil).Tracks, dropped.Tracks)
	want := []string{"Alpha", "Gamma", "untitled.xm"}
	check.Same(t, titles(scan(l).Shelf().Songs), want)
	check.Same(t, titles(l.Search(l.Shelf(), Query{Text: "mods"}, nil)), want[2:])
	alpha, err := OpenSong(l.store, dropped.Tracks[0], nil)
	check.OK(t, err)
	l.SetFavorite(alpha, true)

	var backup bytes.Buffer
	leftOut, err := l.store.Backup(&backup, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))
	other := own(t, store.At(t.TempDir()))
	check.Same(t, len(other.Drop(dropOf(files{"backup.zip": backup.Bytes()}), store.Rules{}, nil).Backups), 1)
	check.Same(t, titles(scan(other).Shelf().Songs), want)
	check.Same(t, titles(other.Search(other.Shelf(), Query{Filter: Favorites}, nil)), want[:1])

	other.Remove(other.Shelf().Songs[0])
	check.Same(t, titles(scan(other).Shelf().Songs), want[1:])
}

func TestDesktopDropWatchesFoldersAndCopiesFiles(t *testing.T) {
	downloads := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "mods/b.xm": beat("Beta")})
	l := own(t, store.Memory())
	l.Drop(desktopDrop{os.DirFS(downloads), downloads}, store.Rules{}, nil)
	check.Same(t, l.Folders(), []string{filepath.Join(downloads, "mods")})
	check.OK(t, os.Remove(filepath.Join(downloads, "a.xm")))
	check.Same(t, titles(scan(l).Shelf().Songs), []string{"Alpha", "Beta"})
}

func TestSongOfATakeSurvivesARename(t *testing.T) {
	for _, watched := range []bool{true, false} {
		folder := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "b.xm": drone("Beta", "")})
		s := store.Memory()
		t.Chdir(folder)
		played, err := OpenSong(s, "a.xm", nil)
		check.OK(t, err)
		t.Chdir(t.TempDir())
		header := take.Header{Song: played.ID(), Title: played.Title, Track: played.Track}
		moved := "renamed.xm"
		if watched {
			scan(own(t, s, folder))
			moved = "elsewhere/renamed.xm"
		}
		// Another song takes over its name.
		write(t, folder, files{moved: beat("Alpha"), "a.xm": drone("Other", "")})
		found, err := SongOf(s, header, nil)
		check.OK(t, err)
		check.Same(t, found.Track, filepath.Join(folder, moved))

		check.OK(t, os.Remove(found.Track))
		if _, err := SongOf(s, header, nil); err == nil || !strings.Contains(err.Error(), "Alpha") {
			t.Errorf("with the song gone: %v", err)
		}
	}
}
