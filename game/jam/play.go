package jam

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/xmtools/mix"
)

// tooLate is how overdue a playback may be, after a longer stall, and still be played.
const tooLate = 30 * time.Millisecond

// playing is one playback of a note.
type playing struct {
	layer *Layer
	// id names the playback's sound. recorded names the player's own sound, while that has not ended.
	id, recorded mix.ID
	at, held     mix.Frame
	fade         time.Duration
	sound        mix.Sound
	gain         float32
}

// Advance schedules the next second or so. How often it is called changes no frame.
func (l *Looper) Advance(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	l.keepTime(now)
	l.cue(now)
}

func (l *Looper) cue(now time.Time) {
	if l.out == nil || l.loop.Length == 0 {
		return
	}
	heard := l.loop.Rate.Frames(l.out.Clock(now), 1) - l.zero
	overdue, until := max(heard-l.loop.Rate.Frames(tooLate, 1), l.from), heard+l.loop.Rate.Frames(audio.LookAhead, 1)
	l.coming = slices.DeleteFunc(l.coming, func(p playing) bool { return p.at+p.held < heard })
	for _, layer := range l.loop.Layers {
		l.due = l.due[:0]
		for i := range layer.Notes {
			n := &layer.Notes[i]
			place := l.origin + l.loop.place(n)
			if place+l.loop.passStart(n.next) < overdue {
				n.next = l.loop.passFrom(overdue - place)
			}
			for ; place+l.loop.passStart(n.next) < until; n.next++ {
				if !layer.Muted {
					l.due = append(l.due, l.playingOf(layer, n, place+l.loop.passStart(n.next)))
				}
			}
		}
		for _, p := range merged(l.due) {
			l.start(&p, l.zero+p.at)
			l.keep(p)
		}
	}
}

func (l *Looper) playingOf(layer *Layer, n *Note, at mix.Frame) playing {
	p := l.loop.playingOf(layer, n, at)
	p.recorded = n.id
	return p
}

// playingOf returns a playback of a note on a frame. No key is held for longer than a pass.
func (l *Loop) playingOf(layer *Layer, n *Note, at mix.Frame) playing {
	p := playing{layer: layer, at: at, held: n.Held, fade: n.Fade}
	p.sound, p.gain = layer.instrument.Sound(n.Gesture)
	if layer.Part != chart.Drums && l.Length > 0 && (p.held == 0 || p.held > whole(l.Length)) {
		p.held = whole(l.Length)
	}
	return p
}

// merged sorts playbacks, and sums those that are one sound at one instant,
// so that no number of them runs the mixer out of voices.
func merged(due []playing) []playing {
	order := func(a, b playing) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.held, b.held), cmp.Compare(a.sound.Voice, b.sound.Voice),
			cmp.Compare(a.sound.Key, b.sound.Key), cmp.Compare(a.sound.Transpose, b.sound.Transpose))
	}
	slices.SortFunc(due, order)
	kept := due[:0]
	for _, p := range due {
		if last := len(kept) - 1; last >= 0 && order(kept[last], p) == 0 && kept[last].sound == p.sound {
			kept[last].gain += p.gain
		} else {
			kept = append(kept, p)
		}
	}
	return kept
}

// start starts a playback on a frame of the output, or at once for zero, and notes where it fell.
func (l *Looper) start(p *playing, at mix.Frame) {
	p.id = mix.NewID()
	p.at = l.out.Do(mix.Command{At: at, ID: p.id, Bus: mix.PlayerBus, Gain: p.gain, Sound: p.sound}) - l.zero
}

// keep remembers a playback that has been started. It schedules the note's end at once, so that the note cannot hang.
func (l *Looper) keep(p playing) {
	if p.held == 0 && p.layer.Part != chart.Drums {
		p.held = whole(l.loop.Length)
	}
	if p.held > 0 {
		p.layer.instrument.End(l.out, p.id, l.zero+p.at+p.held, p.fade)
	}
	l.coming = append(l.coming, p)
}

// takeBack cancels the playbacks that the output has not yet begun, so that they are scheduled afresh.
func (l *Looper) takeBack(now time.Time) {
	if l.out == nil {
		return
	}
	from := max(l.loop.Rate.Frames(l.out.Clock(now)+l.out.Lead(), 1)-l.zero, l.from)
	l.cancel(func(p *playing) bool { return p.at >= from })
	l.seek(from)
}

func (l *Looper) cancel(match func(*playing) bool) {
	kept := l.coming[:0]
	for i := range l.coming {
		if p := &l.coming[i]; match(p) {
			l.out.Do(mix.Command{Op: mix.Choke, ID: p.id})
		} else {
			kept = append(kept, *p)
		}
	}
	l.coming = kept
}

// seek has each note played back next on its first pass at or after a frame.
func (l *Looper) seek(from mix.Frame) {
	for _, layers := range [...][]*Layer{l.loop.Layers, l.undone} {
		for _, layer := range layers {
			for i := range layer.Notes {
				if n := &layer.Notes[i]; l.loop.Length > 0 {
					n.next = max(l.loop.passFrom(from-l.origin-l.loop.place(n)), n.first)
				}
			}
		}
	}
}

// releaseUnheard lifts the keys of layers that have been muted or undone. Their drums ring out.
func (l *Looper) releaseUnheard() {
	for i := range l.coming {
		if p := &l.coming[i]; p.held > 0 && (p.layer.Muted || !slices.Contains(l.loop.Layers, p.layer)) {
			p.layer.instrument.End(l.out, p.id, 0, p.fade)
			p.held = 0
		}
	}
}
