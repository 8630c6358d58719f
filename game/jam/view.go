package jam

import (
	"time"

	"drumhero/game/chart"
	"drumhero/xmtools/mix"
)

// LoopView is what a screen needs to draw a looper at one instant. Its slices are shared: do not change them.
type LoopView struct {
	State State
	// Length is zero until it is known. Place is how far into a pass the sound is.
	Length, Place time.Duration
	Beats         int
	Quantize
	Layers  []LayerView
	CanRedo bool
}

// LayerView is one layer.
type LayerView struct {
	Patch
	Muted, Recording bool
	Marks            []Mark
	// Low and High are the range of a melodic layer's keys.
	Low, High uint8
}

// Mark is a note, where it is heard in a pass. Held is zero while its key is down, and for a drum.
type Mark struct {
	At, Held      time.Duration
	Lane          chart.Lane
	Key, Velocity uint8
}

// A picture is the looper as it last stood. It never changes, so drawing takes no lock that a stroke waits for.
type picture struct {
	view     LoopView
	revision int
	timing   timing
	clock    clock
	origin   mix.Frame
}

// View fills v with the looper as it is heard at an instant. A stroke shows from the next Advance on.
func (l *Looper) View(now time.Time, v *LoopView) {
	p := l.picture.Load()
	*v = p.view
	if len(v.Layers) > 0 {
		v.Place = p.timing.Rate.Duration(max(p.timing.wrap(p.clock.frameAt(now)-p.origin), 0))
	}
}

// publish makes a new picture if anything has changed. The caller holds mu.
func (l *Looper) publish() {
	old := l.picture.Load()
	if old != nil && old.revision == l.revision && old.clock == l.clock {
		return
	}
	loop := &l.loop
	view := LoopView{State: l.state, Beats: loop.Beats, Quantize: loop.Quantize, CanRedo: len(l.undone) > 0}
	for _, layer := range loop.Layers {
		view.Length = loop.Duration()
		shown := loop.viewOf(layer)
		shown.Muted, shown.Recording = layer.Muted, layer == l.target
		view.Layers = append(view.Layers, shown)
	}
	l.picture.Store(&picture{view, l.revision, loop.timing, l.clock, l.origin})
}

// viewOf returns a layer's marks, which are worked out again only if its notes or the loop's timing have changed.
func (l *Loop) viewOf(layer *Layer) LayerView {
	if layer.shownAt == l.timing {
		return layer.shown
	}
	shown := LayerView{Patch: layer.Patch, Marks: make([]Mark, len(layer.Notes)), Low: chart.NumKeys}
	for i := range layer.Notes {
		n := &layer.Notes[i]
		shown.Marks[i] = Mark{At: l.Rate.Duration(l.wrap(l.place(n))), Lane: n.Lane, Key: n.Key, Velocity: n.Velocity}
		if layer.Part != chart.Drums {
			shown.Marks[i].Held = l.Rate.Duration(n.Held)
		}
		shown.Low, shown.High = min(shown.Low, n.Key), max(shown.High, n.Key)
	}
	layer.shown, layer.shownAt = shown, l.timing
	return shown
}

// edited notes that a layer's notes have changed.
func (l *Looper) edited(layer *Layer) {
	layer.shownAt = timing{}
	l.revision++
}

// wrap returns the frame within its pass of a frame of the loop.
func (l *timing) wrap(f mix.Frame) mix.Frame {
	if l.Length == 0 {
		return f
	}
	return f - l.passStart(l.passFrom(f+1)-1)
}
