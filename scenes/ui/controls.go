package ui

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// setting draws a row with its label at the left, and returns the place for its control.
// What follows a newline in the label is a line of explanation.
func (u *UI) setting(r Rect, label string, width float32) (State, Rect) {
	name, detail, _ := strings.Cut(label, "\n")
	s := u.Widget(r, name)
	u.Tile(r, s, false)
	r = r.Inset(Padding, 0)
	// One of two widths, so that the controls of neighboring rows line up.
	share := float32(0.62)
	if max(u.Width(name, Body), u.Width(detail, Small)) > r.W*(1-share)-RowGap {
		share = 0.45
	}
	whole := r
	control := r.CutRight(min(width, r.W*share))
	r.CutRight(RowGap)
	if detail != "" {
		const nameHeight = 24
		if u.Width(detail, Small) > r.W { // it runs on under the control
			r.W = whole.W
			control = control.Centered(control.W, nameHeight)
		}
		r = r.Centered(r.W, nameHeight+u.ParagraphHeight(r.W, detail, Small))
		if r.W == whole.W {
			control.Y = r.Y - 2
		}
		top := r.CutTop(nameHeight)
		u.Paragraph(r, detail, u.ink(Small))
		r = top.CutLeft(control.X - RowGap - top.X)
	}
	u.Text(r, name, u.ink(Body))
	return s, control
}

const controlWidth = 300

// Action is a setting's row that leads somewhere, with the present value at its right. It reports whether it was chosen.
// In the label of this and every setting, what follows a newline is a line of explanation.
func (u *UI) Action(r Rect, label, value string) bool {
	s, control := u.setting(r, label, u.Width(value, Body)+26)
	u.chevron(control.CutRight(12).Center(), 1, u.ink(Small).Color)
	u.Text(control, value, u.ink(Body.In(Muted)))
	return s.Chosen
}

// Toggle is a setting that is on or off. It reports whether it changed.
func (u *UI) Toggle(r Rect, label string, on *bool) (changed bool) {
	s, control := u.setting(r, label, 48)
	if s.Chosen {
		*on = !*on
	}
	u.drawSwitch(control.Centered(48, 26), *on)
	return s.Chosen
}

// SmallToggle is a Toggle that is only its words and a small switch, at the right of r.
func (u *UI) SmallToggle(r Rect, label string, on *bool) {
	const trackWidth, gap = 36, 8
	style := Small.In(Accent)
	words := r.CutRight(u.Width(label, style) + gap + trackWidth)
	if u.linkArea(words, label).Chosen {
		*on = !*on
	}
	u.Text(words, label, u.ink(style))
	u.drawSwitch(words.CutRight(trackWidth).Centered(trackWidth, 20), *on)
}

func (u *UI) drawSwitch(track Rect, on bool) {
	half := track.H / 2
	fill, knob, x := Edge, Muted, track.X+half
	if on {
		fill, knob, x = Green, White, track.Right()-half
	}
	u.Pill(track, u.ink(Body.In(fill)).Color)
	u.Circle(Point{x, track.Center().Y}, half-3, u.ink(Body.In(knob)).Color)
}

// Stepper is a setting that shows a value between two arrows. It returns the step asked for: -1, 0 or 1.
func (u *UI) Stepper(r Rect, label, value string) (step int) {
	step, _ = u.stepper(r, label, value)
	return step
}

// Number is a Stepper for a value from low to high, shown as text. It reports whether it changed.
func (u *UI) Number(r Rect, label string, value *int, low, high, step int, text string) (changed bool) {
	was := *value
	way, chosen := u.stepper(r, label, text)
	if way != 0 {
		*value = Clamp(was+way*step, low, high)
	}
	if chosen && was >= high {
		*value = low
	}
	return *value != was
}

// Choice is a Stepper that goes round a list of names. It reports whether the index changed.
func (u *UI) Choice(r Rect, label string, index *int, names ...string) (changed bool) {
	was, n := Clamp(*index, 0, len(names)-1), len(names)
	if step := u.Stepper(r, label, names[was]); step != 0 {
		*index = (was + step + n) % n
		return *index != was
	}
	return false
}

// stepper also reports whether the step came from Choose, which goes round from the last value to the first.
func (u *UI) stepper(r Rect, label, value string) (step int, byChoose bool) {
	s, control := u.setting(r, label, controlWidth)
	if drawn := u.latestControl(); drawn != nil {
		drawn.Stepper = true
	}
	step = u.nudge(s, "change")
	if s.Chosen && u.pointer.released && s.Pointer.X > control.X-Gap {
		step = 1
		if s.Pointer.X < control.Center().X {
			step = -1
		}
	}
	arrows := u.ink(Small).Color
	if s.Focused {
		arrows = Accent
	}
	u.chevron(control.CutLeft(16).Center(), -1, arrows)
	u.chevron(control.CutRight(16).Center(), 1, arrows)
	u.Text(control.Inset(4, 0), value, u.ink(Body.Centered()))
	return step, s.Chosen && !u.pointer.released
}

