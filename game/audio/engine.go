package audio

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/xmtools/mix"
)

const (
	defaultRate mix.Rate = 48000
	// After stallTime with no callback the engine keeps time by itself, and after lostTime it reports the device lost.
	// A Bluetooth output can take over a second to wake.
	stallTime = 300 * time.Millisecond
	lostTime  = 2 * time.Second
	// silentPeriod is how often the engine renders while it keeps time by itself.
	silentPeriod = 10 * time.Millisecond
	// idleTime is how long the mixer must have had nothing to do before the output counts as idle.
	idleTime = 500 * time.Millisecond
	// settleTime is how long the clock may take to find the device after a start, a resize or a dropout.
	settleTime = time.Second
)

var errLost = errors.New("the sound output has gone; plug it back in, or choose another in Settings")

// stream is a driver's side of an open device.
type stream interface {
	// resize asks the device for another buffer, and stores in the engine what it was given.
	resize(buffer time.Duration)
	close() error
}

// atomicDuration is a duration that any goroutine may read or write.
type atomicDuration struct{ nanoseconds atomic.Int64 }

func (a *atomicDuration) Load() time.Duration   { return time.Duration(a.nanoseconds.Load()) }
func (a *atomicDuration) Store(d time.Duration) { a.nanoseconds.Store(int64(d)) }

// engine is the Output of every driver that pulls frames: it mixes in the driver's callback.
// Whenever the callbacks stop, a watchdog renders and discards frames, so that the clock and the mixer run on.
type engine struct {
	rate mix.Rate
	// now returns the monotonic time since epoch.
	epoch time.Time
	now   func() time.Duration
	// fixed holds the parts of Status that never change. It and stream are set before start returns.
	fixed  Status
	stream stream

	// rendering guards what follows it. The callback and the watchdog only ever try it, so neither waits.
	rendering sync.Mutex
	mixer     *mix.Mixer
	limiter   mix.Limiter
	history   history
	clock     clock

	// The driver sets these. latency is from the last frame rendered to the ear, as a callback ends.
	buffer, latency atomicDuration
	// These are times since epoch: of the latest callback, of the latest one with something to play,
	// and of the latest event that is known to have disturbed the clock.
	called, busy, disturbed         atomicDuration
	playedFrames, dropouts, freezes atomic.Int64
	failure                         atomic.Pointer[error]
	started, closed                 atomic.Bool
	stop                            chan struct{}
}

//nolint:unparam,nolintlint // Only the drivers give another rate, and a browser has none.
func newEngine(rate mix.Rate, fixed Status) *engine {
	e := &engine{rate: rate, mixer: mix.New(rate), fixed: fixed, epoch: time.Now(), stop: make(chan struct{})}
	e.now = func() time.Duration { return time.Since(e.epoch) }
	return e
}

// Silent returns an output that keeps time and makes no sound. Its Status gives why, which may be nil.
func Silent(why error) Output {
	e := newEngine(defaultRate, Status{Driver: "silent"})
	e.failure.Store(&why)
	return e.start(nil)
}

// start makes the engine ready to hand out. The driver may already be calling fill.
func (e *engine) start(s stream) *engine {
	e.stream = s
	// A device's first requests only fill its buffer, and say nothing of when it will start to play.
	playing := func() bool { return e.rate.Duration(e.mixer.Now()) > e.latency.Load()+silentPeriod }
	deadline := time.Now().Add(stallTime)
	for s != nil && !playing() && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
	e.disturbed.Store(e.now())
	e.started.Store(true)
	go e.watchdog()
	return e
}

