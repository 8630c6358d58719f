package play

import (
	"errors"
	"math/rand/v2"
	"slices"

	"drumhero/game/chart"
	"drumhero/game/coach"
	"drumhero/game/practice"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (r *review) step() coach.Step {
	if r.practice == "" {
		return coach.After(&r.Header, nil)
	}
	return coach.After(&r.Header, &r.weakest)
}

func (r *review) beatsBest() bool { return r.standing.NewBest && r.standing.Best != nil }

func (r *review) hasHonors() bool { return r.beatsBest() || r.FullCombo() }

// drawHonors marks a full combo and a new best, at the right of a line.
func (r *review) drawHonors(u *ui.UI, line ui.Rect) {
	honor := func(text string, col ui.Color) {
		style := ui.Heading.Sized(16).In(ui.Night).Centered()
		badge := line.CutRight(u.Width(text, style) + 16)
		line.CutRight(6)
		u.Pill(badge, col)
		u.Text(badge, text, style)
	}
	if r.beatsBest() {
		honor("New best", ui.Green)
	}
	if r.FullCombo() {
		honor("Full combo", ui.Accent)
	}
}

func (s *ResultsScreen) practiceWeakest(a *shell.App, r *review) {
	s.withSong(a, func(sg *song.Song) {
		practiceAtOnce(a, sg, s.seatOf(a), func(latest practice.Plan, bars practice.Bars) practice.Plan {
			return latest.Slowly(&r.Header, r.weakest.From, r.weakest.To, bars)
		})
	})
}

// playNextLevel plays the song again, with the player who is shown one level up.
func (s *ResultsScreen) playNextLevel(a *shell.App) {
	s.withSong(a, func(sg *song.Song) {
		seats := slices.Clone(s.setup.Seats)
		if len(seats) == 0 {
			seats = append(seats, s.seatOf(a))
		}
		seats[s.seat].Options.Level++
		if s.seat == 0 {
			a.Settings.Level = seats[0].Options.Level
		}
		StartInstead(a, NewSetup(a, sg, seats...))
	})
}

// playNextSong plays another song at the player's level.
func (s *ResultsScreen) playNextSong(a *shell.App, r *review) {
	pupil, level := a.Pupil(), chart.Easy
	shell.Work(a, "Choosing a song", func(job *shell.Job) (*song.Song, error) {
		next, found := pupil().AtLevel(a.Library.Snapshot().Songs, r.Song, rand.Int64())
		if !found {
			return nil, errors.New("the library has no other song with drums")
		}
		level = next.Level
		return a.LoadSong(next.Track, job.Progress)
	}, func(next *song.Song) { StartInstead(a, NewSetup(a, next, a.Seat(chart.Drums, level))) })
}
