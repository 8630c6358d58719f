package jukebox

import (
	"context"
	"errors"
	"time"

	"drumhero/game/jukebox"
	"drumhero/game/lights"
	"drumhero/game/listen"
	"drumhero/game/remote"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// listenScreen fills the screen with a stage that follows whatever the computer is playing.
type listenScreen struct {
	show
	ear  listen.Listener
	view listen.View
}

// Listen starts to follow what the computer is playing.
func Listen(a *shell.App) {
	a.ShowTab(Tab)
	a.Push(new(listenScreen))
}

func (s *listenScreen) Enter(a *shell.App) {
	a.Visuals.Lights.Follow(func(now time.Time) lights.Pulse { return s.ear.View(now).Pulse })
	s.open(a, s, func(ctx context.Context) { s.ear.Run(ctx, a.Visuals.Monitor, a.Now) })
}

func (s *listenScreen) Leave(a *shell.App) { a.StopVisuals() }

func (s *listenScreen) Frame(a *shell.App, area ui.Rect) {
	u, v := a.UI, &s.view
	*v = s.ear.View(u.Now)
	a.Capture(&s.ear)
	u.Pads = ui.PadMap{} // They play, so the hints must not offer them.
	if u.Pressed(ui.Back) {
		a.Pop()
	}
	if s.steerStage(a) || s.pointed(u) {
		s.woken = u.Now
	}
	m := a.StageMoment()
	m.Sound, m.Volume, m.Pulse = v, v.Volume, v.Pulse
	// To the rotation, each gap in the sound starts a new song.
	playing := jukebox.View{State: jukebox.Idle, Moves: v.Songs}
	if !v.Silent {
		playing.State = jukebox.Playing
		a.KeepAwake()
	}
	s.advance(a, &m, &playing, 0)

	s.fadeCaption(a, v.Silent)
	if s.caption > 0.01 {
		s.drawCaption(a, area)
	}
	area.CutTop(ui.Gap)
	if v.Problem != nil {
		u.Banner(&area, u.Join("Not listening: ", v.Problem.Error()), ui.Red)
	} else {
		drawListening(u, area.CutTop(30))
	}
	shell.DrawStageProblem(u, &area, a.Visuals.Alone.Current())
}

// drawListening draws the mark that stays for as long as the game listens. It drifts, so as not to burn in.
func drawListening(u *ui.UI, r ui.Rect) {
	drift := u.Cycle(10 * time.Minute)
	r.CutLeft(80 * min(drift, 1-drift))
	u.Circle(r.CutLeft(24).Center(), 6, ui.Red)
	u.Text(r, "Listening", ui.Body.In(ui.White.Fade(0.8)))
}

func (s *listenScreen) drawCaption(a *shell.App, area ui.Rect) {
	u := a.UI
	white, muted := s.shadeCaption(u, area)
	title, stageName, leave := "This computer's sound", "", ""
	if a.PadsName() != "" {
		leave = "The kit's pause signal leaves"
	}
	switch {
	case s.view.Problem != nil:
		title = "Nothing can be heard"
	case s.view.Silent:
		title = "Play any music"
	}
	if current := a.Visuals.Alone.Current(); current != nil {
		stageName = u.Join("Stage: ", current.Label, " (→ changes it)")
	}
	u.Text(area.CutBottom(32), u.Facts(leave, stageName), ui.Body.In(muted))
	u.Text(area.CutBottom(52), title, ui.Figure.In(white))
}

func (s *listenScreen) status(a *shell.App) []string {
	switch v := s.ear.View(a.Now()); {
	case v.Problem != nil:
		return []string{"state: not listening: " + v.Problem.Error()}
	case v.Silent:
		return []string{"state: listening to silence"}
	}
	return []string{"state: listening"}
}

func (s *listenScreen) obey(*shell.App, remote.Command) error {
	return errors.New("the jukebox is listening to other programs, and has no song of its own: load one")
}
