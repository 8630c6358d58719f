package drums_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// These sounds share no code with the ones that the trainer synthesizes.

// recorded returns a nameless instrument that C-4 plays at 33,452 Hz.
func recorded(seconds float64, wave func(t float64) float64) xm.Instrument {
	in := xmtest.Instrument("", xmtest.PCM(int(seconds*4*xmtest.Rate), func(t float64) float64 {
		return max(-1, min(1, wave(t/4)))
	}))
	in.Samples[0].Transpose = 24
	return in
}

// cycle returns a nameless loop of one cycle, given by phase from 0 to 1.
func cycle(frames int, wave func(phase float64) float64) xm.Instrument {
	in := xmtest.Instrument("", xmtest.PCM(frames, func(t float64) float64 { return wave(t * xmtest.Rate / float64(frames)) }))
	in.Samples[0].Loop, in.Samples[0].LoopEnd = xm.Forward, frames
	return in
}

func sine(phase float64) float64   { return math.Sin(2 * math.Pi * phase) }
func saw(phase float64) float64    { return 2*(phase-math.Floor(phase)) - 1 }
func square(phase float64) float64 { return math.Copysign(0.8, saw(phase)) }

func noise() func() float64 {
	random := rand.New(rand.NewPCG(7, 7))
	return func() float64 { return 2*random.Float64() - 1 }
}

func hiss() func() float64 {
	white, last := noise(), 0.0
	return func() float64 {
		before := last
		last = white()
		return (last - before) / 2
	}
}

func thump(t float64) float64 { return sine(48*t+4*(1-math.Exp(-30*t))) * math.Exp(-14*t) }

func crack() func(t float64) float64 {
	white := noise()
	return func(t float64) float64 { return (0.6*white() + 0.4*sine(185*t)) * math.Exp(-18*t) }
}

func kick() xm.Instrument  { return recorded(0.3, thump) }
func snare() xm.Instrument { return recorded(0.25, crack()) }

func burst(seconds float64, source func() float64) xm.Instrument {
	return recorded(seconds, func(t float64) float64 { return source() * math.Exp(-4.5*t/seconds) })
}

func tom(hz float64) xm.Instrument {
	return recorded(0.45, func(t float64) float64 { return sine(hz*(t+0.04*(1-math.Exp(-12*t)))) * math.Exp(-8*t) })
}

func pluck(hz float64, wave func(float64) float64) xm.Instrument {
	return recorded(0.8, func(t float64) float64 { return wave(hz*t) * math.Exp(-4*t) })
}

func named(name string, in xm.Instrument) xm.Instrument {
	in.Name, in.Samples[0].Name = name, ""
	return in
}

// tune moves the notes of a pattern's channel by each of some intervals in turn.
func tune(p xm.Pattern, channel int, intervals ...int) xm.Pattern {
	n := 0
	for _, row := range p.Rows {
		if cell := &row[channel]; cell.Note != xm.NoNote {
			cell.Note = xm.Note(int(cell.Note) + intervals[n%len(intervals)])
			n++
		}
	}
	return p
}

func bank(t testing.TB, m *xm.Module) *mix.Bank {
	t.Helper()
	song, err := ft2.Play(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return mix.NewBank(song)
}
