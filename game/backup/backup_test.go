//go:build !js

package backup_test

import (
	"archive/zip"
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"drumhero/game/backup"
	"drumhero/game/kit"
	"drumhero/game/practice"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/check"
)

// The profiles are as release 0.1.0 wrote them. In the first, Play was pressed once and nothing was chosen.
// The second holds a choice for some of the settings, and a file of every other kind.
const unused, used = "testdata/defaults", "../../scenes/testdata/profile"

func copyOf(t testing.TB, profile string) *store.Store {
	t.Helper()
	s := store.Memory()
	check.OK(t, fs.WalkDir(os.DirFS(profile), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(profile, name))
		return errors.Join(err, s.Write(name, data))
	}))
	return s
}

func backupOf(t testing.TB, s *store.Store) []byte {
	t.Helper()
	var file bytes.Buffer
	leftOut, err := s.Backup(&file, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))
	return file.Bytes()
}

var errNoBackup = errors.New("this is no backup")

func restore(into *store.Store, file []byte) (store.Restored, error) {
	zipped, _ := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if zipped == nil || store.BackupInZip(zipped, int64(len(file))) == nil {
		return store.Restored{}, errNoBackup
	}
	return into.Restore(store.BackupInZip(zipped, int64(len(file))), backup.Rules(into), nil)
}

func mustRestore(t *testing.T, into, from *store.Store) store.Restored {
	t.Helper()
	restored, err := restore(into, backupOf(t, from))
	check.OK(t, err)
	return restored
}

// choices are the documents that have defaults.
type choices struct {
	Settings session.Settings
	Rig      rig.Settings
	Plans    practice.Plans
}

func choicesIn(s *store.Store) choices {
	return choices{session.OpenSettings(s).Get(), rig.OpenSettings(s).Get(), practice.Open(s).Get()}
}

func TestWhatTheFirstReleaseWroteUnaskedIsNoChoice(t *testing.T) {
	s := copyOf(t, unused)
	check.Same(t, choicesIn(s), choicesIn(store.Memory()))
	check.OK(t, session.OpenSettings(s).Update(func(s *session.Settings) { s.JamTempo = 90 }))
	check.OK(t, rig.OpenSettings(s).Update(func(s *rig.Settings) { s.LeftHanded = true }))
	check.OK(t, practice.Open(s).Update(func(p *practice.Plans) { p.Aids.SilentBars = 2 }))
	for name, want := range map[string]string{
		"settings.json": `{"jam_tempo":90}`, "rig.json": `{"left_handed":true}`,
		"practice.json": `{"aids":{"silent_bars":2}}`,
	} {
		file, err := s.Read(name)
		check.OK(t, err)
		var saved struct{ Data json.RawMessage }
		check.OK(t, json.Unmarshal(file, &saved))
		check.Same(t, strings.Join(strings.Fields(string(saved.Data)), ""), want)
	}
	check.Same(t, len(s.Problems()), 0)
}

func TestARestoreIntoAProfileThatWasUsedOnce(t *testing.T) {
	old := copyOf(t, used)
	check.OK(t, session.OpenSettings(old).Update(func(s *session.Settings) { s.ReducedFlashing = true }))
	check.OK(t, rig.OpenSettings(old).Update(func(s *rig.Settings) { s.Keys[kit.Kick] = []string{"V"} }))
	for name, here := range map[string]*store.Store{"by the first release": copyOf(t, unused), "by this one": store.Memory()} {
		t.Run(name, func(t *testing.T) {
			check.OK(t, session.OpenSettings(here).Update(func(s *session.Settings) { s.ScrollSpeed = 2 }))
			check.OK(t, rig.OpenSettings(here).Update(func(s *rig.Settings) { s.Volumes.Music = 0.3 }))
			check.Same(t, len(mustRestore(t, here, old).Skipped), 0)
			want := choicesIn(old)
			want.Settings.ScrollSpeed, want.Rig.Volumes.Music = 2, 0.3
			check.Same(t, choicesIn(here), want)
			check.Same(t, song.OpenCorrections(here).Get(), song.OpenCorrections(old).Get())
			check.Same(t, mustRestore(t, here, old), store.Restored{})
			check.Same(t, len(here.Problems()), 0)
		})
	}
}

