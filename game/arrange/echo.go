package arrange

import "drumhero/xmtools/drums"

// Trackers have no delay effect, so composers write each echo as a softer note.
const (
	longestEcho = 800 * ms
	// loudestEcho is the most of a note's gain that its echo has.
	loudestEcho = 0.76
	// echoReach is how many hits back an echo's source may be.
	echoReach = 24
)

// markDrumEchoes marks the echoes among one drum's hits.
func (a *Arrangement) markDrumEchoes(hits []hit) {
	if len(hits) == 0 {
		return
	}
	switch hits[0].role {
	case drums.HiHat, drums.OpenHat, drums.Ride:
		// Soft strokes between loud ones are how these are played, also on two channels.
		a.markEchoChannels(hits, 0.34)
		markTails(hits, true)
	case drums.Crash:
		a.markEchoChannels(hits, loudestEcho)
		markTails(hits, false)
		markRepeats(hits, 0.6)
	default:
		a.markEchoChannels(hits, loudestEcho)
		markTails(hits, false)
	}
}

// echoes reports whether h repeats source, soon after and with at most that share of its gain.
func (h *hit) echoes(source *hit, loudest float64) bool {
	soonAfter := h.Start > source.Start && h.time-source.time <= longestEcho
	return h.Key == source.Key && soonAfter && h.gain <= loudest*source.gain
}

// markEchoChannels finds, pattern by pattern, the channels that follow another at a fixed distance.
func (a *Arrangement) markEchoChannels(hits []hit, loudest float64) {
	type line struct{ order, channel int }
	type delay struct {
		line
		rows int32
		from int
	}
	lineOf := func(h *hit) line { return line{int(a.source.Song.Rows[h.Row].Order), h.Channel} }
	eachDelay := func(visit func(*hit, delay)) {
		for i := range hits {
			h := &hits[i]
			for j := i - 1; j >= max(i-echoReach, 0) && h.time-hits[j].time <= longestEcho; j-- {
				if source := &hits[j]; source.Channel != h.Channel && h.echoes(source, loudest) {
					visit(h, delay{lineOf(h), h.Row - source.Row, source.Channel})
				}
			}
		}
	}
	following := map[delay]int{}
	eachDelay(func(_ *hit, d delay) { following[d]++ })
	if len(following) == 0 {
		return
	}
	notes := map[line]int{}
	for i := range hits {
		notes[lineOf(&hits[i])]++
	}
	eachDelay(func(h *hit, d delay) {
		if count := following[d]; count >= 2 && 4*count >= 3*notes[d.line] {
			h.echo = true
		}
	})
}

// markTails finds a note that is repeated at even steps, softer each time. For a cymbal that
// keeps time, a short tail is a pattern of accents unless a rest follows it.
func markTails(hits []hit, timekeeper bool) {
	for first := 0; first+2 < len(hits); first++ {
		step := hits[first+1].Row - hits[first].Row
		last := first
		for last+1 < len(hits) && hits[last+1].Row-hits[last].Row == step && hits[last+1].echoes(&hits[last], loudestEcho) {
			last++
		}
		repeats := last - first
		if repeats < 2 || timekeeper && last+1 < len(hits) && hits[last+1].Row-hits[last].Row <= step {
			continue
		}
		for i := first + 1; i <= last; i++ {
			hits[i].echo = true
		}
		first = last
	}
}

// markRepeats takes every soft repeat of a note for its echo.
func markRepeats(hits []hit, loudest float64) {
	for i := range hits {
		for j := i - 1; j >= max(i-echoReach, 0) && !hits[i].echo; j-- {
			hits[i].echo = hits[i].echoes(&hits[j], loudest)
		}
	}
}
