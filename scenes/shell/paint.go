package shell

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/scenes/ui"
)

// A Screen with a Backdrop method may paint what lies behind it, as a stage does. It reports whether it covered dst.
type backdropper interface {
	Backdrop(a *App, dst *ebiten.Image) (covered bool)
}

// PaintBehind paints the current screen's backdrop, if it has one, and reports whether that covered dst.
func (a *App) PaintBehind(dst *ebiten.Image) (covered bool) {
	if a.shown == nil {
		return false
	}
	s, ok := a.shown.screen.(backdropper)
	return ok && s.Backdrop(a, dst)
}

// PaintOver paints the latest frame, over the plain backdrop unless dst is already covered.
func (a *App) PaintOver(dst ui.Target, covered bool) {
	if !covered {
		a.Visuals.painter.Backdrop(dst)
	}
	a.Visuals.painter.Paint(dst, &a.UI.Canvas)
}

// Draw leaves a frame that needs no offscreen, as a highway with no stage does, for DrawFinalScreen.
// Without a GPU, copying the offscreen costs more than painting the frame.
func (w *window) Draw(offscreen *ebiten.Image) {
	a := w.app
	covered := a.PaintBehind(offscreen)
	w.direct = !covered && !a.UI.Clipped() && w.finalSize == offscreen.Bounds().Size()
	if w.direct {
		offscreen.Set(0, 0, image.Black) // Ebitengine stops presenting frames whose offscreen is untouched
		return
	}
	a.PaintOver(offscreen, covered)
}

func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, place ebiten.GeoM) {
	w.finalSize = screen.Bounds().Size()
	if w.direct {
		w.app.PaintOver(screen, false)
	} else {
		ebiten.DefaultDrawFinalScreen(screen, offscreen, place)
	}
}
