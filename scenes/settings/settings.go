// Package settings is the screen of settings, with a file for each of its longer pages.
package settings

import (
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Tab is the settings.
var Tab = &shell.Tab{Label: "Settings", Open: newSettingsScreen}

// A section is one page of the settings.
type section struct {
	label string
	// rows cuts its rows from the top of an area that scrolls.
	rows func(a *shell.App, area *ui.Rect)
}

// settingsSections lists the pages of the settings, in order.
func settingsSections() []section {
	return []section{
		{"Playing", playingSettings},
		{ControlsPage, new(kitSettings).rows},
		{"Sound", new(soundSettings).rows},

		{"Picture", pictureSettings},
		{StagePage, new(stageSettings).rows},
		{"Your data", dataSettings},
	}
}

type settingsScreen struct {
	sections []section
	current  int
	scroll   ui.Scroll
}

func newSettingsScreen(*shell.App) shell.Screen { return &settingsScreen{sections: settingsSections()} }

// Show goes to the page of the settings with that label.
func Show(a *shell.App, label string) {
	s := a.ShowTab(Tab).(*settingsScreen)
	for i, section := range s.sections {
		if section.label == label {
			s.current, s.scroll = i, ui.Scroll{}
			a.ResetFocus()
		}
	}
}

func (s *settingsScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	var menu ui.Rect
	if u.Narrow() {
		menu = area.CutTop(ui.RowHeight)
		area.CutTop(ui.Gap)
	} else {
		menu = area.CutLeft(240)
		area.CutLeft(2 * ui.Gap)
	}
	shown, enter := s.current, false
	for i, section := range s.sections {
		place, style := menu.Column(i, len(s.sections), ui.RowGap), ui.Body.Sized(16).Centered()
		if !u.Narrow() {
			place, style = menu.NextRow(ui.RowHeight+4), ui.Heading
		}
		state := u.Widget(place, u.Join("section ", section.label))
		if i == shown {
			u.Prefer()
		}
		// Moving along the menu turns the page, but coming into it from the side does not.
		along := state.Came == ui.Up || state.Came == ui.Down
		if u.Narrow() {
			along = state.Came == ui.Left || state.Came == ui.Right
		}
		if (state.Chosen || along) && i != shown {
			s.current, s.scroll = i, ui.Scroll{}
		}
		enter = enter || state.Chosen && !u.Pointing()
		u.Tile(place, state, i == shown)
		if !u.Narrow() {
			place = place.Inset(ui.Padding, 0)
		}
		u.Text(place, section.label, style)
	}
	if enter {
		u.FocusNext()
	}
	u.Scrolled(&s.scroll, area, func(rows *ui.Rect) { s.sections[s.current].rows(a, rows) })
}

func playingSettings(a *shell.App, area *ui.Rect) {
	u, s := a.UI, &a.Settings
	if u.Action(ui.SettingRow(area), "Player\nEach has their own settings on this page", a.PlayerName()) {
		pick.Player(a)
	}
	shell.ScrollSpeedRow(a, ui.SettingRow(area), "Scroll speed\nFaster spreads the notes further apart")
	u.Toggle(ui.SettingRow(area), "Sheet music\nRead the drums from a scrolling staff instead of the highway", &s.SheetMusic)
	w := s.Strictness.Windows()
	windows := u.Join("Timing windows\nPerfect within ", u.Millis(w.Perfect),
		", good ", u.Millis(w.Good), ", OK ", u.Millis(w.OK))
	ui.EnumChoice(u, ui.SettingRow(area), windows, &s.Strictness, "Standard", "Strict", "Relaxed")
	u.Toggle(ui.SettingRow(area), "Judge the open hi-hat\nOpen and closed notes must be played as written", &s.JudgeOpen)
	u.Toggle(ui.SettingRow(area), "Free fills\nPlay your own in the last bar of a section", &s.FreeFills)
	ui.EnumChoice(u, ui.SettingRow(area), "Click\nA metronome that follows the song",
		&s.Click, "In long rests", "Always", "Never")
	left := a.LeftHanded()
	if u.Toggle(ui.SettingRow(area), "Left-handed\nMirrors the lanes", &left) {
		a.SetLeftHanded(left)
	}
	if u.Action(ui.SettingRow(area), "Lane order\nPut the lanes as the kit stands, for every player", "") {
		a.Push(new(lanesScreen))
	}
}

func pictureSettings(a *shell.App, area *ui.Rect) {
	u, s := a.UI, &a.Settings
	u.Toggle(ui.SettingRow(area), "Full screen\nF11 switches it on any screen", &s.FullScreen)
	ui.EnumChoice(u, ui.SettingRow(area), "Text size\nFor reading from further away",
		&s.TextSize, "Normal", "Large", "Largest")
	u.Toggle(ui.SettingRow(area), "Reduced motion\nNo sparks, bounces or gliding lists", &s.ReducedMotion)
	u.Toggle(ui.SettingRow(area), "Reduced flashing\nNo bursts of light on a hit", &s.ReducedFlashing)
}
