package play

import (
	"errors"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

// Setup is a round to play.
type Setup struct {
	round.Config
	// practice is the screen behind, if the round follows its plan.
	practice *practiceScreen
	// phase is how far a lesson that is being learned has come.
	phase practice.Phase
	// place is set if the round is an item of a set list.
	place *listPlace
}

// NewSetup returns a round of a whole song, under the player's settings.
func NewSetup(a *shell.App, s *song.Song, seats ...round.Seat) Setup {
	return Setup{Config: a.Settings.Config(s, seats...)}
}

// Start prepares a round while the player waits, and then plays it over the current screen.
func Start(a *shell.App, s Setup) { prepare(a, s, a.Push) }

// StartInstead is Start in place of the current screen.
func StartInstead(a *shell.App, s Setup) { prepare(a, s, a.Replace) }

func prepare(a *shell.App, s Setup, open func(shell.Screen)) {
	// Scrolling music would give the time away in a lesson's silent bars.
	lesson, _ := s.Song.Lesson()
	sheetMusic := a.Settings.SheetMusic && !lesson.Tests(tracks.Silence)
	var trainTo float64
	if s.practice != nil {
		trainTo = s.practice.plan.TrainTo
	}
	shell.Work(a, "Finding the drums", func(job *shell.Job) (shell.Screen, error) {
		if err := s.Song.Prepare(job.Progress, s.Seats[0].Options); err != nil {
			return nil, err
		}
		opened, err := session.New(a.Services(), s.Config)
		if err != nil {
			return nil, err
		}
		p := &Screen{setup: s, session: opened, round: opened.Round, seats: make([]seatView, len(s.Seats))}
		p.wave, p.grid = s.Song.Wave(ui.WaveColumns), s.Song.Grid()
		p.bars = practice.BarsOf(s.Song)
		if s.practice != nil && s.Span.Passes == chart.Endless {
			p.trainer = &practice.Trainer{Top: trainTo}
		}
		p.program = stage.Prepare(s.Song)
		for i, seat := range s.Seats {
			p.seats[i].part = s.Song.PartLabel(seat.Options.Part)
			c := s.Song.Chart(seat.Options)
			if sheetMusic && s.Mode != take.Jam && c.Part == chart.Drums && len(c.Notes) > 0 {
				p.seats[i].staff = staff.New(c, p.grid, p.round.Config().Span)
			}
		}
		if s.Mode == take.Play && len(s.Song.Chart(s.Seats[0].Options).Notes) == 0 {
			return nil, errors.New(s.Song.Title + " has nothing to play in this part: " +
				"choose another song, or change which sounds are drums")
		}
		return p, nil
	}, open)
}

// Song plays a song's drums.
func Song(a *shell.App, s *song.Song, level chart.Level) {
	Start(a, NewSetup(a, s, a.Seat(chart.Drums, level)))
}

// PracticeSong opens Practice for a song's drums.
func PracticeSong(a *shell.App, s *song.Song, level chart.Level) {
	OpenPractice(a, s, a.Seat(chart.Drums, level))
}

// Watch has the game play a song's drums.
func Watch(a *shell.App, s *song.Song, level chart.Level) {
	seat := a.Seat(chart.Drums, level)
	seat.Autoplay = true
	Start(a, NewSetup(a, s, seat))
}
