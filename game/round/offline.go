package round

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// Score judges the scripts of a round's seats, without sound, and returns their takes.
// A take that was quit is judged up to the run-on time reached; zero means to the end.
func Score(c Config, reached time.Duration) []*take.Take {
	c = c.complete()
	closes := c.closes()
	if reached == 0 {
		reached = closes
	}
	takes := make([]*take.Take, len(c.Seats))
	for i, seat := range c.Seats {
		p := newPlayer(c, seat, voicer{song: c.Song})
		for p.tape != nil {
			event, ok := p.tape.until(closes)
			if !ok {
				break
			}
			p.keep(event)
			p.judge.Play(event.Time, event.Gesture)
		}
		takes[i] = p.take(c, reached, c.changes)
	}
	return takes
}

// Offline is a round of scripted seats that is rendered instead of heard, with no count-in.
// It is levelled as in the game, but not limited.
type Offline struct {
	round *Round
	out   partial
}

// partial is an output that starts nothing on some buses.
type partial struct {
	*audio.Virtual
	without []mix.Bus
}

func (p partial) Do(c mix.Command) mix.Frame {
	if c.Op == mix.Start && slices.Contains(p.without, c.Bus) {
		return c.At
	}
	return p.Virtual.Do(c)
}

// NewOffline starts a round on a mixer of its own. The configuration's Output is not used.
// The buses in without are left out of the sound.
func NewOffline(c Config, rate mix.Rate, without ...mix.Bus) *Offline {
	out := partial{audio.NewVirtual(rate), without}
	c.Output = out
	r := New(c)
	from := r.config.start()
	r.begin(timeMap{out: out, speed: r.config.Speed, from: from, origin: -rate.Frames(from, r.config.Speed)})
	return &Offline{r, out}
}

// Frames returns the length of the sound up to a run-on time, or to its end if that is sooner or t is zero.
func (o *Offline) Frames(t time.Duration) mix.Frame {
	if end := o.round.config.end(); t == 0 || t > end {
		t = end
	}
	return o.round.line.frameOf(t)
}

// Render fills out with the next frames, as interleaved stereo.
func (o *Offline) Render(out []float32) {
	block := 2 * int(o.out.Rate().Frames(audio.LookAhead/4, 1))
	for len(out) > 0 {
		n := min(block, len(out))
		o.round.Advance(o.out.Now())
		o.out.Mix(out[:n])
		out = out[n:]
	}
}
