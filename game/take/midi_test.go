package take_test

import (
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/take"
	"drumhero/internal/check"
)

func TestFromMIDI(t *testing.T) {
	// 96 ticks a beat at the default 120 BPM: a kick, and a beat later an open hi-hat in running status.
	const file = "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60" + "MTrk\x00\x00\x00\x0b" + "\x00\x99\x24\x64" + "\x60\x2e\x50" + "\x00\xff\x2f\x00"
	profile, err := kit.Preset("gm")
	check.Same(t, err, nil)
	events, err := take.FromMIDI([]byte(file), profile)
	check.Same(t, err, nil)
	check.Same(t, events, [][]take.Event{{
		{Gesture: kit.Gesture{Lane: chart.Kick, Key: 36, Velocity: 100}},
		{Time: time.Second / 2, Gesture: kit.Gesture{Lane: chart.HiHat, Open: true, Key: 46, Velocity: 80}},
	}})
	if _, err := take.FromMIDI([]byte("RIFF"), profile); err == nil {
		t.Error("a file that is not MIDI was read")
	}
}

func TestAnArrangementGivesOnlyThePlayersPart(t *testing.T) {
	const kick, bass, bassProgram = "\x00\x99\x24\x64", "\x00\x90\x26\x64", "\x00\xC0\x21"
	for name, c := range map[string]struct {
		track string
		piano bool
		want  []uint8
	}{
		"drums of a band":        {bassProgram + kick + bass, false, []uint8{36}},
		"keys of a band":         {bassProgram + kick + bass, true, []uint8{38}},
		"a kit on two channels":  {kick + bass, false, []uint8{36, 38}},
		"a kit chosen by number": {bassProgram + bass, false, []uint8{38}},
	} {
		profile := kit.PresetFor("")
		profile.Piano = c.piano
		file := "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00" + string(rune(len(c.track))) + c.track
		events, err := take.FromMIDI([]byte(file), profile)
		var keys []uint8
		for _, e := range events[0] {
			keys = append(keys, e.Key)
		}
		if err != nil || !slices.Equal(keys, c.want) {
			t.Errorf("%s: keys %v, error %v; want %v", name, keys, err, c.want)
		}
	}
}

func TestRemappingKeepsChokesAndThePedal(t *testing.T) {
	alesis, _ := kit.Preset("alesis")
	yamaha, _ := kit.Preset("yamaha")
	var played []take.Event
	reader := kit.NewReader(alesis)
	for i, m := range [][3]byte{{0xB9, 4, 0}, {0x99, 8, 90}, {0xB9, 4, 90}, {0x99, 59, 90}, {0xA9, 59, 127}} {
		at := time.Duration(i) * time.Second
		reader.Read(midi.Message{Status: m[0], Data1: m[1], Data2: m[2]}, at, func(g kit.Gesture) {
			played = append(played, take.Event{Time: at, Gesture: g})
		})
	}
	played = slices.Insert(played, 0, take.Event{Gesture: kit.Gesture{Lane: chart.Kick, Velocity: 96}}) // with no note, as in autoplay
	if got := take.Remap(played, alesis); !slices.Equal(got, played) {
		t.Errorf("under its own kit the take became %v, want %v", got, played)
	}
	got := take.Remap(played, yamaha)
	if last := got[len(got)-1]; last.Action != kit.Choke || last.Lane != chart.Crash {
		t.Errorf("the last gesture is %v, want the crash choked", last)
	}
}
