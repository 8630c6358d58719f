package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
)

// HintHeight is the height of the hint bar.
const HintHeight = 46

// Hint says in the hint bar what a command does now. The widgets add the usual ones.
func (u *UI) Hint(c Command, label string) { u.hints[c] = label }

func (u *UI) defaultHint(c Command, label string) {
	if u.hints[c] == "" {
		u.hints[c] = label
	}
}

var (
	keyNames    = [...]string{Up: "↑", Down: "↓", Left: "←", Right: "→", Choose: "Enter", Back: "Esc", Next: "Tab"}
	buttonNames = [...]string{Up: "↑", Down: "↓", Left: "←", Right: "→", Choose: "A", Back: "B", Next: "X"}
	wayNames    = [...]string{Up: "up", Down: "down", Left: "left", Right: "right"}
)

// A hint is one entry of the bar. A click on it sends its event. One with no pad and no key is a button, for a finger.
type hint struct {
	event           event
	color           Color
	pad, key, label string
}

const hintDot, hintGap = 20, 22

// how names what gives a hint's command, for this frame.
func (u *UI) how(h hint) string {
	if h.pad != "" && h.key != "" {
		return u.Join(h.pad, " / ", h.key)
	}
	return cmp.Or(h.pad, h.key)
}

// hintWidth includes the gap that follows.
func (u *UI) hintWidth(h hint) float32 {
	width := u.Width(u.how(h), Small) + 7
	if h.label != "" {
		width += u.Width(h.label, Small) + hintGap
	}
	if h.pad != "" || h.key == "" {
		width += hintDot
	}
	return width
}

// hintsOnLine returns how many of the first hints fit in a width.
func (u *UI) hintsOnLine(hints []hint, width float32) int {
	for i, h := range hints {
		width -= u.hintWidth(h)
		if width < -hintGap {
			return i
		}
	}
	return len(hints)
}

// fitHints makes hints fit on two lines of that width. If they need more than one, each names only its pad or only its
// key, whichever the player used last.
// If that is not enough, the arrows are left out, since Next reaches all that they do.
func (u *UI) fitHints(hints []hint, width float32) []hint {
	if u.hintsOnLine(hints, width) == len(hints) {
		return hints
	}
	for i := range hints {
		if u.steering == fromKey || u.steering == fromController {
			hints[i].pad = ""
		} else if hints[i].pad != "" {
			hints[i].key = ""
		}
	}
	for _, arrow := range [...]Command{Left, Right, Up} {
		second := hints[u.hintsOnLine(hints, width):]
		if u.hintsOnLine(second, width) < len(second) {
			hints = slices.DeleteFunc(hints, func(h hint) bool { return h.event.command == arrow })
		}
	}
	return hints
}

// Hints draws in r the pad and key for each thing that the player can do. Call it after every widget.
func (u *UI) Hints(r Rect) {
	var room [16]hint
	hints := u.fitHints(u.listHints(room[:0]), r.W)
	first := u.hintsOnLine(hints, r.W)
	if first < len(hints) {
		u.drawHints(r.CutBottom(r.H/2), hints[first:])
	}
	u.drawHints(r, hints[:first])
}

func (u *UI) drawHints(line Rect, hints []hint) {
	line.W += hintGap
	for _, h := range hints {
		place := line.CutLeft(u.hintWidth(h))
		if u.Clicked(place) {
			u.post(h.event)
		}
		u.Transcript.addHint(DrawnHint{h.event.command, h.label, h.pad != "", h.key != "", place})
		if h.pad == "" && h.key == "" {
			place.CutRight(RowGap)
			u.Box(place.Inset(0, 1), Radius, Selected)
			u.Text(place, h.label, Small.In(White).Centered())
			continue
		}
		if h.pad != "" {
			u.Circle(place.CutLeft(hintDot).At(0.35, 0.5), 7, h.color)
		}
		place.CutLeft(u.Text(place, u.how(h), Small) + 7)
		u.Text(place, h.label, Small.In(White))
	}
}

func (u *UI) listHints(hints []hint) []hint {
	u.hintWays()
	names := &keyNames
	if u.steering == fromController {
		names = &buttonNames
	}
	for _, c := range [...]Command{Up, Down, Left, Right, Next, Choose, Back} {
		// A finger needs no arrows, and no way to choose.
		if lane, _ := u.Pads.Lane(c); u.hints[c] != "" && (!u.Touching() || u.gives(c) || c == Back) {
			label := u.hints[c]
			if c == Left && label == u.hints[Right] && u.Pads == (PadMap{}) {
				label = "" // the two arrows share one
			}
			hints = append(hints, u.newHint(event{command: c, key: -1}, lane, u.gives(c), names[c], label))
		}
	}
	for _, s := range u.shortcuts {
		hints = append(hints, u.newHint(event{key: s.key}, s.lane, s.lane < chart.NumLanes, KeyLabel(s.key), s.label))
	}
	return hints
}

func (u *UI) newHint(e event, lane chart.Lane, hasPad bool, key, label string) hint {
	e.from = fromHint
	if hasPad {
		return hint{e, LaneColor(lane), lane.Label(), key, label}
	}
	if u.Touching() {
		key = ""
	}
	return hint{e, Clear, "", key, label}
}

// hintWays offers the directions in which there is somewhere to go.
func (u *UI) hintWays() {
	var others int
	at := u.spot()
	for _, w := range u.widgets {
		if w.layer != u.layer || w.id == at.id {
			continue
		}
		others++
		if abs(w.rect.Center().Y-at.rect.Center().Y) > RowGap {
			u.defaultHint(Up, wayNames[Up])
			u.defaultHint(Down, wayNames[Down])
		}
		if w.rect.X >= at.rect.Right() || w.rect.Right() <= at.rect.X {
			u.defaultHint(Left, wayNames[Left])
			u.defaultHint(Right, wayNames[Right])
		}
	}
	if others == 0 {
		return
	}
	if u.inLine() {
		u.defaultHint(Down, "next")
	}
	u.defaultHint(Next, "next")
}

// keyLabels remembers KeyLabel, since asking the system takes a trip to the main thread.
var keyLabels [ebiten.KeyMax + 1]string

// KeyLabel is what is printed on the key at that position, in the player's layout. It is for the game's goroutine.
func KeyLabel(key ebiten.Key) string {
	if key < 0 || key > ebiten.KeyMax {
		return ""
	}
	if keyLabels[key] == "" {
		keyLabels[key] = cmp.Or(strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key))), usLabel(key))
	}
	return keyLabels[key]
}

var punctuation = [ebiten.KeyMax + 1]string{
	ebiten.KeySemicolon: ";", ebiten.KeyComma: ",", ebiten.KeyPeriod: ".", ebiten.KeySlash: "/", ebiten.KeyQuote: "'",
	ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]", ebiten.KeyBackslash: `\`, ebiten.KeyBackquote: "`",
	ebiten.KeyMinus: "-", ebiten.KeyEqual: "=",
}

// usLabel is for keys that the system does not name, and browsers that name none.
func usLabel(key ebiten.Key) string {
	return cmp.Or(punctuation[key], strings.TrimPrefix(strings.TrimPrefix(key.String(), "Digit"), "Arrow"))
}
