package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// Companion sounds along with a round, on its clock, as a looper does. The round calls it
// with its own locks held, so it must not call the round.
type Companion interface {
	// Begin says that the round plays on an output from a frame on, and which frame is its time zero.
	Begin(out audio.Output, zero, from mix.Frame)
	// Advance is the time to schedule sound.
	Advance(now time.Time)
	// Hear is told of each command that a player's gesture gives, with At the frame on which it took effect.
	Hear(kit.Gesture, mix.Command)
	// Halt says that all sound has been silenced.
	Halt(now time.Time)
}

// overheard is an output whose commands a companion hears.
type overheard struct {
	audio.Output
	companion Companion
	gesture   kit.Gesture
}

func (o *overheard) Do(c mix.Command) mix.Frame {
	c.At = o.Output.Do(c)
	o.companion.Hear(o.gesture, c)
	return c.At
}

// liveLine returns the timeMap on which a live gesture is sounded. The caller holds mutex.
func (r *Round) liveLine(g kit.Gesture) timeMap {
	line := r.line
	if r.config.Companion != nil && r.running {
		r.overheard = overheard{line.out, r.config.Companion, g}
		line.out = &r.overheard
	}
	return line
}

// Follow starts a jam in the place of another of the same song, with no break in its time, and returns the other's takes.
func (r *Round) Follow(now time.Time, old *Round) []*take.Take {
	r.steering.Lock()
	defer r.steering.Unlock()
	old.steering.Lock()
	defer old.steering.Unlock()
	running, from := old.running, old.held
	if running {
		from = old.cutBacking(now)
		old.mutex.Lock()
		for _, p := range old.players {
			p.voice.keys.lift(old.liveLine(kit.Gesture{Action: kit.Release}).out, 0)
		}
		old.stand(now)
		old.mutex.Unlock()
	}
	r.mutex.Lock()
	r.line, r.held, r.running, r.cues, r.started = old.line, old.held, running, r.backing.cuesFrom(from), time.Now()
	r.line.from, r.backing.changes[0].Time = r.held, r.held
	r.mutex.Unlock()
	r.prepareStrays(r.line.out)
	r.advance(now)
	return old.close()
}
