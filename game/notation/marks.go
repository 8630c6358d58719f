package notation

import (
	"math"

	"drumhero/game/chart"
)

// Point is a place in staff spaces: right from a bar's start, and down from the staff's top line.
type Point struct{ X, Y float32 }

// Shape is the kind of a Mark.
type Shape uint8

// The shapes.
const (
	// Stroke joins the points with a round pen of width Size.
	Stroke Shape = iota
	// Fill is a convex polygon whose points run clockwise.
	Fill
	// Number is Text, Size high, centered on the one point.
	Number
)

// Mark is one piece of ink. Symbols are drawn from marks, so that no music font is needed.
type Mark struct {
	Shape  Shape
	Points []Point
	Size   float32
	Text   string
	// Note is the note whose head this is part of, if any.
	Note *chart.Note
}

// The staff's measures, in spaces.
const (
	// StaffHeight is from the top line to the bottom one.
	StaffHeight = 4
	// Above is the room that a bar's marks may take over the staff.
	Above = 7.5
	// Below is the same under it.
	Below = 5
	// LineWidth is the thickness of the staff's lines.
	LineWidth = 0.09

	stemWidth = 0.12
	// headReach is from a head's middle to its side.
	headReach = 0.58
)

// ink collects marks.
type ink struct {
	marks []Mark
	note  *chart.Note
}

func (k *ink) stroke(width float32, points ...Point) {
	k.marks = append(k.marks, Mark{Shape: Stroke, Points: points, Size: width, Note: k.note})
}

func (k *ink) fill(points ...Point) {
	k.marks = append(k.marks, Mark{Shape: Fill, Points: points, Note: k.note})
}

func (k *ink) number(at Point, size float32, text string) {
	k.marks = append(k.marks, Mark{Shape: Number, Points: []Point{at}, Size: size, Text: text})
}

func (k *ink) box(left, top, right, bottom float32) {
	left, right, top, bottom = min(left, right), max(left, right), min(top, bottom), max(top, bottom)
	k.fill(Point{left, top}, Point{right, top}, Point{right, bottom}, Point{left, bottom})
}

// arc returns points on an ellipse, clockwise from one angle to another in turns, tilted up to the right by tilt turns.
func arc(center Point, rx, ry, from, to, tilt float64) []Point {
	const stepsPerTurn = 20
	points := make([]Point, int(math.Ceil((to-from)*stepsPerTurn))+1)
	sinTilt, cosTilt := math.Sincos(-2 * math.Pi * tilt)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/float64(len(points)-1)))
		x, y := rx*cos, ry*sin
		points[i] = Point{center.X + float32(x*cosTilt-y*sinTilt), center.Y + float32(x*sinTilt+y*cosTilt)}
	}
	return points
}

func (k *ink) oval(center Point, rx, ry, tilt float64) {
	k.fill(arc(center, rx, ry, 0, 1, tilt)[1:]...)
}

func (k *ink) dot(center Point) { k.oval(center, 0.2, 0.2, 0) }

// from returns a path whose points are given as pairs of offsets from an origin.
func from(origin Point, offsets ...float32) []Point {
	points := make([]Point, len(offsets)/2)
	for i := range points {
		points[i] = Point{origin.X + offsets[2*i], origin.Y + offsets[2*i+1]}
	}
	return points
}

// head draws a cross for a cymbal and an oval for a drum, in brackets for a ghost note.
func (k *ink) head(at Point, note *chart.Note) {
	if at.Y <= -1 {
		k.stroke(LineWidth*1.4, from(at, -0.95, 0, 0.95, 0)...)
	}
	k.note = note
	if crossed(note.Lane) {
		k.stroke(0.17, from(at, -0.5, -0.44, 0.5, 0.44)...)
		k.stroke(0.17, from(at, -0.5, 0.44, 0.5, -0.44)...)
	} else {
		k.oval(at, 0.62, 0.44, 0.06)
	}
	if note.Dynamic == chart.Ghost {
		k.stroke(0.11, arc(at, 1.02, 1.1, -0.1, 0.1, 0)...)
		k.stroke(0.11, arc(at, 1.02, 1.1, 0.4, 0.6, 0)...)
	}
	k.note = nil
}

// graces draws the small notes before a head: one with a slash for a flam, or two under a beam for a drag.
func (k *ink) graces(head Point, count int) {
	const lead, apart, reach, height = 1.45, 0.85, 0.3, 1.7
	if count == 0 {
		return
	}
	first, last := head.X-lead-apart*float32(count-1), head.X-lead
	for i := range count {
		at := Point{first + apart*float32(i), head.Y}
		k.oval(at, 0.36, 0.26, 0.06)
		k.stroke(0.09, from(at, reach, -0.08, reach, -height)...)
	}
	tip := Point{first + reach, head.Y - height}
	if count == 1 {
		k.stroke(0.11, from(tip, 0, 0, 0.45, 0.55, 0.45, 1)...)
		k.stroke(0.09, from(tip, -0.35, 1.05, 0.65, 0.25)...)
		return
	}
	k.box(tip.X, tip.Y, last+reach, tip.Y+0.22)
	k.box(tip.X, tip.Y+0.4, last+reach, tip.Y+0.62)
}

// flag hangs from a stem's tip, toward its head: down if sense is 1, and up if it is -1.
func (k *ink) flag(tip Point, sense float32) {
	k.stroke(0.2, from(tip, 0, 0.1*sense, 0.2, 0.6*sense, 0.7, 1.15*sense)...)
	k.stroke(0.14, from(tip, 0, 0.6*sense, 0.7, 1.15*sense, 0.92, 1.6*sense, 0.92, 2*sense, 0.75, 2.45*sense)...)
}

// rest draws the rest of a value with that many beams, around a point.
func (k *ink) rest(at Point, beams int) {
	if beams == 0 {
		k.stroke(0.13, from(at, -0.25, -1.45, 0.4, -0.7)...)
		k.fill(from(at, 0.1, -1.05, 0.44, -0.68, -0.02, 0.12, -0.38, -0.25)...)
		k.stroke(0.13, from(at, -0.3, -0.22, 0.38, 0.62)...)
		k.stroke(0.24, from(at, 0.3, 0.58, -0.12, 0.5, -0.34, 0.7, -0.3, 1, -0.05, 1.3)...)
		return
	}
	const slant = -0.26
	length := 0.85 + float32(beams)*0.9
	k.stroke(0.13, from(at, 0.5, -0.75, 0.5+slant*length, length-0.75)...)
	for i := range beams {
		hook := Point{at.X + slant*0.9*float32(i), at.Y + 0.9*float32(i)}
		k.oval(Point{hook.X - 0.25, hook.Y - 0.55}, 0.27, 0.27, 0)
		k.stroke(0.12, from(hook, -0.3, -0.34, 0, -0.32, 0.3, -0.48, 0.5, -0.75)...)
	}
}

func (k *ink) accent(at Point) { k.stroke(0.15, from(at, -0.6, -0.36, 0.6, 0, -0.6, 0.36)...) }

// Clef returns the percussion clef, which is two spaces wide.
func Clef() []Mark {
	var k ink
	k.box(0.6, 1, 1.05, 3)
	k.box(1.45, 1, 1.9, 3)
	return k.marks
}
