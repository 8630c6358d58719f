package itplay_test

import (
	"io"
	"strings"
	"testing"

	"drumhero/xmtools/it"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// pads is two minutes of 16 channels, whose notes fade out in the background with four sounding in each.
func pads(cutoff int) *it.Module {
	row := strings.Repeat("C-5 01 |", 15) + "G-5 01 / /"
	m := module(strings.Repeat(row, 32), instruments(func(in *it.Instrument) {
		in.NewNote, in.Fadeout, in.Cutoff = it.Fade, it.FullFade/18, cutoff
	}))
	m.Orders = make([]uint8, 31)
	return m
}

func BenchmarkPlay(b *testing.B) {
	m := pads(it.Unset)
	b.ReportAllocs()
	for b.Loop() {
		play(b, m)
	}
}

func BenchmarkRender(b *testing.B) {
	const rate = 48000
	for name, song := range map[string]*timeline.Song{"plain": play(b, pads(it.Unset)), "filtered": play(b, pads(60))} {
		b.Run(name, func(b *testing.B) {
			bank := mix.NewBank(song)
			for b.Loop() {
				passage := bank.Passage(mix.Selection{To: song.Duration()}, rate)
				stream := mix.Sound{Kind: mix.Backing, Passage: passage}.Stream(rate)
				err := mix.WriteWAV(io.Discard, rate, passage.Frames(), mix.Float32, func(out []float32) { stream.Render(out) })
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
