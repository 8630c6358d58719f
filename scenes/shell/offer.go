package shell

import (
	"slices"

	"drumhero/scenes/ui"
)

type offer struct {
	title, message, yes, no string
	accept                  func()
	// careful makes no the main button, so that a stray stroke or a second press accepts nothing.
	careful bool
}

// Offer asks a question over whatever screen is showing, once no song is being played, and calls
// accept if the player chooses the button labelled yes.
func (a *App) Offer(title, message, yes string, accept func()) {
	a.news.offers = append(a.news.offers, offer{title: title, message: message, yes: yes, no: "Not now", accept: accept})
}

// Confirm is Offer for a step that cannot be undone.
func (a *App) Confirm(title, message, yes string, accept func()) {
	a.news.offers = append(a.news.offers, offer{title: title, message: message, yes: yes, no: "Cancel", accept: accept, careful: true})
}

// Occupied reports that this frame has the player playing, watching, waiting or in a dialog, and so not to be asked
// anything.
func (a *App) Occupied() bool {
	return a.inputs.wanted != nil || a.hintsHidden || a.job != nil || a.quitting || a.shown != a.top() || a.UI.InDialog()
}

func (a *App) showOffer() {
	if len(a.news.offers) == 0 || a.Occupied() {
		return
	}
	o := a.news.offers[0]
	accepted, declined := o.ask(a.UI)
	if accepted || declined {
		a.news.offers = slices.Delete(a.news.offers, 0, 1)
	}
	if accepted {
		o.accept()
	}
}

func (o offer) ask(u *ui.UI) (accepted, declined bool) {
	row := u.Dialog(o.title, o.message, 480, ui.RowHeight)
	first, second := row.Column(0, 2, 12), row.Column(1, 2, 12)
	if o.careful {
		declined, accepted = u.Primary(first, o.no), u.Button(second, o.yes)
	} else {
		accepted, declined = u.Primary(first, o.yes), u.Button(second, o.no)
	}
	u.Hint(ui.Back, "back")
	return accepted, declined || u.Pressed(ui.Back)
}
