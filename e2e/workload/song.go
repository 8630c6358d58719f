// Package workload makes the tiny, usual and ten-times inputs on which the game's waits are timed.
package workload

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"drumhero/game/song"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// Song is a song's file, made when it is first asked for.
type Song struct {
	Name string
	File func() []byte
}

// Songs lists a song of 8 seconds; one of 3 minutes and 16 channels; and three that are ten times that or more, in length
// (29 minutes of 32 channels), in width (128 channels and instruments) and in size (48 MB). One more is at the limit of 64 MiB,
// nearly all in one sample. The largest and the longest in the folder DRUMHERO_SONGS follow, if it names one.
func Songs() []Song {
	made := func(name string, b band) Song {
		return Song{name, sync.OnceValue(func() []byte { return xmtest.Bytes(b.module(name)) })}
	}
	return append([]Song{
		made("tiny", band{channels: 4, patterns: 1, instruments: 4, frames: 2000}),
		made("usual", band{channels: 16, patterns: 24, instruments: 24, frames: 10_000}),
		made("long", band{channels: 32, patterns: 230, instruments: 32, frames: 10_000}),
		made("wide", band{channels: 128, patterns: 24, instruments: 128, frames: 10_000}),
		made("heavy", band{channels: 16, patterns: 24, instruments: 27, frames: 1_000_000}),
		made("limit", band{channels: 16, patterns: 24, instruments: 4, frames: 33_400_000}),
	}, extremes()...)
}

// RealSong returns one of the XM files in the folder DRUMHERO_SONGS, or nil past the last.
func RealSong(i int) []byte {
	folder := os.Getenv("DRUMHERO_SONGS")
	paths, _ := filepath.Glob(filepath.Join(folder, "*.xm"))
	if folder == "" || i >= len(paths) {
		return nil
	}
	return must(os.ReadFile(paths[i]))
}

func extremes() []Song {
	type candidate struct {
		file   []byte
		length time.Duration
	}
	var all []candidate
	for i := 0; ; i++ {
		file := RealSong(i)
		if file == nil {
			break
		}
		if s, err := song.Load("song.xm", file, nil); err == nil {
			all = append(all, candidate{file, s.Seq.Duration()})
		}
	}
	if len(all) == 0 {
		return nil
	}
	largest := slices.MaxFunc(all, func(a, b candidate) int { return len(a.file) - len(b.file) }).file
	longest := slices.MaxFunc(all, func(a, b candidate) int { return cmp.Compare(a.length, b.length) }).file
	return []Song{{"largest", func() []byte { return largest }}, {"longest", func() []byte { return longest }}}
}

// A band plays drums on three channels and held notes on the rest. Its patterns, of 7.68 s, all differ,
// and each melodic instrument has a sample of so many frames.
type band struct{ channels, patterns, instruments, frames int }

func (b band) module(title string) *xm.Module {
	dice := rand.New(rand.NewPCG(uint64(b.channels), uint64(b.patterns)))
	instruments := []xm.Instrument{xmtest.Kick(), xmtest.Snare(), xmtest.Hihat()}
	drums := len(instruments)
	for len(instruments) < b.instruments {
		instruments = append(instruments, b.strings(dice))
	}
	patterns := make([]xm.Pattern, b.patterns)
	for p := range patterns {
		patterns[p] = xm.NewPattern(64, b.channels)
		for r, row := range patterns[p].Rows {
			for c, onBeat := range []bool{r%8 == 0, r%8 == 4, true} {
				if onBeat || dice.IntN(6) == 0 {
					row[c] = xm.Cell{Note: xm.C4, Instrument: uint8(c + 1), Volume: uint8(0x38 + dice.IntN(0x19))}
				}
			}
			for c := drums; c < b.channels; c++ {
				if dice.IntN(3) == 0 {
					instrument := drums + (c+p/4)%(b.instruments-drums)
					row[c] = xm.Cell{Note: xm.C4 + xm.Note(dice.IntN(24)), Instrument: uint8(instrument + 1)}
				}
			}
		}
	}
	m := xmtest.Song(patterns, instruments...)
	m.Title = title
	return m
}

// strings returns a looped tone with a timbre of its own, an envelope and a vibrato.
func (b band) strings(dice *rand.Rand) xm.Instrument {
	const period = 32
	overtone := 0.4 * dice.Float64()
	cycle := xmtest.PCM(period, func(t float64) float64 {
		phase := 2 * math.Pi * t * xmtest.Rate / period
		return 0.5*math.Sin(phase) + overtone*math.Sin(3*phase)
	})
	in := xmtest.Instrument("strings", slices.Repeat(cycle, b.frames/period))
	sample := &in.Samples[0]
	for i := range sample.PCM { // as in a recording, which no zip can shrink much
		sample.PCM[i] += int16(dice.Uint32() % 512)
	}
	sample.Loop, sample.LoopEnd, sample.Volume = xm.Forward, len(sample.PCM), 20
	in.Volume = xm.Envelope{On: true, Points: []xm.Point{{Value: 8}, {Tick: 3, Value: 64}, {Tick: 12, Value: 40}}}
	in.Vibrato = xm.Vibrato{Depth: 4, Rate: 20}
	return in
}

// retitled returns another song with the same music.
func retitled(file []byte, title string) []byte {
	const titleAt, titleSize = 17, 20
	file = bytes.Clone(file)
	clear(file[titleAt:][:titleSize])
	copy(file[titleAt:][:titleSize], title)
	return file
}
