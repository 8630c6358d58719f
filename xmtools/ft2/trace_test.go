package ft2_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// A probe reads one number from what a channel plays on a tick.
type probe func(v *timeline.Voice, c timeline.Control) float64

// volume is from 0 to 64, and pan from 0 to 256, under the linear pan law.
func volume(_ *timeline.Voice, c timeline.Control) float64 { return 64 * float64(c.Left+c.Right) }

func pan(_ *timeline.Voice, c timeline.Control) float64 {
	return 256 * float64(c.Right/(c.Left+c.Right))
}

// pitch is in 64ths of a semitone above C-4.
func pitch(_ *timeline.Voice, c timeline.Control) float64 {
	return 768 * math.Log2(float64(c.Rate)/xmtest.Rate)
}

// amigaPeriod is in cycles of a European Amiga's clock.
func amigaPeriod(_ *timeline.Voice, c timeline.Control) float64 { return 3546895 / float64(c.Rate) }

func startTick(v *timeline.Voice, _ timeline.Control) float64 { return float64(v.Start) }
func offset(v *timeline.Voice, _ timeline.Control) float64    { return float64(v.Offset) }
func instrument(v *timeline.Voice, _ timeline.Control) float64 {
	return float64(v.Sound.Instrument + 1)
}

func glides(_ *timeline.Voice, c timeline.Control) float64 {
	if c.Glide > 0 {
		return 1
	}
	return 0
}

// trace gives the first channel's reading for each tick, "-" where it has no voice, and "|" between rows.
func trace(song *timeline.Song, read probe) string {
	ticks := make([]string, len(song.Times)-1)
	for i := range ticks {
		ticks[i] = "-"
	}
	for i := range song.Voices {
		v := &song.Voices[i]
		for _, c := range v.Controls {
			for tick := v.Start + c.After; tick < v.End && v.Channel == 0; tick++ {
				ticks[tick] = fmt.Sprint(int(math.Round(read(v, c))))
			}
		}
	}
	for _, row := range song.Rows[1:] {
		ticks[row.Start] = "| " + ticks[row.Start]
	}
	return strings.Join(ticks, " ")
}

// effectCase plays rows, with "/" between them, at speed 3 on two tones.
type effectCase struct {
	name, rows string
	read       probe
	want       string
	change     func(*xm.Module)
}

func module(rows string) *xm.Module {
	m := xmtest.Module(xmtest.Pattern(strings.Split(rows, "/")...), xmtest.Tone(), xmtest.Tone())
	m.Speed = 3
	return m
}

func play(t testing.TB, m *xm.Module) *timeline.Song {
	t.Helper()
	song, err := ft2.Play(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return song
}

func checkTraces(t *testing.T, cases []effectCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := module(c.rows)
			if c.change != nil {
				c.change(m)
			}
			if got := trace(play(t, m), c.read); got != c.want {
				t.Errorf("%s\n got %s\nwant %s", c.rows, got, c.want)
			}
		})
	}
}

func first(m *xm.Module) *xm.Sample { return &m.Instruments[0].Samples[0] }

func savedBy(tracker string) func(*xm.Module) {
	return func(m *xm.Module) { m.Tracker = tracker }
}

// points takes each point's tick and then its value.
func points(pairs ...int) []xm.Point {
	var all []xm.Point
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, xm.Point{Tick: pairs[i], Value: pairs[i+1]})
	}
	return all
}

func shaped(e xm.Envelope) func(*xm.Module) {
	e.On = true
	return func(m *xm.Module) { m.Instruments[0].Volume = e }
}
