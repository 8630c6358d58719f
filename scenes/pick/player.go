package pick

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"drumhero/game/stats"
	"drumhero/game/store"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// playersScreen chooses who is playing, and adds, renames and removes players.
type playersScreen struct {
	rows []playerRow
	list ui.List
}

type playerRow struct {
	name   string
	takes  int
	played time.Duration
}

// Player asks who is playing.
func Player(a *shell.App) { a.Push(new(playersScreen)) }

func (s *playersScreen) Enter(a *shell.App) {
	a.AfterSaves(func() {
		var rows []playerRow
		for _, name := range a.Players.Names() {
			total := stats.Total(a.History.SummariesOf(name), stats.Filter{})
			rows = append(rows, playerRow{name, total.Takes, total.Played})
		}
		a.Later(func() {
			s.rows = rows
			s.list.Selected = max(slices.IndexFunc(rows, func(r playerRow) bool { return r.name == a.PlayerName() }), 0)
			if a.Top() == shell.Screen(s) {
				a.ResetFocus()
			}
		})
	})
}

func (s *playersScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(760, area.H)
	u.Header(&area, "Who is playing?", "Each has their own takes, bests, lessons and playing settings")
	if len(s.rows) == 0 {
		return
	}
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.Gap)
	chosen := u.List(&s.list, area, len(s.rows), ui.TallRowHeight, func(i int, r ui.Rect) { s.rows[i].draw(a, r) })
	name := s.rows[s.list.Selected].name
	if chosen {
		a.SwitchPlayer(name, func() {
			a.Home()
			a.ResetFocus() // On Today, one more press starts their list.
		})
	}
	if u.Button(buttons.Column(0, 3, ui.RowGap), "Add a player") {
		s.add(a)
	}
	if u.Button(buttons.Column(1, 3, ui.RowGap), "Rename") {
		s.rename(a, name)
	}
	if u.Button(buttons.Column(2, 3, ui.RowGap), "Remove") {
		s.change(a, func() error { return a.Players.Remove(name) }, a.PlayerName())
	}
}

func (row playerRow) draw(a *shell.App, r ui.Rect) {
	u := a.UI
	if row.name == a.PlayerName() {
		u.Text(r.CutRight(80), "playing", ui.Body.In(ui.Green).Right())
	}
	r = r.Inset(0, 9)
	u.Text(r.CutTop(24), row.name, ui.Heading)
	u.Text(r, u.Facts(u.Counted(row.takes, "take"), u.TimePlayed(row.played)), ui.Small)
}

func (s *playersScreen) add(a *shell.App) {
	Text(a, "The new player's name", "", func(typed string) error {
		name, err := a.Players.Vet(cmp.Or(typed, a.Players.FreeName()), "")
		if err == nil {
			s.change(a, func() error { return a.Players.Add(name) }, name)
		}
		return err
	})
}

func (s *playersScreen) rename(a *shell.App, from string) {
	Text(a, "Rename "+from, "", func(typed string) error {
		to, err := a.Players.Vet(cmp.Or(typed, from), from)
		if err != nil {
			return err
		}
		playing := a.PlayerName()
		if playing == from {
			playing = to
		}
		s.change(a, func() error { return a.Players.Rename(from, to) }, playing)
		return nil
	})
}

// change changes the roster, and then puts a player on the stool, or the first player if that one is gone.
func (s *playersScreen) change(a *shell.App, change func() error, playing string) {
	a.InOrder(func() {
		err := change()
		a.Later(func() {
			if !errors.Is(err, store.ErrHeld) { // The store has told of that.
				a.Report(err)
			}
			name, _ := a.Players.Find(playing)
			a.SwitchPlayer(cmp.Or(name, a.History.FirstPlayer()), func() { s.Enter(a) })
		})
	})
}
