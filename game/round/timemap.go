package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/voicer"
	"drumhero/xmtools/mix"
)

// timeMap is the one map between song time and the output's frames. It holds from
// a start, resume or skip until the next.
type timeMap struct {
	// out is the clock, and sink takes the commands. They are the same output, except in a rehearsal or an export.
	out   audio.Output
	sink  voicer.Sink
	speed float64
	// origin is the output frame of song time zero.
	origin mix.Frame
	// from is the song time at which the music starts.
	from time.Duration
	// count holds the song times of the count-in's clicks.
	count []time.Duration
}

func newTimeMap(out audio.Output, speed float64, from time.Duration) timeMap {
	return timeMap{out: out, sink: out, speed: speed, from: from}
}

func (m timeMap) frameOf(t time.Duration) mix.Frame {
	return m.origin + m.out.Rate().Frames(t, m.speed)
}

// clockOf returns the output's clock at the moment that a song time is heard.
func (m timeMap) clockOf(t time.Duration) time.Duration {
	return m.out.Rate().Duration(m.origin) + time.Duration(float64(t)/m.speed)
}

// timeAt returns the song time that is heard at an instant.
func (m timeMap) timeAt(at time.Time) time.Duration {
	return time.Duration(float64(m.out.Clock(at)-m.out.Rate().Duration(m.origin)) * m.speed)
}

// anchored returns the map placed so that song time t is heard a moment after now.
func (m timeMap) anchored(t time.Duration, now time.Time, wait time.Duration) timeMap {
	rate := m.out.Rate()
	m.origin = rate.Frames(m.out.Clock(now)+m.out.Lead()+wait, 1) - rate.Frames(t, m.speed)
	return m
}
