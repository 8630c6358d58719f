package overdub

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	rate mix.Rate = 48000
	ms            = time.Millisecond
)

func play(t *testing.T, m *xm.Module) *timeline.Song {
	t.Helper()
	song, err := ft2.Play(m, nil)
	check.OK(t, err)
	return song
}

// without returns a backing that plays a module once, with all of its voices taken out.
func without(t *testing.T, m *xm.Module) Backing {
	t.Helper()
	song := play(t, m)
	return Backing{
		Bank: mix.NewBank(song), Span: chart.Span{To: song.Duration(), Passes: 1}, Speed: 1, Length: song.Duration(),
		Omit: func(timeline.VoiceID) bool { return true },
	}
}

func oneKick() *xm.Module { return xmtest.Module(xmtest.Beat("x......."), xmtest.Kick()) }

// firstVoice plays a backing's first voice at a time.
func firstVoice(b Backing, at time.Duration, gain float32) Playback {
	return Playback{Sound: mix.Sound{Bank: b.Bank, Speed: 1}, At: at, Released: Never, Cut: Never, Gain: gain}
}

func overdubbed(t *testing.T, b Backing, playbacks ...Playback) *xm.Module {
	t.Helper()
	m, err := Module(b, playbacks, nil)
	check.OK(t, err)
	return m
}

// hear returns when a module is first and last heard, and its root sum of squares.
func hear(t *testing.T, m *xm.Module) (first, last time.Duration, level float64) {
	t.Helper()
	song := play(t, m)
	stereo := make([]float32, 2*rate.Frames(song.Duration(), 1))
	passage := mix.NewBank(song).Passage(mix.Selection{To: song.Duration()}, rate)
	mix.Sound{Kind: mix.Backing, Passage: passage}.Render(rate, stereo)
	for i, v := range stereo {
		if max(v, -v) > 0.002 {
			last = rate.Duration(mix.Frame(i / 2))
		}
		if first == 0 {
			first = last
		}
		level += float64(v * v)
	}
	return first, last, math.Sqrt(level)
}

func TestAPlaybackKeepsItsTimeAndGain(t *testing.T) {
	b := without(t, oneKick())
	_, _, written := hear(t, oneKick())
	for _, at := range []time.Duration{120 * ms, 140 * ms, 247 * ms, 359 * ms} {
		for _, gain := range []float32{0.2, 1, 3} {
			first, _, level := hear(t, overdubbed(t, b, firstVoice(b, at, gain)))
			if (first-at).Abs() > ms/2 || math.Abs(level/written/float64(gain)-1) > 0.05 {
				t.Errorf("a gain of %v at %v is heard as %.3f at %v", gain, at, level/written, first)
			}
		}
	}
}

func TestAPlaybackEndsAtItsCut(t *testing.T) {
	b := without(t, oneKick())
	for _, cut := range []time.Duration{160 * ms, 240 * ms} { // One is in the playback's own row.
		kick := firstVoice(b, 120*ms, 1)
		kick.Cut = cut
		if _, last, _ := hear(t, overdubbed(t, b, kick)); last < cut-ms || last > cut+21*ms {
			t.Errorf("a cut at %v is heard at %v", cut, last)
		}
	}
}

func TestAVoiceThatIsTakenOutLeavesItsCellsEffect(t *testing.T) {
	b := without(t, xmtest.Module(xmtest.Pattern("C-4 01 .. F03", "", "C-4 01 .. F96", ""), xmtest.Kick()))
	m := overdubbed(t, b)
	_, _, level := hear(t, m)
	check.Same(t, level, 0)
	check.Same(t, play(t, m).Times, b.Bank.Song().Times)
}

func TestAVoiceThatIsPlayedAsWrittenKeepsItsCell(t *testing.T) {
	b := without(t, oneKick())
	m := overdubbed(t, b, firstVoice(b, 0, 1))
	check.Same(t, len(m.Instruments), 1)
	check.Same(t, m.Patterns, oneKick().Patterns)
}

func TestOnlyThePlayingsOfAPatternThatDifferAreStoredApart(t *testing.T) {
	repeated := oneKick()
	repeated.Orders = []uint8{0, 0, 0}
	b := without(t, repeated)
	m := overdubbed(t, b, firstVoice(b, 1200*ms, 1))
	check.Same(t, m.Orders, []uint8{0, 1, 0})
}

func TestPassesOfASpanFollowOneAnotherAtTheirSpeed(t *testing.T) {
	b := without(t, xmtest.Module(xmtest.Beat("x...x.x."), xmtest.Kick()))
	b.Span, b.Speed, b.Length, b.Omit = chart.Span{From: 480 * ms, To: 960 * ms, Passes: 2}, 0.8, 1200*ms, nil
	song := play(t, overdubbed(t, b))
	var starts []time.Duration
	for _, v := range song.Voices {
		starts = append(starts, song.Times[v.Start])
	}
	check.Same(t, starts, []time.Duration{0, 300 * ms, 600 * ms, 900 * ms})
	check.Same(t, song.Duration(), b.Length)
}

func TestWhatCannotBeWrittenIsRefusedByItsCause(t *testing.T) {
	long := without(t, oneKick())
	long.Length = timeline.MaxDuration + 1

	rows := xm.NewPattern(MostInstruments, 1)
	for i := range rows.Rows {
		rows.Rows[i][0] = xm.Cell{Note: xm.C4, Instrument: uint8(i + 1)}
	}
	full := without(t, xmtest.Module(rows, slices.Repeat([]xm.Instrument{xmtest.Hihat()}, MostInstruments)...))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		backing  Backing
		progress work.Progress
		want     error
	}{{long, nil, ErrTooLong}, {full, nil, ErrManySounds}, {without(t, oneKick()), work.Until(ended, nil), context.Canceled}} {
		if _, err := Module(c.backing, nil, c.progress); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}
