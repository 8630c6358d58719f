// Package round runs one pass, or a loop, through a song: it holds the clock, and each
// player's chart, judge, sound and take. Strokes are judged and sounded on the thread that
// brings them, and everything else is scheduled well ahead, so nothing waits for a frame.
//
// There are three kinds of lock, and each is embedded in the struct whose fields it guards:
//
//   - The round's scheduler is held while the round is steered or its sound is scheduled, which may take a few
//     milliseconds. No stroke and no frame waits for it.
//   - A player's performance is held for a stroke. Others take it only briefly, or once the round has stopped.
//   - A player's display is held while a view is filled. No stroke waits for it.
//
// They are taken in the order scheduler, display, performance. The transport, which all three need, is
// replaced whole and is read without a lock.
package round

import (
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/audio"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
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
	// config and beats never change. The song and the seats in force are the transport's.
	config Config
	beats  beats

	transport atomic.Pointer[transport]
	scheduler scheduler
}

// transport says who is playing and where the round stands. It never changes: the holder of the
// scheduler's lock stores a changed copy.
type transport struct {
	song    *song.Song
	players []*player
	effects changes

	times            timeMap
	running, stopped bool
	// held is the run-on time at which a round that is not running stands.
	held time.Duration
	// watchdog is nil before the start. slept reports that it paused the round.
	watchdog *watchdog
	slept    bool

	// started is when the takes began, and played the real time that they had lasted at the latest pause.
	started time.Time
	played  time.Duration
}

// scheduler holds what has been scheduled.
type scheduler struct {
	sync.Mutex
	backing backing
	// soon is room for the sounds that a stroke may soon need.
	soon []mix.Sound
	// takes are set when the round is stopped.
	takes []*take.Take
}

// New prepares a round. It charts the song if that has not been done, so call it off the frame.
func New(c Config) *Round {
	c = c.complete()
	r := &Round{config: c, beats: newBeats(c)}
	players := newPlayers(c)
	r.scheduler.backing = newBacking(c, r.beats, players)
	r.transport.Store(&transport{
		song: c.Song, players: players, effects: c.changes,
		times: newTimeMap(c.Output, c.Speed, c.start()), held: c.start(),
	})
	r.prepareStrays(c.Output)
	return r
}

// Config returns the round's configuration, with its defaults filled in.
func (r *Round) Config() Config { return r.configOf(r.transport.Load()) }

func (r *Round) configOf(tr *transport) Config {
	c := r.config
	if c.jam() { // Only a jam changes its seat.
		c.Song, c.Seats = tr.song, tr.players[0].seats
	}
	return c
}

// steer stores a changed copy of the transport. The caller holds the scheduler's lock.
func (r *Round) steer(change func(*transport)) {
	next := *r.transport.Load()
	change(&next)
	r.transport.Store(&next)
}

// FrameOf returns the output's frame of a run-on time, until the next resume or skip.
func (r *Round) FrameOf(t time.Duration) mix.Frame { return r.transport.Load().times.frameOf(t) }

// Start counts in and plays.
func (r *Round) Start(now time.Time) { r.Resume(now, r.config.Output) }

// Resume counts in and plays on from a pause, on an output that may have changed since.
func (r *Round) Resume(now time.Time, out audio.Output) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	tr := r.transport.Load()
	if tr.running || tr.stopped {
		return
	}
	r.prepareStrays(out)
	times := newTimeMap(out, r.config.Speed, tr.held)
	if effects, _ := tr.effects.at(tr.held); effects.NoMusic && !effects.Click { // There is no tempo to give.
		r.begin(now, times.anchored(tr.held, now, beforeSkip))
	} else {
		times.count = r.beats.countIn(tr.held, r.config.Speed)
		r.begin(now, times.anchored(times.count[0], now, beforeCount))
	}
	r.advance(now)
}

func (r *Round) prepareStrays(out audio.Output) {
	for _, p := range r.transport.Load().players {
		out.Prepare(p.instrument.StraySounds())
	}
}

// begin sets the round running on a new time map. The caller holds the scheduler's lock.
func (r *Round) begin(now time.Time, times timeMap) {
	for _, p := range r.transport.Load().players {
		p.startFrom(times.from)
	}
	r.scheduler.backing.startFrom(times.from)
	r.scheduler.backing.countIn(times)
	if c := r.config.Companion; c != nil {
		c.Begin(times.out, times.origin, times.frameOf(times.from))
	}
	r.steer(func(tr *transport) {
		tr.times, tr.running = times, true
		tr.watchdog, tr.slept = &watchdog{began: now}, false
		if tr.started.IsZero() {
			tr.started = time.Now()
		}
	})
}

// Pause silences the round and holds its place. After the signal that pauses from the kit, that place is
// where the player stopped to give it.
func (r *Round) Pause(now time.Time) {
	r.scheduler.Lock()
	defer r.scheduler.Unlock()
	if r.halt(now) {
		r.undoSignal()
	}
}

// halt stops a round that is running, and reports whether it was. The caller holds the scheduler's lock.
func (r *Round) halt(now time.Time) bool {
	was := r.transport.Load()
	if !was.running {
		return false
	}
	held, played := r.reached(was, now)
	r.steer(func(tr *transport) {
		tr.running = false
		tr.held = held
		tr.played = played
		tr.slept = was.asleep(now)
	})
	// A stroke that began before the change ends before its player's lock is free, and so is silenced too.
	for _, p := range was.players {
		p.standAt(was.times, held)
	}
	was.times.sink.Do(mix.Command{Op: mix.Silence})
	was.times.sink.Do(mix.Command{Op: mix.SetReverb})
	if c := r.config.Companion; c != nil {
		c.Halt(was.awake(now))
	}
	return true
}

// reached returns the run-on time that the takes have reached, and the real time that they have lasted.
func (r *Round) reached(tr *transport, now time.Time) (t, played time.Duration) {
	if !tr.running {
		return tr.held, tr.played
	}
	t = min(max(tr.times.timeAt(tr.awake(now)), tr.times.from), r.config.closes())
	return t, tr.played + r.config.inReal(t-tr.times.from)
}

// Keyed reports whether a device plays by key, so that what looks like a kit's signal to pause is only music.
func (r *Round) Keyed(device string) bool {
	p := r.transport.Load().playerOf(device)
	return p != nil && p.chart.Keyed && p.pads == nil
}

// State returns where the round stands.
func (r *Round) State(now time.Time) State {
	state, _ := r.stateOf(r.transport.Load(), now)
	return state
}

// stateOf returns the state and the run-on time, which in a count-in is earlier than the music's start.
func (r *Round) stateOf(tr *transport, now time.Time) (State, time.Duration) {
	t := tr.held
	if tr.running {
		t = tr.times.timeAt(tr.awake(now))
	}
	switch {
	case tr.stopped || t >= r.config.closes():
		return Finished, t
	case !tr.running:
		return Paused, t
	case t < tr.times.from:
		return Counting, t
	}
	return Playing, t
}
