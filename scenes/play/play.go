// Package play is a round on the screen, with its pause menu, its results, and practice.
package play

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/practice"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/take"
	"drumhero/scenes/highway"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// Screen runs a round, and sees that its takes are saved however it ends.
type Screen struct {
	setup   Setup
	session *session.Session
	round   *round.Round
	seats   []seatView
	// trainer follows the passes of a practice loop, and is otherwise nil.
	trainer *practice.Trainer
	// passesKept is set when the trainer ends the round, a moment into a pass that is no part of the take.
	passesKept int
	wave       [][]float32
	grid       chart.Grid
	bars       practice.Bars
	// program is the song as the stage takes it.
	program *stage.Program
	// output is as it was at the start, to count dropouts from.
	output audio.Status
	// keys names the keys of each lane, for their targets.
	keys     [chart.NumLanes]string
	openKeys string

	started, paused, ended bool
	// saved reports that the ended round's takes have been handed to the store, and unsaved that it refused them.
	saved, unsaved bool
	// why is the reason for a pause that the player did not ask for.
	why        string
	menu       ui.Scroll
	menuHeight float32
}

type seatView struct {
	part    string
	view    round.View
	highway highway.Highway
	// staff, if there is one, is drawn in place of the highway's road.
	staff *staff.Staff
}

// Enter starts the round, the first time that the screen is shown.
func (p *Screen) Enter(a *shell.App) {
	a.LightRound(p.round)
	p.keys = wording.LaneKeys(a.Rig.Settings().Keys)
	if p.setup.JudgeOpen {
		p.openKeys = wording.Keys(a.Rig.Settings().Keys[kit.OpenHat])
	}
	if !p.started {
		p.started, p.output = true, a.Rig.Output().Status()
		a.StartSession(p.session)
		if p.session.Live() {
			a.WarnIfSlow()
		}
	}
}

// Leave pauses the round.
func (p *Screen) Leave(a *shell.App) {
	p.pause(a, "")
	a.StopVisuals()
}

// Close stops the round and saves its takes.
func (p *Screen) Close(a *shell.App) { p.end(a, nil) }

// Notice pauses for the loss of the output, or of a kit that is being played.
func (p *Screen) Notice(a *shell.App, n rig.Notice) (told bool) {
	if p.session.Heed(a.Now(), n) || p.paused {
		p.pause(a, n.String())
	} else {
		a.UI.Toast(n.String(), ui.Blue) // a greeting must not hold up the song
	}
	return true
}

// Interrupt pauses the round, and shows why.
func (p *Screen) Interrupt(a *shell.App, why string) {
	if !p.paused || p.why == shell.LostKeyboard {
		p.pause(a, why)
	}
}

// Busy keeps the library's scan waiting, even during a pause.
func (*Screen) Busy() bool { return true }

// Config is the round that is being played.
func (p *Screen) Config() round.Config { return p.round.Config() }

// View is a seat's view of the round, as of the latest frame.
func (p *Screen) View(seat int) *round.View { return &p.seats[seat].view }

// Paused reports whether the pause menu is open.
func (p *Screen) Paused() bool { return p.paused }

// Ended reports whether the round has stopped for good.
func (p *Screen) Ended() bool { return p.ended }

// device names what a seat is played on.
func (p *Screen) device(a *shell.App, seat int) string {
	if name := p.setup.Seats[seat].Device; name != "" {
		return name
	}
	return a.Rig.Active()
}

// Frame draws the round, and then acts on how it stands.
func (p *Screen) Frame(a *shell.App, _ ui.Rect) {
	u := a.UI
	for i := range p.seats {
		s, device := &p.seats[i], p.device(a, i)
		s.highway.Look = a.HighwayLook()
		s.highway.Windows = p.setup.Strictness.Windows()
		if device == kit.Keyboard.String() && p.session.Live() && !u.Touching() {
			s.highway.Keys, s.highway.OpenKeys = p.keys, p.openKeys
		}
		s.view.Ahead = a.Settings.Ahead()
		p.round.View(u.Now.Add(a.Rig.Offsets(device).Picture), i, &s.view)
	}
	a.AdvanceStage(p.program, &p.seats[0].view)
	p.draw(a)

	switch {
	case p.saved && !a.Waiting(): // a restart that failed or was cancelled
		a.Pop()
	case p.ended:
		a.HideHints()
	case p.round.State(u.Now) == round.Finished && p.setup.phase != practice.AtTempo:
		a.HideHints()
		p.nextPhase(a)
	case p.round.State(u.Now) == round.Finished:
		a.HideHints()
		if p.session.Live() {
			a.WaitForLull(time.Duration(float64(time.Minute) / (p.grid.BPM * p.seats[0].view.Speed)))
		}
		p.finish(a)
	case !p.paused && p.round.Slept():
		p.pause(a, "The computer went to sleep, or held the game up.")
	case p.paused:
		p.drawMenu(a)
	case p.trainer != nil && p.trainer.Follow(&p.seats[0].view):
		a.HideHints()
		p.speedUp(a)
	default:
		a.HideHints()
		a.KeepAwake()
		if p.session.Live() {
			a.Capture(p.session)
		}
		if u.Pressed(ui.Back) {
			p.pause(a, "")
		} else if u.Pressed(ui.Choose) {
			p.round.SkipRest(a.Now())
		}
	}
}

// finish ends the round and goes on to its results, unless it was left before the player had hit a note.
func (p *Screen) finish(a *shell.App) {
	p.end(a, func(takes []*take.Take) {
		a.Pop()
		if session.HasResults(p.setup.Config, takes) {
			results := newResultsScreen(a, p.setup, takes)
			results.unsaved = p.unsaved
			a.Push(results)
		}
		shell.OfferLargerBuffer(a, p.output)
	})
}

// Restart saves what has been played, and plays that setup from its start.
func (p *Screen) Restart(a *shell.App, s Setup) {
	p.end(a, func([]*take.Take) { StartInstead(a, s) })
}

// end stops the round and saves its takes, once. Then, if the screen is still on top, it calls then.
func (p *Screen) end(a *shell.App, then func([]*take.Take)) {
	if p.ended {
		return
	}
	p.ended = true
	now := a.Now()
	takes := p.session.StopAfter(now, p.passesKept)
	a.InOrder(func() {
		_, err := p.session.Save(now)
		a.Later(func() {
			p.saved, p.unsaved = true, err != nil
			if then != nil && a.Top() == shell.Screen(p) {
				then(takes)
			}
		})
	})
}
