//go:build !js

package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/fstest"

	"drumhero/game/source/sourcetest"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/internal/work"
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
		"pack.zip": sourcetest.Zip(files{"../../c.xm": beat("Gamma")}), "photo.png": []byte("\x89PNG"), "docs.zip": sourcetest.Zip(files{"a.txt": {1}}),
	})
	l := own(t, store.Memory())
	dropped := l.Drop(drop, store.Rules{}, nil)
	check.Same(t, len(dropped.Tracks), 4)
	got := fmt.Sprint(dropped.Refused)
	if len(dropped.Refused) != 2 || !strings.Contains(got, "docs.zip: the zip holds no") ||
		!strings.Contains(got, "photo.png: this is not") {
		t.Errorf("refused %s", got)
	}
	check.Same(t, l.Drop(drop, store.Rules{}, nil).Tracks, dropped.Tracks)
	want := []string{"Alpha", "Gamma", "untitled.xm"}
	check.Same(t, titles(scan(l).Snapshot().Songs), want)
	check.Same(t, titles(l.Search(l.Snapshot(), Query{Text: "mods"}, nil)), want[2:])
	alpha, err := OpenSong(l.store, dropped.Tracks[0], nil)
	check.OK(t, err)
	l.SetFavorite(alpha, true)

	var backup bytes.Buffer
	leftOut, err := l.store.Backup(&backup, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))
	other := own(t, store.At(t.TempDir()))
	check.Same(t, len(other.Drop(dropOf(files{"backup.zip": backup.Bytes()}), store.Rules{}, nil).Backups), 1)
	check.Same(t, titles(scan(other).Snapshot().Songs), want)
	check.Same(t, titles(other.Search(other.Snapshot(), Query{Filter: Favorites}, nil)), want[:1])

	other.Remove(other.Snapshot().Songs[0])
	check.Same(t, titles(scan(other).Snapshot().Songs), want[1:])
}

