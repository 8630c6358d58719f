package shell

import (
	"slices"

	"drumhero/game/rig"
	"drumhero/scenes/ui"
)

// Screen is one page of the game.
type Screen interface {
	// Frame draws the screen in area, and acts on the player's input. The tabs and the hint
	// bar are drawn around area by the App. Back closes the screen, unless Frame takes it.
	Frame(a *App, area ui.Rect)
}

// A Screen may also have any of these methods.
type (
	// Enter is called when the screen comes to the top: at first, and when one over it closes.
	enterer interface{ Enter(a *App) }
	// Leave is called when it stops being on top, for whatever reason. Sound should stop here.
	leaver interface{ Leave(a *App) }
	// Close is called when it has left the stack for good, or the game is ending. Save here.
	closer interface{ Close(a *App) }
	// Notice tells of a device that has come or gone. It reports whether the screen has told the player.
	noticer interface {
		Notice(a *App, n rig.Notice) (told bool)
	}
	// Interrupt says why the player cannot go on playing, as when the window is hidden.
	interrupter interface{ Interrupt(a *App, why string) }
	// Busy reports that the library's scan should wait, to leave the processor to the screen.
	busier interface{ Busy() bool }
)

// A Tab is one of the main screens. It is opened when it is first shown, and then kept.
type Tab struct {
	Label string
	Open  func(*App) Screen
}

type page struct {
	screen Screen
	focus  ui.Focus
}

// pages are the screens that are open: the main ones, and a stack over the current one of those.
type pages struct {
	tabLabels []string
	// tabPages is nil for a tab that has not been opened.
	tabPages []*page
	tab      int
	stack    []*page
	// shown is the page of the latest frame, and closing are those that have left the stack since.
	shown   *page
	closing []*page
}

func newPages(tabs []*Tab) pages {
	p := pages{tabPages: make([]*page, len(tabs))}
	for _, t := range tabs {
		p.tabLabels = append(p.tabLabels, t.Label)
	}
	return p
}

// Push opens a screen over the current one. Like every change of screen, it takes effect after this frame.
func (p *pages) Push(s Screen) { p.stack = append(p.stack, &page{screen: s}) }

// Pop closes the current screen, unless it is a main one.
func (p *pages) Pop() {
	if last := len(p.stack) - 1; last >= 0 {
		p.closing = append(p.closing, p.stack[last])
		p.stack = slices.Delete(p.stack, last, last+1)
	}
}

// Replace closes the current screen and opens another.
func (p *pages) Replace(s Screen) {
	p.Pop()
	p.Push(s)
}

// Home closes every screen over the main ones.
func (p *pages) Home() {
	for len(p.stack) > 0 {
		p.Pop()
	}
}

// ShowTab goes to one of the main screens that the App was configured with, and returns it.
func (a *App) ShowTab(tab *Tab) Screen {
	a.Home()
	a.tab = slices.Index(a.config.Tabs, tab)
	return a.top().screen
}

// Tabs returns the main screens, and the index of the one that is shown or lies under the others.
func (a *App) Tabs() (tabs []*Tab, current int) { return a.config.Tabs, a.tab }

// AtTabs reports whether the current screen is one of the main ones.
func (p *pages) AtTabs() bool { return len(p.stack) == 0 }

// ResetFocus makes the current screen choose its focus afresh, as when it first opened.
func (a *App) ResetFocus() { a.top().focus = ui.Focus{} }

// Refresh has the current screen read again what it shows, if it is a main one.
func (a *App) Refresh() {
	s, ok := a.Top().(enterer)
	if ok && a.AtTabs() {
		s.Enter(a)
	}
}

// Top is the current screen.
func (a *App) Top() Screen { return a.top().screen }

func (a *App) top() *page {
	if n := len(a.stack); n > 0 {
		return a.stack[n-1]
	}
	if a.tabPages[a.tab] == nil {
		a.tabPages[a.tab] = &page{screen: a.config.Tabs[a.tab].Open(a)}
	}
	return a.tabPages[a.tab]
}

// changeScreen tells screens that they have come or gone, which may itself change the screen.
func (a *App) changeScreen() {
	for a.shown != a.top() || len(a.closing) > 0 {
		a.hide()
		a.shown = a.top()
		if s, ok := a.shown.screen.(enterer); ok {
			s.Enter(a)
		}
	}
}

// hide tells the screen that was shown, and those that were closed.
func (a *App) hide() {
	if a.shown != nil {
		if s, ok := a.shown.screen.(leaver); ok {
			s.Leave(a)
		}
	}
	closing := a.closing
	a.shown, a.closing = nil, nil
	for _, p := range closing {
		if s, ok := p.screen.(closer); ok {
			s.Close(a)
		}
	}
}
