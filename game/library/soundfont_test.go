package library

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/soundfont"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf/smftest"
)

func TestADroppedSoundFontPlaysMIDISongsAndLendsItsKits(t *testing.T) {
	home := store.Memory()
	l := Open(home)
	d := l.Drop(fstest.MapFS{"beat.kar": {Data: smftest.Bytes(smftest.Rock(2))}, "sines.sf2": {Data: sf2test.Small()}}, store.Rules{}, nil)
	if d.SoundFont != "Sines" || d.Added != 1 {
		t.Fatalf("the drop gave %+v", d)
	}
	onSines := func(track string) bool {
		s, err := OpenSong(home, track, nil)
		check.OK(t, err)
		usual := s.Chart(chart.Options{Level: chart.Expert}).Usual[chart.Snare]
		return s.Seq.Sample(s.Seq.Voices[usual.Voice].Sound).Name == "sine"
	}
	sets := DrumSets(home)
	check.Same(t, sets, []DrumSet{{"Beeps", "Sines", "drum-set-0"}})
	check.Same(t, []bool{onSines(d.Tracks[0]), onSines(sets[0].Track)}, []bool{true, true})

	check.OK(t, soundfont.OpenChoice(home).Update(func(c *soundfont.Choice) { c.BuiltIn = true }))
	check.Same(t, []bool{onSines(d.Tracks[0]), onSines(sets[0].Track)}, []bool{false, false})
}

func TestADrumSetLendsASoundToEveryLane(t *testing.T) {
	s, err := OpenSong(store.Memory(), song.DrumSetTrack(8), nil)
	check.OK(t, err)
	c := s.Chart(chart.Options{Level: chart.Expert})
	check.Same(t, s.Track, "drum-set-8")
	for lane, usual := range append(c.Usual[:], c.UsualOpen) {
		if usual.Velocity == 0 {
			t.Errorf("lane %d has no sound", lane)
		}
	}
}

func TestASoundFontThatIsGoneOrBadCostsNoSong(t *testing.T) {
	home, folder := store.Memory(), t.TempDir()
	font, track := filepath.Join(folder, "sines.sf2"), filepath.Join(folder, "beat.mid")
	check.OK(t, os.WriteFile(track, smftest.Bytes(smftest.Rock(2)), 0o600))
	check.OK(t, os.WriteFile(font, sf2test.Small(), 0o600))
	check.Same(t, Open(home).DropFile(font, store.Rules{}, nil).SoundFont, "Sines")

	short := filepath.Join(folder, "short.sf2")
	check.OK(t, os.WriteFile(short, sf2test.Small()[:5000], 0o600))
	refused := Open(home).DropFile(short, store.Rules{}, nil).Refused
	if len(refused) != 1 || !strings.Contains(refused[0].Error(), "cut short") || soundfont.OpenChoice(home).Get().File != font {
		t.Errorf("a bank that is cut short gives %v", refused)
	}

	check.OK(t, soundfont.OpenChoice(home).Update(func(c *soundfont.Choice) { c.File += ".gone" }))
	s, err := OpenSong(home, track, nil)
	check.OK(t, err)
	if len(s.Seq.Remarks) != 1 || !strings.Contains(s.Seq.Remarks[0], "sines.sf2.gone") {
		t.Errorf("its remarks are %q", s.Seq.Remarks)
	}
}
