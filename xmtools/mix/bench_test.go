package mix

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// band is a song of busy channels, half of them drums and half notes with envelopes. A pattern lasts 7.68 s.
func band(channels, patterns int) *xm.Module {
	r := rand.New(rand.NewPCG(1, 1))
	rows := make([][]xm.Cell, 64)
	for i := range rows {
		rows[i] = make([]xm.Cell, channels)
		for c := range channels {
			if r.IntN(3) == 0 {
				rows[i][c] = xm.Cell{Note: xm.C4 + xm.Note(r.IntN(24)), Instrument: uint8(1 + min(c%6, 3))}
			}
		}
	}
	return xmtest.Song(slices.Repeat([]xm.Pattern{{Rows: rows}}, patterns), xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), organ())
}

// eachBench runs a benchmark on songs built here, and on the XM files in the folder that DRUMHERO_SONGS names.
func eachBench(b *testing.B, bench func(*testing.B, []*Bank)) {
	for _, size := range []struct{ channels, patterns int }{{12, 20}, {12, 200}, {120, 20}} {
		b.Run(fmt.Sprintf("channels=%d,patterns=%d", size.channels, size.patterns), func(b *testing.B) {
			bench(b, []*Bank{bankOf(b, band(size.channels, size.patterns))})
		})
	}
	if folder := os.Getenv("DRUMHERO_SONGS"); folder != "" {
		b.Run("folder", func(b *testing.B) { bench(b, banksIn(b, folder)) })
	}
}

func banksIn(b *testing.B, folder string) []*Bank {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.[xX][mM]"))
	if len(paths) == 0 {
		b.Fatalf("%s holds no XM files", folder)
	}
	var banks []*Bank
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		banks = append(banks, bankIn(b, data))
	}
	return banks
}

func bankIn(b *testing.B, file []byte) *Bank {
	m, err := xm.Read(file)
	if err != nil {
		b.Fatal(err)
	}
	return bankOf(b, m)
}

// perSong returns a benchmark that reports the mean time of some work on one song, and the slowest song's.
func perSong(work func(*Bank)) func(*testing.B, []*Bank) {
	return func(b *testing.B, banks []*Bank) {
		spent := make([]time.Duration, len(banks))
		for b.Loop() {
			for i, bank := range banks {
				start := time.Now()
				work(bank)
				spent[i] += time.Since(start)
			}
		}
		b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N*len(banks)), "ms/song")
		b.ReportMetric(1000*slices.Max(spent).Seconds()/float64(b.N), "ms/slowest")
	}
}

// benchmarkRender mixes the whole of each song that bank returns.
func benchmarkRender(b *testing.B, songs int, bank func(int) *Bank) {
	var heard time.Duration
	out := make([]float32, 2*wavBlock)
	for b.Loop() {
		for i := range songs {
			bank := bank(i)
			s := backing(bank, Selection{To: bank.song.Duration()})
			m := mixerWith(Command{Gain: 1, Sound: s})
			for m.Now() < s.Passage.Frames() {
				m.Render(out)
			}
			heard += testRate.Duration(m.Now())
		}
	}
	b.ReportMetric(heard.Seconds()/b.Elapsed().Seconds(), "x-real-time")
}

func BenchmarkRender(b *testing.B) {
	eachBench(b, func(b *testing.B, banks []*Bank) {
		benchmarkRender(b, len(banks), func(i int) *Bank { return banks[i] })
	})
}

// BenchmarkFileToSound is all of the engine's work: reading a file's bytes, playing its patterns, and mixing.
func BenchmarkFileToSound(b *testing.B) {
	eachBench(b, func(b *testing.B, banks []*Bank) {
		var files [][]byte
		for _, bank := range banks {
			files = append(files, xmtest.Bytes(ft2.ModuleOf(bank.song)))
		}
		benchmarkRender(b, len(files), func(i int) *Bank { return bankIn(b, files[i]) })
	})
}

func BenchmarkNewBank(b *testing.B) { eachBench(b, perSong(func(bank *Bank) { NewBank(bank.song) })) }

func BenchmarkLevel(b *testing.B) {
	eachBench(b, perSong(func(bank *Bank) { bank.measureWaves(); bank.measureLevel() }))
}

func BenchmarkSeek(b *testing.B) {
	eachBench(b, perSong(func(bank *Bank) {
		end := bank.song.Duration()
		bank.Passage(Selection{From: end / 2, To: end, Speed: 0.75, Treatment: everyTreatment}, testRate)
	}))
}

// BenchmarkCallback renders 5 ms, with a new stroke each time among so many sounds.
func BenchmarkCallback(b *testing.B) {
	bank := bankOf(b, band(12, 1))
	stroke := Command{Bus: PlayerBus, Gain: 0.1, Sound: Sound{Kind: Held, Bank: bank, Instrument: 3, Key: timeline.MiddleC}}
	for _, sounds := range []int{8, MaxSounds} {
		for _, room := range []float32{0, 1} {
			b.Run(fmt.Sprintf("sounds=%d,room=%v", sounds, room), func(b *testing.B) {
				m, out := mixerWith(Command{Op: SetReverb, Gain: room}), make([]float32, 2*240)
				for range sounds {
					m.Do(stroke)
				}
				next := stroke
				next.ID = 1
				var limiter Limiter
				b.ReportAllocs()
				for b.Loop() {
					m.Do(Command{Op: Choke, ID: next.ID})
					m.Do(next)
					m.Render(out)
					limiter.Process(out)
				}
			})
		}
	}
}
