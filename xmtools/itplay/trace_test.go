package itplay_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/itplay"
	"drumhero/xmtools/timeline"
)

// A probe reads one number from what a voice plays on a tick.
type probe func(v *timeline.Voice, c timeline.Control) float64

// volume is from 0 to 64, pan from 0 to 256, and pitch in 64ths of a semitone above C-5.
func volume(_ *timeline.Voice, c timeline.Control) float64 { return 64 * float64(c.Left+c.Right) }
func pan(_ *timeline.Voice, c timeline.Control) float64 {
	return 256 * float64(c.Right/(c.Left+c.Right))
}
func pitch(_ *timeline.Voice, c timeline.Control) float64 {
	return 768 * math.Log2(float64(c.Rate)/ittest.Rate)
}
func period(_ *timeline.Voice, c timeline.Control) float64    { return 8363 * 1712 / float64(c.Rate) }
func cutoff(_ *timeline.Voice, c timeline.Control) float64    { return float64(c.Cutoff) }
func resonance(_ *timeline.Voice, c timeline.Control) float64 { return float64(c.Resonance) }
func start(v *timeline.Voice, _ timeline.Control) float64     { return float64(v.Start) }
func offset(v *timeline.Voice, _ timeline.Control) float64    { return float64(v.Offset) }
func instrument(v *timeline.Voice, _ timeline.Control) float64 {
	return float64(v.Sound.Instrument + 1)
}

// trace gives the first channel's readings for each tick, with "+" between voices that
// overlap, "-" where it has none, and "|" between rows.
func trace(song *timeline.Song, read probe) string {
	readings := make([][]string, len(song.Times)-1)
	for i := range song.Voices {
		v := &song.Voices[i]
		for tick := v.Start; tick < v.End && v.Channel == 0; tick++ {
			_, control := song.FrameAt(v, song.Times[tick])
			readings[tick] = append(readings[tick], fmt.Sprint(int(math.Round(read(v, v.Controls[control])))))
		}
	}
	ticks := make([]string, len(readings))
	for tick, all := range readings {
		ticks[tick] = strings.Join(all, "+")
		if all == nil {
			ticks[tick] = "-"
		}
	}
	for _, row := range song.Rows[1:] {
		ticks[row.Start] = "| " + ticks[row.Start]
	}
	return strings.Join(ticks, " ")
}

type change func(*it.Module)

// effectCase plays rows at speed 3. Samples 1 and 2 are tones, the second at half volume, and 3 lasts just under two ticks.
type effectCase struct {
	name, rows string
	read       probe
	want       string
	changes    []change
}

func module(rows string, changes ...change) *it.Module {
	m := ittest.Module(rows, ittest.Tone(), ittest.Tone(), ittest.Sample("blip", make([]int16, 320)))
	m.Samples[1].Volume = 32
	for _, change := range changes {
		change(m)
	}
	return m
}

func play(t testing.TB, m *it.Module) *timeline.Song {
	t.Helper()
	song, err := itplay.Play(m, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return song
}

func checkTraces(t *testing.T, cases []effectCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := trace(play(t, module(c.rows, c.changes...)), c.read); got != c.want {
				t.Errorf("%s\n got %s\nwant %s", c.rows, got, c.want)
			}
		})
	}
}

func with(changes ...change) []change { return changes }

func oldEffects(m *it.Module)    { m.OldEffects = true }
func compatibleGxx(m *it.Module) { m.CompatibleGxx = true }
func amigaSlides(m *it.Module)   { m.Linear = false }
func modPlug(m *it.Module)       { m.Tracker = it.ModPlug }
func screamTracker(m *it.Module) {
	m.Tracker, m.S3M, m.Options = it.ScreamTracker, true, it.Options{OldEffects: true, CompatibleGxx: true}
}

// instruments gives each of the first two samples an instrument, and edits the first.
func instruments(edit func(*it.Instrument)) change {
	return func(m *it.Module) {
		m.Instruments = []it.Instrument{ittest.Instrument(1), ittest.Instrument(2)}
		edit(&m.Instruments[0])
	}
}

// ramp is an envelope that goes from one value to another in four ticks.
func ramp(from, to float32) it.Envelope {
	e := it.Envelope{Enabled: true}
	e.Points = []timeline.Point{{Value: from}, {Tick: 4, Value: to}}
	return e
}
