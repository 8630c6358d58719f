package store_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"drumhero/game/kit"
	"drumhero/game/store"
	"drumhero/internal/check"
)

// stored returns the nested document's file on one line.
func stored(t *testing.T, s *store.Store) string {
	t.Helper()
	file, err := s.Read("nested.json")
	check.OK(t, err)
	var line bytes.Buffer
	check.OK(t, json.Compact(&line, file))
	return line.String()
}

func holding(t *testing.T, file string) *store.Store {
	t.Helper()
	s := store.Memory()
	check.OK(t, s.Write("nested.json", []byte(file)))
	return s
}

type step struct {
	Bars int `json:"bars"`
}

type levels struct {
	Music float64 `json:"music"`
	Drums float64 `json:"drums"`
}

type nested struct {
	Levels levels             `json:"levels"`
	Pad    kit.Pad            `json:"pad"`
	Keys   map[kit.Pad]string `json:"keys"`
	Notes  kit.Notes          `json:"notes"`
	Songs  map[string]step    `json:"songs"`
	Steps  []step             `json:"steps"`
}

func openNested(s *store.Store, migrations ...store.Migration) *store.Doc[nested] {
	defaults := nested{Levels: levels{1, 1}, Pad: kit.Ride, Keys: map[kit.Pad]string{kit.Kick: "B", kit.Snare: "F"}}
	return store.NewDoc(s, "nested", defaults, migrations...)
}

func TestOnlyChoicesAreStored(t *testing.T) {
	s := store.Memory()
	doc := openNested(s)
	check.OK(t, doc.Update(func(*nested) {}))
	check.Same(t, contents(t, s), map[string]string{})
	check.OK(t, doc.Update(func(n *nested) { n.Levels.Music = 0.5 }))
	check.Same(t, stored(t, s), `{"version":1,"data":{"levels":{"music":0.5}}}`)
	// Going back to the default is a choice too, and a map is stored whole.
	check.OK(t, doc.Update(func(n *nested) { n.Levels.Music, n.Keys[kit.Kick] = 1, "&" }))
	check.Same(t, stored(t, s), `{"version":1,"data":{"keys":{"kick":"&","snare":"F"},"levels":{"music":1}}}`)
}

func TestWhatANewerReleaseWroteIsKeptAtAnyDepth(t *testing.T) {
	s := holding(t, `{"version":1,"signed":true,"data":{
		"new":[null], "LEVELS":{"Music":0.5,"bass":12345678901234567890}, "pad":"gong",
		"keys":{"kick":"B","gong":"G"}, "notes":{"kick":[36],"gong":[1]},
		"songs":{"a":{"bars":1,"key":"C"},"b":{"bars":2,"key":"D"}}, "steps":[{"bars":1,"feel":"swing"}]}}`)
	doc := openNested(s)
	check.Same(t, doc.Get().Levels, levels{0.5, 1})
	check.Same(t, doc.Get().Pad, kit.Ride)
	for _, change := range []func(*nested){
		func(n *nested) { n.Levels.Music, n.Keys[kit.Kick], n.Songs["a"] = 0.2, "V", step{3} },
		func(n *nested) { n.Notes[35], n.Steps[0].Bars = kit.Kick, 4 },
		func(n *nested) { n.Steps = append([]step{{9}}, n.Steps...) },
		func(n *nested) { delete(n.Songs, "b") },
	} {
		check.OK(t, doc.Update(change))
	}
	check.Same(t, stored(t, s), `{"version":1,"data":{"keys":{"gong":"G","kick":"V"},`+
		`"levels":{"bass":12345678901234567890,"music":0.2},"new":[null],"notes":{"gong":[1],"kick":[35,36]},"pad":"gong",`+
		`"songs":{"a":{"bars":3,"key":"C"}},"steps":[{"bars":9},{"bars":4,"feel":"swing"}]},"signed":true}`)
	warnings := s.Problems()
	if len(warnings) != 1 || !errors.Is(warnings[0], store.ErrUnknownKeys) {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestEachVersionIsMigratedFromWhereItStands(t *testing.T) {
	migrations := []store.Migration{
		store.DropDefaults(`{"volume": 0.8, "levels.drums": 0.8}`),
		func(data *store.Data) { data.Move("volume", "levels.music") },
	}
	for file, want := range map[string]levels{
		`{"version":1,"data":{"volume":0.3,"levels":{"drums":0.80}}}`: {0.3, 1},
		`{"version":1,"data":{"volume":0.8,"levels":{"drums":0.4}}}`:  {1, 0.4},
		`{"version":2,"data":{"volume":0.8}}`:                         {0.8, 1},
		`{"version":3,"data":{"levels":{"drums":0.8}}}`:               {1, 0.8},
	} {
		s := holding(t, file)
		doc := openNested(s, migrations...)
		check.Same(t, doc.Get().Levels, want)
		check.Same(t, stored(t, s), file)
		check.OK(t, doc.Update(func(n *nested) { n.Pad = kit.Kick }))
		check.Same(t, len(s.Problems()), 0)

		saved := stored(t, s)
		check.Same(t, openNested(holding(t, saved), migrations...).Get().Levels, want)
		err := openNested(holding(t, saved), migrations[0]).Update(func(*nested) {})
		check.Same(t, errors.Is(err, store.ErrNewer), true)
	}
}

func TestACacheFromAnotherBuildIsOutdated(t *testing.T) {
	s := store.Memory()
	s.WriteCache("a.index", []byte("one\ntwo"))
	check.Same(t, string(s.ReadCache("a.index")), "one\ntwo")
	check.OK(t, s.Write("cache/a.index", []byte("another build\nold")))
	check.Same(t, s.ReadCache("a.index"), nil)
	old, outdated := s.ReadAnyCache("a.index")
	check.Same(t, string(old), "old")
	check.Same(t, outdated, true)
}
