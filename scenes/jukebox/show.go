package jukebox

import (
	"context"
	"net"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/jukebox"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/scenes/shell"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// captionTime is how long the title and the hints stay after a change.
const captionTime = 6 * time.Second

// A show is a stage that fills the screen, whichever music drives it.
type show struct {
	rotor jukebox.Rotor
	// choice is the stage that the remote has asked for. Any other name leaves them to take turns.
	choice   string
	stop     context.CancelFunc
	listener net.Listener

	// woken is when there was last something to tell, and caption how plainly it shows.
	woken   time.Time
	caption float32
	pointer ui.Point
}

// open starts the music and the remote, the first time that it is called.
func (s *show) open(a *shell.App, screen steered, music func(context.Context)) {
	s.woken = a.Now()
	if s.stop != nil {
		return
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	a.ForceFullScreen = true
	a.GoLong(func() { music(ctx) })
	s.serveRemote(a, screen)
}

func (s *show) Close(a *shell.App) {
	a.ForceFullScreen = false
	if s.stop != nil {
		s.stop()
	}
	if s.listener != nil {
		s.listener.Close()
	}
}

// Notice keeps a kit's greeting from holding up the music.
func (s *show) Notice(a *shell.App, n rig.Notice) (told bool) {
	told = n.Event == rig.KitCame
	if told {
		a.UI.Toast(n.String(), ui.Blue)
	}
	return told
}

func (s *show) Backdrop(a *shell.App, dst *ebiten.Image) (covered bool) {
	return a.Visuals.Alone.Paint(dst)
}

// advance moves the stage on to a moment, in a section of what is playing.
func (s *show) advance(a *shell.App, m *stage.Moment, v *jukebox.View, section int) {
	turn := s.rotor.Turns(a.UI.Now, a.Settings.Jukebox.Rotation, v, section)
	a.Visuals.Alone.Advance(m, stage.Cue{Choice: s.choice, Turn: turn, Fixed: a.Settings.Stage.FullDetail})
}

// fadeCaption shows the caption and the hints for a while after the player has done anything, and longer if the music
// has stopped. Even then they go in the end, so that nothing burns into a television.
func (s *show) fadeCaption(a *shell.App, stopped bool) (shown bool) {
	since := a.UI.Now.Sub(s.woken)
	shown = since < captionTime || stopped && since < 10*captionTime
	if shown {
		s.caption = a.UI.Ease(s.caption, 1)
	} else {
		s.caption = a.UI.Ease(s.caption, 0)
		a.HideHints()
	}
	return shown
}

// steerStage changes the stage on Right, Left or a tap, and reports whether it did.
func (s *show) steerStage(a *shell.App) (changed bool) {
	u := a.UI
	switch {
	case u.Pressed(ui.Right), u.Touching() && s.caption > 0.5 && u.Clicked(u.Bounds().Row(0, 2, 0)):
		a.Visuals.Alone.Skip(1)
	case u.Pressed(ui.Left):
		a.Visuals.Alone.Skip(-1)
	default:
		return false
	}
	s.choice = session.RotateStages
	s.rotor.Hold(u.Now)
	return true
}

// pointed reports that the pointer has moved or is down.
func (s *show) pointed(u *ui.UI) bool {
	at, _ := u.Hover(u.Bounds())
	moved := at != s.pointer
	s.pointer = at
	return moved || u.Pointing()
}

// shadeCaption darkens the foot of the screen, and returns the colors for a caption's title and its facts.
func (s *show) shadeCaption(u *ui.UI, area ui.Rect) (white, muted ui.Color) {
	screen := u.Bounds()
	u.Gradient(screen.CutBottom(screen.Bottom()-area.Bottom()+230), 0, ui.Clear, ui.Night.Fade(0.92*s.caption))
	return ui.White.Fade(s.caption), ui.White.Mix(ui.Muted, 0.6).Fade(s.caption)
}
