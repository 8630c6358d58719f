// Package beattest builds small songs with known drums, for the tests of the beat finder and the arranger.
package beattest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// RockKit holds the roles of a pattern's first three instruments in most tests.
var RockKit = []drums.Role{drums.Kick, drums.Snare, drums.HiHat}

// Bars returns a pattern that repeats one bar, with a line for each instrument.
func Bars(count int, lines ...string) xm.Pattern {
	repeated := make([]string, len(lines))
	for i, line := range lines {
		repeated[i] = strings.Repeat(line, count)
	}
	return xmtest.Beat(repeated...)
}

// Rock returns four bars of a plain rock beat for RockKit.
func Rock() xm.Pattern {
	return Bars(4, "x.....x.x.......", "....x.......x...", "x.x.x.x.x.x.x.x.")
}

// SevenEight returns some bars of 7/8 for RockKit.
func SevenEight(count int) xm.Pattern {
	return Bars(count, "x.......x.....", "....x.....x...", "x.x.x.x.x.x.x.")
}

// WithEffect writes an effect into a channel of a pattern, on a first row and then at even steps.
func WithEffect(p xm.Pattern, channel, first, every int, effect string) xm.Pattern {
	cell := xmtest.Cell("... .. .. " + effect)
	for row := first; row < len(p.Rows); row += every {
		p.Rows[row][channel].Effect, p.Rows[row][channel].Param = cell.Effect, cell.Param
	}
	return p
}

// Play plays patterns at speed 6 and tempo 125, with an instrument for each role.
func Play(t testing.TB, roles []drums.Role, patterns ...xm.Pattern) (*timeline.Song, []drums.Sound) {
	t.Helper()
	instruments := make([]xm.Instrument, len(roles))
	for i := range instruments {
		instruments[i] = xmtest.Tone()
	}
	song, err := ft2.Play(xmtest.Song(patterns, instruments...), nil)
	if err != nil {
		t.Fatal(err)
	}
	sounds := make([]drums.Sound, len(roles))
	for i, role := range roles {
		sounds[i] = drums.Sound{ID: timeline.SoundID{Instrument: i}, Role: role, Confidence: 1}
		sounds[i].Timbre.Body = 150
	}
	for id, v := range song.Voices {
		sound := &sounds[v.Sound.Instrument]
		sound.Typical = timeline.VoiceID(id)
		sound.Voices = append(sound.Voices, sound.Typical)
	}
	return song, sounds
}

// Random returns a pattern of random length and speed in which each of some channels plays any of as many
// instruments, with slides to notes, retriggers, delays and key-offs.
func Random(r *rand.Rand, instruments int) xm.Pattern {
	effects := []string{"E91", "E93", "ED1", "ED2", "3FF", "3FF", "310", "A04"}
	p := xm.NewPattern(1+r.IntN(96), instruments+1)
	density := r.Float64()
	for _, row := range p.Rows {
		for channel := range instruments {
			if r.Float64() >= density {
				continue
			}
			cell := &row[channel]
			if r.IntN(3) == 0 {
				*cell = xmtest.Cell("... .. .. " + effects[r.IntN(len(effects))])
			}
			cell.Note, cell.Volume = xm.Note(30+r.IntN(30)), uint8(0x10+r.IntN(65))
			cell.Instrument = uint8(1 + r.IntN(instruments))
			if r.IntN(20) == 0 {
				*cell = xmtest.Cell("===")
			}
		}
	}
	p.Rows[0][instruments] = xm.Cell{Effect: 15, Param: uint8(1 + r.IntN(9))}
	return p
}
