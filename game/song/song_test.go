package song

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"drumhero/game/arrange"
	"drumhero/game/chart"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// tune returns an untitled song: one kick pattern for all seeds, under a melody of the seed's own.
func tune(seed uint64) *xm.Module {
	r := rand.New(rand.NewPCG(seed, 1))
	patterns := make([]xm.Pattern, 6)
	for i := range patterns {
		patterns[i] = xmtest.Beat(strings.Repeat("x...", 16), strings.Repeat("x.", 32))
		for row := 0; row < 64; row += 2 {
			patterns[i].Rows[row][1].Note = xm.C4 + xm.Note(r.IntN(12))
		}
	}
	m := xmtest.Song(patterns, xmtest.Kick(), xmtest.Tone())
	m.Title = ""
	return m
}

func load(t *testing.T, name string, m *xm.Module) *Song {
	t.Helper()
	s, err := Load(name, xmtest.Bytes(m), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLoadNamesTheCauseInOneLine(t *testing.T) {
	if _, err := Load("a\x1b[2J\n.xm", []byte("text"), nil); err == nil || !strings.HasPrefix(err.Error(), "a?[2J?.xm: ") {
		t.Errorf("got %q", err)
	}
}

func TestIdentityOutlastsEdits(t *testing.T) {
	doc := OpenCorrections(store.Memory())
	original := load(t, "a.xm", tune(1))
	if err := original.Remember(doc); err != nil {
		t.Fatal(err)
	}
	for name, edit := range map[string]func(*xm.Module){
		"titled":        func(m *xm.Module) { m.Title, m.Tracker = "Final mix", "Another tracker" },
		"faster":        func(m *xm.Module) { m.Tempo = 140 },
		"new sample":    func(m *xm.Module) { m.Instruments[0] = xmtest.Snare() },
		"cut short":     func(m *xm.Module) { m.Orders = m.Orders[:5] },
		"a new pattern": func(m *xm.Module) { m.Patterns[2] = tune(2).Patterns[0] },
	} {
		m := tune(1)
		edit(m)
		if load(t, "b.xm", m).Corrected(doc.Get()).ID() != original.ID() {
			t.Errorf("%s: the song lost its identity", name)
		}
	}
	for seed := range uint64(20) {
		if load(t, "a.xm", tune(seed+2)).Corrected(doc.Get()).ID() == original.ID() {
			t.Errorf("tune %d was taken for another", seed+2)
		}
	}
}

func TestRolesFollowTheSampleAndBeatsTheSong(t *testing.T) {
	first, second := load(t, "a.xm", tune(1)), load(t, "b.xm", tune(2))
	var c Corrections
	c.SetRole(first, timeline.SoundID{}, drums.Ride)
	c.SetBeat(first, chart.Adjustment{Doublings: 1})
	first, second = first.Corrected(c), second.Corrected(c)
	if lanes := second.Chart(chart.Options{Level: chart.Expert, AsWritten: true}).Lanes; lanes != 1<<chart.Ride {
		t.Errorf("lanes are %08b, want the ride alone", lanes)
	}
	if first.Grid().BPM != 250 || second.Grid().BPM != 125 {
		t.Errorf("BPMs are %v and %v, want 250 and 125", first.Grid().BPM, second.Grid().BPM)
	}
}

func TestChipWaveformsAreToldApartByEnvelope(t *testing.T) {
	m := tune(1)
	m.Instruments[0] = xmtest.Tone()
	m.Instruments[0].Volume = xm.Envelope{On: true, Points: []xm.Point{{Tick: 0, Value: 64}, {Tick: 4}}}
	if s := load(t, "a.xm", m); s.SampleHash(timeline.SoundID{}) == s.SampleHash(timeline.SoundID{Instrument: 1}) {
		t.Error("correcting the drum would change the lead too")
	}
}

func TestKeyboardSoundsEveryKey(t *testing.T) {
	s := load(t, "a.xm", tune(1))
	if parts := s.Parts(); len(parts) != 1 || parts[0].Part != 2 || parts[0].Kind != arrange.Lead {
		t.Errorf("parts are %+v", parts)
	}
	for key, sound := range s.Keyboard(2) {
		if heard := int(sound.Key) + sound.Transpose; heard != key {
			t.Errorf("key %d sounds as %d", key, heard)
		}
	}
}

// BenchmarkOpenToChart opens a bundled song, or each file in the folder that DRUMHERO_SONGS names.
func BenchmarkOpenToChart(b *testing.B) {
	names := []string{tracks.All()[0].Name}
	if folder := os.Getenv("DRUMHERO_SONGS"); folder != "" {
		names, _ = filepath.Glob(filepath.Join(folder, "*"))
	}
	for _, name := range names {
		b.Run(filepath.Base(name), func(b *testing.B) {
			for b.Loop() {
				s, err := Load(name, source.Read(nil, name, nil).Data, nil)
				if err != nil {
					b.Fatal(err)
				}
				s.Chart(chart.Options{Level: chart.Expert})
			}
		})
	}
}
