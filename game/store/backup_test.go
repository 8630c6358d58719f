package store_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"drumhero/game/kit"
	"drumhero/game/store"
	"drumhero/internal/check"
)

func openZip(t *testing.T, file []byte) *store.Archive {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	check.OK(t, err)
	return store.BackupInZip(archive, int64(len(file)))
}

func backupOf(t *testing.T, s *store.Store) *store.Archive {
	t.Helper()
	var file bytes.Buffer
	leftOut, err := s.Backup(&file, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))
	return openZip(t, file.Bytes())
}

// zipOf returns a zip of some files, in which those named *.huge claim to be that large.
func zipOf(t testing.TB, files map[string]string, huge uint64) []byte {
	t.Helper()
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := []byte(files[name])
		size := uint64(len(content))
		header := zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size}
		if path.Ext(name) == ".huge" {
			header.UncompressedSize64 = huge
		}
		entry, err := w.CreateRaw(&header)
		check.OK(t, err)
		_, _ = entry.Write(content)
	}
	check.OK(t, w.Close())
	return file.Bytes()
}

func restore(t *testing.T, into *store.Store, backup *store.Archive) store.Restored {
	t.Helper()
	result, err := into.Restore(backup, store.Rules{}, nil)
	check.OK(t, err)
	return result
}

func contents(t *testing.T, s *store.Store) map[string]string {
	t.Helper()
	names, err := s.List(".")
	check.OK(t, err)
	files := map[string]string{}
	for _, name := range names {
		data, err := s.Read(name)
		check.OK(t, err)
		files[name] = string(data)
	}
	return files
}

const manifest, anyDoc = "drumhero-backup.json", `{"version":1,"data":{}}`

func TestRestoreMergesAndTwiceIsOnce(t *testing.T) {
	here, there := store.Memory(), store.New(newFullDisk())
	check.OK(t, openPrefs(here).Update(func(p *prefs) { p.Volume, p.Likes["here"] = 0.1, true }))
	check.OK(t, here.Write("takes/a.take", []byte("a")))
	here.WriteCache("index.bin", []byte("rebuilt"))
	// What a full disk has refused is backed up too.
	_ = openPrefs(there).Update(func(p *prefs) { p.Volume, p.Name, p.Likes["there"] = 0.9, "Zoë", true })
	_ = there.Write("songs/b.song", []byte("b"))

	backup := backupOf(t, there)
	result, err := here.Restore(backup, store.Rules{}, nil)
	check.OK(t, err)
	check.Same(t, result, store.Restored{Added: 1, Merged: 1})
	check.Same(t, openPrefs(here).Get(), prefs{Volume: 0.1, Name: "Zoë", Likes: map[string]bool{"first": true, "here": true, "there": true}})

	once := contents(t, here)
	result, err = here.Restore(backup, store.Rules{}, nil)
	check.OK(t, err)
	check.Same(t, result, store.Restored{})
	check.Same(t, contents(t, here), once)

	fresh := store.Memory()
	_, err = fresh.Restore(backupOf(t, here), store.Rules{}, nil)
	check.OK(t, err)
	delete(once, "cache/index.bin")
	check.Same(t, contents(t, fresh), once)
}

