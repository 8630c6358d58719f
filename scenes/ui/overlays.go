package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Modal dims what has been drawn and takes all input from it. Call it after the screen's own widgets.
func (u *UI) Modal() {
	u.layer++
	u.Transcript.clear()
	u.hints, u.shortcuts, u.disabled = [numCommands]string{}, u.shortcuts[:0], false
	u.Fill(u.bounds, Night.Fade(0.82))
	foot := u.bounds // where what is dimmed would still show through the hints
	u.Fill(foot.CutBottom(HintHeight+Gap), Night)
}

// InDialog reports whether Modal has been called in this frame.
func (u *UI) InDialog() bool { return u.layer > 0 }

// Dialog opens a Modal card with a title and an optional message, and returns room of that height
// under them for its widgets. It stays open for as long as it is called.
func (u *UI) Dialog(title, message string, width, height float32) Rect {
	const padding, titleHeight = 28, 44
	u.Modal()
	if u.Transcript != nil {
		u.Transcript.Dialog = title
	}
	width = min(width, u.bounds.W-2*Gap-2*padding)
	style := Body.In(Muted)
	text := u.ParagraphHeight(width, message, style)
	if text > 0 {
		text += Gap
	}
	card := u.bounds.Inset(0, Gap).Centered(width+2*padding, titleHeight+text+height+2*padding)
	u.Box(card, 2*Radius, Panel.Mix(Night, 0.35))
	u.Outline(card, 2*Radius, 1, Edge)
	card = card.Inset(padding, padding)
	u.Text(card.CutTop(titleHeight).Moved(0, -8), title, Title.Sized(27))
	body := card.CutBottom(height)
	u.Paragraph(card, message, style)
	return body
}

// Ask is a Dialog with a row of buttons, of which the first is Primary. It returns the
// index of the one chosen, or -1 until then. Back chooses the last.
func (u *UI) Ask(title, message string, buttons ...string) int {
	row, answer := u.Dialog(title, message, max(480, 180*float32(len(buttons))), RowHeight), -1
	for i, label := range buttons {
		place := row.Column(i, len(buttons), 12)
		if i == 0 && u.Primary(place, label) || i > 0 && u.Button(place, label) {
			answer = i
		}
	}
	u.Hint(Back, "back")
	if u.Pressed(Back) {
		answer = len(buttons) - 1
	}
	return answer
}

// Banner cuts a notice with a mark of that color from the top of area.
func (c *Canvas) Banner(area *Rect, text string, col Color) {
	text = c.sentence(text)
	c.notice(area.NextRow(c.noticeHeight(area.W, text)), text, col, 1)
}

const noticeIndent = 38

func noticeStyle() Style { return Body.Sized(17) }

func (c *Canvas) noticeHeight(width float32, text string) float32 {
	const mostLines = 6
	return min(c.ParagraphHeight(width-noticeIndent-Gap, text, noticeStyle()), mostLines*noticeStyle().LineHeight()) + 22
}

func (c *Canvas) notice(r Rect, text string, col Color, opacity float32) {
	c.Box(r, Radius, Panel.Mix(col, 0.1).Fade(opacity))
	c.Outline(r, Radius, 1, col.Fade(0.55*opacity))
	c.Circle(Point{r.X + 20, r.Y + 22}, 5, col.Fade(opacity))
	r.CutLeft(noticeIndent)
	r.CutRight(Gap)
	c.Paragraph(r.Inset(0, 11), text, noticeStyle().In(White.Fade(opacity)))
}

type toast struct {
	text  string
	color Color
	left  time.Duration
}

// Toast shows a message with a mark of that color, for long enough to read it.
func (u *UI) Toast(text string, col Color) {
	const most = 3
	text = u.sentence(text)
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	if len(u.toasts) == most {
		u.toasts = slices.Delete(u.toasts, 0, 1)
	}
	readingTime := 3*time.Second + time.Duration(len(text))*50*time.Millisecond
	u.toasts = append(u.toasts, toast{strings.Clone(text), col, readingTime})
}

// sentence gives a message a capital, as errors lack one, unless it starts with the name of a file.
func (c *Canvas) sentence(text string) string {
	subject, _, _ := strings.Cut(text, ":")
	word, _, _ := strings.Cut(text, " ")
	if word != "" && strings.TrimFunc(word, unicode.IsLower) == "" && !strings.ContainsAny(subject, `./\`) {
		first, n := utf8.DecodeRuneInString(text)
		return c.Join(string(unicode.ToUpper(first)), text[n:])
	}
	return text
}

// Toasts draws the current toasts up from the bottom left of area, or else down from its top middle, clear of a highway.
// Over a dialog they keep to the top of the screen, clear of its buttons.
func (u *UI) Toasts(area Rect, atTop bool) {
	const fade = 300 * time.Millisecond
	if u.InDialog() {
		area, atTop = u.bounds.Inset(Gap, RowGap), true
	} else if atTop && u.Narrow() {
		area.CutTop(84) // there is no room beside the title
	}
	for i := range slices.Backward(u.toasts) {
		t := &u.toasts[i]
		t.left -= u.Elapsed
		width := min(u.Width(t.text, noticeStyle())+noticeIndent+Gap+2, area.W, 560)
		height := u.noticeHeight(width, t.text)
		var place Rect
		if atTop {
			place = area.NextRow(height).Centered(width, height)
		} else {
			place = area.CutBottom(height)
			place = place.CutLeft(width)
			area.CutBottom(RowGap)
		}
		u.Cover()
		u.notice(place, t.text, t.color, Clamp(float32(t.left)/float32(fade), 0, 1))
	}
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.left <= 0 })
}
