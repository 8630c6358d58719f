package song_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/sf2"
	"drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/smf/smftest"
)

func midiBand() []byte {
	events := [][]smftest.Event{smftest.Rock(8), smftest.Meta(0, smf.Marker, "Verse"), smftest.Meta(16, smf.Marker, "Chorus")}
	for beat := range 32 {
		events = append(events, smftest.Note(float64(beat), 0.9, 1, byte(40+beat%5), 90), smftest.Note(float64(beat), 0.5, 2, 72, 70))
	}
	return smftest.Bytes(append(events, smftest.Send(0, smf.Program, 2, 73))...)
}

func describe(c *chart.Chart) (text string) {
	for _, n := range c.Notes {
		text += fmt.Sprintln(n.Time, n.Lane, n.Velocity, n.Key)
	}
	return text
}

func TestAMIDIFileIsASongWithItsOwnDrumsBarsAndSections(t *testing.T) {
	s, err := song.Load("band.mid", midiBand(), nil)
	check.OK(t, err)
	check.Same(t, s.Seq.Duration(), 16*time.Second)
	check.Same(t, s.Grid().Sections, []chart.Section{{Name: "Verse", Bars: 4}, {Name: "Chorus", First: 4, Bars: 4}})
	check.Same(t, len(s.Chart(chart.Options{Level: chart.Expert, AsWritten: true}).Notes), 96)
	check.Same(t, s.Chart(chart.Options{Part: 1, Level: chart.Expert, Keyed: true}).Notes[1].Key, 41)
}

func TestAMIDISongIsTheSameSongOnAnyBank(t *testing.T) {
	file := sf2test.Small()
	bank, err := sf2.Open(bytes.NewReader(file), int64(len(file)))
	check.OK(t, err)
	ours, err := song.Load("band.mid", midiBand(), nil)
	check.OK(t, err)
	theirs, err := song.LoadNumber("band.mid", midiBand(), 1, bank, nil)
	check.OK(t, err)
	check.Same(t, theirs.ID(), ours.ID())
	check.Same(t, len(theirs.Sounds()), len(ours.Sounds())) // The flute that the bank lacks is ours.
	for _, o := range []chart.Options{{Level: chart.Easy}, {Level: chart.Expert}, {Part: 1, Level: chart.Expert, Keyed: true}} {
		check.Same(t, describe(theirs.Chart(o)), describe(ours.Chart(o)))
	}
}

// doubled is a bank that plays every note twice over, as one of stereo samples does.
type doubled struct{ gm.Bank }

func (b doubled) Layers(p gm.Preset, key, velocity uint8) []gm.Layer {
	return slices.Repeat(b.Bank.Layers(p, key, velocity), 2)
}

func TestANoteInLayersIsCountedOnce(t *testing.T) {
	s, err := song.LoadNumber("band.mid", midiBand(), 1, doubled{tracks.Bank()}, nil)
	check.OK(t, err)
	notes, voices := 0, 0
	for _, sound := range s.Sounds() {
		notes += s.NotesOf(&sound)
		voices += len(sound.Voices)
	}
	check.Same(t, notes, 96+2*32)
	check.Same(t, voices, 2*notes)
}

func TestACorrectionToOneMIDISongLeavesTheOthers(t *testing.T) {
	band, err := song.Load("band.mid", midiBand(), nil)
	check.OK(t, err)
	other, err := song.Load("beat.mid", smftest.Bytes(smftest.Rock(2)), nil)
	check.OK(t, err)
	var c song.Corrections
	for _, sound := range band.Sounds() {
		c.SetRole(band, sound.ID, drums.Melodic)
	}
	check.Same(t, len(band.Corrected(c).Chart(chart.Options{Level: chart.Expert, AsWritten: true}).Notes), 0)
	check.Same(t, len(other.Corrected(c).Chart(chart.Options{Level: chart.Expert}).Notes), 24)
}

func TestAKitsOwnNotesAreReadInAFileOfDrumsAlone(t *testing.T) {
	s, err := song.Load("take.mid", smftest.Bytes(smftest.Drum(0, 22, 90), smftest.Drum(1.025, 26, 90), smftest.Drum(2, 58, 90)), nil)
	check.OK(t, err)
	notes := s.Chart(chart.Options{Level: chart.Expert}).Notes
	if len(notes) != 3 || notes[0].Lane != chart.HiHat || !notes[1].Open || notes[1].Time != 512500*time.Microsecond || notes[2].Lane < chart.Tom1 {
		t.Errorf("the notes are %+v", notes)
	}
}

func TestOnlyASongThatIgnoresItsFilesTempoIsCountedByEar(t *testing.T) {
	// The file says 120 BPM, and the band plays at each tempo.
	for played, want := range map[float64]float64{120: 120, 60: 120, 240: 120, 103: 103, 150: 150} {
		events := smftest.Rock(32)
		for bar := range 32 {
			events = append(events, smftest.Note(float64(4*bar), 3, 1, byte(40+bar%3), 90)...)
		}
		for i := range events {
			events[i].Beat *= 120 / played
		}
		s, err := song.Load("band.mid", smftest.Bytes(events), nil)
		check.OK(t, err)
		if g := s.Grid(); math.Abs(g.BPM-want) > 0.2 || want == played && len(s.Doubts()) > 0 {
			t.Errorf("a band at %v BPM is counted at %v, with the doubts %v", played, g.BPM, s.Doubts())
		}
	}
}

func TestAHumansLoosenessDoesNotMakeABeatHarder(t *testing.T) {
	difficulties := func(loosest float64) (found []int) {
		random := rand.New(rand.NewPCG(1, 2))
		events := slices.Concat(smftest.Rock(32), smftest.Tempo(0, 170))
		for i := range len(events) - 1 {
			events[i].Beat += loosest * random.Float64()
		}
		s, err := song.Load("beat.mid", smftest.Bytes(events), nil)
		check.OK(t, err)
		for level := range chart.NumLevels {
			found = append(found, s.Chart(chart.Options{Level: level}).Difficulty)
		}
		return found
	}
	check.Same(t, difficulties(0.02), difficulties(0))
}

func TestAFlamInLayersIsStillAFlam(t *testing.T) {
	file := smftest.Bytes(smftest.Rock(2), smftest.Drum(0.92, 38, 50), smftest.Drum(2.96, 38, 100))
	s, err := song.LoadNumber("flams.mid", file, 1, doubled{tracks.Bank()}, nil)
	check.OK(t, err)
	var graces []uint8
	for _, n := range s.Chart(chart.Options{Level: chart.Expert}).Notes {
		if n.Lane == chart.Snare {
			graces = append(graces, n.Grace)
		}
	}
	check.Same(t, graces, []uint8{1, 1, 0, 0})
}
