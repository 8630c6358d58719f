package gm

import (
	"math"
	"sort"
	"time"

	"drumhero/xmtools/internal/record"
	"drumhero/xmtools/timeline"
)

const (
	// master leaves room for many notes at once.
	master = 0.5
	// shortestNote is how long a key stays down at least, in seconds. Drums are often written with no length.
	shortestNote = 0.01
	// modulationStep is how often a moving pitch or cutoff is worked out, in seconds.
	modulationStep = 0.015
	// openFilter is the cutoff, in hertz, above which the mixer has no such filter, and little is lost without it.
	openFilter = 10000
)

// voice is one layer of one note.
type voice struct {
	*note
	layer *Layer
	sound timeline.SoundID
	// changes are those of its channel's controllers.
	changes []controllers
	// cut is when another note of its class ends it.
	cut time.Duration
}

// play records the voice. It steps from one bend of its envelopes and controllers to the next,
// and lets the mixer glide between them, so a note takes a few dozen controls however many ticks it lasts.
func (v *voice) play(song *timeline.Song, draft *record.Draft) {
	start := song.TickAt(wholeFrames(v.start))
	last := timeline.Tick(len(song.Times) - 1)
	if start >= last {
		return
	}
	origin := song.Times[start]
	seconds := func(tick timeline.Tick) float64 { return (song.Times[tick] - origin).Seconds() }
	// tickAfter returns the first tick that is later than another, and no earlier than a time of the note.
	tickAfter := func(tick timeline.Tick, t float64) timeline.Tick {
		if t >= seconds(last) {
			return last
		}
		at := origin + time.Duration(t*1e9)
		return gallop(song.Times, tick+1, at)
	}
	released := float64(forever)
	if !v.layer.OneShot && v.released != unreleased {
		released = max((v.released - origin).Seconds(), shortestNote)
	}
	end := tickAfter(start, v.layer.Volume.end(released))
	if v.cut != unreleased {
		end = min(end, max(song.TickAt(wholeFrames(v.cut)), start+1))
	}
	release := tickAfter(start, released)

	row := sort.Search(len(song.Rows), func(i int) bool { return song.Rows[i].Start > start }) - 1
	draft.Begin(timeline.Voice{
		Start: start, Row: int32(row), Channel: v.channel, Sound: v.sound, Key: timeline.Key(v.key), Velocity: v.velocity,
	}, song.Sample(v.sound))
	change := sort.Search(len(v.changes), func(i int) bool { return v.changes[i].time > v.start }) - 1
	for tick := start; tick < end && draft.Sounding(tick); {
		if tick >= release {
			draft.Release(tick)
		}
		before := change
		for change+1 < len(v.changes) && v.changes[change+1].time <= song.Times[tick] {
			change++
		}
		now, t := &v.changes[change], seconds(tick)
		until := v.steadyUntil(now, t, released)
		if change+1 < len(v.changes) {
			until = min(until, (v.changes[change+1].time - origin).Seconds())
		}
		if tick == start || change != before {
			until = t // A first control cannot glide, and a controller's step must not be drawn out.
		}
		next := min(tickAfter(tick, until), end)
		if v.layer.Volume.gain(t, released) != v.layer.Volume.gain(seconds(next), released) {
			next = min(next, tick+math.MaxUint8)
		}
		arrival := seconds(next)
		if tick == start {
			arrival = v.layer.Volume.firstHeard()
		}
		c := v.control(now, t, arrival, released)
		c.Glide = uint8(min(next-tick, math.MaxUint8))
		draft.Record(tick, c)
		tick = next
	}
	if release < end {
		draft.Release(release)
	}
	draft.End(end)
}

// gallop returns the first tick from one on whose time is at least t. It looks nearby first.
func gallop(times []time.Duration, from timeline.Tick, t time.Duration) timeline.Tick {
	reach := 1
	for int(from)+reach < len(times) && times[int(from)+reach-1] < t {
		reach *= 4
	}
	near := times[from:min(int(from)+reach, len(times)-1)]
	return from + timeline.Tick(sort.Search(len(near), func(i int) bool { return near[i] >= t }))
}

// firstHeard returns the time whose gain a voice starts with. An attack of a few milliseconds is taken at once.
func (e *Envelope) firstHeard() float64 {
	const quick = 0.006
	if e.Delay+e.Attack <= quick {
		return e.Delay + e.Attack
	}
	return quick / 2
}

// steadyUntil returns how long after t the voice needs no new control, unless its channel's controllers move.
func (v *voice) steadyUntil(c *controllers, t, released float64) float64 {
	l := v.layer
	until := l.Volume.straightUntil(t, released)
	if (l.ModulationPitch != 0 || l.ModulationCutoff != 0 && l.Cutoff > 0) && l.Modulation.moving(t, released) {
		until = min(until, t+modulationStep)
	}
	for _, lfo := range [...]*LFO{&l.Vibrato, &l.Tremolo} {
		if lfo.Pitch != 0 || lfo.Cutoff != 0 || lfo.Volume != 0 || lfo == &l.Vibrato && c.vibrato != 0 {
			const stepsInCycle = 10
			until = min(until, max(lfo.Delay, t+max(1/(stepsInCycle*lfo.Hertz), modulationStep)))
		}
	}
	return until
}

// control returns how the voice sounds from t on: with the pitch and the cutoff of then, and the gain of a later time.
func (v *voice) control(c *controllers, t, arrival, released float64) timeline.Control {
	// A voice that is all but silent can still glide up from there.
	const faintest, slowest, quickest = 1e-5, 1, 1 << 23
	l := v.layer
	modulation, tremolo := l.Modulation.level(t, released), l.Tremolo.at(t)
	pitch := c.pitch + modulation*l.ModulationPitch + tremolo*l.Tremolo.Pitch + l.Vibrato.at(t)*(l.Vibrato.Pitch+c.vibrato)
	gain := master * l.Gain * c.gain * max(l.Volume.gain(arrival, released), faintest)
	if l.Tremolo.Volume != 0 {
		gain *= decibels(l.Tremolo.at(arrival) * l.Tremolo.Volume)
	}
	right, left := math.Sincos(math.Pi / 4 * (1 + min(max(l.Pan+c.pan, -1), 1)))
	control := timeline.Control{
		Rate: float32(min(max(l.Rate*cents(pitch), slowest), quickest)),
		Left: float32(gain * left), Right: float32(gain * right),
	}
	if l.Cutoff > 0 {
		cutoff := l.Cutoff * cents(modulation*l.ModulationCutoff+tremolo*l.Tremolo.Cutoff)
		if cutoff < openFilter {
			control.Cutoff, control.Resonance = tuneFilter(max(cutoff, 20), l.Resonance)
		}
	}
	return control
}

// tuneFilter returns the settings that give the mixer's filter the poles of an analog one. The mixer's is
// Impulse Tracker's, which is duller and less resonant than its settings say, the more so the higher it is.
func tuneFilter(hertz, resonance float64) (cutoff uint16, steps int8) {
	const rate = 48000
	angle, damping := 2*math.Pi*hertz/rate, min(decibels(-resonance)/2, 1)
	radius := math.Exp(-damping * angle)
	first, second := 2*radius*math.Cos(angle*math.Sqrt(1-damping*damping)), radius*radius
	input := 1 - first + second
	frames := math.Sqrt(second / input)
	loss := ((first-2*second)/input + 1) / (frames + 1)
	peak := min(math.Round(-20*math.Log10(loss)/timeline.ResonanceStep), math.MaxInt8)
	return uint16(rate / (2 * math.Pi * frames)), int8(peak)
}
