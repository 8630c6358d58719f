// Package jukebox is the screens of the jukebox: its menu, and the stage that fills the screen while it plays.
package jukebox

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jukebox"
	"drumhero/game/kit"
	"drumhero/game/lights"
	"drumhero/game/song"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// jukeboxScreen fills the screen with a stage while a jukebox plays.
type jukeboxScreen struct {
	show
	box  *jukebox.Jukebox
	view jukebox.View
	// away reports that it was playing when another screen came over it.
	away bool
	// song is the latest that was opened, program that song ready for the stages, and wave its outline.
	song    *song.Song
	program *stage.Program
	wave    [][]float32
	loading shell.Task
}

func newJukeboxScreen(a *shell.App, tracks []string, skipped func(error)) *jukeboxScreen {
	s := new(jukeboxScreen)
	s.box = jukebox.New(jukebox.Config{
		Tracks: tracks, Settings: a.Settings.Jukebox, Seed: uint64(a.Now().UnixNano()), Output: a.Rig.Output, Skipped: skipped,
		Open: func(ctx context.Context, track string) (*song.Song, error) {
			progress := s.loading.Until(ctx)
			opened, err := a.LoadSong(track, progress.Between(0, shell.LoadShare))
			if err == nil {
				err = opened.Prepare(progress.Between(shell.LoadShare, 1))
			}
			if err != nil {
				return nil, err
			}
			program, wave := stage.Prepare(opened), opened.Wave(ui.WaveColumns)
			if ctx.Err() == nil { // Otherwise the player has gone on to another song.
				a.Later(func() { s.song, s.program, s.wave, s.woken = opened, program, wave, a.Now() })
			}
			return opened, nil
		},
	})
	return s
}

func (s *jukeboxScreen) Enter(a *shell.App) {
	if s.away {
		s.box.Resume()
	}
	a.Visuals.Lights.Follow(func(now time.Time) lights.Pulse { return s.box.View(now).Pulse })
	s.open(a, s, func(ctx context.Context) { s.box.Run(ctx, a.Now) })
}

func (s *jukeboxScreen) Leave(a *shell.App) {
	s.away = s.view.State == jukebox.Playing || s.view.State == jukebox.Loading
	s.box.Pause(a.Now())
	a.StopVisuals()
}

func (s *jukeboxScreen) Frame(a *shell.App, area ui.Rect) {
	u, v := a.UI, &s.view
	*v = s.box.View(u.Now.Add(a.Rig.Offsets(a.Rig.Active()).Picture))
	if v.State != jukebox.Loading || s.loading.Idle.IsZero() {
		s.loading.Idle = u.Now
	}
	if s.steer(a) || s.loading.Noticeable(u.Now) {
		s.woken = u.Now
	}
	m, section := a.StageMoment(), 0
	m.Pulse = v.Pulse
	if v.Song != nil && v.Song == s.song {
		section = s.program.Section(v.Place)
		if v.State == jukebox.Playing {
			m.Program, m.Place = s.program, v.Place
			a.KeepAwake()
		}
	}
	s.advance(a, &m, v, section)

	shown := s.fadeCaption(a, v.State != jukebox.Playing)
	if s.caption > 0.01 {
		s.drawCaption(a, area)
	}
	area.CutTop(ui.Gap)
	shell.DrawStageProblem(u, &area, a.Visuals.Alone.Current())
	if a.Rig.Output().Status().Err != nil && shown {
		u.Banner(&area, "No sound: see Settings", ui.Red)
	}
}

// steer takes pads, keys and buttons. It reports whether the player did anything.
func (s *jukeboxScreen) steer(a *shell.App) (touched bool) {
	u, v, settings := a.UI, &s.view, &a.Settings.Jukebox
	sounding, pause, shuffle := v.State == jukebox.Playing || v.State == jukebox.Loading, "play", "shuffle"
	if sounding {
		pause = "pause"
	}
	if settings.Shuffle {
		shuffle = "in order"
	}
	u.Hint(ui.Up, "previous")
	u.Hint(ui.Down, "next")
	u.Hint(ui.Right, "stage")
	if v.Song != nil {
		u.Hint(ui.Choose, "drum it")
	}
	pauses := u.Shortcut(chart.Kick, ebiten.KeySpace, pause) || u.Pressed(ui.Next)
	if a.PausePressed() && u.Pressed(ui.Back) { // Elsewhere the pause pad goes back.
		pauses = true
	}
	next, drums := u.Pressed(ui.Down), u.Pressed(ui.Choose)
	if u.Touching() { // a finger has only shortcuts for buttons
		next = u.Shortcut(kit.NoLane, ebiten.KeyN, "next") || next
		drums = u.Shortcut(kit.NoLane, ebiten.KeyD, "drum it") || drums
	}
	switch {
	case u.Shortcut(chart.Tom2, ebiten.KeyS, shuffle) || u.Pressed(ui.NextTab):
		settings.Shuffle = !settings.Shuffle
		s.box.Set(*settings)
	case pauses && sounding:
		s.box.Pause(a.Now())
	case pauses:
		s.box.Resume()
	case next:
		s.box.Next()
	case u.Pressed(ui.Up):
		s.box.Previous(a.Now())
	case s.steerStage(a):
	case drums && v.Song != nil:
		play.Song(a, v.Song, a.Settings.Level)
	case u.Pressed(ui.Back):
		a.Pop()
	default:
		return s.pointed(u)
	}
	return true
}
