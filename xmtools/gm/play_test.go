package gm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/internal/check"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/smf"
	midi "drumhero/xmtools/smf/smftest"
	"drumhero/xmtools/timeline"
)

// tone is a bank whose every note is a steady loop at 1,000 frames a second, changed by edit.
type tone struct{ edit *func(*gm.Layer) }

func (tone) Load() (timeline.Sample, error) {
	return timeline.Sample{PCM: make([]int16, 100), Loop: timeline.Loop{End: 100}}, nil
}

func (b tone) Layers(_ gm.Preset, _, velocity uint8) []gm.Layer {
	l := gm.Layer{Recording: b, Rate: 1000, Gain: gm.Loudness(velocity), Volume: gm.Envelope{Decay: 1, Release: 0.016}}
	if b.edit != nil {
		(*b.edit)(&l)
	}
	return []gm.Layer{l}
}

func playOn(t testing.TB, bank gm.Bank, events ...[]midi.Event) *timeline.Song {
	t.Helper()
	f, err := smf.Read(midi.Bytes(events...))
	check.OK(t, err)
	song, err := gm.Play(f, gm.Options{Bank: bank}, nil)
	check.OK(t, err)
	return song
}

func play(t testing.TB, events ...[]midi.Event) *timeline.Song { return playOn(t, tone{}, events...) }

func control(beat float64, number, value byte) []midi.Event {
	return midi.Send(beat, smf.Control, 1, number, value)
}

// heard returns a voice's gains and pitch at a time, following its glides as the mixer does.
func heard(song *timeline.Song, v *timeline.Voice, at time.Duration) (now timeline.Control) {
	now = v.Controls[0]
	for _, c := range v.Controls[1:] {
		from, to := song.Times[v.Start+c.After], song.Times[v.Start+c.After+timeline.Tick(c.Glide)]
		if from > at {
			break
		}
		share := float32(min(float64(at-from)/float64(max(to-from, 1)), 1))
		c.Left, c.Right = now.Left+(c.Left-now.Left)*share, now.Right+(c.Right-now.Right)*share
		now = c
	}
	return now
}

