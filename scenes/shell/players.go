package shell

import (
	"drumhero/game/coach"
	"drumhero/game/rig"
	"drumhero/scenes/ui"
)

// PlayerName is that of the player on the stool. Any goroutine may call it.
func (a *App) PlayerName() string { return a.History.Player() }

// SwitchPlayer puts another player on the stool, once all that the last one changed is saved,
// and then calls done.
func (a *App) SwitchPlayer(name string, done func()) {
	a.saveSettings()
	a.InOrder(func() {
		_ = a.Players.Remember(name) // The store reports a failure itself.
		a.Later(func() {
			a.History.Choose(name)
			a.ReloadSettings()
			for i := range a.tabPages {
				if i != a.tab { // The current one reads what it shows when it comes back to the top.
					a.tabPages[i] = nil
				}
			}
			done()
		})
	})
}

// LeftHanded reports whether the player wants the lanes mirrored.
func (a *App) LeftHanded() bool {
	if a.Players.IsFirst(a.PlayerName()) {
		return a.RigSettings().LeftHanded
	}
	return a.Players.LeftHanded(a.PlayerName())
}

// SetLeftHanded saves that choice.
func (a *App) SetLeftHanded(left bool) {
	name := a.PlayerName()
	if a.Players.IsFirst(name) {
		ChangeRig(a, left, func(s *rig.Settings, left bool) { s.LeftHanded = left })
	} else {
		a.Save(func() error { return a.Players.SetLeftHanded(name, left) })
	}
}

// drawPlayer cuts the player's name from the right of the row of tabs, if there are several players and there is room.
func (a *App) drawPlayer(row *ui.Rect) {
	const roomForTabs, widest = 660, 200
	u, style := a.UI, ui.Heading.Sized(18).In(ui.Accent).Right()
	width := u.Width(a.PlayerName(), style) + 1
	if a.Players.Several() && width <= min(row.W-roomForTabs, widest) {
		u.Text(row.CutRight(width), a.PlayerName(), style)
		row.CutRight(ui.Gap)
	}
}

// Pupil returns a function that gathers what the coach knows of the player. That is slow, and any goroutine may call it.
func (a *App) Pupil() func() coach.Pupil {
	style, device, now := a.Settings.Style(), a.Device(), a.Now()
	return func() coach.Pupil {
		history, songs := a.History.Summaries(), a.Library.Snapshot()
		return coach.Pupil{History: history, Load: a.History.Load, Library: songs, Style: style, Device: device, Now: now}
	}
}

// askWhose asks whether some takes of a backup, which name no player, are the first player's or a visitor's.
func (a *App) askWhose(takes []string) {
	if len(takes) == 0 {
		return
	}
	u, first := a.UI, a.History.FirstPlayer()
	message := "The backup brought " + u.Counted(len(takes), "take") + " with no player's name. " +
		"Unless someone else played them, they belong to " + first + "."
	a.news.offers = append(a.news.offers, offer{
		title: "Whose takes are these?", message: message, yes: "Someone else's", no: "Keep them", careful: true,
		accept: func() {
			name := a.Players.FreeName()
			a.Save(func() error { return a.Players.AddOwner(name, takes) })
			a.Refresh()
			u.Toast("They now belong to "+name+". Choose Player on Today to give them a name.", ui.Green)
		},
	})
}
