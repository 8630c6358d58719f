//go:build !js

package library

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"drumhero/game/store"
)

// BenchmarkScan charts every song in the folder DRUMHERO_SONGS, and then starts again from the cache.
// Run it with -cpu 4 or more, as the game gives Go at least four processors.
func BenchmarkScan(b *testing.B) {
	folder := os.Getenv("DRUMHERO_SONGS")
	if folder == "" {
		b.Skip("set DRUMHERO_SONGS to a folder of songs")
	}
	s := store.At(b.TempDir())
	b.Run("listed", func(b *testing.B) {
		for b.Loop() {
			var w watcher
			l := own(b, s, folder)
			l.list(&w)
			l.publish()
			w.close()
		}
	})
	for _, name := range []string{"charted", "cached"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				l := own(b, s)
				if name == "cached" {
					l.loadCache()
				}
				b.ReportMetric(float64(len(scan(l).Snapshot().Songs)), "songs")
			}
		})
	}
}

// crowded returns a library of 40,000 charted songs, each with 60 words of instrument text.
func crowded(b *testing.B) *Library {
	random := rand.New(rand.NewPCG(1, 1))
	words := func(n int) string {
		var text strings.Builder
		for range n {
			for range 3 + random.IntN(5) {
				text.WriteByte(byte('a' + random.IntN(26)))
			}
			text.WriteByte(' ')
		}
		return text.String()
	}
	l := own(b, store.Memory())
	for i := range 40_000 {
		src := &file{name: fmt.Sprintf("/music/%d/%d.xm", i/100, i), folder: "music", read: true}
		e := src.entry(src.name, words(2), words(60))
		e.Facts = Facts{Charted: true, BPM: 60 + 120*random.Float64(), samples: words(20)}
		e.fingerprint.Sketch = []byte(words(16))
		src.entries, l.files[src.name] = []*Entry{e}, src
	}
	l.changed()
	l.publish()
	return l
}

func BenchmarkSearch(b *testing.B) {
	l := crowded(b)
	for name, q := range map[string]Query{"all": {}, "letter": {Text: "e"}, "words": {Text: "night transit"}, "tempo": {Order: ByTempo}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				l.Search(l.Snapshot(), q, nil)
			}
		})
	}
}

func BenchmarkLoadCache(b *testing.B) {
	l := crowded(b)
	l.saveCache()
	for b.Loop() {
		next := own(b, l.store)
		next.loadCache()
		next.publish()
		if len(next.Snapshot().Songs) != len(l.Snapshot().Songs) {
			b.Fatal("the cache lost songs")
		}
	}
}
