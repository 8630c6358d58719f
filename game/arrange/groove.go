package arrange

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"drumhero/game/chart"
)

// eighths is a set of the eighth notes of a bar. Each beat has three bits: itself, its half and its last third.
type eighths uint64

// mostBeats is the number of beats that a set of eighths can hold.
const mostBeats = 21

var eighthParts = [...]int{0, half, twoThirds}

func (e eighths) with(at step) eighths {
	return e | 1<<(len(eighthParts)*at.beat()+slices.Index(eighthParts[:], at.part()))
}

// halfTime is a snare on the third beat alone.
var halfTime = eighths(0).with(stepOf(2, 0))

func (e eighths) has(at step) bool {
	return slices.Contains(eighthParts[:], at.part()) && at.beat() < mostBeats && e.with(at) == e
}

func (e eighths) count() int { return bits.OnesCount64(uint64(e)) }

func (e eighths) all() iter.Seq[step] {
	return func(yield func(step) bool) {
		for ; e != 0; e &= e - 1 {
			bit := bits.TrailingZeros64(uint64(e))
			if !yield(stepOf(bit/len(eighthParts), eighthParts[bit%len(eighthParts)])) {
				return
			}
		}
	}
}

// nearlyAlways is the share of a section's bars in which a stroke is played if the groove depends on it.
const nearlyAlways = 0.75

// groove is one bar for Easy: where the kick and the snare play, by job.
type groove [2]eighths

// easyGrooves returns each section's groove. A beginner learns four at the most,
// so a section with a rarer one takes the nearest of those.
func (p *drumPart) easyGrooves() map[*section]groove {
	const most = 4
	grooves := map[*section]groove{}
	bars := map[groove]int{}
	var learned []groove
	for i := range p.sections {
		s := &p.sections[i]
		g := s.groove
		grooves[s] = g
		if !slices.Contains(learned, g) {
			learned = append(learned, g)
		}
		bars[g] += s.groovingBars()
	}
	slices.SortStableFunc(learned, func(a, b groove) int { return bars[b] - bars[a] })
	learned = learned[:min(len(learned), most)]
	for s, own := range grooves {
		least := math.Inf(1)
		for _, g := range learned {
			if cost := s.costOfChange(own, g, p.adds); cost < least {
				grooves[s], least = g, cost
			}
		}
	}
	return grooves
}

func (s *section) groovingBars() (count int) {
	for i := range s.bars {
		count += one(s.bars[i].grooves)
	}
	return count
}

// costOfChange says how far a groove is from a section's own. It is infinite if the groove
// would bring in a drum that the section does without, keep nothing of one that it has, or spoil its half time.
func (s *section) costOfChange(own, other groove, adds bool) (cost float64) {
	for j := range own {
		gained, lost := other[j]&^own[j], own[j]&^other[j]
		if gained != 0 && (!adds || own[j]&other[j] == 0) || other[j] == 0 && own[j] != 0 {
			return math.Inf(1)
		}
		if job(j) == snaring && gained != 0 && own[j]&halfTime != 0 {
			return math.Inf(1)
		}
		cost += 1.5*float64(gained.count()) + float64(lost.count())
	}
	return cost
}

// plainGroove returns the beats on which the section mostly plays its snare and its kick.
// Two limbs play at once, so the kick leaves the snare's beats to the hands.
func (s *section) plainGroove(adds bool) (g groove) {
	const mostly, sometimes = 0.45, 0.25
	beats := min(len(s.usage[kicking].played[0])/partsInBeat, mostBeats)
	on := func(j job, part int, least float64) (found eighths) {
		for beat := range beats {
			if at := stepOf(beat, part); s.usage[j].share(at) >= least {
				found = found.with(at)
			}
		}
		return found
	}
	var downbeat, backbeats eighths
	downbeat = downbeat.with(0)
	for beat := 1; beat < beats; beat += 2 {
		backbeats = backbeats.with(stepOf(beat, 0))
	}
	if beats == 3 {
		backbeats = backbeats.with(stepOf(2, 0))
	}
	if s.isRegular(snaring) {
		snare := on(snaring, 0, mostly)
		if always := on(snaring, 0, nearlyAlways); always == halfTime {
			snare = always // Its other strokes are pick-ups.
		}
		if snare&backbeats != 0 && (snare.count() > backbeats.count() || snare&downbeat != 0) {
			snare &= backbeats
		}
		g[snaring] = cmp.Or(snare, on(snaring, 0, sometimes)&backbeats)
		if g[snaring] == 0 && 4*s.usage[snaring].bars >= 3*s.groovingBars() {
			g[snaring] = on(snaring, s.offbeat, nearlyAlways)
		}
	}
	if s.isRegular(kicking) {
		kick := on(kicking, 0, 0.6) | on(kicking, 0, sometimes)&downbeat
		// Every beat, with no snare, is a groove of its own if the foot can keep up.
		uneven := kick.count() == beats-1 || g[snaring]&backbeats != 0
		if kick&downbeat != 0 && (uneven || s.beat < levelLimits[chart.Easy].foot) {
			kick &^= backbeats
		}
		if kick&downbeat != 0 && g[snaring] != downbeat {
			g[snaring] &^= downbeat
		}
		kick = cmp.Or(kick, on(kicking, 0, sometimes)) &^ g[snaring]
		if kick != 0 && adds {
			kick |= downbeat &^ g[snaring]
		}
		g[kicking] = kick
	}
	return g
}

// isRegular reports whether a job is a part of the section's groove, and not of a bar or two.
func (s *section) isRegular(j job) bool {
	return s.usage[j].bars > 0 && 5*s.usage[j].bars >= 2*s.groovingBars()
}
