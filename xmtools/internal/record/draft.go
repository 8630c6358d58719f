package record

import (
	"math"
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

const (
	// runOutMargin allows for a mixer that rounds ticks to frames, and so reaches a sample's end a little later.
	runOutMargin = 200 * time.Microsecond
	never        = time.Duration(math.MaxInt64)
	unreleased   = timeline.Tick(math.MaxInt32)
)

// Draft is a voice in progress. Once it has ended it may begin another, and reuses its memory.
type Draft struct {
	rec      *Recorder
	open     bool
	voice    timeline.Voice
	sample   *timeline.Sample
	controls []timeline.Control
	// left is how many of the sample's frames remained at the last control. It falls below zero in a loop.
	left   float64
	looped bool
	// runsOut is when the last frame will have been played.
	runsOut time.Duration
}

// Draft returns one that has not begun.
func (r *Recorder) Draft() Draft { return Draft{rec: r} }

// Begin starts a voice of a sample. The caller fills in all but its later ticks, its controls and its slurs.
func (d *Draft) Begin(v timeline.Voice, sample *timeline.Sample) {
	v.Released = unreleased
	d.open = true
	d.voice = v
	d.sample = sample
	d.controls = d.controls[:0]
	d.looped, d.left, d.runsOut = sample.Looped(), float64(len(sample.PCM)-int(v.Offset)), never
}

// BegunAt reports whether a voice is in progress that started on a tick.
func (d *Draft) BegunAt(now timeline.Tick) bool { return d.open && d.voice.Start == now }

// Sounding reports whether a voice is in progress and has some of its sample left.
func (d *Draft) Sounding(now timeline.Tick) bool { return d.open && d.rec.times[now] < d.runsOut }

// Frame returns where in its sample a voice that is sounding has come to.
func (d *Draft) Frame(now timeline.Tick) float64 {
	frame := float64(len(d.sample.PCM)) - d.left + d.sinceLastControl(now)
	if d.voice.Released == unreleased && d.sample.Sustain.On() {
		return d.sample.Sustain.Fold(frame)
	}
	return d.sample.Loop.Fold(frame)
}

// sinceLastControl returns the frames played from the last control up to a tick.
func (d *Draft) sinceLastControl(now timeline.Tick) float64 {
	if len(d.controls) == 0 {
		return 0
	}
	last, times := &d.controls[len(d.controls)-1], d.rec.times
	return float64(last.Rate) * float64(times[now]-times[d.voice.Start+last.After]) * 1e-9
}

// Release notes the voice's key-off, which ends its sample's sustain loop. Only the first counts.
func (d *Draft) Release(now timeline.Tick) {
	if !d.open || d.voice.Released != unreleased {
		return
	}
	if d.sample.Sustain.On() {
		left := float64(len(d.sample.PCM)) - d.Frame(now)
		d.left, d.looped = left+d.sinceLastControl(now), d.sample.Loop.On()
		if n := len(d.controls); n > 0 {
			d.expectEnd(now, left, d.controls[n-1].Rate)
		}
	}
	d.voice.Released = now
}

func (d *Draft) expectEnd(now timeline.Tick, left float64, rate float32) {
	if !d.looped {
		d.runsOut = d.rec.times[now] + time.Duration(left*1e9/float64(rate)) + runOutMargin
	}
}

// SetSurround says whether the whole voice is in surround.
func (d *Draft) SetSurround(on bool) { d.voice.Surround = on }

// Slur notes that the voice starts to slide to a written note.
func (d *Draft) Slur(s timeline.Slur) {
	if d.open && !d.rec.countOnly && s.Row > d.voice.Row {
		d.voice.Slurs = append(d.voice.Slurs, s)
	}
}

// Record says how a voice that is sounding sounds from a tick on. It keeps only changes.
func (d *Draft) Record(now timeline.Tick, c timeline.Control) {
	c.After = now - d.voice.Start
	if n := len(d.controls); n > 0 {
		last := &d.controls[n-1]
		if c.Setting() == last.Setting() {
			return
		}
		if last.Silent() {
			c.Glide = 0
		}
		d.left -= d.sinceLastControl(now)
		if d.left < 0 && !d.looped {
			// It has run out within the margin, and a lower pitch would put its end before this control.
			d.left = 0
		}
	}
	d.expectEnd(now, d.left, c.Rate)
	if d.rec.countOnly && !c.Silent() {
		// Only a silent ending is dropped, so all before this one count.
		d.rec.controls += len(d.controls)
		d.controls = d.controls[:0]
	}
	d.controls = append(d.controls, c)
	d.rec.changes++
}

// End closes the voice in progress, if any, and keeps as much of it as can be heard.
func (d *Draft) End(now timeline.Tick) {
	if !d.open {
		return
	}
	d.open = false
	r, v, heard := d.rec, &d.voice, d.controls
	v.End, v.Cut = now, now
	if d.runsOut < r.times[now] {
		ticks, _ := slices.BinarySearch(r.times[v.Start:now], d.runsOut)
		v.End = v.Start + timeline.Tick(ticks)
	}
	for n := len(heard); n > 0 && heard[n-1].Silent(); n-- {
		v.End = v.Start + heard[n-1].After
		v.Cut, heard = v.End, heard[:n-1]
	}
	r.controls += len(heard)
	if len(heard) == 0 || r.countOnly {
		return
	}
	v.Released = min(v.Released, v.End)
	v.Slurs = slices.DeleteFunc(v.Slurs, func(s timeline.Slur) bool { return r.rows[s.Row].Start >= v.Released })
	v.Controls = r.keep(heard)
	r.voices = append(r.voices, *v)
}
