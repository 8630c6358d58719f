package arrange

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// substitutes are the pads that take a missing one's notes, the best first.
var substitutes = [chart.NumLanes][]chart.Lane{
	chart.Snare: {chart.Tom1, chart.Tom2, chart.Tom3},
	chart.HiHat: {chart.Ride, chart.Crash},
	chart.Tom1:  {chart.Tom2, chart.Tom3, chart.Snare},
	chart.Tom2:  {chart.Tom1, chart.Tom3, chart.Snare},
	chart.Tom3:  {chart.Tom2, chart.Tom1, chart.Snare},
	chart.Crash: {chart.Ride, chart.HiHat},
	chart.Ride:  {chart.HiHat, chart.Crash},
}

// padFor returns the pad on which a kit plays a lane, and reports whether it has one.
func padFor(lane chart.Lane, pads chart.Lanes) (chart.Lane, bool) {
	if pads.Has(lane) {
		return lane, true
	}
	i := slices.IndexFunc(substitutes[lane], pads.Has)
	if i < 0 {
		return lane, false
	}
	return substitutes[lane][i], true
}

// moveToPads returns the notes as a smaller kit plays them. One that finds no free pad stays in the backing.
func moveToPads(entries []entry, pads chart.Lanes) []entry {
	// Of the notes that want one pad, one that is asked for comes first, and the pad's own before a guest.
	claim := func(e entry) int { return 2*one(e.asked) + one(pads.Has(e.Lane)) }
	moved := make([]entry, 0, len(entries))
	for moment := range series.Runs(entries, func(a, b entry) bool { return a.Time == b.Time }) {
		slices.SortStableFunc(moment, func(a, b entry) int { return claim(b) - claim(a) })
		var taken chart.Lanes
		for _, e := range moment {
			if pad, ok := padFor(e.Lane, pads); ok && !taken.Has(pad) {
				e.Lane, e.Open, taken = pad, e.Open && pad == e.Lane, taken.With(pad)
				moved = append(moved, e)
			}
		}
	}
	sortEntries(moved)
	return moved
}

// lendSounds gives a pad that has no sound in the song that of a lane which it stands in for.
func lendSounds(c *chart.Chart, pads chart.Lanes) {
	for lane := range chart.NumLanes {
		if pad, ok := padFor(lane, pads); ok && c.Usual[pad].Velocity == 0 {
			c.Usual[pad] = c.Usual[lane]
		}
	}
}

// keepToFourPads spares a beginner the whole kit. The toms' notes go to the snare, and all time is kept on
// the hi-hat or the ride, whichever has more. Each note still sounds as it did, and the player's choices stay.
func keepToFourPads(entries []entry) {
	var counts [chart.NumLanes]int
	for i := range entries {
		counts[entries[i].Lane] += one(entries[i].asked)
	}
	timekeeper := chart.HiHat
	if counts[chart.Ride] > counts[chart.HiHat] {
		timekeeper = chart.Ride
	}
	for i := range entries {
		switch e := &entries[i]; {
		case !e.asked || !e.Added && e.stroke.lead.sound.Corrected:
		case e.Lane.Tom() && e.Fill:
			e.Lane = chart.Snare
		case e.Lane.KeepsTime():
			e.Lane = timekeeper
		}
	}
	sortEntries(entries)
}
