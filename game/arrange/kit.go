package arrange

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// kit is every stroke of a song's drums on a full kit, before any level chooses among them.
type kit struct {
	strokes   []*stroke
	usual     [chart.NumLanes]chart.Usual
	usualOpen chart.Usual
	// misfits counts the hits of each doubtful sound that have been left to the backing.
	misfits map[*drums.Sound]int
}

var laneOfRole = [drums.NumRoles]chart.Lane{
	drums.Kick: chart.Kick, drums.Snare: chart.Snare, drums.HiHat: chart.HiHat, drums.OpenHat: chart.HiHat,
	drums.Tom: chart.Tom2, drums.Crash: chart.Crash, drums.Ride: chart.Ride,
}

func (a *Arrangement) newKit(all []hit) *kit {
	hits := slices.DeleteFunc(slices.Clone(all), func(h hit) bool { return h.swell })
	if !a.source.KnownDrums {
		a.cast(hits)
	} else if !a.source.AsWritten {
		a.castKnown(hits)
	}
	k := &kit{misfits: misfitsIn(hits)}
	strokes := strokesOf(a.takeGraceNotes(hits))
	spreadToms(strokes, a.source.Song)
	markSoftSounds(strokes)
	a.markHands(strokes)
	for lane := range chart.NumLanes {
		played := where(strokes, func(s *stroke) bool { return s.Lane == lane && !s.spare })
		markMachineGuns(played)
		markFades(played)
	}
	k.strokes = strokes
	for lane := range chart.NumLanes {
		k.usual[lane] = usualOf(where(strokes, func(s *stroke) bool { return s.Lane == lane && !s.Open }))
	}
	k.usualOpen = usualOf(where(strokes, func(s *stroke) bool { return s.Open }))
	return k
}

// fewestPlayed is the number of hits that make a drum a part of the song rather than an effect.
const fewestPlayed = 16

// strokesOf makes one stroke of all that a piece of the kit plays at one moment.
func strokesOf(hits []hit) []*stroke {
	strokes := make([]*stroke, 0, len(hits))
	for moment := range moments(hits) {
		var onLane [chart.NumLanes]*stroke
		// The moment is timed by its first real stroke: an echo just before must not drag it early.
		first := max(slices.IndexFunc(moment, func(h hit) bool { return !h.echo && !h.retriggered }), 0)
		for i := range moment {
			h := &moment[i]
			lane, open := laneOfRole[h.role], h.role == drums.OpenHat
			switch s := onLane[lane]; {
			case h.time < moment[first].time:
			case s == nil:
				onLane[lane] = newStroke(h, &moment[first], lane)
				onLane[lane].Open = open
			case h.echo && !s.spare || h.retriggered:
			default:
				if s.spare && !h.echo {
					s.Pieces, s.Open = nil, open
				}
				s.layer(h)
				s.Open = s.Open && open
			}
		}
		for _, s := range onLane {
			if s != nil {
				strokes = append(strokes, s)
			}
		}
	}
	return strokes
}

// markSoftSounds makes ghost notes of a second sample that is played far softer than its lane's main one in the same bar.
func markSoftSounds(strokes []*stroke) {
	for bar := range series.Runs(strokes, sameBar) {
		var loudest *hit
		for _, s := range bar {
			if s.Lane == chart.Snare && !s.spare && (loudest == nil || s.lead.gain > loudest.gain) {
				loudest = s.lead
			}
		}
		for _, s := range bar {
			if s.Lane == chart.Snare && loudest != nil && s.lead.sound != loudest.sound && s.depth() > onBeat {
				if level := s.lead.gain / loudest.gain; level <= ghostLevel && level < s.level {
					s.setLevel(level)
				}
			}
		}
	}
}

// markMachineGuns finds one lane's bursts that are too fast for sticks. What an effect retriggers stays
// in the backing, and a long burst that is written out is played at a slower rate.
func markMachineGuns(strokes []*stroke) {
	const (
		rapid        = 75 * ms
		fastestDrag  = 55 * ms
		longestDrag  = 3
		longestBurst = 9
	)
	for burst := range series.Runs(strokes, func(a, b *stroke) bool { return tooClose(b.Time-a.Time, rapid) }) {
		buzz := len(burst) > longestDrag || len(burst) > 1 && tooClose(burst[1].Time-burst[0].Time, fastestDrag)
		for _, s := range burst {
			if s.lead.retriggered && buzz {
				s.spare = true
			}
			if len(burst) > longestBurst {
				s.room = rapid
			}
		}
	}
}

// markFades finds where one lane dies away, stroke by stroke.
func markFades(strokes []*stroke) {
	const fewestSteps, faded = 4, 0.6
	falling := func(a, b *stroke) bool { return b.level < a.level && b.Time-a.Time < 2*time.Second }
	for fade := range series.Runs(strokes, falling) {
		if len(fade) > fewestSteps {
			for _, s := range fade {
				s.faint = s.faint || s.level < faded*min(fade[0].level, 1)
			}
		}
	}
}

// usualOf chooses the commonest sound at its commonest pitch, and of its strokes the longest at the usual level.
func usualOf(strokes []*stroke) chart.Usual {
	// A slice that holds several drums is no sound for one of them.
	strokes = where(strokes, func(s *stroke) bool { return !s.lead.mixed })
	voicing := func(s *stroke) int {
		return s.lead.Sound.Instrument<<16 | s.lead.Sound.Sample<<8 | int(s.lead.Key)
	}
	counts := map[int]float64{}
	for _, s := range strokes {
		counts[voicing(s)] += min(s.level, 1)
	}
	usual, _ := series.Commonest(counts)
	strokes = where(strokes, func(s *stroke) bool { return voicing(s) == usual })
	if len(strokes) == 0 {
		return chart.Usual{}
	}
	best := slices.MinFunc(strokes, func(a, b *stroke) int {
		return cmp.Or(
			cmp.Compare(math.Round(8*math.Abs(a.level-1)), math.Round(8*math.Abs(b.level-1))),
			cmp.Compare(b.lead.End-b.lead.Start, a.lead.End-a.lead.Start))
	})
	return chart.Usual{Piece: best.lead.piece, Velocity: best.Velocity}
}

func misfitsIn(hits []hit) map[*drums.Sound]int {
	counts := map[*drums.Sound]int{}
	for i := range hits {
		if hits[i].misfit {
			counts[hits[i].sound]++
		}
	}
	return counts
}