func TestRestoreSkipsWhatIsUnfitAndMendsWhatIsDamaged(t *testing.T) {
	s := store.Memory()
	for name, content := range map[string]string{"takes/a.take": "ours", "takes/b.take": "torn", "takes/c.take": "later"} {
		check.OK(t, s.Write(name, []byte(content)))
	}
	openPrefs(s)
	rules := store.Rules{Checks: map[string]func([]byte) error{".take": func(file []byte) error {
		return map[string]error{"torn": io.ErrUnexpectedEOF, "later": store.ErrNewer}[string(file)]
	}}}
	files := map[string]string{
		"takes/a.take": "theirs", "takes/c.take": "theirs", "takes/torn.take": "torn", "takes/later.take": "later",
		"torn.json": "{", "later.json": `{"version":9,"data":{}}`, "prefs.json": `{"version":1,"data":{"volume":"loud"}}`,
	}
	for _, name := range []string{"../up.take", "/root.take", `takes\..\..\up.take`, "a//b.take", "a.take/b.take", "songs/a.huge"} {
		files[name] = "x"
	}
	skipped := len(files)
	files[manifest], files["takes/good.take"], files["takes/b.take"], files["lock"] = anyDoc, "good", "whole", ""
	result, err := s.Restore(openZip(t, zipOf(t, files, store.MaxFileSize+1)), rules, nil)
	check.OK(t, err)
	check.Same(t, len(result.Skipped), skipped)
	check.Same(t, contents(t, s), map[string]string{
		"takes/a.take": "ours", "takes/b.take": "whole", "takes/c.take": "later", "takes/good.take": "good",
	})
}

func TestRestoreRefuses(t *testing.T) {
	s := store.Memory()
	for want, files := range map[error]map[string]string{
		store.ErrDamaged: {manifest: anyDoc, "songs/a.huge": "x", "songs/b.huge": "x"},
		store.ErrNewer:   {manifest: `{"version":2}`, "takes/a.take": "a"},
	} {
		_, err := s.Restore(openZip(t, zipOf(t, files, store.MaxFileSize)), store.Rules{}, nil)
		if !errors.Is(err, want) {
			t.Errorf("got %v, not %v", err, want)
		}
	}
	if openZip(t, zipOf(t, map[string]string{"a.xm": "a"}, 0)) != nil {
		t.Error("a zip of songs was taken for a backup")
	}
	check.Same(t, contents(t, s), map[string]string{})
}

func TestABackupThatWasUnzippedIsRestored(t *testing.T) {
	want := map[string]string{"prefs.json": anyDoc, "takes/a.take": "a"}
	for name, backup := range map[string]*store.Archive{
		"a folder": store.BackupInFolder(fstest.MapFS{
			manifest: {Data: []byte(anyDoc)}, "prefs.json": {Data: []byte(anyDoc)}, "takes/a.take": {Data: []byte("a")},
			"takes/.DS_Store": {},
		}),
		"zipped by macOS": openZip(t, zipOf(t, map[string]string{
			"my 0.1/": "", "my 0.1/" + manifest: anyDoc, "my 0.1/prefs.json": anyDoc, "my 0.1/takes/a.take": "a",
			"my 0.1/.DS_Store": "x", "__MACOSX/my 0.1/._" + manifest: "x", "__MACOSX/my 0.1/takes/._a.take": "x",
		}, 0)),
		"zipped by Windows": openZip(t, zipOf(t, map[string]string{
			`a\b\` + manifest: anyDoc, `a\b\prefs.json`: anyDoc, `a\b\takes\a.take`: "a",
		}, 0)),
	} {
		t.Run(name, func(t *testing.T) {
			s := store.Memory()
			check.Same(t, restore(t, s, backup), store.Restored{Added: 2})
			check.Same(t, contents(t, s), want)
		})
	}
}

func TestAChoiceBeatsADefaultAndOursBeatsTheirs(t *testing.T) {
	here, there := store.Memory(), store.Memory()
	check.OK(t, openNested(there).Update(func(n *nested) {
		n.Levels, n.Pad, n.Keys = levels{0.1, 0.2}, kit.Tom1, map[kit.Pad]string{kit.Kick: "V", kit.Snare: "G"}
	}))
	doc := openNested(here)
	check.OK(t, doc.Update(func(n *nested) { n.Levels.Music, n.Keys[kit.Snare] = 0.5, "H" }))
	check.OK(t, doc.Update(func(n *nested) { n.Levels.Music = 1 }))
	restore(t, here, backupOf(t, there))
	check.Same(t, doc.Get(), nested{Levels: levels{1, 0.2}, Pad: kit.Tom1, Keys: map[kit.Pad]string{kit.Kick: "V", kit.Snare: "H"}})
}
