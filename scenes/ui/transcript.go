package ui

// A Transcript lists what the latest frame showed, for tests that read the screen as a player does.
// It leaves out what lies under a dialog. Its strings are overwritten by the next frame.
type Transcript struct {
	// Dialog is the title of the dialog that is open, if any.
	Dialog   string
	Texts    []DrawnText
	Controls []DrawnControl
	Hints    []DrawnHint
	// covers counts the calls of Cover in this frame.
	covers int
}

// DrawnText is one line of text.
type DrawnText struct {
	// Text is the whole line, even if it was cut short.
	Text  string
	Style Style
	// Box is around the capitals, and Clip is the part of the screen that drawing was confined to.
	Box, Clip Rect
	// Cut reports that the line ends in an ellipsis, or was left out, for lack of room.
	Cut bool
	// Layer is higher for text on a card that covers other text, as a toast does.
	Layer int
}

// DrawnControl is one widget.
type DrawnControl struct {
	Label string
	// Box is where a finger chooses it: for a list, that is the selected row.
	Box, Clip       Rect
	Focused, Chosen bool
	// Stepper reports a setting that goes through values.
	Stepper bool
}

// DrawnHint is one entry of the hint bar, or a CommandButton.
type DrawnHint struct {
	// Command is NoCommand for a Shortcut.
	Command Command
	Label   string
	// ByPad and ByKey report whether the entry names a pad and a key. One that names neither is a button.
	ByPad, ByKey bool
	Box          Rect
}

func (t *Transcript) clear() {
	if t != nil {
		*t = Transcript{Texts: t.Texts[:0], Controls: t.Controls[:0], Hints: t.Hints[:0]}
	}
}

func (t *Transcript) addText(text DrawnText) {
	if t != nil && text.Text != "" {
		text.Layer = t.covers
		t.Texts = append(t.Texts, text)
	}
}

func (t *Transcript) addControl(control DrawnControl) {
	if t != nil {
		t.Controls = append(t.Controls, control)
	}
}

// latestControl returns the entry of the widget that has just been drawn, or nil if it has none.
func (u *UI) latestControl() *DrawnControl {
	if u.Transcript == nil || u.inert() || u.disabled {
		return nil
	}
	return &u.Transcript.Controls[len(u.Transcript.Controls)-1]
}

func (t *Transcript) addHint(hint DrawnHint) {
	if t != nil {
		t.Hints = append(t.Hints, hint)
	}
}

// Cover declares that what is drawn next lies on a card of its own, and is meant to hide what is under it.
func (c *Canvas) Cover() {
	if c.Transcript != nil {
		c.Transcript.covers++
	}
}
