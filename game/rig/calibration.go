package rig

import (
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/xmtools/mix"
)

// Cue is what the player follows in a calibration.
type Cue uint8

// The cues. Sound comes first: the picture's offset is what is left over after the input's.
const (
	// BySound is a click with nothing moving on the screen. It finds Offsets.Input.
	BySound Cue = iota
	// ByPicture is a beat drawn in silence. It finds Offsets.Picture.
	ByPicture
)

const (
	// CalibrationBeat is 100 BPM: easy to hold, and long enough to tell a Bluetooth delay from rushing.
	CalibrationBeat = 600 * time.Millisecond
	// CountIn is how many beats come before strokes count.
	CountIn = 4
	// NeededStrokes is how many strokes make a run.
	NeededStrokes = 32
	// A run ends after lastBeat, with or without its strokes.
	lastBeat = CountIn + 2*NeededStrokes
	// stoppedBeats of silence end a run, which is how a player leaves one from the stool.
	stoppedBeats = 8
	// earliest is how long before a beat a stroke may come and still belong to it. It is short, because equipment only
	// ever delays a stroke.
	earliest = CalibrationBeat / 4
	// chord is how close two notes are if they are one stroke on two pads.
	chord = 40 * time.Millisecond
	// MaxScatter keeps the median of a run true to about 7 ms.
	MaxScatter = 30 * time.Millisecond
)

// The reasons to decline a run.
var (
	ErrTooFew   = errors.New("too few strokes to measure; play one on every beat")
	ErrTooLoose = errors.New("too uneven to trust; try again with one pad, one stroke to a beat")
)

// Calibration is one run of playing along to a beat. Any goroutine may call its methods.
type Calibration struct {
	rig    *Rig
	output audio.Output
	cue    Cue
	device string
	// profile tells the hi-hat pedal and the pause pad from notes that count.
	profile kit.Profile
	clicks  mix.ID
	// start is the output's clock at beat 0.
	start time.Duration

	mu      sync.Mutex
	last    time.Time
	strokes []time.Duration
}

// Calibrate starts a run for a device. Click supplies the sounds of BySound. Call Stop when it is over or abandoned.
func (r *Rig) Calibrate(cue Cue, device string, now time.Time, click func(downbeat bool) mix.Sound) *Calibration {
	out := r.Output()
	c := &Calibration{rig: r, output: out, cue: cue, device: device, profile: r.Profile(device), clicks: mix.NewID()}
	c.strokes = make([]time.Duration, 0, NeededStrokes)
	c.start = out.Clock(now) + out.Lead() + CalibrationBeat
	if cue == BySound {
		// It must be heard even by one who plays with the click turned off.
		out.Do(mix.Command{Op: mix.SetBus, Bus: mix.ClickBus, Gain: max(0.5, r.Settings().gains()[mix.ClickBus])})
		out.Prepare([]mix.Sound{click(true), click(false)})
		for beat := range lastBeat + 1 {
			at := out.Rate().Frames(c.start+time.Duration(beat)*CalibrationBeat, 1)
			out.Do(mix.Command{Op: mix.Start, At: at, ID: c.clicks, Bus: mix.ClickBus, Gain: 1, Sound: click(beat%4 == 0)})
		}
	}
	return c
}

// Stop silences the click.
func (c *Calibration) Stop() {
	c.output.Do(mix.Command{Op: mix.Choke, ID: c.clicks})
	c.rig.setVolumes(c.output)
}

// Beat returns the place in beats, to draw as it is, with no offset. The count-in starts at 0.
func (c *Calibration) Beat(now time.Time) float64 {
	return float64(c.output.Clock(now)-c.start) / float64(CalibrationBeat)
}

// Hear takes an input. Only the device's own strokes count, on any pad or key.
func (c *Calibration) Hear(in kit.Input) {
	if in.Device != c.device || in.Action != kit.Press || in.Doubt != kit.None {
		return
	}
	if pad := c.profile.Notes[in.Key]; !in.Piano && (pad == kit.HatPedal || pad == kit.Spare) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	since := c.output.Clock(in.At) - c.start + earliest
	beat := since / CalibrationBeat
	if beat >= CountIn && beat <= lastBeat && in.At.Sub(c.last) > chord && len(c.strokes) < NeededStrokes {
		c.strokes, c.last = append(c.strokes, since%CalibrationBeat-earliest), in.At
	}
}

// Strokes returns how late each stroke so far was, in order, to show the scatter. Do not change it.
func (c *Calibration) Strokes() []time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.strokes
}

// Over reports whether the run has its strokes, or has run out of beats, or the player has stopped.
func (c *Calibration) Over(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	beat, latest := c.Beat(now), float64(2*CountIn)
	if len(c.strokes) > 0 {
		latest = c.Beat(c.last)
	}
	return len(c.strokes) == NeededStrokes || beat > min(lastBeat+1, latest+stoppedBeats)
}

// Result returns the signed median of the strokes so far and their scatter, and why they cannot
// be trusted, if so. Scatter is a standard deviation taken from the quartiles, so a few slips do not spoil a run.
func (c *Calibration) Result() (median, scatter time.Duration, err error) {
	var room [NeededStrokes]time.Duration
	sorted := append(room[:0], c.Strokes()...)
	n := len(sorted)
	if n == 0 {
		return 0, 0, ErrTooFew
	}
	slices.Sort(sorted)
	const quartilesApart = 1.349 // standard deviations
	median = (sorted[(n-1)/2] + sorted[n/2]) / 2
	scatter = time.Duration(math.Round(float64(sorted[n-1-n/4]-sorted[n/4]) / quartilesApart))
	switch {
	case n < NeededStrokes:
		err = ErrTooFew
	case scatter > MaxScatter:
		err = ErrTooLoose
	}
	return median, scatter, err
}

// Save stores the run's offset for its device and output, unless the run is declined.
func (c *Calibration) Save() error {
	median, _, err := c.Result()
	if err != nil {
		return err
	}
	if c.rig.Output() != c.output {
		return errors.New("the sound output changed during the run; try again")
	}
	offsets := c.rig.Offsets(c.device)
	if c.cue == BySound {
		offsets.Input = median
	} else {
		offsets.Picture = median - offsets.Input
	}
	return c.rig.SetOffsets(c.device, offsets)
}
