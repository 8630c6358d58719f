package notation

import "slices"

// compounded rewrites a bar of quarters in dotted quarters, so that its triplets are plain eighths: 4/4 as 12/8.
// A bar that is played straight stays as it is, and one with only beats goes by the bar before.
func (b Bar) compounded(afterStraight bool) Bar {
	cutIn := func(slots ...int) bool {
		return slices.ContainsFunc(b.Beats, func(beat Beat) bool { return slices.Contains(slots, len(beat.Slots)) })
	}
	if b.Unit != 4 || cutIn(8, 16) || !cutIn(3, 6, 12) && (afterStraight || cutIn(2, 4)) {
		return b
	}
	beats := make([]Beat, len(b.Beats))
	for i, beat := range b.Beats {
		beats[i] = Beat{3, beat.Slots}
		if len(beat.Slots)%3 != 0 {
			beats[i].Slots = make([]Chord, 3*len(beat.Slots))
			for slot, chord := range beat.Slots {
				beats[i].Slots[3*slot] = chord
			}
		}
	}
	return Bar{Count: 3 * b.Count, Unit: 8, Beats: beats, Dotted: true}
}

// Quarters returns how many of the grid's quarter notes one of the bar's beats lasts.
func (b Bar) Quarters(beat Beat) float32 {
	if b.Dotted {
		return 1
	}
	return float32(beat.Eighths) / 2
}
