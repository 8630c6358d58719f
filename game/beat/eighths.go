package beat

// oddEighths returns the eighth notes in a bar if some rows are an odd number of bars of 5, 7, 9, 11 or 13.
// Otherwise it returns 0.
func oddEighths(rows, beat int) int {
	if beat%2 != 0 || rows%beat != beat/2 {
		return 0
	}
	for _, meter := range []int{7, 5, 9, 11, 13} {
		if 2*rows/beat%meter == 0 {
			return meter
		}
	}
	return 0
}

// inEighths takes a counting in quarter notes at some tempo. It returns a counting in eighth notes if that fits the
// spans better, and otherwise the one that it was given.
func (p *pulse) inEighths(spans []span, c phrase, bpm float64) phrase {
	const quickest = 180 // beats a minute at which seven or more to a bar are still quarters
	bar, eighth := c.beat*c.meter, c.beat/2
	odd, divides := c.meter%2 == 1 && c.meter > 3, c.beat%2 == 0
	repeatsHalfway := func() bool {
		beside := max(p.likeness(spans, bar/2-eighth), p.likeness(spans, bar/2+eighth))
		return p.likeness(spans, bar/2) > beside+plainlyBetter
	}
	switch {
	case odd && divides && repeatsHalfway():
		c.beat, c.eighths = eighth, true // It is two bars.
	case odd && c.meter >= 7 && bpm > quickest:
		c.eighths = true
	case (c.meter == 6 || c.meter == 3 && divides) && p.snareHalves(spans, bar):
		c.beat, c.meter, c.eighths = bar/6, 6, true
	}
	return c
}

// snareHalves reports whether the snare keeps to the middle of a bar of so many rows, as the backbeat of 6/8 does.
func (p *pulse) snareHalves(spans []span, bar int) bool {
	snares, all := fold(p.snare, spans, bar)
	rows := 0
	for _, s := range spans {
		rows += s.rows()
	}
	// A few snares in a fill prove nothing.
	return snares[bar/2] > max(all/2, float64(rows/bar)/4)
}