func TestControllers(t *testing.T) {
	bend := midi.Send(1, smf.PitchBend, 1, 0, 96) // half way up
	bendRange := slices.Concat(control(0, 101, 0), control(0, 100, 0), control(0, 6, 12))
	for name, c := range map[string]struct {
		events []midi.Event
		want   string // decibels from the plain note's level, the right side's share of the power, and cents
	}{
		"nothing":            {nil, "0 dB 50% 0"},
		"volume":             {control(1, 7, 50), "-12 dB 50% 0"},
		"expression":         {control(1, 11, 90), "-6 dB 50% 0"},
		"pan":                {control(1, 10, 127), "0 dB 100% 0"},
		"bend":               {bend, "0 dB 50% 100"},
		"bend range":         {slices.Concat(bendRange, bend), "0 dB 50% 600"},
		"no other parameter": {slices.Concat(bendRange, control(0, 99, 1), control(0, 6, 1), bend), "0 dB 50% 600"},
		"coarse tuning":      {slices.Concat(control(0, 101, 0), control(0, 100, 2), control(0, 6, 62)), "0 dB 50% -200"},
		"a reset":            {slices.Concat(control(0, 7, 50), control(0, 11, 9), bend, control(1.5, 121, 0)), "-12 dB 50% 0"},
		"another channel's":  {midi.Send(1, smf.Control, 2, 7, 0), "0 dB 50% 0"},
	} {
		song := play(t, c.events, midi.Note(0, 4, 1, 60, 127))
		now := heard(song, &song.Voices[0], time.Second)
		const plain = 0.5 * 100 * 100 / (127 * 127)
		got := fmt.Sprintf("%d dB %.0f%% %d", int(math.Round(20*math.Log10(now.Gain()/plain))),
			100*math.Pow(float64(now.Right)/now.Gain(), 2), int(math.Round(1200*math.Log2(float64(now.Rate)/1000))))
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWhenNotesAreReleased(t *testing.T) {
	on := func(beat float64) []midi.Event { return midi.Send(beat, smf.NoteOn, 1, 60, 100) }
	off := func(beat float64) []midi.Event { return midi.Send(beat, smf.NoteOn, 1, 60, 0) }
	for name, c := range map[string]struct {
		events []midi.Event
		want   string // each voice's seconds
	}{
		"a note-off":                  {slices.Concat(on(0), off(1)), "0.00-0.50"},
		"the sustain pedal":           {slices.Concat(on(0), control(0.5, 64, 127), off(1), control(3, 64, 0)), "0.00-1.50"},
		"a key held past the pedal":   {slices.Concat(control(0, 64, 127), on(0), control(1, 64, 0), off(2)), "0.00-1.00"},
		"the same key again":          {slices.Concat(on(0), on(1), off(2), off(3)), "0.00-0.50 0.50-1.00"},
		"an end after the next start": {slices.Concat(on(0), on(1), off(1), off(2)), "0.00-0.50 0.50-1.00"},
		"all notes off":               {slices.Concat(on(0), control(2, 123, 0)), "0.00-1.00"},
		"never":                       {on(0), "0.00-2.00"},
	} {
		song := play(t, c.events)
		var got []string
		for _, v := range song.Voices {
			got = append(got, fmt.Sprintf("%.2f-%.2f", song.Times[v.Start].Seconds(), song.Times[v.Released].Seconds()))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestDrumChannels(t *testing.T) {
	gsReset := midi.Exclusive(0x41, 0x10, 0x42, 0x12, 0x40, 0x00, 0x7F, 0x00, 0x41)
	bank := func(number byte) []midi.Event {
		return slices.Concat(midi.Send(0, smf.Control, 11, 0, number), midi.Send(0, smf.Program, 11, 0))
	}
	for name, c := range map[string]struct {
		setUp []midi.Event
		want  string
	}{
		"a plain channel":       {nil, "Grand piano"},
		"GS's rhythm part":      {midi.Exclusive(0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 0x02, 0x0F), "Snare"},
		"XG's drum bank":        {bank(127), "Snare"},
		"and back again":        {slices.Concat(bank(127), bank(0)), "Grand piano"},
		"XG's part mode":        {midi.Exclusive(0x43, 0x10, 0x4C, 0x08, 0x0A, 0x07, 0x02), "Snare"},
		"GS's MT-32 sounds":     {slices.Concat(gsReset, bank(127)), "Grand piano"},
		"General MIDI 2's bank": {bank(120), "Snare"},
	} {
		song := play(t, c.setUp, midi.Note(0, 1, 11, 38, 100), midi.Note(1, 1, 1, 60, 100))
		if got := song.Instruments[song.Voices[0].Sound.Instrument].Name; got != c.want {
			t.Errorf("%s: it plays the %s", name, got)
		}
	}
}

func TestBarsFollowTheMetersAndTempos(t *testing.T) {
	song := play(t, midi.Meter(0, 1, 4), midi.Meter(1, 3, 4), midi.Meta(1, smf.Marker, "Verse"),
		midi.Meter(4, 7, 8), midi.Tempo(4, 60), midi.Meter(7.5, 2, 2), midi.Note(8, 3.5, 1, 60, 100))
	want := []timeline.Bar{
		{First: 0, Beats: 1}, {First: 1, Beats: 3, Marker: "Verse"}, {First: 4, Beats: 7, Eighths: true}, {First: 11, Beats: 4},
	}
	check.Same(t, song.Score.Bars, want)
	check.Same(t, song.Score.Beats[11], 5500*time.Millisecond)
	check.Same(t, song.Duration(), 9500*time.Millisecond)
}

func TestAFileOfDrumsAloneGetsAClickAndTheKitsNotes(t *testing.T) {
	f, err := smf.Read(midi.Bytes(midi.Drum(0.013, 22, 70)))
	check.OK(t, err)
	song, err := gm.Play(f, gm.Options{Bank: tone{}, KitKey: func(key uint8) uint8 { return key + 20 }}, nil)
	check.OK(t, err)
	hat := song.Voices[1]
	if !song.Score.DrumsOnly || len(song.Voices) != 5 || song.Instruments[hat.Sound.Instrument].Drum != 42 || hat.Velocity != 70 {
		t.Fatalf("its voices are %+v", song.Voices)
	}
	check.Same(t, song.Times[hat.Start], 6250*time.Microsecond) // the drummer's own time, of six ticks
}

func TestADrumCutsThoseOfItsClass(t *testing.T) {
	edit := func(l *gm.Layer) { l.Class, l.OneShot = 1, true }
	song := playOn(t, tone{&edit}, midi.Note(0, 1, 1, 60, 1), midi.Drum(0, 46, 90), midi.Drum(1, 42, 90))
	check.Same(t, []time.Duration{song.Times[song.Voices[0].End], song.Times[song.Voices[1].End]},
		[]time.Duration{2 * time.Second, time.Second / 2})
}

func TestGlidesFollowAnyEnvelopeWithFewControls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		e := gm.Envelope{
			Attack: random.Float64(), Hold: random.Float64(), Decay: 0.5 + 9*random.Float64(),
			Drop: random.Float64(), Release: 0.5 + 3*random.Float64(),
		}
		edit := func(l *gm.Layer) { l.Volume = e }
		song := playOn(t, tone{&edit}, midi.Note(0, 6, 1, 60, 127), midi.Rock(4))
		v := &song.Voices[0]
		for at := 0.1; at < song.Times[v.End].Seconds(); at += 0.013 {
			fall := min(max(min(at, 3)-e.Attack-e.Hold, 0)/e.Decay, e.Drop) + max(at-3, 0)/e.Release
			want := 20*math.Log10(0.31*min(at/e.Attack, 1)) - 96*fall
			got := 20 * math.Log10(heard(song, v, time.Duration(at*1e9)).Gain())
			if math.Abs(got-want) > 1 {
				t.Fatalf("%+v is at %.1f dB after %.3f s, and not %.1f", e, got, at, want)
			}
		}
		if len(v.Controls) > 30 {
			t.Fatalf("%+v takes %d controls", e, len(v.Controls))
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, events := range map[string][]midi.Event{
		"no notes":  control(0, 7, 100),
		"two hours": midi.Drum(4*3600+1, 36, 100),
		"too quick": slices.Concat(midi.Tempo(0, 60e6), midi.Drum(100, 36, 100)),
	} {
		f, err := smf.Read(midi.Bytes(events))
		check.OK(t, err)
		if _, err := gm.Play(f, gm.Options{Bank: tone{}}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
