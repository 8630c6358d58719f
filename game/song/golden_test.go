package song

import (
	"encoding/hex"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/xm"
)

// Takes, bests and corrections are stored under these values, which are those of version 0.1.0.
func TestIdentitiesNeverChange(t *testing.T) {
	long := tune(1)
	long.Instruments[0].Samples[0].PCM = []int16{9000, -7000, 5000, -3000, 1000, 0}
	chip := &long.Instruments[1]
	chip.Samples[0].PCM, chip.Samples[0].LoopEnd = []int16{0, 8000, 0, -8000}, 4
	chip.Volume = xm.Envelope{On: true, Points: []xm.Point{{Value: 63}, {Tick: 7, Value: 21}, {Tick: 300, Value: 1}}}
	short, amiga := long.Clone(), long.Clone()
	short.Title, short.Orders, short.Patterns[0].Rows = "Short", []uint8{0}, short.Patterns[0].Rows[:8]
	amiga.Tracker, amiga.Linear = xm.AmigaMOD, false

	var got []string
	for _, m := range []*xm.Module{long, short, amiga} {
		got = append(got, load(t, "song", m).ID())
	}
	s := load(t, "song", long)
	got = append(got, hex.EncodeToString(s.Fingerprint().Sketch[:16]))
	for _, sound := range s.Sounds() {
		got = append(got, string(s.SampleHash(sound.ID)))
	}
	check.Same(t, got, []string{
		"ac3cfaa4e9384129", "945bfdd7d456cb35", "f216d101aafd2ef5",
		"930216c4057d9400671b3db1a1a4c7bb", "412fe357958dae17", "9128fe1b33800c14",
	})
}
