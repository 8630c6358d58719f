package play

import (
	"errors"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// Setup is a round to play, and what its screen adds to the usual. Only Config is needed.
type Setup struct {
	round.Config
	// Overlay is called each frame after the highways are drawn, with the room under the song's title.
	Overlay func(a *shell.App, p *Screen, area ui.Rect)
	// Menu cuts more rows for the pause menu from the top of area.
	Menu func(a *shell.App, p *Screen, area *ui.Rect)
	// Done is called in place of opening the results, once the takes are saved and the play screen has closed.
	Done func(a *shell.App, takes []*take.Take)
}

// NewSetup returns a round of a whole song, under the player's settings.
func NewSetup(a *shell.App, s *song.Song, seats ...round.Seat) Setup {
	return Setup{Config: round.Config{
		Song: s, Seats: seats,
		Strictness: a.Settings.Strictness, JudgeOpen: a.Settings.JudgeOpen, Click: round.Click{When: a.Settings.Click},
	}}
}

// Start prepares a round while the player waits, and then plays it over the current screen.
func Start(a *shell.App, s Setup) { prepare(a, s, a.Push) }

// StartInstead is Play in place of the current screen.
func StartInstead(a *shell.App, s Setup) { prepare(a, s, a.Replace) }

func prepare(a *shell.App, s Setup, open func(shell.Screen)) {
	s.Output = a.Rig.Output()
	s.Correction = a.Rig.Correction
	sheetMusic := a.Settings.SheetMusic
	shell.Work(a, "Finding the drums", func(job *shell.Job) (shell.Screen, error) {
		job.Study(s.Song, s.Seats[0].Options)
		p := &Screen{setup: s, round: round.New(s.Config), seats: make([]seatView, len(s.Seats))}
		p.wave, p.grid = s.Song.Wave(ui.WaveColumns), s.Song.Grid()
		p.program = stage.Prepare(s.Song)
		for i, seat := range s.Seats {
			p.seats[i].part = s.Song.PartLabel(seat.Options.Part)
			if c := s.Song.Chart(seat.Options); sheetMusic && s.Mode != take.Jam && c.Part == chart.Drums && len(c.Notes) > 0 {
				p.seats[i].staff = staff.New(c, p.grid, p.round.Config().Span)
			}
		}
		if s.Mode == take.Play && len(s.Song.Chart(s.Seats[0].Options).Notes) == 0 {
			return nil, errors.New(s.Song.Title + " has nothing to play in this part: choose another song, or change which sounds are drums")
		}
		return p, nil
	}, open)
}

func Song(a *shell.App, s *song.Song, level chart.Level) {
	Start(a, NewSetup(a, s, a.Seat(chart.Drums, level)))
}

func PracticeSong(a *shell.App, s *song.Song, level chart.Level) {
	OpenPractice(a, s, a.Seat(chart.Drums, level))
}

func Watch(a *shell.App, s *song.Song, level chart.Level) {
	seat := a.Seat(chart.Drums, level)
	seat.Autoplay = true
	Start(a, NewSetup(a, s, seat))
}
