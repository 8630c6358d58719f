package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"

	"drumhero/tracks"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func TestCommittedFilesAreWhatTheScoresBuild(t *testing.T) {
	files, err := build(os.DirFS("../../scores"))
	if err != nil {
		t.Fatal(err)
	}
	committed := os.DirFS("../..")
	for name, fresh := range files {
		if old, err := fs.ReadFile(committed, name); err != nil || !alike(old, fresh) {
			t.Errorf("%s is out of date (%v): run go generate ./tracks", name, err)
		}
	}
	modules, _ := fs.Glob(committed, "*.xm")
	lessons, _ := fs.Glob(committed, "lessons/*.xm")
	for _, name := range append(modules, lessons...) {
		if files[name] == nil {
			t.Errorf("%s has no score: delete it", name)
		}
	}
}

func TestAlikeForgivesOnlyRounding(t *testing.T) {
	changed := func(change func(*xm.Module)) []byte {
		m, err := xm.Read(bytes.Clone(tracks.Kit()))
		if err != nil {
			t.Fatal(err)
		}
		change(m)
		return xmtest.Bytes(m)
	}
	for name, c := range map[string]struct {
		file []byte
		want bool
	}{
		"the last bit": {changed(func(m *xm.Module) { m.Instruments[0].Samples[0].PCM[9]++ }), true},
		"two bits":     {changed(func(m *xm.Module) { m.Instruments[0].Samples[0].PCM[9] += 2 }), false},
		"the tempo":    {changed(func(m *xm.Module) { m.Tempo++ }), false},
		"no module":    {[]byte("package tracks"), false},
	} {
		if got := alike(tracks.Kit(), c.file); got != c.want {
			t.Errorf("%s: alike is %t", name, got)
		}
	}
}
