package arrange

import (
	"slices"
	"time"

	"drumhero/game/chart"
)

// job is what a stroke does in a groove.
type job uint8

const (
	// kicking is the foot's job, and snaring that of the snare, or of a sound that the player has made a tom.
	kicking job = iota
	snaring
	keepingTime
	// coloring is the job of toms and crashes.
	coloring
	numJobs
)

// usualLanes holds the lane that does each job where the song does not say.
var usualLanes = [numJobs]chart.Lane{chart.Kick, chart.Snare, chart.HiHat, chart.Crash}

func (s *stroke) job() job {
	switch {
	case s.Lane == chart.Kick:
		return kicking
	case s.Lane == chart.Snare, s.Lane.Tom() && s.lead != nil && s.lead.sound.Corrected:
		return snaring
	case s.Lane.KeepsTime():
		return keepingTime
	}
	return coloring
}

// onDrum reports whether the stroke is on the snare or a tom.
func (s *stroke) onDrum() bool { return s.Lane == chart.Snare || s.Lane.Tom() }

// bar is one bar of the drums on a full kit, before any level simplifies it.
type bar struct {
	index   int
	beats   []feltBeat
	section *section
	// strokes are in order of time. They are the song's, and those written for a drum that it lacks.
	strokes []*stroke
	// fill is the step from which the hands play a fill, or the bar's end if they do not.
	fill step
	// grooves reports that the drums keep time in the bar, and do not merely open or close a phrase.
	grooves bool
}

func (b *bar) end() step { return stepOf(len(b.beats), 0) }

func (b *bar) hasFill() bool { return b.fill < b.end() }

func (b *bar) opensSection() bool { return b == &b.section.bars[0] }

func (b *bar) endsSection() bool { return b == &b.section.bars[len(b.section.bars)-1] }

// at returns the loudest stroke that does a job on a step, or nil.
func (b *bar) at(j job, at step) (found *stroke) {
	for _, s := range b.strokes {
		if s.step == at && s.job() == j && (found == nil || s.level > found.level) {
			found = s
		}
	}
	return found
}

// plays reports whether the bar has a firm stroke that does a job, outside any fill.
func (b *bar) plays(j job) bool {
	return slices.ContainsFunc(b.strokes, func(s *stroke) bool {
		// A snare on the downbeat alone is an accent, and makes no beat.
		return s.job() == j && b.inGroove(s) && (j != snaring || s.step != 0)
	})
}

// inGroove reports whether one of the bar's strokes is part of its beat: no ghost note, and in no fill.
func (b *bar) inGroove(s *stroke) bool {
	if s.job() == keepingTime {
		return !s.faint
	}
	return b.section.firm(s) && (s.step < b.fill || s.job() == kicking)
}

// beside reports whether the bar has a stroke so near to a time that another there would sound like a second drummer.
func (b *bar) beside(j job, t time.Duration) bool {
	near := max(b.section.beat*3/10, 100*ms)
	return slices.ContainsFunc(b.strokes, func(s *stroke) bool {
		return s.job() == j && b.section.firm(s) && (s.Time-t).Abs() < near
	})
}

// section is a run of bars that share a groove.
type section struct {
	chart.Section
	bars []bar
	// beat is the length of its usual beat, and offbeat the part of a beat on which its eighth notes fall.
	beat    time.Duration
	offbeat int
	// inThrees reports that all three eighths of its beats are played, as in 6/8.
	inThrees bool
	// loudest is the level of each job's ordinary full stroke.
	loudest [numJobs]float64
	// usage says where in the bar each job plays.
	usage [numJobs]usage
	// lanes holds the lane that most often does each job.
	lanes [numJobs]chart.Lane
	// groove is the plainest form of its beat.
	groove groove
}

// firm reports whether a stroke is a full one for the section, though the whole section may be soft.
func (s *section) firm(stroke *stroke) bool {
	return !stroke.faint && stroke.level > 0.55*s.loudest[stroke.job()]
}

// onEighths reports whether a step is a beat or one of the section's eighth notes.
func (s *section) onEighths(at step) bool {
	return at.part() == 0 || at.part() == s.offbeat || s.inThrees && at.part() == third
}

