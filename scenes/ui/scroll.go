package ui

import "math"

// dragSlop is how far the pointer may move before a press is a drag.
const dragSlop = 10

// Scroll is the position of an area that scrolls by wheel, by drag and to follow the focus.
// The zero Scroll is at the top.
type Scroll struct {
	// The sums are float64 because 50,000 rows are too many units for a float32 to place exactly.
	offset, target, height float64
	speed                  float64 // of a flick, in units a second
	view                   Rect
	dragged, byThumb       bool
	// bare reports that the content had no widget in the last frame, so that no focus can scroll it.
	bare bool
}

// Scrolled shows content in r. The content cuts its rows from the top of the
// endless area that it is given, and what it cuts is what can be scrolled through.
func (u *UI) Scrolled(s *Scroll, r Rect, content func(area *Rect)) {
	const endless = 1 << 16
	u.steer(s, r)
	if s.bare && s.height > float64(r.H)+RowGap {
		u.page(s)
	}
	widgets := len(u.widgets)
	outer, before := u.scroll, u.Clip(r.Inset(-4, 0))
	u.scroll = s
	// The area lives in the UI's own memory, since a local that is passed to a func would be allocated.
	area, saved := &u.scrollArea, u.scrollArea
	*area = Rect{r.X, r.Y - float32(s.offset), r.W, endless}
	content(area)
	s.height, s.bare = float64(endless-area.H), len(u.widgets) == widgets
	u.scroll, u.scrollArea = outer, saved
	u.Unclip(before)
	u.scrollBar(s)
}

// page makes the view itself a stop for the focus, where up and down scroll it, and Choose goes back to the top.
func (u *UI) page(s *Scroll) {
	state := u.Widget(s.view, "page")
	u.rank(-1)
	if !state.Focused {
		return
	}
	u.Outline(s.view.Inset(-4, -4), Radius+4, 2, Accent)
	u.Hint(Up, "scroll")
	u.Hint(Down, "scroll")
	u.Hint(Choose, "top")
	step := float64(s.view.H) / 2
	switch {
	case s.target > 0 && u.Pressed(Up):
		s.target -= step
	case s.target < s.height-float64(s.view.H) && u.Pressed(Down):
		s.target += step
	case state.Chosen && !u.Pointing():
		s.target = 0
	}
}

// steer moves the scroll by what the pointer did.
func (u *UI) steer(s *Scroll, r Rect) {
	const notch, friction, leastSpeed = 80, 4, 10
	s.view = r
	p, seconds := &u.pointer, u.Elapsed.Seconds()
	most := max(s.height-float64(r.H), 0)
	_, over := u.Hover(r)
	_, onTrack := u.Hover(s.track())
	if over || onTrack {
		s.target -= float64(p.wheel * notch)
	}
	if p.pressed {
		s.dragged, s.byThumb, s.speed = over, onTrack && most > 0, 0
	}
	switch {
	case !p.held:
		s.dragged, s.byThumb = false, false
		s.target += s.speed * seconds
		s.speed *= math.Exp(-friction * seconds)
		if math.Abs(s.speed) < leastSpeed {
			s.speed = 0
		}
	case s.byThumb:
		p.owner = scrolling
		s.target = most * float64((p.at.Y-r.Y-s.thumb()/2)/(r.H-s.thumb()))
	case s.dragged && most > 0 && !p.grabbing && (p.owner == scrolling || abs(p.at.Y-p.start.Y) > dragSlop):
		p.owner = scrolling
		s.target -= float64(p.travel)
		s.offset = s.target
		s.speed = (s.speed - float64(p.travel)/max(seconds, 0.001)) / 2
	}
	s.target = Clamp(s.target, 0, most)
	s.offset = Clamp(s.target+float64(u.Ease(float32(s.offset-s.target), 0)), 0, most)
}

// reveal scrolls to show r, which is on the screen, with room for a heading above it.
func (s *Scroll) reveal(r Rect) {
	top := float64(r.Y-s.view.Y) + s.offset
	s.show(top-RowHeight, top+float64(r.H)+RowHeight/2)
}

func (s *Scroll) show(top, bottom float64) {
	s.target, s.speed = min(max(s.target, bottom-float64(s.view.H)), top), 0
}

// track is where the scroll bar can be grabbed: in the gap to the right of the view.
func (s *Scroll) track() Rect { return Rect{s.view.Right(), s.view.Y, Gap, s.view.H} }

func (s *Scroll) thumb() float32 { return max(s.view.H*s.view.H/float32(s.height), 32) }

func (u *UI) scrollBar(s *Scroll) {
	most := s.height - float64(s.view.H)
	if most <= RowGap {
		return
	}
	col := Muted.Fade(0.35)
	if _, over := u.Hover(s.track()); over || s.byThumb {
		col = Muted
	}
	u.Pill(Rect{s.view.Right() + 6, s.view.Y + (s.view.H-s.thumb())*float32(s.offset/most), 4, s.thumb()}, col)
}
