// Package today is the first screen, with ten minutes made for the player, and the screens of set lists.
package today

import (
	"slices"
	"time"

	"drumhero/game/coach"
	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/game/skill"
	"drumhero/game/stats"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// Tab is Today.
var Tab = &shell.Tab{Label: "Today", Open: func(*shell.App) shell.Screen { return new(todayScreen) }}

type todayScreen struct {
	plan
	list ui.List
	// library, device and asked say with what, and when, the plan was asked for. While planning, a newer one is on its way.
	library         *library.Snapshot
	device          skill.Device
	asked           time.Time
	planning, stale bool
	// starting reports that the player has pressed Start, which waits for the plan.
	starting bool
}

// A plan is all that the screen shows, worked out off the frame.
type plan struct {
	sheet
	player string
	// begun reports that the list has been started, and so stays as it is for the day. Until then it has a length.
	begun  bool
	length time.Duration
	// days are the last four weeks, up to today.
	days       []stats.Period
	daysPlayed int
}

func (s *todayScreen) Enter(*shell.App) { s.stale = true }

func (s *todayScreen) Leave(*shell.App) { s.starting = false }

// follow keeps the plan in step with the takes, the library, the kit and the calendar, one plan at a time.
func (s *todayScreen) follow(a *shell.App) {
	snapshot, device, now := a.Library.Snapshot(), a.Device(), a.Now()
	// A scan changes the library many times a second, which the list need not follow so closely.
	newSongs := !s.begun && snapshot != s.library && now.Sub(s.asked) >= time.Second
	if s.planning || !s.stale && !newSongs && device == s.device && coach.SameDay(now, s.asked) {
		return
	}
	s.library, s.device, s.asked, s.planning, s.stale = snapshot, device, now, true, false
	s.startPlanning(a)
}

func (s *todayScreen) startPlanning(a *shell.App) {
	pupil := a.Pupil()
	a.AfterSaves(func() {
		made := planFor(a, pupil())
		a.Later(func() {
			s.plan, s.planning = made, false
			if !s.list.Focused {
				s.list.Selected = max(setlist.Next(s.marks), 0)
			}
		})
	})
}

func planFor(a *shell.App, pupil coach.Pupil) (p plan) {
	const weeks = 4
	p.player = a.PlayerName()
	list := setlist.Open(a.Store).Get().Today[p.player]
	p.begun = len(list.Items) > 0 && coach.SameDay(list.Since, pupil.Now)
	if !p.begun {
		day := pupil.Today()
		list, p.length = day.List, day.Length
	}
	p.sheet = sheetOf(a, list)
	sinceMonday := (int(pupil.Now.Weekday()) + 6) % 7
	p.days = stats.Days(pupil.History, stats.Filter{}, pupil.Now, 7*(weeks-1)+sinceMonday+1)
	p.daysPlayed = stats.DaysPlayed(pupil.History)
	return p
}

// keep makes a list the player's for the day. An empty one has another made.
func (s *todayScreen) keep(a *shell.App, list setlist.List) {
	name := a.PlayerName()
	a.Save(func() error {
		return setlist.Open(a.Store).Update(func(shelf *setlist.Shelf) { shelf.Today[name] = list.Clone() })
	})
	s.stale = true
}

func (s *todayScreen) start(a *shell.App, from int) {
	if !s.begun {
		s.keep(a, s.List)
	}
	play.SetList(a, s.List, from)
}

func (s *todayScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	s.follow(a)
	var side ui.Rect
	if u.Narrow() {
		side = area.CutTop(250)
		area.CutTop(ui.Gap)
	} else {
		side = area.CutRight(340)
		area.CutRight(2 * ui.Gap)
	}
	s.drawSummary(a, u.Card(side.CutTop(600), ""))
	current := len(s.Items) > 0 && !s.stale && !s.planning
	if s.draw(u, &s.list, area) && s.player == a.PlayerName() {
		s.start(a, s.list.Selected)
	}
	if s.starting && current {
		s.starting = false
		s.start(a, max(setlist.Next(s.marks), 0))
	}
}

func (s *todayScreen) drawSummary(a *shell.App, area ui.Rect) {
	u := a.UI
	others := area.CutBottom(2*ui.RowHeight + ui.RowGap)
	area.CutBottom(ui.Gap)
	if u.Narrow() {
		s.drawDays(u, area.CutRight(area.W*0.44), 1)
		area.CutRight(ui.Gap)
	}
	done := s.begun && !slices.ContainsFunc(s.marks, func(m setlist.Mark) bool { return !m.Played })
	headline, label := u.Join("About ", u.TimePlayed(s.length)), "Start"
	switch {
	case done:
		headline, label = "Done for today", "Make another list"
	case s.begun:
		headline, label = u.Join(u.Int(setlist.Reached(s.marks)), " of ", u.Int(len(s.Items)), " ticked off"), "Go on"
	case len(s.Items) == 0:
		headline = ""
	}
	u.Text(area.NextRow(38), headline, ui.Title.Sized(28))
	pressed := u.Primary(area.CutTop(56), label)
	u.Prefer()
	if pressed && done {
		s.keep(a, setlist.List{})
	}
	s.starting = s.starting || pressed && !done
	if !u.Narrow() {
		area.CutTop(ui.Gap)
		s.drawDays(u, area, min(int((area.H-56)/dayPitch), 4))
	}
	u.Box(others.Inset(-4, -4), ui.Radius, ui.Night)
	if u.Action(others.NextRow(ui.RowHeight), "Player", a.PlayerName()) {
		pick.Player(a)
	}
	if u.Action(others, "Set lists and homework", "") {
		a.Push(new(shelfScreen))
	}
}

const dayPitch = 34

// drawDays shows the last few weeks as a calendar, with a dot for each day that was played.
func (s *todayScreen) drawDays(u *ui.UI, area ui.Rect, weeks int) {
	u.Text(area.CutTop(30), u.Join(u.Counted(s.daysPlayed, "day"), " played"), ui.Caption)
	if len(s.days) == 0 {
		return
	}
	names := area.CutTop(24)
	for i, name := range [...]string{"M", "T", "W", "T", "F", "S", "S"} {
		u.Text(names.Column(i, 7, 0), name, ui.Small.Centered())
	}
	days := s.days[7*max((len(s.days)+6)/7-weeks, 0):]
	for i := range 7 * ((len(days) + 6) / 7) {
		row := ui.Rect{X: area.X, Y: area.Y + dayPitch*float32(i/7), W: area.W, H: dayPitch}
		switch at := row.Column(i%7, 7, 0).Center(); {
		case i >= len(days):
			u.Ring(at, 9, 1.5, ui.Edge)
		case days[i].Takes > 0:
			u.Circle(at, 10, ui.Green)
		default:
			u.Circle(at, 10, ui.Edge)
		}
		if i == len(days)-1 {
			u.Ring(row.Column(i%7, 7, 0).Center(), 15, 2, ui.Accent)
		}
	}
}
