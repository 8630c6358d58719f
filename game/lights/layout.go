package lights

import (
	"drumhero/internal/enum"
)

// Shape is how the LEDs are arranged.
type Shape uint8

// The shapes.
const (
	Strip Shape = iota
	Matrix
	Cube
)

// Corner is where the first LED is, seen from the front.
type Corner uint8

// The corners.
const (
	TopLeft Corner = iota
	TopRight
	BottomLeft
	BottomRight
)

// ColorOrder is the order of the three bytes of an LED.
type ColorOrder uint8

var (
	shapeNames  = []string{"strip", "matrix", "cube"}
	cornerNames = []string{"top-left", "top-right", "bottom-left", "bottom-right"}
	// ColorOrders names each ColorOrder.
	ColorOrders = []string{"RGB", "GRB", "BRG", "RBG", "GBR", "BGR"}
)

// The largest sizes: 4,096 LEDs as a matrix or a cube.
const (
	MaxLength   = 1500
	MaxSide     = 64
	MaxCubeSide = 16
)

// Layout says where each LED along the wire is.
type Layout struct {
	Shape Shape `json:"shape"`
	// Length is a strip's size, Width and Height a matrix's, and Side a cube's.
	Length int    `json:"length"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Side   int    `json:"side"`
	First  Corner `json:"first"`
	// Columns reports that the wire runs up or down, and not along rows.
	Columns bool `json:"columns"`
	// Zigzag reports that each run, and each layer of a cube, starts where the one before ended.
	Zigzag bool `json:"zigzag"`
}

// Settings describe the player's lights.
type Settings struct {
	// Address is a host, with a port if it is not DDP's. Nothing is sent while it is empty.
	Address string `json:"address"`
	// Suggested is the address that a backup brought. It waits in the settings until the player connects.
	Suggested string     `json:"suggested_address"`
	Layout    Layout     `json:"layout"`
	Colors    ColorOrder `json:"color_order"`
	// Brightness caps every byte sent, in percent.
	Brightness int `json:"brightness"`
}

// DefaultSettings returns those of a player who has no lights.
func DefaultSettings() Settings {
	return Settings{Layout: Layout{Length: 60, Width: 16, Height: 16, Side: 8}, Brightness: 50}
}

// Repair brings edited values back into range.
func (s *Settings) Repair() {
	l := &s.Layout
	l.Length, l.Side = min(max(l.Length, 1), MaxLength), min(max(l.Side, 2), MaxCubeSide)
	l.Width, l.Height = min(max(l.Width, 1), MaxSide), min(max(l.Height, 1), MaxSide)
	s.Brightness = min(max(s.Brightness, 0), 100)
}

// Places returns the place of each LED, in the order of the wire. A strip runs across
// the middle of the cube, a matrix stands in it, and a cube's layers go from front to back.
func (l Layout) Places() []Place {
	width, height, depth := l.Length, 1, 1
	switch l.Shape {
	case Matrix:
		width, height = l.Width, l.Height
	case Cube:
		width, height, depth = l.Side, l.Side, l.Side
	}
	run, layer := width, width*height
	if l.Columns {
		run = height
	}
	places := make([]Place, layer*depth)
	for i := range places {
		z, n := i/layer, i%layer
		if l.Zigzag && z%2 == 1 {
			n = layer - 1 - n
		}
		x, y := n%run, n/run
		if l.Zigzag && y%2 == 1 {
			x = run - 1 - x
		}
		if l.Columns {
			x, y = y, x
		}
		if l.First == TopRight || l.First == BottomRight {
			x = width - 1 - x
		}
		if l.First == TopLeft || l.First == TopRight {
			y = height - 1 - y
		}
		places[i] = Place{spread(x, width), spread(y, height), spread(z, depth)}
	}
	return places
}

// spread places the i-th of n from -1 to 1.
func spread(i, n int) float32 { return float32(2*i-(n-1)) / float32(max(n-1, 1)) }

// MarshalText returns the shape's name.
func (s Shape) MarshalText() ([]byte, error) { return []byte(shapeNames[s]), nil }

// UnmarshalText reads a shape's name.
func (s *Shape) UnmarshalText(name []byte) error { return enum.Parse(s, "shape", shapeNames, name) }

// MarshalText returns the corner's name.
func (c Corner) MarshalText() ([]byte, error) { return []byte(cornerNames[c]), nil }

// UnmarshalText reads a corner's name.
func (c *Corner) UnmarshalText(name []byte) error { return enum.Parse(c, "corner", cornerNames, name) }

// MarshalText returns the order's name.
func (o ColorOrder) MarshalText() ([]byte, error) { return []byte(ColorOrders[o]), nil }

// UnmarshalText reads an order's name.
func (o *ColorOrder) UnmarshalText(name []byte) error {
	return enum.Parse(o, "color order", ColorOrders, name)
}
