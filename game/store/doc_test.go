package store_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"drumhero/game/store"
	"drumhero/internal/check"
)

type prefs struct {
	Volume float64         `json:"volume"`
	Name   string          `json:"name,omitempty"`
	Likes  map[string]bool `json:"likes"`
}

func (p *prefs) Repair() { p.Volume = min(max(p.Volume, 0), 1) }

func openPrefs(s *store.Store) *store.Doc[prefs] {
	return store.NewDoc(s, "prefs", prefs{Volume: 0.5, Likes: map[string]bool{"first": true}})
}

func like(name string) func(*prefs) { return func(p *prefs) { p.Likes[name] = true } }

// fullDisk refuses writes while full.
type fullDisk struct {
	store.Backend
	full atomic.Bool
}

func newFullDisk() *fullDisk {
	d := &fullDisk{Backend: store.MemoryBackend()}
	d.full.Store(true)
	return d
}

func (d *fullDisk) Write(name string, data []byte) error {
	if d.full.Load() {
		return syscall.ENOSPC
	}
	return d.Backend.Write(name, data)
}

func TestRemovedDefaultStaysRemoved(t *testing.T) {
	disk := store.MemoryBackend()
	doc := openPrefs(store.New(disk))
	before := doc.Get()
	check.OK(t, doc.Update(func(p *prefs) { delete(p.Likes, "first") }))
	check.Same(t, openPrefs(store.New(disk)).Get(), prefs{Volume: 0.5, Likes: map[string]bool{}})
	check.Same(t, before.Likes, map[string]bool{"first": true})
}

func TestEditedByHand(t *testing.T) {
	const text = "{\r\n\t\"data\": {\"volume\": 1e9, \"name\": \"Zoë\"},\r\n\t\"version\": 1\r\n}"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	check.OK(t, err)
	for _, file := range []string{text, "\uFEFF" + text, wide} {
		s := store.Memory()
		check.OK(t, s.Write("prefs.json", []byte(file)))
		check.Same(t, openPrefs(s).Get(), prefs{Volume: 1, Name: "Zoë", Likes: map[string]bool{"first": true}})
		check.Same(t, len(s.Problems()), 0)
	}
}

func TestANullIsLeftOutButRefusedInAList(t *testing.T) {
	type kit struct {
		Levels map[string]int   `json:"levels"`
		Notes  map[string][]int `json:"notes"`
	}
	defaults := kit{Notes: map[string][]int{"kick": {36}}}
	read := func(data string) (kit, []error) {
		s := store.Memory()
		check.OK(t, s.Write("kit.json", []byte(`{"version": 1, "data": `+data+`}`)))
		return store.NewDoc(s, "kit", defaults).Get(), s.Problems()
	}
	got, refused := read(`{"levels": {"a": null , "null": 2}, "notes": null}`)
	check.Same(t, got, kit{map[string]int{"null": 2}, defaults.Notes})
	check.Same(t, len(refused), 0)
	got, refused = read(`{"notes": {"snare": [38, null ]}}`)
	check.Same(t, got, defaults)
	if len(refused) != 1 || !strings.Contains(refused[0].Error(), `the list "notes.snare" cannot hold a null`) {
		t.Errorf("a null among notes gave %v", refused)
	}
}

func TestUnreadableDocIsReportedOnceAndLeftAlone(t *testing.T) {
	for _, c := range []struct {
		file, words string
		want        error
	}{
		{"", "line 1", store.ErrDamaged},
		{"{\"version\": 1,\n\"data\": {,}}", "line 2", store.ErrDamaged},
		{`{"version": 1, "data": {"volume": "loud"}}`, `"volume" cannot hold this string`, store.ErrDamaged},
		{"{\"version\": 1,\n\"data\": {\"name\": \"Zo\xeb\"}}", "line 2 is not UTF-8", store.ErrDamaged},
		{`{"version": 1, "data": {"a": ` + strings.Repeat("[", 32) + strings.Repeat("]", 32) + `}}`, "nested", store.ErrDamaged},
		{`{"volume": 1}`, `"version"`, store.ErrDamaged},
		{`{"version": 2, "data": []}`, "update Drum Hero", store.ErrNewer},
	} {
		s := store.Memory()
		check.OK(t, s.Write("prefs.json", []byte(c.file)))
		doc := openPrefs(s)
		for _, name := range []string{"a", "b"} {
			if err := doc.Update(like(name)); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.words) {
				t.Errorf("%q: got %v", c.file, err)
			}
		}
		check.Same(t, doc.Get(), prefs{Volume: 0.5, Likes: map[string]bool{"first": true, "a": true, "b": true}})
		check.Same(t, len(s.Problems()), 1)
		file, _ := s.Read("prefs.json")
		check.Same(t, string(file), c.file)
		check.OK(t, s.Close())
	}
}

func TestFullDiskLosesNeitherCopysChanges(t *testing.T) {
	disk := newFullDisk()
	s := store.New(disk)
	doc := openPrefs(s)
	if doc.Update(like("ours")) == nil || s.Write("takes/a.take", []byte("a")) == nil {
		t.Fatal("a full disk took a write")
	}
	check.Same(t, len(s.Problems()), 1)
	names, _ := s.List("takes")
	check.Same(t, names, []string{"takes/a.take"})

	check.OK(t, openPrefs(store.New(disk.Backend)).Update(func(p *prefs) { p.Volume, p.Likes["theirs"] = 0.9, true }))
	disk.full.Store(false)
	check.OK(t, doc.Update(like("later")))
	check.OK(t, s.Write("takes/b.take", []byte("b")))
	check.OK(t, s.Close())

	next := store.New(disk.Backend)
	check.Same(t, openPrefs(next).Get(), prefs{Volume: 0.9, Likes: map[string]bool{"first": true, "ours": true, "theirs": true, "later": true}})
	names, _ = next.List("takes")
	check.Same(t, names, []string{"takes/a.take", "takes/b.take"})
}

func TestGetDoesNotAllocate(t *testing.T) {
	doc := openPrefs(store.Memory())
	check.Same(t, testing.AllocsPerRun(10, func() { doc.Get() }), 0)
}