// fill is the device's callback: it overwrites out with the next stereo frames.
func (e *engine) fill(out []float32) {
	if e.failure.Load() != nil || !e.rendering.TryLock() {
		clear(out)
		return
	}
	defer e.rendering.Unlock()
	now := e.now()
	if e.started.Load() && e.clock.farAhead(now, e.position()) {
		// The clock is over a second ahead, as after a sleep. Because called is not updated, the watchdog
		// will see a stall, and fast-forward the mixer outside the callback.
		clear(out)
		return
	}
	if now-e.called.Load() > LargestPlayableBuffer+e.buffer.Load()/2 && e.started.Load() {
		e.freezes.Add(1)
	}
	e.render(out)
	if !e.mixer.Idle() {
		e.busy.Store(now)
		e.playedFrames.Add(int64(len(out) / 2))
	}
	if !e.started.Load() {
		e.clock.set(now, e.position())
	} else if e.clock.observe(now, e.position()) && now > e.disturbed.Load()+settleTime {
		e.dropouts.Add(1) // The device has lost time without saying so.
	}
	e.called.Store(max(1, now))
}

func (e *engine) render(out []float32) {
	e.mixer.Render(out)
	e.limiter.Process(out)
	e.history.record(out)
}

// position returns what the clock should read as a callback ends.
func (e *engine) position() time.Duration {
	return e.rate.Duration(e.mixer.Now()) - e.latency.Load()
}

// fail records that the device is gone for good.
func (e *engine) fail(why error) { e.failure.CompareAndSwap(nil, &why) }

func (e *engine) quietFor() time.Duration { return e.now() - e.called.Load() }

// stalled reports whether the device has left the engine to keep time by itself.
func (e *engine) stalled() bool { return e.failure.Load() != nil || e.quietFor() >= stallTime }

func (e *engine) watchdog() {
	discard := make([]float32, 2048)
	timer := time.NewTimer(0)
	for {
		select {
		case <-e.stop:
			return
		case <-timer.C:
		}
		if !e.stalled() {
			timer.Reset(stallTime / 6)
			continue
		}
		e.keepTime(discard)
		timer.Reset(silentPeriod)
	}
}

// keepTime renders as far as a device would have by now.
func (e *engine) keepTime(discard []float32) {
	if !e.rendering.TryLock() {
		return
	}
	defer e.rendering.Unlock()
	due := e.rate.Frames(e.clock.at(e.now())+e.latency.Load(), 1)
	for behind := due - e.mixer.Now(); behind > 0; behind = due - e.mixer.Now() {
		e.render(discard[:min(2*behind, mix.Frame(len(discard)))])
	}
}

func (e *engine) Rate() mix.Rate { return e.rate }

func (e *engine) Do(c mix.Command) mix.Frame {
	if e.closed.Load() { // Nothing would ever take it from the mixer's queue.
		return max(c.At, e.rate.Frames(e.clock.at(e.now()), 1))
	}
	return e.mixer.Do(c)
}

func (e *engine) Clock(at time.Time) time.Duration { return e.clock.at(at.Sub(e.epoch)) }

func (e *engine) Lead() time.Duration {
	ahead := e.rate.Duration(e.mixer.Now()) - e.clock.at(e.now())
	return max(ahead, e.latency.Load()) + e.buffer.Load() + silentPeriod
}

func (*engine) Prepare([]mix.Sound) {}

func (e *engine) Heard(mono []float32) { e.history.read(mono, e.rate.Frames(e.clock.at(e.now()), 1)) }

func (e *engine) Status() Status {
	s := e.fixed
	s.Buffer, s.Latency = e.buffer.Load(), e.latency.Load()
	s.Dropouts, s.Freezes = int(e.dropouts.Load()), int(e.freezes.Load())
	s.Played = e.rate.Duration(mix.Frame(e.playedFrames.Load()))
	s.Idle = e.busy.Load() == 0 || e.now()-e.busy.Load() > idleTime
	if why := e.failure.Load(); why != nil {
		s.Err = *why
	} else if e.quietFor() > lostTime {
		s.Err = errLost
	}
	return s
}

func (e *engine) Resize(buffer time.Duration) {
	if e.failure.Load() == nil {
		e.disturbed.Store(e.now())
		e.stream.resize(buffer)
	}
}

func (e *engine) Close() error {
	if e.closed.Swap(true) {
		return nil
	}
	e.fail(errLost)
	close(e.stop)
	if e.stream == nil {
		return nil
	}
	return e.stream.close()
}
