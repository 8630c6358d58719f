package webaudio

import (
	"syscall/js"

	"drumhero/web/host"
	"drumhero/xmtools/mix"
)

const (
	// headroom is the level at which the limiting curve ends. It is flat from there on.
	headroom = 8
	// analyserFrames is the most that an AnalyserNode keeps.
	analyserFrames = 1 << 15
)

// webGraph is a graph of Web Audio nodes. Its other half is graph.js.
type webGraph struct {
	call struct {
		now, load, unload, makeSpares, open, close, play, stop, hold, ramp host.Routine
		setImpulseResponse, listen, end                                    host.Routine
	}
	// Frames pass to and from JavaScript in scratch. They are first laid out in planar, left side and then right.
	scratch js.Value
	planar  []float32
}

func newWebGraph(context js.Value, rate mix.Rate) *webGraph {
	g := &webGraph{planar: make([]float32, max(2*rate.Frames(openingTime, 1), analyserFrames))}
	g.scratch = js.Global().Get("Uint8Array").New(4 * len(g.planar))
	curve := host.Array(mix.Bytes(limitingCurve()))
	glue := context.Call("graph", int(mix.NumBuses), int(mix.PlayerBus), headroom, curve, g.scratch, analyserFrames)
	c := &g.call
	for name, f := range map[string]*host.Routine{
		"now": &c.now, "load": &c.load, "unload": &c.unload, "makeSpares": &c.makeSpares, "open": &c.open,
		"close": &c.close, "play": &c.play, "stop": &c.stop, "hold": &c.hold, "ramp": &c.ramp,
		"setImpulseResponse": &c.setImpulseResponse, "listen": &c.listen, "end": &c.end,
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
	left, right := g.planar[:n], g.planar[n:2*n]
	for i := range left {
		left[i], right[i] = stereo[2*i], stereo[2*i+1]
	}
	js.CopyBytesToJS(g.scratch, mix.Bytes(g.planar[:2*n]))
	return float64(n)
}

func (g *webGraph) now() mix.Frame { return mix.Frame(g.call.now.Call(0, 0, 0)) }

func (g *webGraph) load(b buffer, stereo []float32) { g.call.load.Call(float64(b), g.send(stereo), 0) }
func (g *webGraph) unload(b buffer)                 { g.call.unload.Call(float64(b), 0, 0) }
func (g *webGraph) close(n node)                    { g.call.close.Call(float64(n), 0, 0) }
func (g *webGraph) stop(n node, at mix.Frame)       { g.call.stop.Call(float64(n), float64(at), 0) }

func (g *webGraph) setImpulseResponse(response []float32) {
	g.call.setImpulseResponse.Call(g.send(response), 0, 0)
}

func (g *webGraph) open(n node, bus mix.Bus, gain float32) {
	g.call.open.Call(float64(n), float64(bus), float64(gain))
}

func (g *webGraph) play(n node, b buffer, at mix.Frame) {
	g.call.play.Call(float64(n), float64(b), float64(at))
}

func (g *webGraph) setGain(n node, gain envelope) {
	g.call.hold.Call(float64(n), float64(gain[0].frame), float64(gain[0].gain))
	for _, p := range gain[1:] {
		g.call.ramp.Call(float64(n), float64(p.frame), float64(p.gain))
	}
}

// listen fills mono with the frames that end some way before the latest.
func (g *webGraph) listen(mono []float32, back mix.Frame) {
	to := analyserFrames - int(min(max(back, 0), analyserFrames))
	n := min(len(mono), to)
	g.call.listen.Call(float64(to-n), float64(to), 0)
	js.CopyBytesToGo(mix.Bytes(mono[len(mono)-n:]), g.scratch)
}
