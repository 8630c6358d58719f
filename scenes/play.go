package scenes

import (
	"slices"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/take"
	"drumhero/scenes/highway"
	"drumhero/scenes/staff"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// playScreen runs a round, and sees that its takes are saved however it ends.
type playScreen struct {
	setup Setup
	round *round.Round
	seats []seatView
	wave  [][]float32
	grid  chart.Grid
	// program is the song as the stage takes it.
	program *stage.Program
	// output is as it was at the start, to count dropouts from.
	output audio.Status
	// keys names the keys of each lane, for their targets.
	keys     [chart.NumLanes]string
	openKeys string

	started, paused, ended, saved bool
	why                           string // it was paused, if the player did not ask
	menu                          ui.Scroll
	menuHeight                    float32
}

type seatView struct {
	part    string
	view    round.View
	highway highway.Highway
	// staff, if there is one, is drawn in place of the highway's road.
	staff *staff.Staff
}

func (p *playScreen) Enter(a *App) {
	a.lightRound(p.round)
	p.keys = keyNames(a.Rig.Settings().Keys)
	if p.setup.JudgeOpen {
		p.openKeys = keyLabels(a.Rig.Settings().Keys[kit.OpenHat])
	}
	if !p.started {
		p.started, p.output = true, a.Rig.Output().Status()
		a.Start(p.round)
		if p.live() {
			a.warnIfSlow()
		}
	}
}

func (p *playScreen) Leave(a *App) {
	p.pause(a, "")
	a.strikeStage()
}

func (p *playScreen) Close(a *App) { p.end(a, nil) }

// Notice pauses for the loss of the output, or of a kit that is being played.
func (p *playScreen) Notice(a *App, n rig.Notice) (told bool) {
	stops := n.Event == rig.KitLost && p.live() || n.Event == rig.OutputLost || n.Event == rig.OutputBack
	if stops || p.paused {
		p.pause(a, n.String())
	} else {
		a.UI.Toast(n.String(), ui.Blue) // a greeting must not hold up the song
	}
	return true
}

// live reports whether anyone is playing, and not only watching.
func (p *playScreen) live() bool {
	for _, seat := range p.setup.Seats {
		if !seat.Autoplay && seat.Script == nil {
			return true
		}
	}
	return false
}

// device names what a seat is played on.
func (p *playScreen) device(a *App, seat int) string {
	if name := p.setup.Seats[seat].Device; name != "" {
		return name
	}
	return a.Rig.Active()
}

func (p *playScreen) Frame(a *App, _ ui.Rect) {
	u := a.UI
	for i := range p.seats {
		s, device := &p.seats[i], p.device(a, i)
		s.highway.Look = a.highwayLook()
		s.highway.Windows = p.setup.Strictness.Windows()
		if device == kit.Keyboard.String() && p.live() && !u.Touching() {
			s.highway.Keys, s.highway.OpenKeys = p.keys, p.openKeys
		}
		s.view.Ahead = a.Settings.Ahead()
		p.round.View(u.Now.Add(a.Rig.Offsets(device).Picture), i, &s.view)
	}
	a.stageRound(p.program, &p.seats[0].view)
	p.draw(a)

	switch {
	case p.saved && a.job == nil: // a restart that failed or was cancelled
		a.Pop()
	case p.ended:
		a.HideHints()
	case p.round.State(u.Now) == round.Finished:
		a.HideHints()
		p.finish(a)
	case !p.paused && p.round.Slept():
		p.pause(a, "The computer went to sleep, or held the game up.")
	case p.paused:
		p.drawMenu(a)
	default:
		a.HideHints()
		a.awake.Stir()
		if p.live() {
			a.Capture(p.round)
		}
		if u.Pressed(ui.Back) {
			p.pause(a, "")
		} else if u.Pressed(ui.Choose) {
			p.round.SkipRest(a.Now())
		}
	}
}

// finish ends the round and goes on to its results, unless it was left before the player had hit a note.
func (p *playScreen) finish(a *App) {
	p.end(a, func(takes []*take.Take) {
		a.Pop()
		switch played := func(t *take.Take) bool { return t.Finished || t.Tally.Hits() > 0 && t.Mode != take.Autoplay }; {
		case p.setup.Done != nil:
			p.setup.Done(a, takes)
		case p.setup.Mode != take.Jam && slices.ContainsFunc(takes, played):
			a.Push(newResultsScreen(a, p.setup, takes))
		}
		offerLargerBuffer(a, p.output)
	})
}

// Restart saves what has been played, and plays that setup from its start.
func (p *playScreen) Restart(a *App, s Setup) {
	p.end(a, func([]*take.Take) { a.PlayInstead(s) })
}

// end stops the round and saves its takes, once. Then, if the screen is still on top, it calls then.
func (p *playScreen) end(a *App, then func([]*take.Take)) {
	if p.ended {
		return
	}
	p.ended = true
	takes := p.round.Stop(a.Now())
	a.InOrder(func() {
		for i, t := range takes {
			if p.setup.Seats[i].Script == nil && len(t.Verdicts) > 0 && !t.Empty() {
				// The store reports a failure itself, and keeps the take in memory.
				rememberSong(a, p.setup.Song)
				_ = a.History.Save(t)
			}
		}
		a.Later(func() {
			if p.saved = true; then != nil && a.Top() == Screen(p) {
				then(takes)
			}
		})
	})
}
