package arrange

import "slices"

// followOnEighths chooses Medium's drums: the song's on the beats, and between them a few that belong
// to the section's groove.
func (d *draft) followOnEighths() {
	const inGroove = 0.5
	if !d.grooves {
		d.landWithCrash()
		return
	}
	// Toms make a groove only where there is no snare.
	withToms := d.section.usage[snaring].bars == 0
	d.take(func(s *stroke) bool {
		j := s.job()
		drum := j == kicking || s.onDrum() && s.step < d.fill && (j == snaring || withToms)
		if !drum || !d.section.firm(s) || !d.section.onEighths(s.step) || s.part() != 0 && d.isStray(s) {
			return false
		}
		steady := s.part() == 0 && (j == kicking || j == snaring && s.step < d.bar.fill)
		return steady || d.section.usage[j].shareIn(d.bar, s.step) > inGroove && (s.part() == 0 || s.step < d.fill)
	})
	d.putBack(kicking, snaring)
	d.putBack(snaring, kicking)
	d.partKickAndSnare()
	d.limitOffbeats(kicking, (len(d.beats)+1)/2)
	if d.section.groove[snaring] != 0 {
		d.limitOffbeats(snaring, 1)
	}
}

// putBack plays a job on the beats that the song nearly always gives it, unless this bar has given one to the other.
func (d *draft) putBack(j, other job) {
	for at := step(0); at < d.fill && d.plays(j); at += partsInBeat {
		taken := d.chosenAt(other, at) != nil && d.section.usage[other].share(at) < nearlyAlways
		if d.section.usage[j].share(at) >= nearlyAlways && d.chosenAt(j, at) == nil && !taken {
			d.play(j, at)
		}
	}
}

// partKickAndSnare leaves one of a kick and a snare that fall together: the snare on the groove's backbeat,
// and the kick anywhere else. Both play only where the kick marks the downbeat or every beat.
func (d *draft) partKickAndSnare() {
	everyBeat := true
	for beat := range d.beats {
		everyBeat = everyBeat && 2*d.section.usage[kicking].share(stepOf(beat, 0)) >= 1
	}
	d.drop(func(s *stroke) bool {
		both := d.chosenAt(kicking, s.step) != nil && d.chosenAt(snaring, s.step) != nil
		if !both || s.job() > snaring || s.step >= d.fill {
			return false
		}
		if !d.section.groove[snaring].has(s.step) {
			return s.job() == snaring && d.section.groove[snaring] != 0
		}
		return s.job() == kicking && s.step != 0 && (!everyBeat || s.part() != 0)
	})
}

// limitOffbeats keeps at most so many of a job's strokes between the beats: the most regular, and of those the ones
// that stand in for a beat. If there are too many, and each merely doubles its beat, none is kept.
func (d *draft) limitOffbeats(j job, most int) {
	const crowded = 0.1
	offbeats := where(d.chosen, func(s *stroke) bool {
		return s.job() == j && s.part() != 0 && s.step < d.fill && !d.section.groove[j].has(s.step)
	})
	playsBeat := func(beat int) bool { return d.at(j, stepOf(beat%len(d.beats), 0)) != nil }
	leavesBeat := func(s *stroke) bool { return !playsBeat(s.beat()) }
	if len(offbeats) > most && !slices.ContainsFunc(offbeats, leavesBeat) {
		most = 0
	}
	slices.Reverse(offbeats) // Of equals the later is kept, as it leads into the next bar.
	offbeats = heaviestFirst(offbeats, func(s *stroke) float64 {
		neighbors := one(playsBeat(s.beat())) + one(playsBeat(s.beat()+1))
		return d.section.usage[j].share(s.step) - crowded*float64(neighbors)
	})
	d.drop(func(s *stroke) bool { return slices.Index(offbeats, s) >= most })
}

func (d *draft) drop(unwanted func(*stroke) bool) {
	d.chosen = where(d.chosen, func(s *stroke) bool { return !unwanted(s) })
}