// usage counts how often one job plays on each step of a section's bars. Even and odd bars are
// counted apart, as a groove may be two bars long.
type usage struct {
	// played counts strokes, and chances the bars in which the job plays and could have had one there.
	played, chances [2][]int
	// bars is the number of bars that the job plays in.
	bars int
}

// share returns how often the job plays on a step, from 0 to 1.
func (u *usage) share(at step) float64 {
	return float64(u.played[0][at]+u.played[1][at]) / float64(max(u.chances[0][at]+u.chances[1][at], 1))
}

// shareIn is like share, but for every other bar: those that are as odd or as even as one of them.
func (u *usage) shareIn(b *bar, at step) float64 {
	parity := b.index % 2
	if u.chances[parity][at] < 2 {
		return u.share(at)
	}
	return float64(u.played[parity][at]) / float64(u.chances[parity][at])
}

// survey counts where each job plays.
func (s *section) survey() {
	var steps step
	for i := range s.bars {
		steps = max(steps, s.bars[i].end())
		for _, stroke := range s.bars[i].strokes {
			s.loudest[stroke.job()] = max(s.loudest[stroke.job()], min(stroke.level, 1))
		}
	}
	for j := range numJobs {
		u := usage{}
		for parity := range 2 {
			u.played[parity], u.chances[parity] = make([]int, steps), make([]int, steps)
		}
		for i := range s.bars {
			if b := &s.bars[i]; b.plays(j) {
				u.count(b, j)
			}
		}
		s.usage[j], s.lanes[j] = u, s.laneOf(j)
	}
}

func (u *usage) count(b *bar, j job) {
	u.bars++
	end, last := b.fill, step(-1)
	if j == kicking {
		end = b.end()
	}
	for at := range end {
		u.chances[b.index%2][at]++
	}
	for _, s := range b.strokes {
		if s.job() == j && s.step < end && s.step != last && b.inGroove(s) {
			u.played[b.index%2][s.step]++
			last = s.step
		}
	}
}

// findFeel decides where the section's eighth notes fall.
func (s *section) findFeel(r *ruler) {
	var parts [partsInBeat]int
	for i := range s.bars {
		for _, stroke := range s.bars[i].strokes {
			parts[stroke.part()]++
		}
	}
	beats := r.beats[r.firstBeat[s.First]:r.firstBeat[s.Last()+1]]
	s.beat, s.offbeat = usualLength(beats), half
	s.inThrees = beats[0].eighths == 3
	// The other feel must be a habit of the section, and not one fill.
	if r.inThrees(&beats[0]) {
		if s.inThrees || parts[half] <= parts[twoThirds]+s.Bars {
			s.offbeat, s.inThrees = twoThirds, s.inThrees || r.grid.Compound
		}
	} else if parts[twoThirds] > parts[half]+s.Bars {
		s.offbeat = twoThirds
	}
}

// findGrooves marks the bars in which the drums keep time. A lone crash or a pick-up is no groove,
// but a sparse beat is one even in the bars that it skips.
func (s *section) findGrooves() {
	struck := make([]int, len(s.bars))
	bars := 0
	for i := range s.bars {
		b := &s.bars[i]
		for _, stroke := range b.strokes {
			ornament := stroke.onDrum() && (stroke.step >= b.fill || stroke.Dynamic == chart.Ghost && !stroke.backbeat())
			struck[i] += one(stroke.Lane != chart.Crash && !stroke.faint && !ornament)
		}
		bars += one(struck[i] > 0)
	}
	for i := range s.bars {
		b := &s.bars[i]
		between := i > 0 && i+1 < len(s.bars) && struck[i-1] > 0 && struck[i+1] > 0
		pickUp := len(b.strokes) > 0 && 2*b.strokes[0].step >= b.end() && 2*bars < len(s.bars)
		b.grooves = struck[i] > 2 && !pickUp || 2*bars >= len(s.bars) && (struck[i] > 0 || between)
	}
}

// laneOf returns the lane on which a section most often does a job.
func (s *section) laneOf(j job) chart.Lane {
	var counts [chart.NumLanes]int
	best := usualLanes[j]
	for i := range s.bars {
		for _, stroke := range s.bars[i].strokes {
			counts[stroke.Lane] += one(stroke.job() == j)
			if counts[stroke.Lane] > counts[best] {
				best = stroke.Lane
			}
		}
	}
	return best
}
