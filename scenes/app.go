package scenes

import (
	"sync"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/awake"
	"drumhero/scenes/ui"
)

// App is what every screen shares. Unless they say otherwise, its methods are for the game's goroutine.
type App struct {
	UI          *ui.UI
	Store       *store.Store
	Rig         *rig.Rig
	History     *take.History
	Library     *library.Library
	Corrections *store.Doc[song.Corrections]
	// Settings may be changed in place: what changes is saved after the frame.
	Settings Settings
	// Now is the present instant: virtual, in tests. Any goroutine may call it.
	Now func() time.Time

	greeter greeter
	output  outputWatch
	stages  stagecraft
	// theater fills the screen while the jukebox is open, whatever the settings say.
	theater bool
	// home is where the store lies.
	home string
	// importing counts the drops that are being taken in, and adding follows the latest.
	importing                  int
	adding, indexing, shelving chore
	// quitting reports that the window has been closed, and stays only for the drops.
	quitting bool

	settingsDoc   *store.Doc[Settings]
	savedSettings Settings
	rigDraft      rigDraft

	tabs      []tab
	tabLabels []string
	tabPages  []*page
	tab       int
	stack     []*page
	shown     *page
	closing   []*page

	frames    int // that have been built
	inputs    router
	touchPads touchPads
	bare      bool // this frame has no hint bar
	awake     awake.Keeper
	painter   ui.Painter
	pump      func(*round.Round)

	offers        []offer
	job           *Job
	errands       mailbox[func()]
	background    sync.WaitGroup
	latestInOrder chan struct{}
}

func newApp(o Options) *App {
	a := &App{
		UI: new(ui.UI), Store: o.Store, Rig: o.Rig, Now: time.Now,
		History:     take.OpenHistory(o.Store),
		Library:     library.Open(o.Store),
		home:        o.Store.Locate("."),
		Corrections: song.OpenCorrections(o.Store),
		settingsDoc: store.NewDoc(o.Store, "settings", defaultSettings()),
		tabs:        mainTabs(),
		touchPads:   touchPads{fingers: map[int]chart.Lane{}},
		pump:        func(r *round.Round) { go r.Run() },
	}
	a.History.Indexing = a.indexing.count
	a.ReloadSettings()
	a.tabPages = make([]*page, len(a.tabs))
	for _, t := range a.tabs {
		a.tabLabels = append(a.tabLabels, t.label)
	}
	a.Rig.Listen(func(in kit.Input) {
		a.inputs.hear(in)
		a.awake.Stir()
	})
	a.openStages(o.TrialCommand)
	return a
}

// HideHints leaves the hint bar out of this frame, for a screen that uses all of UI.Bounds.
func (a *App) HideHints() { a.bare = true }

// frame runs the current screen once.
func (a *App) frame(in ui.Input) {
	u := a.UI
	u.Calm = a.Settings.ReducedMotion
	if u.Now.IsZero() {
		u.Now = in.Now
	}
	for _, errand := range a.errands.take() {
		errand()
	}
	a.hearNews()
	a.steerByPads(in.Now)
	a.turnPage()
	shown, waiting := a.shown, a.job != nil
	if waiting && !a.job.noticeable(u.Now) {
		u.Discard()
	}

	u.Begin(in, &shown.focus)
	area, isTab := u.Page(), len(a.stack) == 0
	hints := area.CutBottom(ui.HintHeight)
	area.CutBottom(ui.Clamp(u.Bounds().H-620, 4, 18))
	a.bare = false
	if isTab {
		a.drawTabs(&area)
	} else {
		u.Hint(ui.Back, "back")
	}
	shown.screen.Frame(a, area)
	a.showChores(&area)
	a.watchOutput()
	a.showOffer()
	a.greet(isTab)
	a.showJob()
	a.showQuitting()
	if shown == a.top() && !a.bare {
		a.goBack(isTab)
	}
	if !a.bare {
		u.Hints(hints)
	}
	u.Toasts(area, a.bare || !isTab)
	u.End()

	a.frames++
	a.holdLibrary()
	a.tendStages()
	a.inputs.endFrame(in.Now)
	a.touchPads.endFrame()
	a.saveSettings()
}

// goBack gives Back its usual meaning: out of the screen, or up to the tabs.
func (a *App) goBack(isTab bool) {
	u := a.UI
	if u.InDialog() {
		return
	}
	if !isTab {
		if u.Pressed(ui.Back) {
			a.Pop()
		}
		return
	}
	if u.FingersOnly() {
		return // a finger reaches the tabs by itself
	}
	u.Escape("screens")
}

// hearNews tells the player of the store's troubles, and of devices that come and go.
func (a *App) hearNews() {
	for {
		select {
		case err := <-a.Store.Problems():
			a.Report(err)
		case n := <-a.Rig.Notices():
			a.hearNotice(n)
		default:
			return
		}
	}
}

// A Screen with a Notice method hears of devices while it is on top, and reports whether it has told the player.
type noticer interface {
	Notice(a *App, n rig.Notice) (told bool)
}

func (a *App) hearNotice(n rig.Notice) {
	if s, ok := a.Top().(noticer); ok && s.Notice(a, n) {
		return
	}
	switch n.Event {
	case rig.KitCame:
		a.greetKit(n)
	case rig.OutputBack:
		a.UI.Toast(n.String(), ui.Green)
	case rig.KitLost, rig.PortBusy, rig.OutputLost:
		a.UI.Toast(n.String(), ui.Red)
	}
}
