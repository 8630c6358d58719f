package shell

import (
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"drumhero/assets"
	"drumhero/scenes/ui"
)

// ErrNoDisplay is what Run returns where no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on: " +
	"start the game from a desktop, or use `drumhero play TRACK --headless`")

// Run opens the window, calls start, and runs the game until the window or quit is closed.
// Call it from the main goroutine. It saves what is being played before it returns, and leaves the rig open.
func Run(c Config, quit <-chan struct{}, start func(*App)) error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	icon, err := assets.Icon()
	if err != nil {
		return err
	}
	a := New(c)
	defer a.Close()
	start(a)

	ebiten.SetWindowTitle("Drum Hero")
	ebiten.SetWindowIcon([]image.Image{icon})
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowSizeLimits(480, 360, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false) // the backdrop covers it
	ebiten.SetTPS(ebiten.SyncWithFPS)        // one Update for each picture, at any refresh rate
	w := &window{app: a, quit: quit, closed: make(chan struct{})}
	w.isDrumKey = func(key ebiten.Key) bool { return a.DrumsKey(key, w.polled) }
	defer close(w.closed)
	go a.awake.Run(w.closed)
	w.drumKeys.listen(a, w.closed)
	w.poller.Ignores = w.controllers.isGameKit
	w.setFullScreen()
	options := &ebiten.RunGameOptions{X11ClassName: "drumhero", X11InstanceName: "drumhero"}
	if err := ebiten.RunGameWithOptions(w, options); err != nil {
		return fmt.Errorf("the window could not be drawn; check the graphics driver: %w", err)
	}
	return nil
}

// window joins the App to Ebitengine. Update builds each frame and Draw only paints it.
type window struct {
	app         *App
	quit        <-chan struct{}
	closed      chan struct{}
	poller      ui.Poller
	drumKeys    drumKeys
	controllers controllers
	isDrumKey   func(ebiten.Key) bool

	width, height int
	density       float64
	pointer       ui.Point
	pointed       time.Time
	cursor        ebiten.CursorModeType
	polled        time.Time
	// direct reports that this frame is painted on the final screen, and not on the offscreen.
	direct     bool
	finalSize  image.Point
	fullScreen bool
}

func (w *window) Update() error {
	select {
	case <-w.quit:
		return ebiten.Termination
	default:
		if w.app.ShouldQuit(ebiten.IsWindowBeingClosed()) {
			return ebiten.Termination
		}
	}
	a, now := w.app, time.Now()
	// A key or a button went down at some time since the last frame. Halfway is wrong by nothing on average.
	at := now.Add(-now.Sub(w.polled) / 2)
	w.controllers.poll(a, at)
	if a.Captured() {
		w.drumKeys.drum(a, at)
	}
	w.polled, w.poller.Drums = now, nil
	if a.inputs.drumming(now) {
		w.poller.Drums = w.isDrumKey
	}
	if files := ebiten.DroppedFiles(); files != nil {
		a.Drop(files)
	}

	in := w.poller.Poll(a.UI, now)
	in.Width, in.Height, in.Density = w.width, w.height, float32(w.density)
	a.Frame(in)
	w.hideIdleCursor(in)

	altEnter := inpututil.IsKeyJustPressed(ebiten.KeyEnter) && ebiten.IsKeyPressed(ebiten.KeyAlt)
	if inpututil.IsKeyJustPressed(ebiten.KeyF11) || altEnter {
		a.Settings.FullScreen, a.ForceFullScreen = !w.fullScreen, false
	}
	w.setFullScreen()
	return nil
}

// hideIdleCursor keeps a mouse that lies still from covering the notes.
func (w *window) hideIdleCursor(in ui.Input) {
	if in.Pointer != w.pointer {
		w.pointer, w.pointed = in.Pointer, in.Now
	}
	mode := ebiten.CursorModeVisible
	if w.app.hintsHidden && in.Now.Sub(w.pointed) > 2*time.Second {
		mode = ebiten.CursorModeHidden
	}
	if mode != w.cursor {
		w.cursor = mode
		ebiten.SetCursorMode(mode)
	}
}

// setFullScreen fills the screen or leaves it, as soon as that is wanted and allowed.
func (w *window) setFullScreen() {
	wanted := w.app.Settings.FullScreen || w.app.ForceFullScreen
	if wanted != w.fullScreen && (!wanted || mayFillScreen()) {
		w.fullScreen = wanted
		ebiten.SetFullscreen(wanted)
	}
}

// LayoutF asks for one pixel for each of the display's own.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	if w.density == 0 { // the window has just opened
		state := readWindowState()
		w.density = state.density
		go w.watch(state)
		lowerRasterizerPriority()
	}
	width, height = math.Round(width*w.density), math.Round(height*w.density)
	w.width, w.height = int(width), int(height)
	return width, height
}

// Layout is not called, since there is LayoutF.
func (w *window) Layout(width, height int) (int, int) { return width, height }
