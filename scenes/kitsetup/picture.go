package kitsetup

import (
	"math"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A kitPicture is a kit as seen from the stool, whose pieces light when they are struck.
type kitPicture struct {
	pieces [kit.Spare + 1]pieceLook
	// asked is the pad to strike, if any.
	asked kit.Pad
	// pedal is how far down the hi-hat's pedal is, from 0 to 1.
	pedal float32
}

type pieceLook struct {
	// note is a few characters under the piece's name.
	note string
	// dim is a piece that is not known to exist.
	dim    bool
	struck time.Time
	force  float32
}

type pieceShape uint8

const (
	drumShape pieceShape = iota
	cymbalShape
	kickShape
	pedalShape
)

// A piece has its place on a stage of kitWidth by kitHeight, set for a right-handed player.
type piece struct {
	pad               kit.Pad
	shape             pieceShape
	x, y, w, h, depth float32
}

const kitWidth, kitHeight, kitFloor = 720, 470, 425

// kitPieces run from back to front.
var kitPieces = [...]piece{
	{kit.Crash, cymbalShape, 182, 52, 196, 72, 0},
	{kit.Ride, cymbalShape, 596, 92, 216, 80, 0},
	{kit.Kick, kickShape, 385, 325, 176, 176, 0},
	{kit.Tom1, drumShape, 314, 142, 124, 70, 40},
	{kit.Tom2, drumShape, 450, 150, 132, 74, 42},
	{kit.ClosedHat, cymbalShape, 92, 178, 164, 64, 0},
	{kit.HatPedal, pedalShape, 92, 410, 124, 60, 0},
	{kit.Tom3, drumShape, 566, 268, 164, 90, 72},
	{kit.Snare, drumShape, 218, 278, 156, 86, 34},
	{kit.Spare, drumShape, 668, 424, 92, 58, 10},
}

// pieceOf returns the pad that stands for a piece: the hi-hat is one, however it is played.
func pieceOf(pad kit.Pad) kit.Pad {
	if pad.Lane() == chart.HiHat {
		return kit.ClosedHat
	}
	return pad
}

func pieceName(pad kit.Pad) string {
	switch pad {
	case kit.ClosedHat:
		return chart.HiHat.Label()
	case kit.HatPedal:
		return "Pedal"
	case kit.Spare:
		return "Pause"
	default:
		return pad.Label()
	}
}

func padColor(pad kit.Pad) ui.Color {
	if pad == kit.HatPedal {
		return ui.LaneColor(chart.HiHat)
	}
	return ui.LaneColor(pad.Lane())
}

// strike lights a pad by a velocity.
func (k *kitPicture) strike(pad kit.Pad, velocity uint8, at time.Time) {
	look := &k.pieces[pieceOf(pad)]
	look.struck, look.force = at, 0.25+0.75*float32(velocity)/127
}

// showNotes writes each piece's MIDI notes on it, and dims those that have none.
func (k *kitPicture) showNotes(u *ui.UI, notes *kit.Notes) {
	const most = 3
	var counts [len(k.pieces)]int
	for i := range k.pieces {
		k.pieces[i].note, k.pieces[i].dim = "", true
	}
	for key, pad := range notes {
		pad = pieceOf(pad)
		look := &k.pieces[pad]
		counts[pad]++
		if pad != kit.Unmapped && counts[pad] <= most {
			look.note, look.dim = strings.TrimSpace(u.Join(look.note, " ", u.Int(key))), false
		} else if counts[pad] == most+1 {
			look.note = u.Join(look.note, "…")
		}
	}
}

// A kitPainter draws pieces at one scale.
type kitPainter struct {
	*ui.UI
	stage    ui.Rect
	scale    float32
	mirrored bool
}

func (p kitPainter) at(x, y float32) ui.Point {
	if p.mirrored {
		x = kitWidth - x
	}
	return p.stage.At(x/kitWidth, y/kitHeight)
}

func (p kitPainter) rect(x, y, w, h float32) ui.Rect {
	return ui.Around(p.at(x, y), w*p.scale, h*p.scale)
}

func (p kitPainter) oval(r ui.Rect, fill, rim ui.Color, width float32) {
	points := ui.Ellipse(r)
	p.Polygon(points[:], fill)
	p.PolygonOutline(points[:], width*p.scale, rim)
}

func (p kitPainter) rod(x0, y0, x1, y1 float32) {
	p.Line(p.at(x0, y0), p.at(x1, y1), 4*p.scale, ui.Edge)
}

func (k *kitPicture) draw(a *shell.App, r ui.Rect) {
	scale := min(r.W/kitWidth, r.H/kitHeight)
	p := kitPainter{a.UI, r.Centered(kitWidth*scale, kitHeight*scale), scale, a.LeftHanded()}
	p.Glow(p.rect(kitWidth/2, 300, 380, 80), 40, 140*scale, ui.Dusk.Fade(0.45))
	for _, piece := range kitPieces {
		p.stand(piece)
	}
	for _, piece := range kitPieces {
		k.drawPiece(a, p, piece)
	}
}

func (p kitPainter) stand(c piece) {
	switch {
	case c.pad == kit.Tom1 || c.pad == kit.Tom2:
		p.rod(c.x, c.y+c.depth, 385, 250)
	case c.pad == kit.ClosedHat:
		p.rod(c.x, c.y, c.x, kitFloor-20)
	case c.shape == cymbalShape:
		foot := c.x + (c.x-kitWidth/2)*0.04
		p.rod(c.x, c.y, foot, c.y+220)
	case c.shape == drumShape && c.pad != kit.Spare:
		p.rod(c.x, c.y, c.x, kitFloor-34)
		p.rod(c.x, kitFloor-34, c.x-42, kitFloor)
		p.rod(c.x, kitFloor-34, c.x+42, kitFloor)
	}
}

func (k *kitPicture) drawPiece(a *shell.App, p kitPainter, c piece) {
	const glowTime = 350 * time.Millisecond
	look, col, head := &k.pieces[c.pad], padColor(c.pad), p.rect(c.x, c.y, c.w, c.h)
	lit := look.force * ui.Clamp(1-float32(p.Now.Sub(look.struck))/float32(glowTime), 0, 1)
	tint, halo, ink, asked := float32(0.16), lit, ui.White, pieceOf(k.asked) == c.pad
	switch {
	case asked && p.Calm:
		tint, halo = 0.42, max(lit, 0.6)
	case asked:
		breath := float32(math.Sin(2 * math.Pi * float64(p.Cycle(1600*time.Millisecond))))
		tint, halo = 0.42, max(lit, 0.6+0.15*breath)
	case look.dim:
		col, tint, ink = ui.Edge.Mix(col, 0.12+lit/2), 0.2, ui.Muted
	}
	if a.Settings.ReducedFlashing && !asked {
		halo = 0
	}
	fill, shell := ui.Night.Mix(col, min(tint+0.45*lit, 0.66)), ui.Night.Mix(col, 0.08)
	glow := func() {
		if points := ui.Ellipse(head); halo > 0 {
			p.PolygonGlow(points[:], 34*p.scale, col.Fade(0.7*halo))
		}
	}
	switch c.shape {
	case drumShape:
		p.oval(head.Moved(0, c.depth*p.scale), shell, ui.Night.Mix(col, 0.5), 2.5)
		p.Gradient(p.rect(c.x, c.y+c.depth/2, c.w, c.depth), 0, ui.Night.Mix(col, 0.3), shell)
		for _, lug := range [...][2]float32{{-0.42, 0.27}, {-0.17, 0.47}, {0.17, 0.47}, {0.42, 0.27}} {
			x, y := c.x+lug[0]*c.w, c.y+lug[1]*c.h
			p.Line(p.at(x, y+c.depth*0.3), p.at(x, y+c.depth*0.7), 3.5*p.scale, ui.Night.Mix(col, 0.5))
		}
		glow()
		p.oval(head, fill, col, 4)
		p.oval(head.Inset(8*p.scale, 6*p.scale), ui.Clear, col.Fade(0.25), 1)
	case cymbalShape:
		glow()
		if c.pad == kit.ClosedHat {
			p.oval(head.Moved(0, (20-15*k.pedal)*p.scale), shell, ui.Night.Mix(col, 0.6), 2)
		}
		p.oval(head, fill, col, 2)
		for _, groove := range [...]float32{0.06, 0.13} {
			p.oval(head.Inset(groove*head.W, groove*head.H).Moved(0, -groove*head.H/3), ui.Clear, col.Fade(0.2), 1)
		}
		p.oval(p.rect(c.x, c.y-c.h*0.36, c.w*0.2, c.h*0.2), ui.Night.Mix(col, 0.7), col, 1)
		head.Y += 4 * p.scale
	case kickShape:
		glow()
		p.Circle(head.Center(), head.W/2, fill)
		p.Ring(head.Center(), head.W/2, 6*p.scale, col)
		p.Ring(head.Center(), head.W/2-13*p.scale, p.scale, col.Fade(0.25))
		p.Line(p.at(c.x, c.y+42), p.at(c.x, c.y+90), 4*p.scale, ui.Muted)
		p.Circle(p.at(c.x, c.y+42), 9*p.scale, ui.Muted)
		p.Box(p.rect(c.x, c.y+110, 38, 54), 10*p.scale, ui.Night.Mix(col, 0.6))
	case pedalShape:
		glow()
		p.Box(head, 14*p.scale, fill)
		p.Outline(head, 14*p.scale, 2*p.scale, col)
		p.Progress(p.rect(c.x, c.y+c.h/2+14, c.w-12, 7), k.pedal, col)
	}
	p.name(head, c.pad, look.note, ink)
}

func (p kitPainter) name(head ui.Rect, pad kit.Pad, note string, ink ui.Color) {
	name := pieceName(pad)
	// Whole sizes, since each is rasterized anew.
	style := ui.Heading.Sized(float32(int(17 * p.scale))).In(ink).Centered()
	at := head.Center()
	if note != "" {
		at.Y -= style.Size / 2
		p.Label(ui.Pt(at.X, at.Y+style.Size+1), note, ui.Small.In(ink.Fade(0.8)).Centered())
	}
	if lane := pad.Lane(); name == lane.Label() {
		name = p.LaneName(lane, style, head.W)
	}
	p.Label(at, name, style)
}

// halves shares a screen between the picture of the kit and a card, which gets at least the height that it needs.
func halves(area ui.Rect) (picture, card ui.Rect) {
	const cardHeight = 400
	share := float32(0.58)
	if area.H > area.W {
		share = min(share, 1-cardHeight/area.H)
	}
	return area.Halves(share, ui.Gap)
}
