package shell

import (
	"context"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/player"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/awake"
	"drumhero/scenes/ui"
)

// Config says what an App runs on, and which screens it has.
type Config struct {
	Store *store.Store
	Rig   *rig.Rig
	// Player is who is playing at the start. If it is empty, that is whoever was chosen last.
	Player string
	// Tabs are the main screens from left to right. The game starts on the first.
	Tabs []*Tab
	// Overlays are run after the current screen in every frame, and may open a dialog over it.
	Overlays []Screen
	// ShowControls goes to the settings of the kit, when its name beside the tabs is clicked.
	ShowControls func(*App)
	// Imported is told what came of files that were dropped on the window or picked.
	Imported func(*App, library.Dropped)
	// TrialCommand runs stage.RunTrial in another process, to try each of the player's own stages.
	TrialCommand []string
}

// App is what every screen shares. Unless they say otherwise, its methods are for the game's goroutine.
type App struct {
	UI          *ui.UI
	Store       *store.Store
	Rig         *rig.Rig
	History     *take.History
	Players     *player.Roster
	Library     *library.Library
	Corrections *store.Doc[song.Corrections]
	// Settings may be changed in place: what changes is saved after the frame.
	Settings session.Settings
	// Now is the present instant: virtual, in tests. Any goroutine may call it.
	Now func() time.Time

	// RunSession keeps a session going until it is stopped. Tests advance sessions themselves.
	RunSession func(*session.Session)
	// Visuals are the stages behind the screens, and the lights.
	Visuals Visuals
	// ForceFullScreen fills the screen whatever the settings say, as the jukebox does.
	ForceFullScreen bool
	// DataFolder is the folder in which the store lies.
	DataFolder string
	Tasks      Tasks

	config Config
	workers
	pages
	news news

	savedSettings session.Settings
	rigDraft      rigDraft

	inputs    router
	touchPads touchPads
	awake     awake.Keeper

	frames      int  // that have been built
	hintsHidden bool // this frame has no hint bar
	// job is what the player is waiting for, if anything.
	job *Job
	// quitting reports that the window has been closed, and stays only for the drops.
	quitting bool
}

// news is what the player has yet to be told or asked.
type news struct {
	offers []offer
	output outputWatch
	// holding reports that the store had changes that it could not save, when it was last asked.
	holding bool
}

// New opens the player's files, and begins to listen to the rig.
func New(o Config) *App {
	a := &App{
		UI: new(ui.UI), Store: o.Store, Rig: o.Rig, Now: time.Now,
		History:     take.OpenHistory(o.Store),
		Library:     library.Open(o.Store),
		DataFolder:  o.Store.Locate("."),
		Corrections: song.OpenCorrections(o.Store),
		config:      o,
		pages:       newPages(o.Tabs),
		touchPads:   touchPads{fingers: map[int]chart.Lane{}},
		RunSession:  func(s *session.Session) { go s.Run() },
	}
	a.running, a.stopRunning = context.WithCancel(context.Background())
	a.History.Indexing = a.Tasks.ReadingTakes.Until(a.running)
	a.Players = player.Open(o.Store, a.History)
	a.History.Choose(o.Player)
	a.ReloadSettings()
	a.Rig.Listen(func(in kit.Input) {
		a.inputs.hear(in)
		a.awake.Stir()
	})
	a.openVisuals(o.TrialCommand)
	return a
}

// textZooms enlarge the whole picture for each size of text. The largest leaves a 16:9 window the least room that
// screens need.
var textZooms = [...]float32{session.NormalText: 1, session.LargeText: 1.1, session.LargestText: 1.2}

// HideHints leaves the hint bar out of this frame, for a screen that uses all of UI.Bounds.
func (a *App) HideHints() { a.hintsHidden = true }

// Frame runs the current screen once.
func (a *App) Frame(in ui.Input) {
	u := a.UI
	u.Calm, u.Zoom = a.Settings.ReducedMotion, textZooms[a.Settings.TextSize]
	if u.Now.IsZero() {
		u.Now = in.Now
	}
	for _, call := range a.later.Take() {
		call()
	}
	a.showNews()
	a.steerByPads(in.Now)
	a.changeScreen()
	shown, waiting := a.shown, a.job != nil
	if waiting && !a.job.Noticeable(u.Now) {
		u.Discard()
	}

	a.inputs.hideDrummingFinger(&in)
	u.Begin(in, &shown.focus)
	area, isTab := u.Page(), len(a.stack) == 0
	hints := area.CutBottom(ui.HintHeight)
	area.CutBottom(ui.Clamp(u.Bounds().H-620, 4, 18))
	a.hintsHidden = false
	if isTab {
		a.drawTabs(&area)
	} else {
		u.Hint(ui.Back, "back")
	}
	shown.screen.Frame(a, area)
	a.showTasks(&area)
	a.watchOutput()
	a.showOffer()
	for _, overlay := range a.config.Overlays {
		overlay.Frame(a, area)
	}
	a.showJob()
	a.showQuitting()
	if shown == a.top() && !a.hintsHidden {
		a.goBack(isTab)
	}
	if !a.hintsHidden {
		u.Hints(hints)
	}
	u.Toasts(area, a.hintsHidden || !isTab)
	u.End()

	a.frames++
	a.holdLibrary()
	a.updateLights()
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

// showNews tells the player of the store's troubles, and of devices that come and go.
func (a *App) showNews() {
	a.showStoreNews()
	for {
		select {
		case n := <-a.Rig.Notices():
			a.Notice(n)
		default:
			return
		}
	}
}

// Notice tells the player of a device, unless the current screen or an overlay does.
func (a *App) Notice(n rig.Notice) {
	for _, screen := range append([]Screen{a.Top()}, a.config.Overlays...) {
		if s, ok := screen.(noticer); ok && s.Notice(a, n) {
			return
		}
	}
	switch n.Event {
	case rig.KitCame, rig.OutputBack:
		a.UI.Toast(n.String(), ui.Green)
	case rig.KitLost, rig.PortBusy, rig.OutputLost:
		a.UI.Toast(n.String(), ui.Red)
	}
}

// KeepAwake holds off the screen saver. A screen that plays calls it each frame.
func (a *App) KeepAwake() { a.awake.Stir() }

// HintsHidden reports whether this frame has no hint bar.
func (a *App) HintsHidden() bool { return a.hintsHidden }
