package audio

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/audio/webaudio"
	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = false

var (
	errNoWebAudio = errors.New("no sound: this browser has Web Audio turned off; turn it on, or use another")
	errSuspended  = errors.New("the browser has stopped the sound; click or tap the game to start it again")
	errBehind     = errors.New("the sound was interrupted, and is being started again")
)

// Open opens the page's sound, which starts once the player has clicked. The browser chooses the device and its buffer.
func Open(Options) Output {
	if !webaudio.Available() {
		return Silent(errNoWebAudio)
	}
	o := &webOutput{epoch: time.Now(), rate: webaudio.Rate()}
	for !webaudio.Running() || webaudio.Rendered() == 0 {
		if time.Since(o.epoch) > lostTime {
			return Silent(errSuspended)
		}
		time.Sleep(5 * time.Millisecond)
	}
	o.buffer = webaudio.Buffer()
	o.clock.set(0, o.readOffset())
	o.player = webaudio.NewPlayer(LookAhead)
	go o.run()
	return o
}

// Devices lists nothing: the browser chooses the output.
func Devices() ([]Device, error) { return nil, nil }

// webOutput plays through Web Audio. Its frames are the context's,
// so it ends if the context is ever suspended or left far behind.
type webOutput struct {
	rate    mix.Rate
	buffer  time.Duration
	epoch   time.Time
	clock   clock
	latency atomic.Int64
	// goodStamps is how many more of the browser's output timestamps could be believed than could not.
	goodStamps atomic.Int64
	ended      atomic.Bool

	// mu guards the player. It is taken inside event handlers, so nothing that holds it may wait for the browser.
	mu     sync.Mutex
	player *webaudio.Player
}

// readOffset asks the browser what the clock should have read at the epoch.
func (o *webOutput) readOffset() time.Duration {
	reading := webaudio.Read()
	o.latency.Store(int64(reading.Latency()))
	origin, stamped := reading.Origin()
	if stamped {
		o.goodStamps.Add(1)
	} else {
		o.goodStamps.Add(-1)
	}
	return o.epoch.Sub(host.Instant(origin.Seconds() * 1000))
}

// run keeps the clock with the context and the player topped up, for as long as it can.
func (o *webOutput) run() {
	defer o.Close()
	for !o.ended.Load() && webaudio.Running() {
		offset := o.readOffset()
		now := time.Since(o.epoch)
		if o.clock.farAhead(now, now+offset) {
			return
		}
		o.clock.observe(now, now+offset)
		o.use(o.player.TopUp)
		time.Sleep(webaudio.TopUpPeriod)
	}
}

// use calls f with the lock held, unless the output has ended.
func (o *webOutput) use(f func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.ended.Load() {
		f()
	}
}

func (o *webOutput) Rate() mix.Rate { return o.rate }

func (o *webOutput) Do(c mix.Command) mix.Frame {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.ended.Load() {
		return max(c.At, o.rate.Frames(o.Clock(time.Now()), 1))
	}
	return o.player.Do(c)
}

func (o *webOutput) Clock(at time.Time) time.Duration { return o.clock.at(at.Sub(o.epoch)) }

// unheard returns how much has been rendered and not yet heard.
func (o *webOutput) unheard() time.Duration {
	return o.rate.Duration(o.player.Now()) - o.Clock(time.Now())
}

func (o *webOutput) Lead() time.Duration {
	return max(o.unheard(), time.Duration(o.latency.Load())) + o.buffer + webaudio.Margin
}

func (o *webOutput) Prepare(sounds []mix.Sound) { o.use(func() { o.player.Prepare(sounds) }) }

func (o *webOutput) Heard(mono []float32) {
	clear(mono)
	o.use(func() { o.player.Listen(mono, o.rate.Frames(o.unheard(), 1)) })
}

func (o *webOutput) Status() Status {
	s := Status{
		Driver: "Web Audio", Device: "the browser's output",
		Buffer: o.buffer, Latency: time.Duration(o.latency.Load()), Retimed: o.goodStamps.Load() < 0,
	}
	if o.ended.Load() {
		s.Err = errBehind
		if !webaudio.Running() {
			s.Err = errSuspended
		}
	}
	return s
}

func (o *webOutput) Close() error {
	o.use(func() {
		o.ended.Store(true)
		o.player.Close()
	})
	return nil
}

// TryDriver does nothing: the browser has its own driver.
func TryDriver([]string) {}

// RunTrial does nothing either.
func RunTrial() error { return nil }
