package play

import (
	"fmt"

	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/player"
	"drumhero/game/practice"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A choice is a row of a menu on the results. Its label may have a line of explanation after a newline.
type choice struct {
	label string
	run   func()
}

func (s *ResultsScreen) showMenu(title string, choices []choice) {
	s.menuTitle, s.choices = title, choices
	s.menu.Show()
}

func (s *ResultsScreen) drawMenu(a *shell.App) {
	chosen := s.menu.Draw(a.UI, s.menuTitle, len(s.choices), func(i int) string { return s.choices[i].label })
	if chosen >= 0 {
		s.choices[chosen].run()
	}
}

// offerMore shows all that can be done with a take, beyond its buttons.
func (s *ResultsScreen) offerMore(a *shell.App, r *review) {
	var choices []choice
	if r.Mode != take.Jam {
		choices = append(choices, choice{"Play again", func() { s.playAgain(a) }})
	}
	if r.practice != "" {
		choices = append(choices, choice{r.practice, func() { s.practiceWeakest(a, r) }})
	}
	if r.Mode == take.Play && !practice.IsLesson(r.Track) {
		if r.Level < chart.Expert {
			choices = append(choices, choice{"Play on " + (r.Level + 1).Label(), func() { s.playNextLevel(a) }})
		}
		choices = append(choices, choice{"Next song\nAnother at your level", func() { s.playNextSong(a, r) }})
	}
	if r.ID != "" {
		undo := fmt.Sprintf("Delete this take\nProgress can bring it back for %d days", take.DeletedDays)
		choices = append(choices,
			choice{"Move this take\nIf someone else played it", func() { s.offerMove(a, r) }},
			choice{undo, func() { s.delete(a, r) }})
	}
	s.showMenu("This take", choices)
}

func (s *ResultsScreen) offerMove(a *shell.App, r *review) {
	move := func(label, to string, guest bool) choice {
		return choice{label, func() {
			r.Player, r.Guest = to, guest
			a.Save(func() error { return a.History.Move(r.ID, to, guest) })
			a.UI.Toast("Moved to "+label, ui.Green)
			s.close(a, r)
		}}
	}
	var choices []choice
	for _, name := range a.Players.Names() {
		if name != r.Player || r.Guest {
			choices = append(choices, move(name, name, false))
		}
	}
	if !r.Guest {
		choices = append(choices, move(player.Guest, r.Player, true))
	}
	s.showMenu("Who played it?", choices)
}

func (s *ResultsScreen) delete(a *shell.App, r *review) {
	now := a.Now()
	a.Save(func() error { return a.History.Delete(r.ID, now) })
	a.UI.Toast("Deleted. Progress can bring it back.", ui.Green)
	s.close(a, r)
}

// close leaves the results of a take that has been moved or deleted, unless they have another player's too.
func (s *ResultsScreen) close(a *shell.App, r *review) {
	if len(s.reviews) == 1 {
		a.Pop()
	}
	r.standing.NewBest = false
}

// seatName tells the players of a duet apart.
func seatName(u *ui.UI, t *take.Header, seat int) string {
	switch {
	case t.Guest:
		return player.Guest
	case export.Credit(t.Player) != "":
		return t.Player
	}
	return u.Join("Player ", u.Int(seat+1))
}
