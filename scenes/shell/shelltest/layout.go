package shelltest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"drumhero/game/session"
	"drumhero/scenes/ui"
)

// A ScreenSize is a window or a phone that every screen must fit.
type ScreenSize struct {
	Name          string
	Width, Height int
	Density       float32
	Text          session.TextSize
}

// The sizes of a phone, held each way.
var (
	Phone         = ScreenSize{Name: "phone", Width: 780, Height: 1688, Density: 2}
	PhoneSideways = ScreenSize{Name: "phone-sideways", Width: 1688, Height: 780, Density: 2}
)

// ScreenSizes include the least room that a wide screen has ("largest-text") and that an upright one has ("phone-short").
var ScreenSizes = []ScreenSize{
	{Name: "720", Width: 1280, Height: 720, Density: 1},
	{Name: "1080", Width: 1920, Height: 1080, Density: 1},
	{Name: "wide", Width: 2560, Height: 1080, Density: 1},
	{Name: "540", Width: 960, Height: 540, Density: 1},
	{Name: "largest-text", Width: 1272, Height: 720, Density: 1, Text: session.LargestText},
	{Name: "phone-short", Width: 780, Height: 1170, Density: 2},
	Phone,
	PhoneSideways,
}

// Resize gives the window a size, from the next frame on.
func (d *Driver) Resize(size ScreenSize) {
	d.Input.Width, d.Input.Height, d.Input.Density = size.Width, size.Height, size.Density
	d.Settings.TextSize = size.Text
}

// SaveShot is set by Main if screenshots are wanted.
var SaveShot func(d *Driver, name string)

// Shots draws the screen at every size, without moving the clock. The test fails if any text is cut off, overlaps
// other text or is too small to read, or if controls overlap or are too small for a finger. Only a name
// with Japanese in it, as LongKitName and LongTitle have, may be cut short.
//
// With a display, and a folder in DRUMHERO_SHOTS, it saves each picture as NAME-SIZE.png there.
func (d *Driver) Shots(name string) {
	d.T.Helper()
	input, textSize := d.Input, d.Settings.TextSize
	var faults []string
	sizes := map[string][]string{}
	for _, size := range ScreenSizes {
		d.Resize(size)
		d.Frame(d.Input)
		d.Frame(d.Input) // some layouts use what the frame before measured
		for _, fault := range append(textFaults(d.UI), controlFaults(d.UI)...) {
			if sizes[fault] == nil {
				faults = append(faults, fault)
			}
			sizes[fault] = append(sizes[fault], size.Name)
		}
		if SaveShot != nil {
			SaveShot(d, name+"-"+size.Name)
		}
	}
	for _, fault := range faults {
		d.T.Errorf("%s: %s, at %s", name, fault, strings.Join(slices.Compact(sizes[fault]), " "))
	}
	d.Input, d.Settings.TextSize = input, textSize
	d.Frame(d.Input)
	d.Frame(d.Input)
}

func textFaults(u *ui.UI) (faults []string) {
	texts := u.Transcript.Texts
	for i, t := range texts {
		switch {
		case t.Cut && !meantToBeTooLong(t.Text):
			faults = append(faults, fmt.Sprintf("%q is cut short", t.Text))
		case outside(t.Box, t.Clip, u.Bounds()):
			faults = append(faults, fmt.Sprintf("%q runs off the edge", t.Text))
		case t.Style.Size < t.Style.LeastSize():
			faults = append(faults, fmt.Sprintf("%q is too small to read", t.Text))
		}
		for _, other := range texts[:i] {
			if t.Layer == other.Layer && overlap(t.Box, t.Clip, other.Box, other.Clip) {
				faults = append(faults, fmt.Sprintf("%q overlaps %q", t.Text, other.Text))
			}
		}
	}
	return faults
}

func controlFaults(u *ui.UI) (faults []string) {
	const leastSide = 30
	controls := u.Transcript.Controls
	for i, c := range controls {
		switch {
		case min(c.Box.W, c.Box.H, c.Clip.H) < leastSide:
			faults = append(faults, fmt.Sprintf("the control %q is too small", c.Label))
		case outside(c.Box, c.Clip, u.Bounds()):
			faults = append(faults, fmt.Sprintf("the control %q runs off the edge", c.Label))
		}
		for _, other := range controls[:i] {
			if overlap(c.Box, c.Clip, other.Box, other.Clip) {
				faults = append(faults, fmt.Sprintf("the control %q overlaps %q", c.Label, other.Label))
			}
		}
	}
	return faults
}

func meantToBeTooLong(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Katakana) })
}

// outside reports that part of a box cannot be seen. Above or below a clip is no fault, since that can be scrolled to.
func outside(box, clip, screen ui.Rect) bool {
	const slack = 1
	if clip == screen && (box.Y < -slack || box.Bottom() > screen.Bottom()+slack) {
		return true
	}
	return box.X < clip.X-slack || box.Right() > clip.Right()+slack
}

// overlap reports whether two boxes meet. Two that scroll together count even while they are out of sight.
func overlap(a, clipA, b, clipB ui.Rect) bool {
	const slack = 1
	if clipA != clipB {
		a, b = a.Intersect(clipA), b.Intersect(clipB)
	}
	both := a.Intersect(b)
	return both.W > slack && both.H > slack
}
