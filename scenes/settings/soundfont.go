package settings

import (
	"time"

	"drumhero/game/soundfont"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// soundFontRow chooses between the built-in sounds for MIDI songs and a SoundFont.
type soundFontRow struct {
	choice soundfont.Choice
	// name is that of the SoundFont on offer, if there is one, and trouble says why the player's is not.
	name    string
	trouble error
	looked  time.Time
}

// refresh looks at the choice again, as a drop may have changed it.
func (r *soundFontRow) refresh(a *shell.App) {
	now := a.UI.Now
	r.looked = now
	a.AfterSaves(func() {
		next := soundFontRow{looked: now, choice: soundfont.OpenChoice(a.Store).Get()}
		bank, err := next.choice.Open(a.Store)
		next.trouble = err
		if bank != nil {
			next.name = bank.Name
		}
		a.Later(func() {
			if r.looked.Equal(now) { // The player has not chosen since.
				*r = next
			}
		})
	})
}

func (r *soundFontRow) draw(a *shell.App, area *ui.Rect) {
	const lookEvery = 2 * time.Second
	u := a.UI
	if u.Now.Sub(r.looked) > lookEvery {
		r.refresh(a)
	}
	if r.trouble != nil && !r.choice.BuiltIn {
		u.Banner(area, r.trouble.Error(), ui.Accent)
	}
	value := r.name
	if r.choice.BuiltIn || r.name == "" {
		value = "Built-in"
	}
	if u.Stepper(ui.SettingRow(area), "MIDI sounds\nFor MIDI songs. Drop an .sf2 file to add others", value) == 0 {
		return
	}
	if r.name == "" && r.trouble == nil {
		u.Toast("There is no SoundFont yet. Drop an .sf2 file on the game, or pick one under Add songs.", ui.Blue)
		return
	}
	r.choice.BuiltIn, r.looked = !r.choice.BuiltIn, u.Now.Add(time.Nanosecond)
	builtIn := r.choice.BuiltIn
	a.Save(func() error {
		return soundfont.OpenChoice(a.Store).Update(func(c *soundfont.Choice) { c.BuiltIn = builtIn })
	})
}
