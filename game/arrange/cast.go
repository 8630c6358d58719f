package arrange

import (
	"maps"

	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// habit is how a song plays one sound in one role.
type habit struct {
	hits int
	// bars counts the bars that it plays in, and beats the beats in those bars.
	bars, beats, lastBar int
	// downbeats, backbeats and offbeats count the hits that fall there.
	downbeats, backbeats, offbeats int
	// level sums the levels of all the hits, and backbeatLevel of those on a backbeat.
	level, backbeatLevel float64
	// withSnare and withKick count the hits that a real snare or kick is struck with.
	withSnare, withKick int
}

// use is a sound in one role. A drum loop has a use for each of its drums.
type use struct {
	sound *drums.Sound
	role  drums.Role
}

func (h *hit) use() use { return use{h.sound, h.role} }

func (a *Arrangement) habitsOf(hits []hit) map[use]*habit {
	habits := map[use]*habit{}
	for moment := range moments(hits) {
		has := rolesIn(moment)
		for i := range moment {
			h := &moment[i]
			if h.echo {
				continue
			}
			played := habits[h.use()]
			if played == nil {
				played = &habit{lastBar: -1}
				habits[h.use()] = played
			}
			played.count(h, has, len(a.ruler.beatsOf(h.bar)))
		}
	}
	return habits
}

func rolesIn(moment []hit) (has [drums.NumRoles]bool) {
	for i := range moment {
		has[moment[i].role] = has[moment[i].role] || !moment[i].echo
	}
	return has
}

func (p *habit) count(h *hit, with [drums.NumRoles]bool, beatsInBar int) {
	p.hits++
	if p.lastBar != h.bar {
		p.bars, p.beats, p.lastBar = p.bars+1, p.beats+beatsInBar, h.bar
	}
	p.downbeats += one(h.step == 0)
	p.backbeats += one(h.backbeat())
	p.offbeats += one(h.depth() == onEighth)
	p.level += h.level
	p.backbeatLevel += h.level * float64(one(h.backbeat()))
	p.withSnare += one(with[drums.Snare])
	p.withKick += one(with[drums.Kick])
}

// one counts a truth.
func one(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// fits reports whether the habit is that of a drum in a groove.
func (p *habit) fits(role drums.Role) bool {
	switch role {
	case drums.Kick:
		return 2*p.downbeats >= p.bars
	case drums.Snare:
		return 2*p.backbeats >= p.bars && 4*p.backbeats > p.hits
	case drums.HiHat, drums.OpenHat, drums.Ride:
		return 2*p.hits >= p.beats
	case drums.Crash:
		return 2*p.downbeats >= p.hits
	default:
		return false
	}
}

// cast decides which sounds make up the song's beat, and which drum each plays. A hit that it leaves
// as percussion stays in the backing. It never changes a role that the player has chosen.
func (a *Arrangement) cast(hits []hit) {
	habits := a.habitsOf(hits)
	castDoubtful(hits, habits, a.looseLoops(hits))
	castLayers(hits, habits)
	habits = a.habitsOf(hits)
	castStandIns(hits, habits)
}

// castKnown gives the percussion of a file that names its drums the part of a snare or a hi-hat that is missing.
func (a *Arrangement) castKnown(hits []hit) {
	habits := a.habitsOf(hits)
	maps.DeleteFunc(habits, func(p use, _ *habit) bool { return p.role != drums.Perc || p.sound.Like == drums.Tom })
	castStandIns(hits, habits)
}

func castStandIns(hits []hit, habits map[use]*habit) {
	for bar := range series.Runs(hits, func(a, b hit) bool { return a.bar == b.bar }) {
		castStandIn(bar, habits, drums.Snare)
		castStandIn(bar, habits, drums.HiHat)
	}
}

// castDoubtful takes out of the kit the sounds that may be no drum and are not played like one.
// Where such a sound doubles its drum, it still rides along. It also gives a crash that keeps time to the ride.
func castDoubtful(hits []hit, habits map[use]*habit, looseLoops map[*drums.Sound]bool) {
	isMisfit := func(h *hit) bool {
		if h.sliced {
			return h.sound.Doubtful() && looseLoops[h.sound]
		}
		played := habits[h.use()]
		return h.role.Kit() && h.sound.Doubtful() && played != nil && !played.fits(h.role)
	}
	for moment := range moments(hits) {
		var trusted [drums.NumRoles]bool
		for i := range moment {
			trusted[moment[i].role] = trusted[moment[i].role] || !isMisfit(&moment[i])
		}
		for i := range moment {
			h := &moment[i]
			played := habits[h.use()]
			switch {
			case h.sound.Corrected || played == nil:
			case !trusted[h.role]:
				h.role, h.misfit = drums.Perc, true
			case h.role == drums.Crash && played.hits >= fewestPlayed && 4*played.hits >= 3*played.beats:
				h.role = drums.Ride
			}
		}
	}
}

// castLayers makes percussion and toms that only ever thicken the snare or the kick a part of it.
func castLayers(hits []hit, habits map[use]*habit) {
	for moment := range moments(hits) {
		has := rolesIn(moment)
		for i := range moment {
			h := &moment[i]
			played := habits[h.use()]
			switch {
			case h.role != drums.Tom && h.role != drums.Perc, h.echo, h.sound.Corrected:
			case played == nil || played.hits < fewestPlayed:
			case has[drums.Snare] && 10*played.withSnare >= 9*played.hits:
				h.role = drums.Snare
			case has[drums.Kick] && 20*played.withKick >= 19*played.hits &&
				(h.role == drums.Tom || h.sound.Like == drums.Kick):
				h.role = drums.Kick
			}
		}
	}
}

// answersEachBeat reports whether the sound plays every off-beat and little else, as an open hi-hat does.
func (p *habit) answersEachBeat() bool { return 10*p.offbeats >= 7*p.hits && 4*p.offbeats >= 3*p.beats }

// runsEvenly reports whether the sound plays eighths or faster, with no stress on the backbeat.
func (p *habit) runsEvenly() bool {
	stressed := p.backbeatLevel*float64(p.hits) > 1.2*p.level*float64(p.backbeats)
	return 2*p.hits >= 3*p.beats && !stressed
}

// standsInFor returns the piece of the kit whose part a sound plays in place of its own, or Perc.
// A sound that rings on is an effect or a voice, however it is played.
func (p *habit) standsInFor(h *hit) drums.Role {
	const longestStroke, certain = 450 * ms, 0.9
	sound := h.sound
	if p == nil || p.hits < fewestPlayed/2 || sound.Corrected || h.sliced || sound.Timbre.Decay > longestStroke {
		return drums.Perc
	}
	bright := sound.Like == drums.HiHat || sound.Like == drums.OpenHat || sound.Like == drums.Ride
	switch {
	case h.role == drums.Snare && (p.answersEachBeat() || p.runsEvenly() && sound.Confidence < certain):
		return drums.HiHat
	case h.role == drums.Kick && 10*p.downbeats <= p.bars && 2*p.backbeats >= 3*p.bars:
		return drums.Snare
	case h.role != drums.Perc && h.role != drums.Tom:
	case 3*p.backbeats > 2*p.hits && sound.Like != drums.Kick && 2*p.backbeats >= p.bars:
		return drums.Snare
	case h.role == drums.Tom:
	case sound.Like == drums.Snare && p.fits(drums.Snare):
		return drums.Snare
	case bright && p.fits(drums.HiHat):
		return drums.HiHat
	}
	return drums.Perc
}

// castStandIn gives the snare's or the hi-hat's lane, in a bar that lacks one, to the percussion that plays its part.
func castStandIn(bar []hit, habits map[use]*habit, role drums.Role) {
	var best use
	hasOpenHat := rolesIn(bar)[drums.OpenHat]
	for i := range bar {
		h := &bar[i]
		switch {
		case h.echo:
		case role == drums.Snare && h.role == drums.Snare && h.backbeat():
			return
		case role == drums.HiHat && (h.role == drums.HiHat || h.role == drums.Ride):
			return
		case h.role == drums.Snare && hasOpenHat:
		case habits[h.use()].standsInFor(h) == role:
			if best.sound == nil || habits[h.use()].hits > habits[best].hits {
				best = h.use()
			}
		}
	}
	for i := range bar {
		if h := &bar[i]; h.use() == best {
			h.role, h.misfit = role, false
		}
	}
}