// chevron draws an arrowhead that points left for -1 and right for 1.
func (c *Canvas) chevron(at Point, way float32, col Color) {
	tip := Point{at.X + 3*way, at.Y}
	c.Line(Point{at.X - 3*way, at.Y - 6}, tip, 2, col)
	c.Line(Point{at.X - 3*way, at.Y + 6}, tip, 2, col)
}

// Range is the values that a Slider offers.
type Range struct{ Low, High, Step float64 }

// Slider is a setting on a track, with its value shown as text. It reports whether it changed.
func (u *UI) Slider(r Rect, label string, value *float64, span Range, text string) (changed bool) {
	s, control := u.setting(r, label, controlWidth)
	u.Text(control.CutRight(64), text, u.ink(Body.Right()))
	track := control.Inset(9, 0).Centered(control.W, 6)
	want, moved := *value, false
	if step := u.nudge(s, "change"); step != 0 {
		want, moved = want+float64(step)*span.Step, true
		if s.Chosen && *value >= span.High {
			want = span.Low
		}
	}
	if (s.Held || s.Chosen) && u.slides(control) {
		want, moved = span.Low+(span.High-span.Low)*float64((s.Pointer.X-track.X)/track.W), true
	}
	if moved {
		// Dividing by the steps in 1 gives 0.3 where multiplying by 0.1 gives 0.30000000000000004.
		want = Clamp(math.Round(want/span.Step)/(1/span.Step), span.Low, span.High)
		changed, *value = want != *value, want
	}
	share := Clamp(float32((*value-span.Low)/(span.High-span.Low)), 0, 1)
	u.Progress(track, share, u.ink(Body.In(Violet)).Color)
	u.Circle(track.At(share, 0.5), 9, u.ink(Body).Color)
	return changed
}

// Field is a line of text to type in while it has the focus. It reports whether the text changed, and whether Choose
// was pressed on it.
func (u *UI) Field(r Rect, text *string, placeholder string) (changed, entered bool) {
	s := u.Widget(r, placeholder)
	return u.field(r, s, s.Focused, text, placeholder), s.Chosen && !u.pointer.released
}

// Search is a Field that takes whatever is typed on its screen, and that the focus passes by. Back empties it.
// Typing gives the focus to the List that follows, so that Choose takes what was found.
func (u *UI) Search(r Rect, text *string, placeholder string) (changed bool) {
	if *text != "" {
		u.Hint(Back, "clear the search")
		if u.Pressed(Back) {
			*text, changed = "", true
		}
	}
	changed = u.field(r, State{}, !u.inert(), text, placeholder) || changed
	if changed || u.event.from != fromNothing || u.pointer.pressed {
		u.focus.toList = changed
	}
	return changed
}

func (u *UI) field(r Rect, s State, active bool, text *string, placeholder string) (changed bool) {
	was := *text
	if active {
		u.typing = u.typing || s.Focused || was != ""
		*text = u.edit(was)
	}
	u.Tile(r, s, false)
	if !s.Focused {
		u.Outline(r, Radius, 1, Edge)
	}
	r = r.Inset(Gap, 0)
	shown := *text
	for shown != "" && u.Width(shown, Body) > r.W { // the end is where the typing is
		_, n := utf8.DecodeRuneInString(shown)
		shown = shown[n:]
	}
	if shown == "" {
		u.Text(r, placeholder, Body.Sized(16).In(Muted))
	}
	width := u.Text(r, shown, Body)
	if active && (s.Focused || shown != "") && (u.Calm || u.Cycle(time.Second) < 0.6) {
		u.Fill(Rect{r.X + width, r.Center().Y - 10, 2, 20}, Accent)
	}
	return *text != was
}

func (u *UI) edit(text string) string {
	const longest = 256 // bytes
	for _, r := range u.typed {
		if unicode.IsPrint(r) && len(text) < longest && (r != ' ' || text != "") {
			text += string(r)
		}
	}
	u.typed = nil
	if u.Pressed(EraseAll) {
		return ""
	}
	if u.Pressed(Erase) {
		_, n := utf8.DecodeLastRuneInString(text)
		return text[:len(text)-n]
	}
	return text
}

// SettingRow cuts a row with room for a line of explanation.
func SettingRow(area *Rect) Rect {
	const roomForOneLine = 720
	if area.W < roomForOneLine {
		return area.NextRow(TallRowHeight + Small.LineHeight())
	}
	return area.NextRow(TallRowHeight)
}

// EnumChoice is a Choice for an enumeration.
func EnumChoice[T ~uint8](u *UI, r Rect, label string, value *T, names ...string) {
	if i := int(*value); u.Choice(r, label, &i, names...) {
		*value = T(i)
	}
}

// StepThrough is a Stepper that goes round a list of values, which need not hold the present one. It reports a step.
func StepThrough[T comparable](u *UI, r Rect, label, text string, value *T, values []T) (stepped bool) {
	step := u.Stepper(r, label, text)
	if step != 0 {
		*value = values[(slices.Index(values, *value)+step+2*len(values))%len(values)]
	}
	return step != 0
}
