package arrange

import (
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// castLayers finds percussion and toms that only ever thicken the snare or the kick, and makes them part of it.
func castLayers(hits []hit) {
	type company struct{ all, snare, kick int }
	companies := map[*drums.Sound]company{}
	eachExtra := func(visit func(h *hit, snare, kick bool)) {
		for moment := range moments(hits) {
			var has [drums.NumRoles]bool
			for _, h := range moment {
				has[h.role] = has[h.role] || !h.echo
			}
			for i := range moment {
				if h := &moment[i]; !h.echo && (h.role == drums.Tom || h.role == drums.Perc) {
					visit(h, has[drums.Snare], has[drums.Kick])
				}
			}
		}
	}
	eachExtra(func(h *hit, snare, kick bool) {
		c := companies[h.sound]
		c.all++
		if snare {
			c.snare++
		}
		if kick {
			c.kick++
		}
		companies[h.sound] = c
	})
	eachExtra(func(h *hit, snare, kick bool) {
		switch c := companies[h.sound]; {
		case c.all < fewestPlayed || keptAsPerc(h.sound):
		case snare && 10*c.snare >= 9*c.all:
			h.role = drums.Snare
		case kick && 20*c.kick >= 19*c.all && (h.role == drums.Tom || h.sound.Like == drums.Kick):
			h.role = drums.Kick
		}
	})
}

// habit is how a percussion sound is played.
type habit struct {
	hits, backbeats, bars, lastBar int
}

// standsInFor returns the piece of the kit whose part the sound plays, or Perc.
func (h habit) standsInFor(sound *drums.Sound, meter int) drums.Role {
	bright := sound.Like == drums.HiHat || sound.Like == drums.OpenHat || sound.Like == drums.Ride
	switch {
	case h.hits < fewestPlayed/2 || keptAsPerc(sound):
		return drums.Perc
	case 2*h.backbeats > h.hits && sound.Like != drums.Kick, sound.Like == drums.Snare && 3*h.backbeats > h.hits:
		return drums.Snare
	case 4*h.hits >= 3*meter*h.bars && sound.Like != drums.Kick && sound.Like != drums.Tom, bright && h.hits >= 2*h.bars:
		return drums.HiHat
	}
	return drums.Perc
}

// castStandIns gives the snare's or the hi-hat's lane, in each bar that lacks one, to the percussion that plays its part.
func (a *Arrangement) castStandIns(hits []hit) {
	habits := map[*drums.Sound]habit{}
	bars := make([]int, len(hits))
	for i, h := range hits {
		p := a.placeOf(h.time)
		bars[i] = p.bar
		if h.role != drums.Perc || h.echo {
			continue
		}
		played := habits[h.sound]
		if played.hits == 0 || played.lastBar != p.bar {
			played.bars++
		}
		if p.backbeat() {
			played.backbeats++
		}
		played.hits++
		played.lastBar = p.bar
		habits[h.sound] = played
	}
	from := 0
	for run := range series.Runs(bars, func(a, b int) bool { return a == b }) {
		bar := hits[from : from+len(run)]
		from += len(run)
		a.castStandIn(bar, habits, drums.Snare)
		a.castStandIn(bar, habits, drums.HiHat)
	}
}

func (a *Arrangement) castStandIn(bar []hit, habits map[*drums.Sound]habit, role drums.Role) {
	var best *drums.Sound
	for _, h := range bar {
		switch {
		case h.echo:
		case role == drums.Snare && h.role == drums.Snare && a.placeOf(h.time).backbeat():
			return
		case role == drums.HiHat && (h.role == drums.HiHat || h.role == drums.Ride):
			return
		case h.role == drums.Perc && habits[h.sound].standsInFor(h.sound, a.Grid.Meter) == role:
			if best == nil || habits[h.sound].hits > habits[best].hits {
				best = h.sound
			}
		}
	}
	for i := range bar {
		if h := &bar[i]; h.sound == best && h.role == drums.Perc {
			h.role = role
		}
	}
}

// keptAsPerc reports whether the player has said that a sound is like no piece of the kit.
func keptAsPerc(sound *drums.Sound) bool { return sound.Like == drums.Perc }
