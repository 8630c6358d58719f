// Package overdub writes timed sounds into a tracker song, as one new module.
//
// The song's rows are written out in the order played, so that each can differ. A voice is taken
// out by giving its cell a silent instrument, which leaves the cell's other jobs alone. Sounds go
// on new channels: a note delay finds the tick, and silence at the head of a sample the moment within it.
package overdub

import (
	"errors"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// Never is the time of a release or a cut that does not come.
const Never time.Duration = math.MaxInt64

// Playback is one playing of a sound, which may be from any bank.
type Playback struct {
	mix.Sound
	// At, Released and Cut are real times from the start.
	At, Released, Cut time.Duration
	// Gain is 1 where a sound of the song is as loud as written.
	Gain float32
}

// Backing is what sounds are added to.
type Backing struct {
	Bank *mix.Bank
	// Span is played at Speed, pass after pass, for the real time Length.
	Span   chart.Span
	Speed  float64
	Length time.Duration
	// Omit says which of the song's voices to take out.
	Omit func(timeline.VoiceID) bool
}

// The refusals of what the format cannot hold.
var (
	ErrTooLong    = errors.New("it is over the limit of two hours, or an XM file's 65,536 rows: export it as WAV or MIDI")
	ErrManySounds = errors.New("its sounds do not fit beside the song's in an XM file's 128 instruments and 64 MiB: " +
		"export it as WAV or MIDI")
	ErrNoChannel = errors.New("the song leaves too few of an XM file's 127 channels free: export it as WAV or MIDI")
	ErrLongRows  = errors.New("the song has rows of over 31 ticks, which an XM file cannot hold: export it as WAV or MIDI")
)

// Module returns the backing with the sounds in it, and tells progress of its steps.
func Module(b Backing, sounds []Playback, progress work.Progress) (*xm.Module, error) {
	const steps = 4
	song := b.Bank.Song()
	if b.Length > timeline.MaxDuration {
		return nil, ErrTooLong
	}
	sounds, gone := b.leaveInPlace(sounds)
	if err := progress.Step(1, steps); err != nil {
		return nil, err
	}
	s := unroll(song)
	for _, sound := range sounds {
		if sound.Kind == mix.Held && sound.Bank == b.Bank {
			s.reserve(sound.Instrument)
		}
	}
	if ft2.ModuleOf(song).FromMOD() {
		s.translateMOD(song)
	}
	displaced, err := s.silence(song, gone, progress)
	if err != nil {
		return nil, err
	}
	if err := progress.Step(2, steps); err != nil {
		return nil, err
	}
	for _, id := range displaced {
		for _, at := range b.playings(id) {
			sounds = append(sounds, Playback{mix.Sound{Bank: b.Bank, Voice: id, Speed: b.Speed}, at, Never, Never, 1})
		}
	}
	t, err := s.arrange(b)
	if err != nil {
		return nil, err
	}
	if err := progress.Step(3, steps); err != nil {
		return nil, err
	}
	sounds = slices.DeleteFunc(sounds, func(s Playback) bool { return s.At >= t.heard[len(t.heard)-1] || s.Bank == nil })
	notes, err := s.addSounds(t, b.Bank, sounds, progress)
	if err != nil {
		return nil, err
	}
	if err := s.write(notes); err != nil {
		return nil, err
	}
	return s.pack()
}

// real converts a run-on song time to the real time since the start.
func (b Backing) real(t time.Duration) time.Duration {
	return time.Duration(float64(t-b.Span.From) / b.Speed)
}

// playings returns when one of the song's voices starts, in each pass.
func (b Backing) playings(id timeline.VoiceID) (times []time.Duration) {
	song := b.Bank.Song()
	start := song.Times[song.Voices[id].Start]
	for pass := 0; start >= b.Span.From && start < b.Span.To && b.Span.HasPass(pass); pass++ {
		at := b.real(start + time.Duration(pass)*b.Span.Period())
		if at >= b.Length {
			break
		}
		times = append(times, at)
	}
	return times
}

// leaveInPlace finds each omitted voice that a sound plays exactly as written. Such a voice keeps its own cell, and
// needs no new sample. It returns the remaining sounds, and marks the voices that must be silenced.
func (b Backing) leaveInPlace(sounds []Playback) (rest []Playback, gone []bool) {
	const sameMoment, sameGain = 100 * time.Microsecond, 0.005
	gone = make([]bool, len(b.Bank.Song().Voices))
	asWritten := func(s Playback) bool {
		whole := s.Bank == b.Bank && s.Kind == mix.Written && s.From+s.To == 0 && s.Cut == Never
		if !whole || s.Transpose != 0 || math.Abs(float64(s.Gain)-1) > sameGain {
			return false
		}
		return slices.ContainsFunc(b.playings(s.Voice), func(at time.Duration) bool {
			return (at - s.At).Abs() <= sameMoment
		})
	}
	restored := make([]int, len(gone))
	for _, s := range sounds {
		if asWritten(s) {
			restored[s.Voice]++
		}
	}
	kept := make([]bool, len(gone))
	for i := range gone {
		if id := timeline.VoiceID(i); b.Omit != nil && b.Omit(id) {
			kept[i] = restored[i] == len(b.playings(id))
			gone[i] = !kept[i]
		}
	}
	return slices.DeleteFunc(slices.Clone(sounds), func(s Playback) bool { return asWritten(s) && kept[s.Voice] }), gone
}
