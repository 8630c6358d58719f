package jam

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/xmtools/mix"
)

const (
	// sameDownbeat is how close to a first pass's end a stroke is the next pass's downbeat, played a little early.
	sameDownbeat = 70 * time.Millisecond
	// pickUp is how early a note may be, as a share of a beat, and still count as the start of the next bar.
	pickUp = 0.3
)

// Hear records a sound that the player has started, or the end of one.
func (l *Looper) Hear(g kit.Gesture, c mix.Command) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.out == nil {
		return
	}
	at := c.At - l.zero
	if c.Op == mix.Start {
		l.record(Note{Gesture: g, id: c.ID}, at)
		return
	}
	for _, layer := range slices.Backward(l.loop.Layers) {
		for i := len(layer.Notes) - 1; i >= 0 && c.ID != 0; i-- {
			switch n := &layer.Notes[i]; {
			case n.id != c.ID:
				continue
			case g.Action == kit.Withdraw:
				l.cancel(func(p *playing) bool { return p.recorded == c.ID })
				layer.Notes = slices.Delete(layer.Notes, i, i+1)
			default:
				l.end(layer, n, at, c.Fade)
			}
			l.edited(layer)
			return
		}
	}
}

func (l *Looper) record(n Note, at mix.Frame) {
	if at < l.from-l.loop.Rate.Frames(sameDownbeat, 1) { // along with a count-in
		return
	}
	if l.state == Armed {
		l.open(at)
	}
	l.endFirstPass(at)
	if l.state != Recording && l.state != Overdubbing {
		return
	}
	pass := 0
	if l.state == Overdubbing {
		pass = l.loop.passFrom(at-l.origin+1) - 1
	}
	n.At, n.first, n.next = at-l.origin-l.loop.passStart(pass), pass+1, pass+1
	if l.state == Recording && l.loop.Length > 0 && l.doubles(&n) {
		return
	}
	if l.target == nil {
		const usualNotes = 256
		l.target = &Layer{Patch: l.patch, Notes: make([]Note, 0, usualNotes)}
		l.loop.Layers = append(l.loop.Layers, l.target)
	}
	l.target.Notes = append(l.target.Notes, n)
	l.edited(l.target)
}

// open starts a new loop: at a note's frame, or at the start of its bar.
func (l *Looper) open(at mix.Frame) {
	rate, period := l.loop.Rate, l.grid.BarTime(len(l.grid.Bars))
	l.state = Recording
	l.undone = nil
	l.target = nil
	l.origin = at
	l.loop.Length = 0
	t := max(rate.Duration(at), 0)
	l.loop.Start = t % period
	if l.bars == 0 {
		return
	}
	bar := l.grid.BarAt(l.grid.TimeAt(l.grid.BeatAt(l.loop.Start) + pickUp))
	bar = min(max(bar, 0), len(l.grid.Bars))
	l.origin, l.loop.Start = rate.Frames(t-t%period+l.grid.BarTime(bar), 1), l.grid.BarTime(bar)%period
	var length time.Duration
	quarters, shortest := 0.0, 1.0 // A loop's beats are equal, so one bar of eighths makes them all eighths.
	for i := range l.bars {
		next := (bar + i) % len(l.grid.Bars)
		more := l.grid.BarTime(next+1) - l.grid.BarTime(next)
		if i > 0 && length+more > MaxLength {
			break
		}
		b := l.grid.Bars[next]
		length, quarters, shortest = length+more, quarters+float64(b.Beats)*b.Quarters(), min(shortest, b.Quarters())
	}
	l.loop.Length = min(max(length, MinLength), MaxLength).Seconds() * float64(rate)
	l.loop.Beats = min(int(quarters/shortest), MaxBeats)
}

// keepTime ends a first pass that has run its length.
func (l *Looper) keepTime(now time.Time) {
	at := l.frameAt(now)
	if l.loop.Length == 0 {
		at += l.loop.Rate.Frames(audio.LookAhead, 1) // so that the longest loop is scheduled in time
	}
	l.endFirstPass(at)
}

