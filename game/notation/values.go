package notation

import (
	"math/bits"
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// limbs is one of the staff's two voices.
type limbs uint8

const (
	hands limbs = iota
	feet
)

// ticksPerQuarter is a multiple of every division of a quarter note.
const ticksPerQuarter = 48

func (b Beat) ticks() int { return b.Eighths * ticksPerQuarter / 2 }

func (b Bar) ticks() int { return b.Count * 4 * ticksPerQuarter / b.Unit }

// value is one written chord or rest.
type value struct {
	// start and length are in ticks of its beat.
	start, length int
	// chord is empty for a rest.
	chord Chord
	// beams is 0 for a quarter, 1 for an eighth, and so on.
	beams  int
	dotted bool
}

// figure is one voice's values in one beat.
type figure struct {
	values []value
	// tuplet is 3 for a triplet, a multiple of 3 for several triplets in one beat, and otherwise 0. stepBeams is the
	// number of beams on each of the tuplet's notes.
	tuplet, stepBeams int
}

// figure writes a voice's share of a beat. Each stroke lasts until the next or the end of the
// beat, as drum parts are written, so that there are no ties and few rests.
func (b Beat) figure(voice limbs) (f figure) {
	// step is the longest time, in ticks, that divides the beat, a quarter note and the place of every stroke.
	chords, step := make([]Chord, len(b.Slots)), series.GCD(b.ticks(), ticksPerQuarter)
	for slot, chord := range b.Slots {
		for _, note := range chord {
			if note.Lane.Foot() == (voice == feet) {
				chords[slot], step = append(chords[slot], note), series.GCD(step, slot*b.ticks()/len(b.Slots))
			}
		}
	}
	slots := b.ticks() / step
	stride := len(b.Slots) / slots
	// plain is the number of notes of a step's written value that fill a quarter with no tuplet.
	plain := ticksPerQuarter / step
	if plain%3 == 0 {
		f.tuplet, plain = slots, plain/3*2
	}
	f.stepBeams = bits.Len(uint(plain)) - 1
	for slot := 0; slot < slots; {
		room := 1
		for slot+room < slots && len(chords[(slot+room)*stride]) == 0 {
			room++
		}
		base := min(1<<(bits.Len(uint(room))-1), plain)
		v := value{start: slot * step, chord: chords[slot*stride], beams: bits.Len(uint(plain/base)) - 1}
		length := base
		v.dotted = base > 1 && room >= base*3/2
		if v.dotted {
			length += base / 2
		}
		v.length = length * step
		f.values, slot = append(f.values, v), slot+length
	}
	return f
}

// joined returns how many beams join a value to the one before and the one after. A rest breaks them.
func (f figure) joined(i int) (before, after int) {
	between := func(a, b int) int {
		if a < 0 || b >= len(f.values) || len(f.values[a].chord) == 0 || len(f.values[b].chord) == 0 {
			return 0
		}
		return min(f.values[a].beams, f.values[b].beams)
	}
	return between(i-1, i), between(i, i+1)
}

// silent reports whether a voice has no note in a bar.
func (b Bar) silent(voice limbs) bool {
	for _, beat := range b.Beats {
		if f := beat.figure(voice); len(f.values) > 1 || len(f.values[0].chord) > 0 {
			return false
		}
	}
	return true
}

func (c Chord) has(want func(*chart.Note) bool) bool { return slices.ContainsFunc(c, want) }

func accented(n *chart.Note) bool { return n.Dynamic == chart.Accent }

func open(n *chart.Note) bool { return n.Open }
