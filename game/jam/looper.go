package jam

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/xmtools/mix"
)

// State is what a looper is doing.
type State uint8

// The states.
const (
	Empty State = iota
	// Armed waits for the first note, which starts the recording.
	Armed
	// Recording is the first pass.
	Recording
	Playing
	Overdubbing
)

// Looper is a round.Companion that records and plays one loop. Any goroutine may call its methods.
//
// Its frames count from its round's time zero, so they stand still through a pause.
type Looper struct {
	mu   sync.Mutex
	loop Loop
	grid chart.Grid
	// bars is the length of the next recording, or zero for free time.
	bars  int
	state State
	patch Patch
	// target is the layer being recorded, once it has a note. undone are the layers that Redo brings back, last first.
	target *Layer
	undone []*Layer
	// origin is the frame on which pass zero starts.
	origin   mix.Frame
	revision int

	// opened is how many layers a saved loop was opened with, until one of them is taken away.
	opened int
	// finished holds the loops that have been put aside for new ones, until they are saved.
	finished []*Loop

	clock
	picture atomic.Pointer[picture]
	// coming holds the playbacks of notes that are scheduled and have not ended. due is scratch space for the next
	// ones.
	coming, due []playing
}

// A clock tells which of a looper's frames is being heard.
type clock struct {
	// out is nil during a pause.
	out audio.Output
	// zero is the output's frame of time zero, and from the looper's frame at which play went on, or now stands.
	zero, from mix.Frame
}

// frameAt returns the frame that is heard at an instant. It stands still through a pause and a count-in.
func (c *clock) frameAt(now time.Time) mix.Frame {
	if c.out == nil {
		return c.from
	}
	return max(c.out.Rate().Frames(c.out.Clock(now), 1)-c.zero, c.from)
}

// newLooper returns an empty looper for a jam on a song.
func newLooper(s *song.Song, rate mix.Rate) *Looper {
	const sixteenths = 4
	l := &Looper{grid: s.Grid(), loop: Loop{Song: take.RefOf(s)}}
	l.loop.Rate, l.loop.Division = rate, sixteenths
	l.publish()
	return l
}

// resumeLooper returns a looper that plays a loop, whose sounds have been found, in step with its song.
func resumeLooper(s *song.Song, loop *Loop) *Looper {
	l := &Looper{grid: s.Grid(), loop: *loop.clone(), state: Playing, opened: len(loop.Layers)}
	l.loop.ID, l.loop.Song = "", take.RefOf(s)
	start := loop.Rate.Frames(loop.Start, 1)
	l.origin = start - loop.passStart(loop.passFrom(start)+1)
	l.publish()
	return l
}

// change applies an edit to the loop, and reschedules playback from the earliest frame that the output can still alter.
func (l *Looper) change(now time.Time, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	l.keepTime(now)
	l.takeBack(now)
	change()
	l.revision++
	if len(l.loop.Layers) < l.opened {
		l.opened = 0
		l.loop.serial++
	}
	l.releaseUnheard()
	l.cue(now)
}

// SetPatch says what the player is playing. An overdub goes on in a new layer.
func (l *Looper) SetPatch(p Patch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.patch, l.target = p, nil
	l.revision++
}

// SetBars locks the next loop to a number of the song's bars. With zero its first pass sets its length.
func (l *Looper) SetBars(bars int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bars = bars
}

// Step is the one pedal of a looper: it arms, closes the first pass, and then starts and ends overdubs in turn.
func (l *Looper) Step(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	if l.out == nil {
		return
	}
	l.keepTime(now)
	switch l.state {
	case Empty:
		l.state = Armed
	case Armed:
		l.state = Empty
	case Recording:
		l.close(now)
	case Playing:
		l.state, l.target = Overdubbing, nil
	case Overdubbing:
		l.state, l.target = Playing, nil
	}
	l.revision++
	l.cue(now)
}

