package shell

import (
	"time"

	"drumhero/game/audio"
	"drumhero/scenes/ui"
)

// settleTime is how long a new output is given before its latency is believed: a sound server first plays out what
// it had buffered.
const settleTime = 3 * time.Second

// An outputWatch follows which output is in use.
type outputWatch struct {
	device          string
	since           time.Time
	settled, warned bool
}

// watchOutput warns of a slow output as soon as it has settled. It is called each frame.
func (a *App) watchOutput() {
	w := &a.news.output
	if device := a.Rig.Output().Status().Device; device != w.device || w.since.IsZero() {
		*w = outputWatch{device: device, since: a.UI.Now}
	} else if !w.settled && a.UI.Now.Sub(w.since) >= settleTime {
		w.settled = true
		a.WarnIfSlow()
	}
}

// WarnIfSlow tells the player, once for each output, that it spoils live drums.
func (a *App) WarnIfSlow() {
	if w := &a.news.output; w.settled && !w.warned {
		if warning := a.Rig.SlowOutput(a.Rig.Active()); warning != "" {
			w.warned = true
			a.UI.Toast(warning, ui.Accent)
		}
	}
}

// OfferLargerBuffer offers one if the sound has dropped out since an earlier status.
func OfferLargerBuffer(a *App, before audio.Status) {
	if buffer, ok := a.Rig.LargerBuffer(before); ok {
		a.Offer("The sound dropped out", "A larger buffer stops the crackle, and answers your strokes a little later.",
			"Use "+a.UI.Millis(buffer), func() { a.SetBuffer(buffer) })
	}
}
