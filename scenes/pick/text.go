package pick

import (
	"strings"
	"unicode/utf8"

	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// textScreen asks for a line of text, which can be typed, or spelled out from the pads.
type textScreen struct {
	title, text string
	accept      func(string) error
	letter      int
}

var letters = append(strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", ""), space)

const space = "Space"

// Text asks for a line of text, starting from some. The screen closes once accept has returned nil for it.
func Text(a *shell.App, title, text string, accept func(string) error) {
	a.Push(&textScreen{title: title, text: text, accept: accept})
}

func (s *textScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(640, 400)
	u.Header(&area, s.title, "Type, or spell it out below")
	field := area.NextRow(ui.RowHeight)
	_, entered := u.Field(field, &s.text, "Type here")
	u.Prefer()
	if u.Touching() && u.Clicked(field) {
		s.text = askText(s.title, s.text)
	}
	area.CutTop(ui.Gap)
	u.Choice(area.NextRow(ui.RowHeight), "Letter", &s.letter, letters...)
	row := area.NextRow(ui.RowHeight)
	if u.Button(row.Column(0, 2, ui.RowGap), "Add the letter") {
		s.addLetter()
	}
	if u.Button(row.Column(1, 2, ui.RowGap), "Erase one") {
		_, size := utf8.DecodeLastRuneInString(s.text)
		s.text = s.text[:len(s.text)-size]
	}
	area.CutTop(ui.Gap)
	done := u.Primary(area.NextRow(ui.RowHeight), "Done")
	if (done || entered) && !a.Report(s.accept(strings.TrimSpace(s.text))) {
		a.Pop()
	}
}

// addLetter gives each word a capital.
func (s *textScreen) addLetter() {
	letter := letters[s.letter]
	switch {
	case letter == space:
		s.text += " "
	case s.text == "" || strings.HasSuffix(s.text, " "):
		s.text += letter
	default:
		s.text += strings.ToLower(letter)
	}
}
