package webaudio

import (
	_ "embed"
	"sync"
	"syscall/js"
	"time"

	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

const (
	// TopUpPeriod is how often TopUp must be called. It is well within the one piece that a stroke's sound starts with.
	TopUpPeriod = pieceTime / 4
	// Margin is how far past the browser's buffer a command must be timed to be sure of its frame.
	Margin = imminent
)

//go:embed graph.js
var script string

// context is the page's one AudioContext. Some browsers start one only inside a gesture, so every Player shares it.
var context = sync.OnceValue(func() js.Value { return host.Script(script) })

// Available reports whether the browser has Web Audio. Nothing else here may be called if it has not.
func Available() bool { return js.Global().Get("AudioContext").Truthy() }

// Rate returns the context's sample rate.
func Rate() mix.Rate { return mix.Rate(context().Get("rate").Int()) }

// Running reports whether the browser is letting the context play.
func Running() bool { return context().Call("running").Bool() }

func seconds(value js.Value) time.Duration {
	return time.Duration(value.Float() * float64(time.Second))
}

// Rendered returns how much the context has rendered.
func Rendered() time.Duration { return seconds(context().Call("rendered")) }

// Buffer returns how much the context renders at a time. Firefox does not say,
// so there the first call watches the context for a moment. It must be running.
func Buffer() time.Duration { return bufferLength() }

var bufferLength = sync.OnceValue(func() time.Duration {
	if stated := seconds(context().Call("baseLatency")); stated > 0 {
		return stated
	}
	var readings []time.Duration
	for start := time.Now(); time.Since(start) < 150*time.Millisecond; time.Sleep(time.Millisecond) {
		readings = append(readings, Rendered())
	}
	return usualStep(readings)
})

// Read asks the context about time.
func Read() (r Reading) {
	values := context().Call("read")
	fields := []*time.Duration{&r.Now, &r.Rendered, &r.BaseLatency, &r.OutputLatency, &r.StampPosition, &r.StampTime}
	for i, field := range fields {
		*field = seconds(values.Index(i))
	}
	return r
}

// Player plays a mixer's commands, timed in the context's frames. One goroutine at a time may use it.
type Player struct {
	graph     *webGraph
	scheduler *scheduler
}

// NewPlayer connects a new graph to the speakers, which will be given sound some way ahead.
func NewPlayer(lookAhead time.Duration) *Player {
	rate := Rate()
	g := newWebGraph(context(), rate)
	return &Player{g, newScheduler(g, rate, rate.Frames(Buffer(), 1), rate.Frames(lookAhead, 1))}
}

// Do carries out a command, and returns the frame on which it takes effect.
func (p *Player) Do(c mix.Command) mix.Frame { return p.scheduler.do(c) }

// Prepare renders the openings of sounds, so that a stroke can start them at once.
func (p *Player) Prepare(sounds []mix.Sound) { p.scheduler.prepare(sounds) }

// TopUp renders ahead, and readies nodes for the next strokes.
func (p *Player) TopUp() {
	p.scheduler.topUp()
	p.graph.call.makeSpares.Call(0, 0, 0)
}

// Now returns the next frame that the browser will render.
func (p *Player) Now() mix.Frame { return p.graph.now() }

// Listen fills mono with the frames that end a number of frames before Now.
func (p *Player) Listen(mono []float32, back mix.Frame) { p.graph.listen(mono, back) }

// Close disconnects the graph.
func (p *Player) Close() { p.graph.call.end.Call(0, 0, 0) }
