package audio

import (
	_ "embed"
	"sync"
	"syscall/js"

	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

//go:embed webaudio.js
var webAudioScript string

// webContext is the page's one AudioContext. Some browsers start one only inside a gesture, so every output shares it.
var webContext = sync.OnceValue(func() js.Value { return host.Script(webAudioScript) })

// headroom is the level up to which the limiting curve goes, beyond which it is flat.
const headroom = 8

// webGraph is a graph of Web Audio nodes.
type webGraph struct {
	call struct{ now, load, unload, restock, open, close, play, cut, hold, ramp, furnish, listen, end host.Routine }
	// Frames cross over in scratch, and are laid out for it in sides.
	scratch js.Value
	sides   []float32
}

func newWebGraph(rate mix.Rate) *webGraph {
	g := &webGraph{sides: make([]float32, max(2*rate.Frames(openingTime, 1), tapeFrames))}
	g.scratch = js.Global().Get("Uint8Array").New(4 * len(g.sides))
	glue := webContext().Call("graph", int(mix.NumBuses), int(mix.Player), headroom, host.Array(mix.Bytes(limitingCurve())), g.scratch, tapeFrames)
	c := &g.call
	for name, f := range map[string]*host.Routine{
		"now": &c.now, "load": &c.load, "unload": &c.unload, "restock": &c.restock, "open": &c.open, "close": &c.close,
		"play": &c.play, "cut": &c.cut, "hold": &c.hold, "ramp": &c.ramp, "furnish": &c.furnish, "listen": &c.listen, "end": &c.end,
	} {
		*f = host.NewRoutine(glue.Get(name))
	}
	return g
}

// limitingCurve is what a mix.Limiter makes of a lone frame, from -headroom to headroom.
// A wave shaper applies it with no delay, where a DynamicsCompressorNode would add 6 ms.
func limitingCurve() []float32 {
	const half = 1024
	curve := make([]float32, 2*half+1)
	for i := range curve {
		frame := [2]float32{float32(i-half) * headroom / half}
		new(mix.Limiter).Process(frame[:])
		curve[i] = frame[0]
	}
	return curve
}

// send puts interleaved frames in scratch, and returns their number.
func (g *webGraph) send(stereo []float32) float64 {
	n := len(stereo) / 2
	left, right := g.sides[:n], g.sides[n:2*n]
	for i := range left {
		left[i], right[i] = stereo[2*i], stereo[2*i+1]
	}
	js.CopyBytesToJS(g.scratch, mix.Bytes(g.sides[:2*n]))
	return float64(n)
}

func (g *webGraph) now() mix.Frame { return mix.Frame(g.call.now.Call(0, 0, 0)) }

func (g *webGraph) load(b buffer, stereo []float32) { g.call.load.Call(float64(b), g.send(stereo), 0) }
func (g *webGraph) unload(b buffer)                 { g.call.unload.Call(float64(b), 0, 0) }
func (g *webGraph) close(n node)                    { g.call.close.Call(float64(n), 0, 0) }
func (g *webGraph) cut(n node, at mix.Frame)        { g.call.cut.Call(float64(n), float64(at), 0) }
func (g *webGraph) furnish(response []float32)      { g.call.furnish.Call(g.send(response), 0, 0) }
func (g *webGraph) restock()                        { g.call.restock.Call(0, 0, 0) }
func (g *webGraph) end()                            { g.call.end.Call(0, 0, 0) }

func (g *webGraph) open(n node, bus mix.Bus, gain float32) {
	g.call.open.Call(float64(n), float64(bus), float64(gain))
}

func (g *webGraph) play(n node, b buffer, at mix.Frame) {
	g.call.play.Call(float64(n), float64(b), float64(at))
}

func (g *webGraph) shape(n node, gain envelope) {
	g.call.hold.Call(float64(n), float64(gain[0].frame), float64(gain[0].gain))
	for _, p := range gain[1:] {
		g.call.ramp.Call(float64(n), float64(p.frame), float64(p.gain))
	}
}

// listen fills mono with the frames that end some way before the latest.
func (g *webGraph) listen(mono []float32, back mix.Frame) {
	to := tapeFrames - int(min(max(back, 0), tapeFrames))
	n := min(len(mono), to)
	g.call.listen.Call(float64(to-n), float64(to), 0)
	js.CopyBytesToGo(mix.Bytes(mono[len(mono)-n:]), g.scratch)
}
