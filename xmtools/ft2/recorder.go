package ft2

import (
	"math"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

const (
	// arenaSize is how many controls are allocated at once.
	arenaSize = 4096
	// runOutMargin allows for a mixer that rounds ticks to frames, and so reaches a sample's end a little later.
	runOutMargin = 200 * time.Microsecond
	never        = time.Duration(math.MaxInt64)
	unreleased   = timeline.Tick(math.MaxInt32)
)

// recorder writes down the voices of one channel after another.
type recorder struct {
	rows     []timeline.Row
	times    []time.Duration
	voices   []timeline.Voice
	arena    []timeline.Control
	controls int // in all of voices
	// countOnly keeps no voices.
	countOnly bool

	// The voice in progress, if open, and its controls so far.
	open    bool
	voice   timeline.Voice
	pending []timeline.Control
	// left is how many of its frames remained at its last control, and dry is when they will have been played.
	looped bool
	left   float64
	dry    time.Duration
}

func newRecorder(r *route) *recorder {
	return &recorder{rows: r.rows, times: r.times, voices: make([]timeline.Voice, 0, r.notes), pending: make([]timeline.Control, 0, 256)}
}

func (r *recorder) begin(v timeline.Voice, sample *xm.Sample) {
	v.Released = unreleased
	r.open, r.voice, r.pending = true, v, r.pending[:0]
	r.looped, r.left, r.dry = sample.Loop != xm.NoLoop, float64(len(sample.PCM)-int(v.Offset)), never
}

func (r *recorder) begunAt(now timeline.Tick) bool { return r.open && r.voice.Start == now }

// listening reports whether a voice is in progress and has some of its sample left.
func (r *recorder) listening(now timeline.Tick) bool { return r.open && r.times[now] < r.dry }

func (r *recorder) release(now timeline.Tick) { r.voice.Released = min(r.voice.Released, now) }

func (r *recorder) slur(s timeline.Slur) {
	if r.open && !r.countOnly {
		r.voice.Slurs = append(r.voice.Slurs, s)
	}
}

func (r *recorder) record(now timeline.Tick, c timeline.Control) {
	c.After = now - r.voice.Start
	if n := len(r.pending); n > 0 {
		last := &r.pending[n-1]
		if c.Setting() == last.Setting() {
			return
		}
		c.Glide = c.Glide && !last.Silent()
		if !r.looped {
			r.left -= float64(last.Rate) * float64(r.times[now]-r.times[r.voice.Start+last.After]) * 1e-9
		}
		if r.left < 0 { // It has run out within the margin, and a lower pitch would put its end before this control.
			r.left = 0
		}
	}
	if !r.looped {
		r.dry = r.times[now] + time.Duration(r.left*1e9/float64(c.Rate)) + runOutMargin
	}
	if r.countOnly && !c.Silent() { // Only a silent ending is dropped, so all before this one count.
		r.controls, r.pending = r.controls+len(r.pending), r.pending[:0]
	}
	r.pending = append(r.pending, c)
}

// end closes the voice in progress, and keeps as much of it as can be heard.
func (r *recorder) end(now timeline.Tick) {
	if !r.open {
		return
	}
	r.open = false
	v, heard := &r.voice, r.pending
	v.End, v.Cut = now, now
	if r.dry < r.times[now] {
		ticks, _ := slices.BinarySearch(r.times[v.Start:now], r.dry)
		v.End = v.Start + timeline.Tick(ticks)
	}
	for n := len(heard); n > 0 && heard[n-1].Silent(); n-- {
		v.End = v.Start + heard[n-1].After
		v.Cut, heard = v.End, heard[:n-1]
	}
	if r.controls += len(heard); len(heard) == 0 || r.countOnly {
		return
	}
	v.Released = min(v.Released, v.End)
	v.Slurs = slices.DeleteFunc(v.Slurs, func(s timeline.Slur) bool { return r.rows[s.Row].Start >= v.Released })
	v.Controls = r.keep(heard)
	r.voices = append(r.voices, *v)
}

func (r *recorder) keep(controls []timeline.Control) []timeline.Control {
	n := len(controls)
	if n > arenaSize/8 {
		return slices.Clone(controls)
	}
	if n > len(r.arena) {
		r.arena = make([]timeline.Control, arenaSize)
	}
	kept := r.arena[:n:n]
	r.arena = r.arena[n:]
	copy(kept, controls)
	return kept
}

// sorted puts the voices in order of their start, by counting, and in place.
func (r *recorder) sorted() []timeline.Voice {
	next := make([]int32, len(r.times)+1)
	for i := range r.voices {
		next[r.voices[i].Start+1]++
	}
	for tick := range r.times {
		next[tick+1] += next[tick]
	}
	place := make([]int32, len(r.voices))
	for i := range r.voices {
		start := r.voices[i].Start
		place[i] = next[start]
		next[start]++
	}
	for i := range place {
		for to := place[i]; int(to) != i; to = place[i] {
			r.voices[i], r.voices[to] = r.voices[to], r.voices[i]
			place[i], place[to] = place[to], to
		}
	}
	return r.voices
}
