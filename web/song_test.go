//go:build e2e && linux

package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/xm/xmtest"
)

// testSong has its drums hard left over one long tone, so that the right side holds the backing alone.
// Past the 16 bars that a pattern holds, it repeats.
func testSong(title string, bars int) []byte {
	repeats := (bars + 15) / 16
	bars /= repeats
	tone := "x" + strings.Repeat(".", 16*bars-1)
	m := xmtest.Module(xmtest.Beat(
		strings.Repeat("x.......x.x.....", bars),
		strings.Repeat("....x.......x...", bars),
		strings.Repeat("x.x.x.x.x.x.x.x.", bars),
		tone,
	), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone())
	m.Title, m.Orders = title, slices.Repeat(m.Orders, repeats)
	for i := range 3 {
		m.Instruments[i].Samples[0].Pan = 0
	}
	m.Instruments[3].Samples[0].Volume = 12
	return xmtest.Bytes(m)
}

// performance is what the probe saw while it played. Its times are in milliseconds, one for each stroke or frame.
type performance struct {
	Rate mix.Rate
	// Origin is the frame on which the music began, and Frames are those that the strokes' sounds were given.
	Origin mix.Frame
	Frames []mix.Frame
	// Handler is from the handler's call, and Delay from the event's timestamp, until the sound had been started.
	Handler, Delay, FrameTimes []float64
	Stalled                    float64
	// Sounds counts those that each stroke started.
	Sounds []int
}

// perform starts the song that is selected, and plays its chart on the kit. The page stalls once, at a time in the song.
func (b *tab) perform(notes []chart.Note, stall time.Duration) performance {
	b.Helper()
	type stroke struct {
		Time     float64 `json:"time"`
		Key      int     `json:"key"`
		Velocity uint8   `json:"velocity"`
	}
	keys := map[chart.Lane]int{chart.Kick: 36, chart.Snare: 38, chart.HiHat: 42, chart.Tom1: 48, chart.Tom2: 45, chart.Tom3: 43}
	var strokes []stroke
	for _, n := range notes {
		strokes = append(strokes, stroke{n.Time.Seconds(), keys[n.Lane], n.Velocity})
	}
	script, err := json.Marshal(strokes)
	b.check(err)
	eval[chromedp.Void](b, fmt.Sprintf(`void (probe.playing = probe.drum(%s, %g))`, script, stall.Seconds()))
	b.choose("your song")
	b.settle()
	return eval[performance](b, `probe.playing`)
}

// recorded returns the page's output, interleaved.
func (b *tab) recorded(from, frames mix.Frame) []float32 {
	b.Helper()
	b.until(fmt.Sprintf(`probe.recordedTo() >= %d`, from+frames))
	b.Log("recorded:", eval[string](b, `probe.describe()`))
	data := eval[struct{ Bytes []byte }](b, fmt.Sprintf(`({Bytes: probe.recorded(%d, %d)})`, from, frames)).Bytes
	stereo := make([]float32, len(data)/4)
	_, err := binary.Decode(data, binary.LittleEndian, stereo)
	b.check(err)
	return stereo
}

// worstError compares the right side of a recording with the song as the desktop's mixer plays it, frame for frame.
func worstError(s *song.Song, rate mix.Rate, heard []float32) (worst float64, at time.Duration) {
	wanted := make([]float32, len(heard))
	mix.Sound{Kind: mix.Backing, Passage: s.Bank.Passage(mix.Selection{To: s.Seq.Duration()}, rate)}.Render(rate, wanted)
	level := s.Bank.Level()
	for i := 1; i < len(heard); i += 2 {
		if e := math.Abs(float64(heard[i] - level*wanted[i])); e > worst {
			worst, at = e, rate.Duration(mix.Frame(i/2))
		}
	}
	return worst, at
}

func percentile(values []float64, p float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(p/100*float64(len(values))))-1]
}
