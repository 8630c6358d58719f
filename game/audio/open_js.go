package audio

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = false

// topUpPeriod is well within the one piece that a sound is given when it is started at once.
const topUpPeriod = pieceTime / 4

var (
	errNoWebAudio = errors.New("no sound: this browser has Web Audio turned off; turn it on, or use another")
	errSuspended  = errors.New("the browser has stopped the sound; click or tap the game to start it again")
	errBehind     = errors.New("the sound was interrupted, and is being started again")
)

// Open opens the page's sound, which starts once the player has clicked. The browser chooses the device and its buffer.
func Open(Options) Output {
	if !js.Global().Get("AudioContext").Truthy() {
		return Silent(errNoWebAudio)
	}
	context := webContext()
	o := &webOutput{context: context, epoch: time.Now(), rate: mix.Rate(context.Get("rate").Int())}
	heard, ok := o.position()
	for ; !ok && time.Since(o.epoch) < lostTime; heard, ok = o.position() {
		time.Sleep(5 * time.Millisecond)
	}
	if !ok {
		return Silent(errSuspended)
	}
	o.clock.set(0, heard)
	o.buffer, o.graph = o.seconds("burst"), newWebGraph(o.rate)
	o.scheduler = newScheduler(o.graph, o.rate, o.rate.Frames(o.buffer, 1))
	o.follow()
	go o.run()
	return o
}

// Devices lists nothing: the browser chooses the output.
func Devices() ([]Device, error) { return nil, nil }

// webOutput plays through Web Audio. Its frames are the context's, so it ends if that is ever suspended or left far behind.
type webOutput struct {
	context js.Value
	rate    mix.Rate
	buffer  time.Duration
	epoch   time.Time
	clock   clock
	latency atomic.Int64
	ended   atomic.Bool

	// mu is taken inside event handlers, so nothing that holds it may wait for the browser.
	mu        sync.Mutex
	graph     *webGraph
	scheduler *scheduler
}

func (o *webOutput) seconds(property string) time.Duration {
	return time.Duration(o.context.Call(property).Float() * float64(time.Second))
}

// position returns what the clock would have read at epoch, going by the latest frame that was heard.
func (o *webOutput) position() (time.Duration, bool) {
	from := o.context.Call("heardFrom").Float()
	if math.IsNaN(from) || !o.context.Call("running").Bool() {
		return 0, false
	}
	return o.epoch.Sub(host.Instant(from)), true
}

// follow keeps the clock with the context, and reports whether it still can.
func (o *webOutput) follow() bool {
	offset, ok := o.position()
	if now := time.Since(o.epoch); ok {
		if o.clock.outran(now, now+offset) {
			return false
		}
		o.clock.observe(now, now+offset)
		o.latency.Store(int64(o.seconds("latency")))
	}
	return o.context.Call("running").Bool()
}

func (o *webOutput) run() {
	defer o.Close()
	for !o.ended.Load() && o.follow() {
		o.use(o.scheduler.topUp)
		o.graph.restock()
		time.Sleep(topUpPeriod)
	}
}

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
	return o.scheduler.do(c)
}

func (o *webOutput) Clock(at time.Time) time.Duration { return o.clock.at(at.Sub(o.epoch)) }

// unheard returns how much has been rendered and not yet heard.
func (o *webOutput) unheard() time.Duration {
	return o.rate.Duration(o.graph.now()) - o.Clock(time.Now())
}

func (o *webOutput) Lead() time.Duration {
	return max(o.unheard(), time.Duration(o.latency.Load())) + o.buffer + hurry
}

func (o *webOutput) Prepare(sounds []mix.Sound) { o.use(func() { o.scheduler.prepare(sounds) }) }

func (o *webOutput) Heard(mono []float32) {
	clear(mono)
	o.use(func() { o.graph.listen(mono, o.rate.Frames(o.unheard(), 1)) })
}

func (o *webOutput) Status() Status {
	s := Status{Driver: "Web Audio", Device: "the browser's output", Buffer: o.buffer, Latency: time.Duration(o.latency.Load())}
	if o.ended.Load() {
		s.Err = errBehind
		if !o.context.Call("running").Bool() {
			s.Err = errSuspended
		}
	}
	return s
}

func (o *webOutput) Close() error {
	o.use(func() {
		o.ended.Store(true)
		o.graph.end()
	})
	return nil
}
