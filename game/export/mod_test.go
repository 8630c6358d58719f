package export

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/song"
	"drumhero/internal/check"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func modOf(t *testing.T, patterns ...xm.Pattern) *song.Song {
	quiet := xmtest.Tone()
	quiet.Samples[0].Volume, quiet.Samples[0].Finetune = 20, 48
	m := xmtest.Song(patterns, xmtest.Tone(), quiet)
	m.Tracker, m.Linear = xm.AmigaMOD, false
	return songOf(t, m)
}

func writtenXM(t *testing.T, p Performance) *song.Song {
	t.Helper()
	var file bytes.Buffer
	check.OK(t, p.WriteXM(&file, nil))
	written, err := song.Load("written.xm", file.Bytes(), nil)
	check.OK(t, err)
	return written
}

func centsOut(got, want timeline.Voice) float64 {
	return math.Abs(1200 * math.Log2(float64(got.Controls[0].Rate/want.Controls[0].Rate)))
}

// scale plays each of ProTracker's notes on an instrument.
func scale(instrument uint8) xm.Pattern {
	p := xm.NewPattern(36, 1)
	for i, row := range p.Rows {
		row[0] = xm.Cell{Note: xm.C4 - 12 + xm.Note(i), Instrument: instrument}
	}
	return p
}

func TestAMODKeepsThePitchOfEveryNote(t *testing.T) {
	s := modOf(t, scale(1), scale(2))
	written := writtenXM(t, Performance{Song: s, Length: s.Seq.Duration()})
	for i, want := range s.Seq.Voices {
		// A period is a whole number, and at the top of the range one more is 3.8 cents.
		if got := written.Seq.Voices[i]; centsOut(got, want) > 2 || got.Sound.Instrument != want.Sound.Instrument {
			t.Errorf("note %d of %v is played by %v, %.1f cents out", want.Key, want.Sound, got.Sound, centsOut(got, want))
		}
	}
}

func TestALoopKeepsThePitchOfAMODsInstrument(t *testing.T) {
	s, p := modOf(t, scale(1)), Performance{Length: 10 * time.Second}
	for i, v := range s.Seq.Voices {
		p.Commands = append(p.Commands, mix.Command{At: mix.Frame(12000 * i), Gain: 0.5, Sound: mix.Sound{Kind: mix.Held, Bank: s.Bank, Key: v.Key}})
	}
	for i, got := range writtenXM(t, p).Seq.Voices {
		// FastTracker 2's finetunes are 6.25 cents apart.
		if cents := centsOut(got, s.Seq.Voices[i]); cents > 3.2 {
			t.Errorf("note %d is %.1f cents out", got.Key, cents)
		}
	}
}

func TestWhatOnlyProTrackerDoesIsKept(t *testing.T) {
	for name, rows := range map[string][]string{
		"a slide stops at the last period": {"A-5 01 .. 120", ". . . 120", "", ""},
		"a finetune":                       {"C-4 01 .. E51", "", "", ""},
		"a sample changes under a note":    {"C-4 01", "", ". 02", ""},
		"a loop leaves the next pattern":   {"C-4 01", "E-4 01 .. E60", ". . . E61", ""},
	} {
		s := modOf(t, xmtest.Pattern(rows...), scale(1))
		written := writtenXM(t, Performance{Song: s, Length: s.Seq.Duration()})
		if !slices.Equal(written.Seq.Times, s.Seq.Times) {
			t.Fatalf("%s: it lasts %v, and the song %v", name, written.Seq.Duration(), s.Seq.Duration())
		}
		samples := 2 * int(Rate.Frames(s.Seq.Times[s.Seq.Rows[len(rows)].Start], 1))
		got, want := heard(written, samples), heard(s, samples)
		if crossings(got)*100 > crossings(want)*102 || crossings(got)*100 < crossings(want)*98 || difference(got, want) > 0.05 {
			t.Errorf("%s: it has %d cycles for %d, and differs by %.3f", name, crossings(got), crossings(want), difference(got, want))
		}
	}
}

// crossings counts the times that the left side rises through zero.
func crossings(pcm []float32) (n int) {
	for i := 2; i < len(pcm); i += 2 {
		if pcm[i-2] < 0 && pcm[i] >= 0 {
			n++
		}
	}
	return n
}
