package patterns

import (
	"strings"

	"drumhero/game/lights"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
)

// An effect is a row of the menu, and what it does to the frame that is being painted.
type effect struct {
	label string
	apply func(e *editor, a *shell.App, f lights.Frame)
}

func shift(label string, by lights.Cell) effect {
	return effect{label, func(e *editor, a *shell.App, f lights.Frame) { e.splice(a, e.frame, e.frame+1, f.Shifted(by)) }}
}

var effects = []effect{
	{"Fade out\nAdds frames in which this one dies away", func(e *editor, a *shell.App, f lights.Frame) {
		e.splice(a, e.frame+1, e.frame+1, f.Faded()...)
	}},
	{"Mirror\nAdds the reflection from left to right", func(e *editor, a *shell.App, f lights.Frame) {
		e.splice(a, e.frame, e.frame+1, f.Mirrored())
	}},
	{"Text\nAdds frames in which words cross this layer", (*editor).addText},
	shift("Shift left", lights.Cell{-1, 0, 0}), shift("Shift right", lights.Cell{1, 0, 0}),
	shift("Shift up", lights.Cell{0, 1, 0}), shift("Shift down", lights.Cell{0, -1, 0}),
	shift("Shift forward", lights.Cell{0, 0, -1}), shift("Shift back", lights.Cell{0, 0, 1}),
	{"Clear the frame", func(e *editor, a *shell.App, _ lights.Frame) { e.splice(a, e.frame, e.frame+1, lights.Frame{}) }},
}

func (e *editor) effectsMenu(a *shell.App) {
	if i := e.effects.Draw(a.UI, "Effects", len(effects), func(i int) string { return effects[i].label }); i >= 0 {
		effects[i].apply(e, a, e.pattern.Frames[e.frame])
	}
}

func (e *editor) addText(a *shell.App, _ lights.Frame) {
	pick.Text(a, "The words to show", "", func(words string) error {
		if words == "" {
			return nil
		}
		frames, err := lights.Scrolling(strings.ToUpper(words), e.hue, e.cube.cursor[2])
		if err == nil {
			e.splice(a, e.frame+1, e.frame+1, frames...)
		}
		return err
	})
}
