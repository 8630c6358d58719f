package round

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/xmtools/mix"
)

// padOf numbers a player's lane for an audio.Primer.
func (r *Round) padOf(p *player, lane chart.Lane) int {
	return slices.Index(r.players, p)*int(chart.NumLanes) + int(lane)
}

// bind notes what has struck a lane at a run-on time, as it is likely to strike the next note too, and primes afresh:
// a stroke on one lane may take another's note, or move the player's lean. The caller holds mutex.
func (r *Round) bind(p *player, in kit.Input, t time.Duration) {
	if primer, ok := r.line.out.(audio.Primer); ok && r.running && in.Action == kit.Press && in.Lane < chart.NumLanes && !p.chart.Keyed {
		p.struck[in.Lane] = in
		primer.Bind(r.padOf(p, in.Lane))
		r.prime(p, in.At.Add(-r.config.correction(in.Device)), t)
	}
}

// prime tells an output that can use it what a stroke on each of a player's lanes is about to start. The caller holds mutex.
func (r *Round) prime(p *player, now time.Time, t time.Duration) {
	if primer, ok := r.line.out.(audio.Primer); ok {
		for _, last := range &p.struck {
			if !last.At.IsZero() {
				primer.Prime(r.padOf(p, last.Lane), r.foresee(p, last, now, t))
			}
		}
	}
}

// foresee returns the sound of the next stroke that is like the last, or nil if no note is waiting for it.
// A note of several layers is left to be judged first, so that they all start on one frame.
func (r *Round) foresee(p *player, last kit.Input, now time.Time, t time.Duration) *audio.Primed {
	note, from, to := p.judge.Awaited(t, last.Lane)
	if note == nil {
		return nil
	}
	first := firstStart{Output: r.line.out}
	if p.voice.startNote(&first, mix.Command{Gain: p.voice.level}, note); first.count != 1 || first.At != 0 {
		return nil
	}
	from = max(from, r.line.from-r.config.window()) // Earlier in a count-in, a stroke hits nothing.
	now = now.Add(r.config.correction(last.Device))
	primed := &audio.Primed{Sound: first.Sound, From: now.Add(r.config.inReal(from - t)), To: now.Add(r.config.inReal(to - t))}
	for sent := range uint8(len(primed.Gains)) {
		primed.Gains[sent] = first.Gain * loudness(last.Touch.Scale(sent), note.Velocity)
	}
	return primed
}

// firstStart is an output that counts its commands, keeps the first, and plays nothing.
type firstStart struct {
	audio.Output
	mix.Command
	count int
}

func (f *firstStart) Do(c mix.Command) mix.Frame {
	if f.count++; f.count == 1 {
		f.Command = c
	}
	return c.At
}
