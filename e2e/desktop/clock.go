//go:build e2e

package desktop

import (
	"encoding/binary"
	"slices"
	"sync"
	"testing"
	"time"
)

// Onsets records Speakers until the test ends. It returns a function that gives the instant at which
// each sound so far was heard to begin, after a tenth of a second of silence.
func Onsets(t testing.TB) func() []time.Time {
	t.Helper()
	const rate, blockFrames, quietBlocks = 48000, 48, 100
	sound := output(t, "parec", "--device=Speakers.monitor", "--format=float32le", "--rate=48000", "--channels=1",
		"--latency-msec=2", "--property=pulse.min.frag=48/48000")
	var mu sync.Mutex
	var onsets []time.Time
	go func() {
		// A block can arrive late, so the recording is placed in time by the median lateness of the latest ones.
		var lateness []time.Duration
		start, block, quiet := time.Now(), make([]float32, blockFrames), 0
		for frame := 0; binary.Read(sound, binary.LittleEndian, block) == nil; frame += blockFrames {
			lateness = append(lateness, time.Since(start)-time.Duration(frame+blockFrames)*time.Second/rate)
			first := slices.IndexFunc(block, func(sample float32) bool { return max(sample, -sample) > 1e-4 })
			if first < 0 {
				quiet++
				continue
			}
			if quiet >= quietBlocks {
				late := median(lateness[len(lateness)-quietBlocks:])
				mu.Lock()
				onsets = append(onsets, start.Add(time.Duration(frame+first)*time.Second/rate+late))
				mu.Unlock()
			}
			quiet = 0
		}
	}()
	return func() []time.Time {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(onsets)
	}
}

func median(values []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// ClockError returns how much later sounds were heard than the game believed: the median,
// over the instants that it gave, of the distance to the nearest onset.
func ClockError(t testing.TB, believed, onsets []time.Time) time.Duration {
	t.Helper()
	if len(believed) == 0 || len(onsets) < len(believed)/2 {
		t.Fatalf("%d sounds were heard, of %d", len(onsets), len(believed))
	}
	var misses []time.Duration
	for _, at := range believed {
		nearest := slices.MinFunc(onsets, func(a, b time.Time) int { return int(a.Sub(at).Abs() - b.Sub(at).Abs()) })
		misses = append(misses, nearest.Sub(at))
	}
	t.Logf("heard later than believed by %v", misses)
	return median(misses)
}
