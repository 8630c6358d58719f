package kitsetup

import (
	"drumhero/game/kit"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// reviewScreen shows what the wizard has learned and saved, and lets it be undone.
type reviewScreen struct {
	device          string
	profile, before kit.Profile
	wasKnown        bool
	clashes         []kit.Clash
	picture         kitPicture
}

func (s *reviewScreen) Frame(a *shell.App, area ui.Rect) {
	u, p := a.UI, &s.profile
	u.Header(&area, u.Join(s.device, " is set up"), "Saved. Its pads now steer every menu.")
	stage, side := halves(area)
	stage = u.Card(stage, "")
	for _, clash := range s.clashes[:min(len(s.clashes), 2)] {
		u.Banner(&stage, clash.String(), ui.Accent)
	}
	s.picture.showNotes(u, &p.Notes)
	s.picture.draw(a, stage)

	side = u.Card(side, "What was learned")
	others := side.CutBottom(44)
	side.CutBottom(12)
	if u.Primary(side.CutBottom(ui.RowHeight), "Next: where you listen") {
		a.Replace(&listeningScreen{device: s.device})
	}
	side.CutBottom(ui.RowGap)
	pedal, pause := "Open or closed by its notes", kit.PauseHint
	if p.Travel != (kit.Travel{}) {
		pedal = u.Join("Open at ", u.Int(int(p.Travel.Open)), ", closed at ", u.Int(int(p.Travel.Closed)))
	}
	if !s.picture.pieces[kit.Spare].dim {
		pause = "Strike your pause pad"
	} else if !p.CanPause() {
		pause = "Press Esc, or set up again with a spare pad"
	}
	meterHeight := ui.Clamp(side.H/9, 26, 36)
	for _, touch := range [...]struct {
		name string
		sent uint8
	}{{"Ghost notes", p.Dynamics.Soft}, {"Usual strokes", p.Dynamics.Usual}, {"Accents", p.Dynamics.Loud}} {
		row := side.CutTop(meterHeight)
		u.Text(row.CutLeft(130), touch.name, ui.Body)
		u.Text(row.CutRight(48), u.Int(int(touch.sent)), ui.Heading.Right())
		u.Progress(row.Centered(row.W, 8), float32(touch.sent)/127, ui.Violet)
	}
	for i, fact := range [...][2]string{{"Hi-hat pedal", pedal}, {"To pause a song", pause}} {
		row := side.Row(i, 2, 0)
		row.CutTop(ui.Clamp(row.H-66, 0, 18))
		u.Text(row.CutTop(22), fact[0], ui.Small)
		u.Paragraph(row, fact[1], ui.Heading.Sized(ui.Clamp(float32(int(row.H/3)), 15, 19)))
	}

	if u.Button(others.Column(0, 2, ui.RowGap), "Start again") {
		s.undo(a)
		a.Replace(&wizardScreen{device: s.device})
	}
	if u.Button(others.Column(1, 2, ui.RowGap), "Undo set-up") {
		s.undo(a)
		a.Pop()
	}
	u.Hint(ui.Back, "done")
}

func (s *reviewScreen) undo(a *shell.App) {
	if s.wasKnown {
		a.SaveProfile(s.device, s.before)
	} else {
		a.Save(func() error { return a.Rig.ForgetProfile(s.device) })
	}
}
