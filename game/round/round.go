// Package round runs one pass, or a loop, through a song: it holds the clock, and each
// player's chart, judge, sound and take. Strokes are judged and sounded on the thread that
// brings them, and everything else is scheduled well ahead, so nothing waits for a frame.
package round

import (
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// State is where a round stands.
type State uint8

// The states.
const (
	// Paused is also the state before the start.
	Paused State = iota
	Counting
	Playing
	Finished
)

const (
	// beforeCount is the quiet before the first click, and beforeSkip that in a skip.
	beforeCount = 350 * time.Millisecond
	beforeSkip  = 60 * time.Millisecond
)

// Round is one run through a song. Any goroutine may call its methods.
// Those that take the present instant work on a virtual clock as well as the real one.
type Round struct {
	config  Config
	backing backing

	// steering is held while the timeMap is changed or extended, which may take a few
	// milliseconds. mutex is held only briefly, as strokes wait for it.
	steering, mutex sync.Mutex

	line    timeMap
	running bool
	// held is the run-on time at which a round that is not running stands.
	held time.Duration
	// pumped is the instant of the latest Pump, if there has been one.
	pumped  time.Time
	slept   bool
	players []*player
	cues    cues
	soon    []mix.Sound
	started time.Time
	played  time.Duration
	takes   []*take.Take

	overheard overheard
}

// New prepares a round. It charts the song if that has not been done, so call it off the frame.
func New(c Config) *Round {
	c = c.complete()
	r := &Round{config: c, line: timeMap{out: c.Output, speed: c.Speed, from: c.start()}, held: c.start()}
	voice := newVoicer(c.Song, c.Speed)
	for _, seat := range c.Seats {
		r.players = append(r.players, newPlayer(c, seat, voice))
	}
	r.backing = newBacking(c, voice, r.players)
	r.prepareStrays(c.Output)
	return r
}

// Config returns the round's configuration, with its defaults filled in.
func (r *Round) Config() Config { return r.config }

// FrameOf returns the output's frame of a run-on time, until the next resume or skip.
func (r *Round) FrameOf(t time.Duration) mix.Frame {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.line.frameOf(t)
}

// Apart reports whether a voice belongs to a seat's part, and so is not in the music behind it.
func (r *Round) Apart(id timeline.VoiceID) bool { return r.backing.apart[id] }

// Start counts in and plays.
func (r *Round) Start(now time.Time) { r.Resume(now, r.config.Output) }

// Resume counts in and plays on from a pause, on an output that may have changed since.
func (r *Round) Resume(now time.Time, out audio.Output) {
	r.steering.Lock()
	defer r.steering.Unlock()
	if r.running || r.takes != nil {
		return
	}
	pass, place := r.config.Span.Locate(r.held)
	line := timeMap{out: out, speed: r.config.Speed, from: r.held, count: countIn(r.backing.grid, place, r.config.Speed)}
	for i := range line.count {
		line.count[i] += time.Duration(pass) * r.config.Span.Period()
	}
	r.prepareStrays(out)
	if effects, _ := r.backing.changes.at(r.held); effects.NoMusic && !effects.Click { // there is no tempo to give
		line.count = nil
		r.begin(line.anchored(r.held, now, beforeSkip))
	} else {
		r.begin(line.anchored(line.count[0], now, beforeCount))
	}
	r.advance(now)
}

func (r *Round) prepareStrays(out audio.Output) {
	for _, p := range r.players {
		out.Prepare(p.voice.strays())
	}
}

// begin puts a new timeMap in force. The caller holds steering.
func (r *Round) begin(line timeMap) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.started.IsZero() {
		r.started = time.Now()
	}
	for _, p := range r.players {
		p.rewind(r.config, line.from)
		p.strokes = strokeRing{}
	}
	r.line, r.running, r.slept, r.cues = line, true, false, r.backing.cuesFrom(line.from)
	r.backing.countIn(line)
	if c := r.config.Companion; c != nil {
		c.Begin(line.out, line.origin, line.frameOf(line.from))
	}
}

// Pause silences the round and holds its place.
func (r *Round) Pause(now time.Time) {
	r.steering.Lock()
	defer r.steering.Unlock()
	r.halt(now)
}

// halt stops the timeline. The caller holds steering.
func (r *Round) halt(now time.Time) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.running {
		return
	}
	r.line.out.Do(mix.Command{Op: mix.Silence})
	r.line.out.Do(mix.Command{Op: mix.SetReverb})
	if c := r.config.Companion; c != nil {
		c.Halt(r.awake(now))
	}
	r.stand(now)
}

// stand takes the round off its timeMap, and leaves its sound alone. The caller holds both locks.
func (r *Round) stand(now time.Time) {
	r.slept = r.asleep(now)
	r.held, r.running = min(max(r.line.timeAt(r.awake(now)), r.line.from), r.config.closes()), false
	r.played += r.config.inReal(r.held - r.line.from)
	for _, p := range r.players {
		p.catchUp(r.line, r.held-1)
		p.liftKeys(r.held)
	}
}

// Keyed reports whether a device plays by key, so that what looks like a kit's signal to pause is only music.
func (r *Round) Keyed(device string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p := r.seatOf(device)
	return p != nil && p.chart.Keyed && p.pads == nil
}

// State returns where the round stands.
func (r *Round) State(now time.Time) State {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	state, _ := r.standing(now)
	return state
}

// standing returns the state and the run-on time. The caller holds mutex.
func (r *Round) standing(now time.Time) (State, time.Duration) {
	t := r.held
	if r.running {
		t = r.line.timeAt(r.awake(now))
	}
	switch {
	case r.takes != nil || t >= r.config.closes():
		return Finished, t
	case !r.running:
		return Paused, t
	case t < r.line.from:
		return Counting, t
	}
	return Playing, t
}

// Stop ends the round, finished or not, and returns a take for each seat. Later calls return the same.
func (r *Round) Stop(now time.Time) []*take.Take {
	r.steering.Lock()
	defer r.steering.Unlock()
	r.halt(now)
	return r.close()
}

// close returns the takes of a round that stands. The caller holds steering.
func (r *Round) close() []*take.Take {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, p := range r.players[len(r.takes):] {
		t := p.take(r.config, r.held, r.backing.changes)
		t.Started, t.Played, t.Latency = r.started, r.played, r.line.out.Status().Latency
		r.takes = append(r.takes, t)
	}
	return r.takes
}