func TestRestoredLightsWaitToBeConnected(t *testing.T) {
	old, here := store.Memory(), store.Memory()
	check.OK(t, session.OpenSettings(old).Update(func(s *session.Settings) {
		s.Lights.Address, s.Lights.Brightness = "lights.invalid", 20
	}))
	check.Same(t, mustRestore(t, old, old), store.Restored{})
	mustRestore(t, here, old)
	want := choicesIn(old).Settings.Lights
	want.Address, want.Suggested = "", want.Address
	check.Same(t, choicesIn(here).Settings.Lights, want)
}

func TestDamagedAndNewerFilesAreSkippedAndSoundOnesMendOurs(t *testing.T) {
	sound, damaged, newer := copyOf(t, used), copyOf(t, used), store.Memory()
	names, err := sound.List(".")
	check.OK(t, err)
	var blobs []string
	for _, name := range names {
		file, err := sound.Read(name)
		check.OK(t, err)
		if path.Dir(name) == "." {
			continue
		}
		blobs = append(blobs, name)
		flipped := bytes.Clone(file)
		flipped[len(file)/2]++
		check.OK(t, damaged.Write(name, flipped))
		if magic, rest, _ := bytes.Cut(file, []byte("\n\x01")); bytes.HasPrefix(file, []byte("drumhero ")) {
			check.OK(t, newer.Write(name, bytes.Join([][]byte{magic, rest}, []byte("\n\xff"))))
		}
	}
	skipped := func(from *store.Store, why error) (names []string) {
		for _, file := range mustRestore(t, store.Memory(), from).Skipped {
			check.Same(t, errors.Is(file.Err, why), true)
			names = append(names, file.Name)
		}
		return names
	}
	check.Same(t, skipped(damaged, store.ErrDamaged), blobs)
	check.Same(t, len(skipped(newer, store.ErrNewer)), 2)
	check.Same(t, mustRestore(t, damaged, sound), store.Restored{Added: len(blobs)})
	check.Same(t, len(skipped(damaged, nil)), 0)
}

// Without a tag, renaming a field in Go would lose what players have stored.
func TestEveryStoredFieldHasAJSONTag(t *testing.T) {
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch kind := of.Kind(); {
		case of.Implements(reflect.TypeFor[json.Marshaler]()), of.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		case kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Pointer:
			visit(of.Elem())
		case kind == reflect.Struct:
			for field := range of.Fields() {
				if field.IsExported() && !field.Anonymous && field.Tag.Get("json") == "" {
					t.Errorf("%s.%s has no JSON tag", of, field.Name)
				}
				visit(field.Type)
			}
		}
	}
	for _, document := range []reflect.Type{
		reflect.TypeFor[session.Settings](), reflect.TypeFor[rig.Settings](), reflect.TypeFor[kit.Profile](),
		reflect.TypeFor[practice.Plans](), reflect.TypeFor[song.Corrections](),
	} {
		visit(document)
	}
}

// FuzzRestore restores any bytes as a backup, and as one file inside a backup. Whatever
// comes in must then open, the player's own choice must stand, and twice must be as once.
func FuzzRestore(f *testing.F) {
	sample := copyOf(f, used)
	names, err := sample.List(".")
	check.OK(f, err)
	for _, name := range names {
		file, err := sample.Read(name)
		check.OK(f, err)
		f.Add(name, file)
	}
	f.Add("a.zip", backupOf(f, sample))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		var wrapped bytes.Buffer
		w := zip.NewWriter(&wrapped)
		for name, data := range map[string][]byte{"drumhero-backup.json": []byte(`{"version":1,"data":{}}`), name: data} {
			if entry, err := w.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
				_, _ = entry.Write(data)
			}
		}
		check.OK(t, w.Close())
		for _, file := range [][]byte{data, wrapped.Bytes()} {
			s := store.Memory()
			check.OK(t, session.OpenSettings(s).Update(func(s *session.Settings) { s.JamTempo = 90 }))
			check.OK(t, rig.OpenSettings(s).Update(func(s *rig.Settings) { s.Keys[kit.Kick] = []string{"V"} }))
			if _, err := restore(s, file); err != nil {
				continue
			}
			again, err := restore(s, file)
			check.OK(t, err)
			now := choicesIn(s)
			if again.Added+again.Merged > 0 || now.Settings.JamTempo != 90 || now.Settings.Lights.Address != "" {
				t.Errorf("a second restore gave %+v, and the settings are %+v", again, now.Settings)
			}
			check.Same(t, now.Rig.Keys[kit.Kick], []string{"V"})
			for _, problem := range s.Problems() {
				if !errors.Is(problem, store.ErrUnknownKeys) {
					t.Error(problem)
				}
			}
		}
	})
}