// Undo ends any recording and takes away the latest layer.
func (l *Looper) Undo(now time.Time) {
	l.change(now, func() {
		if last := len(l.loop.Layers) - 1; l.loop.Length == 0 {
			l.loop.Layers = nil // A first pass that was never closed is no loop to come back to.
		} else if last >= 0 {
			l.undone, l.loop.Layers = append(l.undone, l.loop.Layers[last]), l.loop.Layers[:last]
		}
		l.state, l.target = Playing, nil
		if len(l.loop.Layers) == 0 {
			l.state = Empty
		}
	})
}

// Redo brings back the layer that was last undone, unless a new loop has been begun since.
func (l *Looper) Redo(now time.Time) {
	l.change(now, func() {
		if last := len(l.undone) - 1; last >= 0 {
			l.loop.Layers, l.undone = append(l.loop.Layers, l.undone[last]), l.undone[:last]
			l.state, l.target = Playing, nil
		}
	})
}

// putAside empties the looper for a new loop. The old one waits to be saved, with its effects.
func (l *Looper) putAside(now time.Time, effects take.Effects) {
	l.change(now, func() {
		if old := l.copyAt(now); old != nil {
			old.Effects = effects
			l.finished = append(l.finished, old)
		}
		l.loop.Layers = nil
		l.undone = nil
		l.target = nil
		l.state = Empty
		l.loop.serial++
	})
}

// Mute silences a layer, or brings it back.
func (l *Looper) Mute(now time.Time, layer int, muted bool) {
	l.change(now, func() {
		if layer < len(l.loop.Layers) {
			l.loop.Layers[layer].Muted = muted
		}
	})
}

// SetGrid says how many beats the loop has, and how it is quantized to them.
func (l *Looper) SetGrid(now time.Time, beats int, q Quantize) {
	l.change(now, func() {
		l.loop.Beats = min(max(beats, 1), MaxBeats)
		l.loop.Quantize = Quantize{min(max(q.Strength, 0), 1), min(max(q.Division, 1), MaxDivision)}
	})
}

// Loop returns a copy of the loop as it would be if any recording ended at an instant, or nil if there is none.
func (l *Looper) Loop(now time.Time) *Loop {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.copyAt(now)
}

func (l *Looper) copyAt(now time.Time) *Loop {
	if len(l.loop.Layers) == 0 {
		return nil
	}
	ended := &Looper{loop: *l.loop.clone(), origin: l.origin}
	if i := slices.Index(l.loop.Layers, l.target); i >= 0 {
		ended.target = ended.loop.Layers[i]
	}
	ended.releaseKeys(l.frameAt(now))
	if ended.loop.Length == 0 {
		ended.setLength(l.frameAt(now) - l.origin)
	}
	return &ended.loop
}

// drain returns the loops that have been put aside, and last the present one, which may have no layers.
func (l *Looper) drain(now time.Time) []*Loop {
	l.mu.Lock()
	defer l.mu.Unlock()
	loops := l.finished
	l.finished = nil
	return append(loops, cmp.Or(l.copyAt(now), &Loop{serial: l.loop.serial}))
}

// Begin plays on, on an output whose rate may have changed.
func (l *Looper) Begin(out audio.Output, zero, from mix.Frame) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	if out.Rate() != l.loop.Rate {
		l.origin = whole(float64(l.origin) * l.loop.convert(out.Rate(), l.undone...))
	}
	l.out, l.zero, l.from = out, zero, from-zero
	l.seek(l.from)
}

// Halt ends the notes that were being held, and stands still.
func (l *Looper) Halt(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.publish()
	l.keepTime(now)
	l.releaseKeys(l.frameAt(now))
	l.from, l.out = l.frameAt(now), nil
	l.coming = slices.Delete(l.coming, 0, len(l.coming))
}

// releaseKeys ends on a frame the recorded keys that are still down. Drums ring out.
func (l *Looper) releaseKeys(at mix.Frame) {
	for _, layer := range l.loop.Layers {
		for i := range layer.Notes {
			n := &layer.Notes[i]
			if n.id != 0 && layer.Part != chart.Drums {
				l.end(layer, n, at, 0)
			}
			n.id = 0
		}
	}
}
