package ui

import (
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/xmtools/drums"
)

// Color has premultiplied components from 0 to 1.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque color written 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Fade returns the color at that opacity.
func (c Color) Fade(opacity float32) Color {
	return Color{c.R * opacity, c.G * opacity, c.B * opacity, c.A * opacity}
}

// Mix returns the color that is the fraction t of the way to d.
func (c Color) Mix(d Color, t float32) Color {
	return Color{Lerp(c.R, d.R, t), Lerp(c.G, d.G, t), Lerp(c.B, d.B, t), Lerp(c.A, d.A, t)}
}

// Light returns the color as light, which adds to what is behind it.
func (c Color) Light() Color { return Color{c.R, c.G, c.B, 0} }

// The palette.
var (
	Night    = RGB(0x0b0d14) // the backdrop, and wells sunk into a card
	Dusk     = RGB(0x2c2060) // the backdrop's glow
	Panel    = RGB(0x161926) // cards and rows
	Selected = RGB(0x272949) // a chosen row or option
	Edge     = RGB(0x2a2f45) // borders, and the unlit part of a meter
	White    = RGB(0xf1f2f9)
	Muted    = RGB(0xaab1c7) // secondary text
	Accent   = RGB(0xffb52e) // the focus, stars, and the main button
	Violet   = RGB(0x8b7bff)
	Green    = RGB(0x33d69b) // good news
	Red      = RGB(0xff5c6c) // bad news
	Blue     = RGB(0x4db5ff)
	Clear    = Color{}
)

// Spacing, in design units.
const (
	Radius    = 10 // of a card's or a button's corners
	Gap       = 16 // between cards
	RowGap    = 8  // between rows
	Padding   = 20 // inside a card
	RowHeight = 52 // of a button or a setting
	// TallRowHeight has room for a second line, as of a song's facts.
	TallRowHeight = 62
)

var laneColors = [chart.NumLanes + 1]uint32{
	chart.Kick: 0xff9330, chart.Snare: 0xff5c6c, chart.HiHat: 0xffd84a,
	chart.Tom1: 0x4db5ff, chart.Tom2: 0xa08cff, chart.Tom3: 0x33d69b,
	chart.Crash: 0xff8ad8, chart.Ride: 0x7be8ec, chart.Pedal: 0xc4e860, chart.NumLanes: 0x939ab1,
}

// LaneColor is a drum's color on every screen.
func LaneColor(lane chart.Lane) Color { return RGB(laneColors[min(lane, chart.NumLanes)]) }

var shortLaneNames = [chart.NumLanes]string{chart.Tom1: "High", chart.Tom2: "Mid", chart.Tom3: "Floor"}

// LaneName returns a drum's name, or a shorter one if that is wider than the room.
func (c *Canvas) LaneName(lane chart.Lane, s Style, room float32) string {
	if shortLaneNames[lane] != "" && c.Width(lane.Label(), s) > room {
		return shortLaneNames[lane]
	}
	return lane.Label()
}

// RoleColor is the color of a sound with that role: its drum's, if it is a piece of the kit.
func RoleColor(role drums.Role) Color {
	switch role {
	case drums.Melodic:
		return Muted
	case drums.Perc, drums.Loop:
		return Violet
	}
	return LaneColor([...]chart.Lane{
		drums.Kick: chart.Kick, drums.Snare: chart.Snare, drums.HiHat: chart.HiHat, drums.OpenHat: chart.HiHat,
		drums.Tom: chart.Tom1, drums.Crash: chart.Crash, drums.Ride: chart.Ride,
	}[role])
}

// GradeColor is a grade's color on every screen.
func GradeColor(g judge.Grade) Color {
	switch g {
	case judge.Perfect:
		return Green
	case judge.Good:
		return Blue
	case judge.OK:
		return Accent
	case judge.Miss, judge.Stray:
		return Red
	default:
		return Muted
	}
}

// Style is how text looks.
type Style struct {
	Size  float32
	Bold  bool
	Color Color
	// Align is where text sits in its rectangle: 0 at the left, 0.5 in the middle, 1 at the right.
	Align float32
	// Caps draws every letter as a capital.
	Caps bool
}

// The smallest sizes of text. On a phone, lower case is over 10 device-independent pixels. Capitals read as well a
// size down.
const (
	leastText     = 16
	leastCapitals = 14
)

// The text styles.
var (
	Figure  = Style{Size: 38, Bold: true, Color: White} // a headline number
	Title   = Style{Size: 33, Bold: true, Color: White}
	Heading = Style{Size: 20, Bold: true, Color: White}
	Body    = Style{Size: 18, Color: White}
	Small   = Style{Size: leastText, Color: Muted}
	Caption = Style{Size: leastCapitals, Bold: true, Color: Muted, Caps: true} // names a card or a group
)

// In returns the style in another color.
func (s Style) In(c Color) Style { s.Color = c; return s }

// Sized returns the style at another size, but not under its LeastSize. Each size is rasterized anew, so do not
// animate it.
func (s Style) Sized(size float32) Style { s.Size = max(size, s.LeastSize()); return s }

// LeastSize is the smallest size at which the style can be read on a phone.
func (s Style) LeastSize() float32 {
	if s.Caps {
		return leastCapitals
	}
	return leastText
}

// Centered returns the style aligned to the middle.
func (s Style) Centered() Style { s.Align = 0.5; return s }

// Right returns the style aligned to the right.
func (s Style) Right() Style { s.Align = 1; return s }

// LineHeight is the distance between lines of a paragraph.
func (s Style) LineHeight() float32 { return s.Size * 1.35 }

// PlayerColor tells two players apart, by their seats.
func PlayerColor(seat int) Color { return [...]Color{Accent, Blue}[seat%2] }
