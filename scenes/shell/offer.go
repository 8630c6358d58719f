package shell

import (
	"slices"
)

type offer struct {
	title, message, yes string
	accept              func()
}

// Offer asks a question over whatever screen is showing, once no song is being played, and calls
// accept if the player chooses the button labelled yes.
func (a *App) Offer(title, message, yes string, accept func()) {
	a.offers = append(a.offers, offer{title, message, yes, accept})
}

// Occupied reports that this frame has the player playing, watching, waiting or in a dialog, and so not to be asked
// anything.
func (a *App) Occupied() bool {
	return a.inputs.wanted != nil || a.hintsHidden || a.job != nil || a.quitting || a.shown != a.top() || a.UI.InDialog()
}

func (a *App) showOffer() {
	if len(a.offers) == 0 || a.Occupied() {
		return
	}
	o := a.offers[0]
	answer := a.UI.Ask(o.title, o.message, o.yes, "Not now")
	if answer >= 0 {
		a.offers = slices.Delete(a.offers, 0, 1)
	}
	if answer == 0 {
		o.accept()
	}
}
