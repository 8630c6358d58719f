// Package jam is free play: a round in which nothing is judged, a looper that sounds along
// with it, and the pad or pedal that works the looper.
//
// The looper keeps the very frames on which the output started each sound, and schedules their
// playbacks well ahead, so a loop neither drifts nor depends on the frame rate.
package jam

import (
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
)

// Config describes a jam. Only Song and Output are needed.
type Config struct {
	// Song repeats for as long as the jam lasts. It may be a song.Metronome, and may borrow a kit.
	Song    *song.Song
	Part    chart.Part
	Effects take.Effects
	// Loop, if not nil, plays from the start. Its sounds must have been found.
	Loop   *Loop
	Output audio.Output
	// Correction is as for a round.
	Correction func(device string) time.Duration
}

// Jam is one session of free play. Any goroutine may call its methods.
type Jam struct {
	Looper *Looper
	round  *round.Round
	// openedLoop is the ID of the saved loop that the jam began with, if any.
	openedLoop string

	// mu guards pedal, and keeps a change of seat from falling inside a stroke.
	mu    sync.Mutex
	pedal pedal
}

// NextSeat is a part or a kit that is ready to be changed to.
type NextSeat struct {
	next  round.NextSeat
	patch Patch
}

// New prepares a jam, which is slow. It is started, paused and kept going through its Round.
func New(c Config) *Jam {
	j := &Jam{}
	if c.Loop != nil {
		j.Looper, j.openedLoop = resumeLooper(c.Song, c.Loop), c.Loop.ID
	} else {
		j.Looper = newLooper(c.Song, c.Output.Rate())
	}
	j.Looper.SetPatch(PatchOf(c.Song, c.Part))
	j.round = round.New(round.Config{
		Song: c.Song, Output: c.Output, Mode: take.Jam, Span: chart.Span{Passes: chart.Endless},
		Seats:   []round.Seat{{Options: voicer.JamOptions(c.Part)}},
		Effects: c.Effects, Correction: c.Correction, Companion: j.Looper,
	})
	return j
}

// Round returns the round that is being played.
func (j *Jam) Round() *round.Round { return j.round }

// Prepare readies a part of the jam's song, with the kit that it is given here. It is slow.
func (j *Jam) Prepare(s *song.Song, part chart.Part) NextSeat {
	return NextSeat{patch: PatchOf(s, part), next: j.round.NewSeat(s, round.Seat{Options: voicer.JamOptions(part)})}
}

// Change moves the player to a seat while the backing and the loop play on.
// It returns the take so far, and another begins.
func (j *Jam) Change(now time.Time, s NextSeat) *take.Take {
	j.mu.Lock()
	defer j.mu.Unlock()
	played := j.round.SetSeat(now, s.next)
	j.Looper.SetPatch(s.patch)
	return played
}

// Input plays a gesture at once, or works the looper with it.
func (j *Jam) Input(in kit.Input) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if in.Action == kit.Pause {
		j.Looper.ForgetSignal(in.At)
	}
	if j.pedal.takes(in) {
		j.work(in)
	} else {
		j.round.Input(in)
	}
}

// NewLoop empties the looper. The loop that it held is still saved.
func (j *Jam) NewLoop(now time.Time) { j.Looper.putAside(now, j.Round().Effects()) }

// Pause silences the jam and holds its place, and the loop's.
func (j *Jam) Pause(now time.Time) { j.Round().Pause(now) }

// Stop ends the jam, and returns the latest take.
func (j *Jam) Stop(now time.Time) *take.Take {
	return j.Round().Stop(now)[0]
}
