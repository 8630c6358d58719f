// Package jam is the screens of free play: setting it up, playing with the looper, and the saved loops and takes.
package jam

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/voicer"
	"drumhero/scenes/highway"
	"drumhero/scenes/shell"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// jamScreen is free play, with the looper and the effects at hand. It saves takes and loops without being asked.
type jamScreen struct {
	session *session.Jam
	jam     *jam.Jam
	// song has the kit that is being played, and part indexes parts.
	song        *song.Song
	parts       []song.Instrument
	labels      []string
	part        int
	instruments []song.Instrument

	view    round.View
	highway highway.Highway
	keys    [chart.NumLanes]string
	loop    loopPicture
	program *stage.Program
	// control and bars are the settings that the looper was last given.
	control jam.Footswitch
	bars    int
	panel   ui.Scroll
	// page is what a narrow screen shows: the playing, or the panel.
	page            int
	started, paused bool
}

func jamParts(s *song.Song) ([]song.Instrument, []string) {
	return shell.PlayableParts(s, true, func(i song.Instrument) bool { return i.Melodic })
}

// OnSong starts a jam on a song's drums, over its backing.
func OnSong(a *shell.App, s *song.Song, _ chart.Level) { open(a, jam.Config{Song: s}) }

// open prepares a jam while the player waits, and starts it.
func open(a *shell.App, c jam.Config) {
	shell.Work(a, "Setting up the jam", func(job *shell.Job) (shell.Screen, error) {
		if err := c.Song.Prepare(job.Progress.Between(0, 0.5), voicer.JamOptions(c.Part)); err != nil {
			return nil, err
		}
		if err := c.Song.FindParts(job.Progress.Between(0.5, 1)); err != nil {
			return nil, err
		}
		opened := session.NewJam(a.Services(), c)
		s := &jamScreen{session: opened, jam: opened.Jam, song: c.Song}
		s.instruments, s.program = c.Song.Instruments(), stage.Prepare(c.Song)
		s.parts, s.labels = jamParts(c.Song)
		s.part = max(slices.IndexFunc(s.parts, func(i song.Instrument) bool { return i.Part == c.Part }), 0)
		return s, nil
	}, a.Push)
}

func (s *jamScreen) Enter(a *shell.App) {
	s.keys = wording.LaneKeys(a.Rig.Settings().Keys)
	a.LightRound(s.jam.Round())
	if !s.started {
		s.started = true
		a.StartSession(s.session.Session)
		a.WarnIfSlow()
	}
}

func (s *jamScreen) Leave(a *shell.App) {
	s.session.Pause(a.Now())
	a.StopVisuals()
}

// Backdrop paints a stage behind the highway, but not behind the looper.
func (s *jamScreen) Backdrop(a *shell.App, dst *ebiten.Image) (covered bool) {
	return !s.looping(a) && a.PaintStage(dst)
}

func (s *jamScreen) Close(a *shell.App) {
	s.session.Stop(a.Now())
	s.save(a, "Saved: find it on the Jam tab")
}

// save writes the loop and the takes that have ended. If there were any, it then says that, or that it failed.
func (s *jamScreen) save(a *shell.App, success string) {
	now := a.Now()
	a.InOrder(func() {
		kept, err := s.session.Save(now)
		a.Later(func() {
			if err != nil {
				a.UI.Toast("Not saved yet: free some space before you quit, and it will be", ui.Red)
			} else if kept {
				a.UI.Toast(success, ui.Green)
			}
		})
	})
}

// Notice pauses for the loss of a device, so that no note is left hanging.
func (s *jamScreen) Notice(a *shell.App, n rig.Notice) (told bool) {
	s.session.Heed(a.Now(), n)
	return false
}

// change goes to another part or kit while the music plays on.
func (s *jamScreen) change(a *shell.App, lent *song.Song, part int) {
	prepare := func(*shell.Job) (jam.NextSeat, error) { return s.jam.Prepare(lent, s.parts[part].Part), nil }
	shell.Work(a, "Changing over", prepare, func(seat jam.NextSeat) {
		s.session.Change(a.Now(), seat)
		s.song, s.part = lent, part
	})
}

func (s *jamScreen) looping(a *shell.App) bool {
	return a.Settings.LoopBars != jam.LooperOff || s.loop.view.State != jam.Empty
}

// follow reads the jam for this frame, and gives it the player's settings.
func (s *jamScreen) follow(a *shell.App) {
	u, device := a.UI, a.Rig.Active()
	seen := u.Now.Add(a.Rig.Offsets(device).Picture)
	s.view.Ahead = a.Settings.Ahead()
	s.jam.Round().View(seen, 0, &s.view)
	s.jam.Looper.View(seen, &s.loop.view)
	if paused := s.view.State == round.Paused; paused != s.paused {
		s.paused = paused
		u.ResetFocus()
	}
	control, bars := jam.Footswitch{}, max(a.Settings.LoopBars, jam.FreeTime)
	if s.looping(a) {
		control = a.Settings.LooperControl(a.Rig.Pads(a.PadsName()))
	}
	if control != s.control || bars != s.bars { // A stroke waits for these calls, so they are not made in every frame.
		s.control, s.bars = control, bars
		s.jam.SetFootswitch(control)
		s.jam.Looper.SetBars(bars)
	}
	s.highway.Look = a.HighwayLook()
	if device == kit.Keyboard.String() && !u.Touching() {
		s.highway.Keys = s.keys
	}
}

func (s *jamScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	s.follow(a)
	if !s.paused {
		a.Capture(s.session)
		s.takeKeys(a)
	}
	var panel ui.Rect
	if u.Narrow() {
		u.Options(area.NextRow(44), &s.page, "Play", "Sound and looper")
		panel = area
	} else {
		panel = area.CutRight(ui.Clamp(area.W*0.31, 330, 400))
		area.CutRight(2 * ui.Gap)
	}
	if !u.Narrow() || s.page == 0 {
		s.drawPlaying(a, area)
	}
	if !u.Narrow() || s.page == 1 {
		u.Scrolled(&s.panel, panel, func(area *ui.Rect) { s.panelRows(a, area) })
	}
	if s.paused {
		u.Hint(ui.Back, "resume")
	} else {
		u.Pads = ui.PadMap{} // They only play, and the hints must not say otherwise.
		u.Hint(ui.Back, "pause")
	}
	if u.Pressed(ui.Back) {
		s.togglePause(a)
	}
}

func (s *jamScreen) togglePause(a *shell.App) {
	if s.paused {
		s.session.Resume(a.Now())
	} else {
		s.session.Pause(a.Now())
	}
}

func (*jamScreen) pauseHint(a *shell.App) string {
	if a.PadsName() == "" {
		return ""
	}
	return a.UI.Join("To pause from the kit: ", kit.PauseHint)
}

// takeKeys works the looper from keys that cannot be drums, wherever the focus is.
func (s *jamScreen) takeKeys(a *shell.App) {
	u, l := a.UI, s.jam.Looper
	if !s.looping(a) {
		return
	}
	u.Hint(ui.Choose, states[s.loop.view.State].hint)
	if u.Pressed(ui.Choose) {
		l.Step(a.Now())
	}
	if u.Shortcut(kit.NoLane, ebiten.KeyBackspace, "undo") {
		l.Undo(a.Now())
	}
}
