package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/voicer"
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

// liveSink is where a live gesture is sounded.
type liveSink struct {
	voicer.Sink
	gesture kit.Gesture
	// companion, if not nil, hears each command.
	companion Companion
	// muted starts sounds at no gain, as the player hears the module's own drums.
	muted bool
}

func (s *liveSink) Do(c mix.Command) mix.Frame {
	if s.muted && c.Op == mix.Start {
		c.Gain = 0
	}
	c.At = s.Sink.Do(c)
	if s.companion != nil {
		s.companion.Hear(s.gesture, c)
	}
	return c.At
}

// sinkFor returns the sink for a player's live input. The caller holds the performance's lock.
func (r *Round) sinkFor(tr *transport, p *player, in kit.Input) voicer.Sink {
	sink := &p.performance.sink // It is kept there so that a stroke allocates nothing.
	*sink = liveSink{Sink: tr.times.sink, gesture: in.Gesture, muted: in.DrumsOff && p.chart.Part == chart.Drums}
	if tr.running {
		sink.companion = r.config.Companion
	}
	return sink
}
