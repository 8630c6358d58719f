package shelltest

import (
	"strings"
	"testing"

	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

type sketch func(u *ui.UI)

func (s sketch) Frame(a *shell.App, _ ui.Rect) { s(a.UI) }

func TestEachKindOfFaultInALayoutIsFound(t *testing.T) {
	place := ui.Rect{X: 100, Y: 100, W: 200, H: 40}
	for want, screen := range map[string]sketch{
		"is cut short": func(u *ui.UI) { u.Paragraph(place, strings.Repeat("more ", 30), ui.Body) },
		`"two" overlaps`: func(u *ui.UI) {
			u.Text(place, "one", ui.Body)
			u.Text(place.Moved(10, 8), "two", ui.Body)
		},
		"runs off the edge":   func(u *ui.UI) { u.Text(place.Moved(1170, 0), "over the edge", ui.Body) },
		"too small to read":   func(u *ui.UI) { u.Text(place, "small print", ui.Style{Size: 11}) },
		`"thin" is too small`: func(u *ui.UI) { u.Widget(place.Inset(0, 15), "thin") },
		`the control "b" overlaps`: func(u *ui.UI) {
			u.Widget(place, "a")
			u.Widget(place.Moved(0, 20), "b")
		},
	} {
		d := New(t)
		d.Open(screen)
		faults := append(textFaults(d.UI), controlFaults(d.UI)...)
		if len(faults) != 1 || !strings.Contains(faults[0], want) {
			t.Errorf("found %q, want one fault: %s", faults, want)
		}
	}
}