func TestDesktopDropWatchesFoldersAndCopiesFiles(t *testing.T) {
	downloads := write(t, t.TempDir(), files{"a.xm": beat("Alpha"), "mods/b.xm": beat("Beta")})
	l := own(t, store.Memory())
	l.Drop(desktopDrop{os.DirFS(downloads), downloads}, store.Rules{}, nil)
	check.Same(t, l.Folders(), []string{filepath.Join(downloads, "mods")})
	check.OK(t, os.Remove(filepath.Join(downloads, "a.xm")))
	check.Same(t, titles(scan(l).Snapshot().Songs), []string{"Alpha", "Beta"})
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

func TestArchivesOpenWhereverTheyAreMet(t *testing.T) {
	deep := sourcetest.Zip(files{"1.zip": sourcetest.Zip(files{"2.zip": sourcetest.Zip(files{"3.zip": sourcetest.Zip(files{"b.xm": beat("Beta")})})})})
	all := files{"a.xm.gz": sourcetest.Gzip(beat("Alpha")), "deep.zip.gz": sourcetest.Gzip(deep), "deeper.zip": sourcetest.Zip(files{"0.zip": deep})}
	folder := write(t, t.TempDir(), all)
	for name, add := range map[string]func(*Library){
		"watched":              func(l *Library) { l.DropFile(folder, store.Rules{}, nil) },
		"dropped on a window":  func(l *Library) { l.Drop(desktopDrop{os.DirFS(folder), folder}, store.Rules{}, nil) },
		"dropped on a browser": func(l *Library) { l.Drop(dropOf(all), store.Rules{}, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			l := own(t, store.Memory())
			add(l)
			snapshot := scan(l).Snapshot()
			check.Same(t, titles(snapshot.Songs), []string{"Alpha", "Beta"})
			check.Same(t, titles(snapshot.Bad), []string{"3.zip"})
			for _, e := range snapshot.Songs {
				check.Same(t, e.HasDrums(), true)
			}
		})
	}
}

// refusing is a disk that takes no write while it is full.
type refusing struct {
	store.Backend
	full atomic.Bool
}

func (r *refusing) Write(name string, data []byte) error {
	if r.full.Load() {
		return syscall.ENOSPC
	}
	return r.Backend.Write(name, data)
}

func TestADropSaysWhatReallyHappenedToEachSong(t *testing.T) {
	disk := &refusing{Backend: store.MemoryBackend()}
	l := own(t, store.New(disk))
	expect := func(all files, added, present, unsaved int) {
		t.Helper()
		d := l.Drop(dropOf(all), store.Rules{}, nil)
		check.Same(t, [3]int{d.Added, d.Present, d.Unsaved}, [3]int{added, present, unsaved})
	}
	alpha, beta := files{"a.xm": beat("Alpha")}, files{"b.xm": beat("Beta")}
	expect(alpha, 1, 0, 0)
	expect(files{"renamed.xm.gz": sourcetest.Gzip(beat("Alpha"))}, 0, 1, 0)

	names, err := disk.List("songs")
	check.OK(t, err)
	whole, err := disk.Read(names[0])
	check.OK(t, err)
	flipped := slices.Clone(whole)
	flipped[len(whole)/2]++
	for _, damaged := range [][]byte{flipped, whole[:100], nil} {
		check.OK(t, disk.Write(names[0], damaged))
		l = scan(own(t, l.store))
		check.Same(t, len(l.Snapshot().Bad), 1)
		expect(alpha, 1, 0, 0)
		check.Same(t, titles(scan(l).Snapshot().Songs), []string{"Alpha"})
		check.Same(t, len(l.Snapshot().Bad), 0)
	}

	disk.full.Store(true)
	expect(beta, 0, 0, 1)
	expect(beta, 0, 0, 1)
	disk.full.Store(false)
	check.OK(t, l.store.Close())
	check.Same(t, titles(scan(own(t, store.New(disk))).Snapshot().Songs), []string{"Alpha", "Beta"})
}

func TestEachDroppedFileThatIsBadIsListed(t *testing.T) {
	l := own(t, store.Memory())
	bad := files{"a.xm": nil, "b.rar": []byte("Rar!"), "c.zip": []byte("PK\x03\x04"), "d.png": []byte("\x89PNG")}
	check.Same(t, len(l.Drop(dropOf(bad), store.Rules{}, nil).Refused), 4)
	check.Same(t, titles(scan(l).Snapshot().Bad), slices.Sorted(maps.Keys(bad)))
	l.Drop(dropOf(files{"a.xm": beat("Alpha")}), store.Rules{}, nil)
	check.Same(t, titles(scan(l).Snapshot().Bad), []string{"b.rar", "c.zip", "d.png"})
}

func TestADropCountsItsFilesAndStopsWhenTold(t *testing.T) {
	songs := files{"a.xm": beat("A"), "b.xm": beat("B"), "c.xm": beat("C")}
	for _, all := range []files{songs, {"pack.zip": sourcetest.Zip(songs)}} {
		ctx, cancel := context.WithCancel(t.Context())
		d := own(t, store.Memory()).Drop(dropOf(all), store.Rules{}, work.Until(ctx, func(done, total int) {
			if done == 2 && total == 3 {
				cancel()
			}
		}))
		cancel()
		check.Same(t, [2]int{d.Added, len(d.Refused)}, [2]int{2, 0})
	}
}

func TestAnUnzippedBackupIsRestoredAndNotWatched(t *testing.T) {
	backup := files{
		"old/old/drumhero-backup.json": []byte(`{"version":1,"data":{}}`),
		"old/old/stages/a.kage":        []byte("a"), "old/old/stages/Thumbs.db": []byte("b"),
	}
	folder := write(t, t.TempDir(), backup)
	mailed := files{"mailed.zip": sourcetest.Zip(files{"backup.zip": sourcetest.Zip(backup)})}
	for _, drop := range []fs.FS{dropOf(backup), desktopDrop{os.DirFS(folder), folder}, dropOf(mailed)} {
		d := own(t, store.Memory()).Drop(drop, store.Rules{}, nil)
		check.Same(t, d, Dropped{Backups: []store.Restored{{Added: 1}}})
	}
}
