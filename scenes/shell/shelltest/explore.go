package shelltest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"drumhero/scenes/ui"
)

// An Explorer finds every screen, page and dialog by choosing every control that it sees, with one pair of hands.
// The test fails if a control cannot be reached or chosen, or if there is no way back to the main screens.
type Explorer struct {
	// Start starts the game afresh, for when a choice cannot be undone.
	Start func() *Driver
	Hands Hands
	// Avoid lists the controls to reach but not to choose.
	Avoid []string
	// Found, if it is set, is called on each view that has something new, with a name that is fit for a file.
	Found func(d *Driver, name string)

	t testing.TB
	d *Driver
	// seen holds the controls that have been come upon, as keys from controlKey.
	seen map[string]bool
}

// A route is the way to a view: a main screen, and then the label of each control to choose.
type route struct {
	tab    int
	labels []string
}

// backStep stands for Back among the labels of a route.
const backStep = "(back)"

// exits begin the labels of the buttons that leave a screen on which Back only pauses or asks.
var exits = []string{"Quit", "End ", "Discard"}

func (r route) then(label string) route { return route{r.tab, append(slices.Clone(r.labels), label)} }

// Run explores the whole game, and returns the places that it found, each as its screen's type and its dialog's title.
func (e *Explorer) Run(t testing.TB) (places []string) {
	e.t, e.seen = t, map[string]bool{}
	e.restart()
	tabs, _ := e.d.Tabs()
	for i := range tabs {
		r := route{tab: i}
		if !e.follow(r) {
			t.Fatalf("the tab %s cannot be reached", tabs[i].Label)
		}
		e.explore(r)
		if !e.goHome(r) {
			e.restart()
		}
	}
	for key := range e.seen {
		place, _, _ := strings.Cut(key, "\n")
		places = append(places, place)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func (e *Explorer) restart() {
	e.d = e.Start()
	e.Hands.Begin(e.d)
}

// place names the current screen and its dialog. A screen that is being played is another place than when it is paused.
func (e *Explorer) place() string {
	d := e.d
	place := fmt.Sprintf("%T", d.Top())
	if d.AtTabs() {
		tabs, current := d.Tabs()
		place = tabs[current].Label
	}
	if d.Captured() {
		place += " playing"
	}
	if d.UI.InDialog() {
		place += " > " + d.UI.Transcript.Dialog
	}
	return place
}

// controlKey leaves out digits, which change as a song plays.
func controlKey(place, label string) string {
	return place + "\n" + strings.Join(strings.FieldsFunc(label, unicode.IsDigit), "")
}

func (e *Explorer) name(r route) string {
	tabs, _ := e.d.Tabs()
	return strings.Join(append([]string{tabs[r.tab].Label}, r.labels...), " > ")
}

// explore tries each control of the current view that has not been seen before, and goes on to wherever it leads.
func (e *Explorer) explore(r route) {
	place := e.place()
	labels, steppers := []string{backStep}, []string(nil)
	for _, c := range e.d.UI.Transcript.Controls {
		if c.Stepper { // it goes last, since a filter may hide what the others lead to
			steppers = append(steppers, strings.Clone(c.Label))
		} else {
			labels = append(labels, strings.Clone(c.Label))
		}
	}
	labels = slices.DeleteFunc(append(labels, steppers...), func(label string) bool {
		seen := e.seen[controlKey(place, label)]
		e.seen[controlKey(place, label)] = true
		return seen || label == ui.TabsLabel
	})
	if len(labels) > 0 && e.Found != nil {
		words := strings.FieldsFunc(e.name(r), func(c rune) bool { return !unicode.IsLetter(c) })
		e.Found(e.d, strings.Join(words, "-"))
	}
	// All are reached before any is chosen, since a choice may take others away.
	labels = slices.DeleteFunc(labels, func(label string) bool { return !e.reach(r, label) })
	for _, label := range labels {
		if !e.shows(place, label) && !e.returnTo(r, place, label) {
			continue
		}
		if e.take(label) {
			e.explore(r.then(label))
		} else if label != backStep {
			e.t.Errorf("%s: %q cannot be chosen", e.name(r), label)
		}
	}
}

// shows reports whether the current view is of that place, and has that control.
func (e *Explorer) shows(place, label string) bool {
	_, drawn := e.d.Control(label)
	return e.place() == place && (drawn || label == backStep)
}

// returnTo goes back to the main screens and out along a route again, in a new game if need be.
func (e *Explorer) returnTo(r route, place, label string) bool {
	if e.goHome(r) && e.follow(r) && e.shows(place, label) {
		return true
	}
	e.restart()
	return e.follow(r) && e.shows(place, label)
}

// reach fails the test if a control cannot be reached. It reports whether the control is one to go on and choose.
func (e *Explorer) reach(r route, label string) bool {
	b, byButtons := e.Hands.(buttons)
	switch {
	case label == backStep:
		return !e.d.AtTabs() || e.d.UI.InDialog()
	case byButtons && b.pads != nil && e.d.Captured():
		return false // the pads are being played, and such a screen has gestures of its own
	case !e.Hands.Reach(e.d, label):
		e.t.Errorf("%s: %q cannot be reached", e.name(r), label)
		return false
	}
	return !slices.Contains(e.Avoid, label)
}

// take gives Back or chooses a control, and waits for what follows.
func (e *Explorer) take(label string) (taken bool) {
	d, wasPlaying := e.d, e.d.Captured()
	if label == backStep {
		taken = e.Hands.Back(d)
	} else {
		taken = e.Hands.Reach(d, label) && e.Hands.Choose(d, label)
	}
	d.Settle()
	if wasPlaying && !d.Captured() {
		d.Wait(time.Second) // strokes steer again only after a lull
	}
	return taken
}

func (e *Explorer) follow(r route) bool {
	if !e.Hands.ShowTab(e.d, r.tab) {
		return false
	}
	e.d.Settle()
	return !slices.ContainsFunc(r.labels, func(label string) bool { return !e.take(label) })
}

// goHome goes back to the main screens, and fails the test if it cannot.
func (e *Explorer) goHome(from route) bool {
	const mostSteps = 20
	d := e.d
	for steps := range mostSteps {
		if d.AtTabs() && !d.UI.InDialog() {
			return true
		}
		if d.Captured() {
			e.leavePlaying()
			continue
		}
		step, controls := backStep, d.UI.Transcript.Controls
		if steps >= mostSteps/2 && len(controls) > 0 {
			step = strings.Clone(controls[0].Label) // the way out may be on the screen's first page
		}
		for _, c := range controls {
			if slices.ContainsFunc(exits, func(exit string) bool { return strings.HasPrefix(c.Label, exit) }) {
				step = strings.Clone(c.Label)
			}
		}
		e.take(step)
	}
	e.t.Errorf("there is no way back from %s, after %s", e.place(), e.name(from))
	return false
}

// leavePlaying gives Back to a screen that has taken the pads. If it keeps them, as set-up does, the player waits.
func (e *Explorer) leavePlaying() {
	e.take(backStep)
	if e.d.Captured() {
		e.d.Wait(5 * time.Second)
		e.d.Settle()
	}
}
