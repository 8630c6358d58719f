package arrange

import (
	"cmp"
	"slices"
	"sort"

	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// takeGraceNotes removes the soft hits that lead straight into a snare or a tom, and counts them on that
// stroke: one makes a flam and two a drag. A longer run is a roll, and is left as it is.
func (a *Arrangement) takeGraceNotes(hits []hit) []hit {
	const (
		longestLead = 60 * ms
		softer      = 0.8
		mostGraces  = 2
	)
	bySound := map[use][]*hit{}
	for i := range hits {
		if h := &hits[i]; (h.role == drums.Snare || h.role == drums.Tom) && !h.sliced {
			bySound[h.use()] = append(bySound[h.use()], h)
		}
	}
	for _, played := range bySound {
		for run := range series.Runs(played, func(a, b *hit) bool { return tooClose(b.time-a.time, longestLead) }) {
			main := slices.MaxFunc(run, func(a, b *hit) int { return cmp.Compare(a.gain, b.gain) })
			flat := timesOf(run) == 2 && a.isFlatFlam(run[0], run[len(run)-1])
			if flat {
				main = run[len(run)-1]
			}
			lead := run[:sort.Search(len(run), func(i int) bool { return run[i].time >= main.time })]
			loud := func(h *hit) bool { return !flat && h.gain > softer*main.gain }
			if len(lead) == 0 || timesOf(lead) > mostGraces || slices.ContainsFunc(lead, loud) {
				continue
			}
			// A retrigger that is louder than its note is the main stroke.
			main.grace, main.retriggered = uint8(timesOf(lead)), false
			for _, h := range lead {
				h.role, main.graces = drums.Perc, append(main.graces, h.piece)
			}
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return !h.role.Kit() })
}

// timesOf counts the times at which some hits, which are in order, are struck. A stroke may have several layers.
func timesOf(hits []*hit) (times int) {
	for i, h := range hits {
		times += one(i == 0 || h.time != hits[i-1].time)
	}
	return times
}

// isFlatFlam reports whether two hits of a drum at one moment are a flam, and no layers. They are in a file that
// gives each stroke's velocity, and wherever the first is ahead of its place and the second, as loud, is on it.
func (a *Arrangement) isFlatFlam(first, second *hit) bool {
	const ahead, exact = 10 * ms, 3 * ms
	if second.time-first.time > oneMoment {
		return false
	}
	onPlace := a.ruler.lagOf(second.time, second.place).Abs() < exact
	leads := second.time-first.time >= ahead && first.place == second.place && onPlace
	return second.Velocity > 0 || leads && second.gain >= first.gain && !second.echo
}

// giveGraceNotes takes the grace notes of the flams and drags that are asked for out of the backing.
func giveGraceNotes(entries []entry) {
	for i := range entries {
		if e := &entries[i]; e.asked && e.Grace > 0 {
			e.Pieces = slices.Concat(e.Pieces, e.stroke.graces)
		}
	}
}