func (l *Looper) endFirstPass(at mix.Frame) {
	if l.state != Recording {
		return
	}
	if longest := l.loop.Rate.Frames(MaxLength, 1); l.loop.Length == 0 && at-l.origin >= longest {
		l.setLength(longest)
		l.revision++
	} else if l.loop.Length > 0 && float64(at-l.origin) >= l.loop.Length {
		l.state, l.target = Playing, nil
		l.revision++
	}
}

// close ends the first pass at once. In free time the loop's end is the frame on which
// the output starts its first note again, so that even that note is not late.
func (l *Looper) close(now time.Time) {
	first := l.loop.Layers[0]
	switch {
	case l.loop.Length > 0:
	case l.frameAt(now)-l.origin < l.loop.Rate.Frames(MinLength, 1):
		return
	case len(first.Notes) == 0 || first.Notes[0].At != 0 || first.Muted: // The note that began it was crosstalk.
		l.setLength(l.frameAt(now) - l.origin)
	default:
		n := &first.Notes[0]
		p := l.playingOf(first, n, 0)
		l.start(&p, 0)
		l.setLength(p.at - l.origin)
		n.next++
		l.keep(p)
	}
	l.state, l.target = Playing, nil
}

// setLength closes a loop in free time.
func (l *Looper) setLength(frames mix.Frame) {
	rate := l.loop.Rate
	frames = min(max(frames, rate.Frames(MinLength, 1)), rate.Frames(MaxLength, 1))
	l.loop.Length, l.loop.Beats = float64(frames), likelyBeats(rate.Duration(frames))
	if layer := l.target; layer != nil {
		for i := len(layer.Notes) - 1; i > 0; i-- {
			if l.doubles(&layer.Notes[i]) {
				layer.Notes = slices.Delete(layer.Notes, i, i+1)
			}
		}
	}
}

// doubles reports whether a note at the end of the first pass is one that the pass began with, played again.
func (l *Looper) doubles(n *Note) bool {
	near := l.loop.Rate.Frames(sameDownbeat, 1)
	if l.target == nil || n.At < whole(l.loop.Length)-near {
		return false
	}
	return slices.ContainsFunc(l.target.Notes, func(opening Note) bool {
		same := opening.Key == n.Key
		if l.target.Part == chart.Drums {
			same = opening.Lane == n.Lane
		}
		return same && opening.At < near
	})
}

// end records that a note was released or choked on a frame, and gives its scheduled playbacks the same length.
func (l *Looper) end(layer *Layer, n *Note, at mix.Frame, fade time.Duration) {
	n.Held, n.Fade = max(at-l.heardAt(n), 1), fade
	n.Held = min(n.Held, l.loop.Rate.Frames(MaxLength, 1))
	for i := range l.coming {
		if p := &l.coming[i]; p.recorded == n.id {
			layer.instrument.End(l.out, p.id, l.zero+p.at+n.Held, fade)
		}
	}
	n.id = 0
	l.edited(layer)
}

// ForgetSignal takes out of what is being recorded the strokes that have just made up a kit's signal to pause.
func (l *Looper) ForgetSignal(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	if l.target == nil || l.target.Part != chart.Drums || len(l.target.Notes) < kit.SignalStrokes {
		return
	}
	first, since := len(l.target.Notes)-kit.SignalStrokes, l.frameAt(now)-l.loop.Rate.Frames(kit.SignalSpan, 1)
	if slices.ContainsFunc(l.target.Notes[first:], func(n Note) bool { return !n.Lane.Cymbal() || l.heardAt(&n) < since }) {
		return // It was a spare pad that paused.
	}
	l.target.Notes = l.target.Notes[:first]
	l.edited(l.target)
	if first == 0 {
		l.loop.Layers, l.target = l.loop.Layers[:len(l.loop.Layers)-1], nil
	}
	if len(l.loop.Layers) == 0 {
		l.state = Armed
	}
}

// heardAt returns the frame on which a note was played.
func (l *Looper) heardAt(n *Note) mix.Frame { return l.origin + l.loop.passStart(n.first-1) + n.At }
