package play

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// EffectRowHeight is that of each row of effects.
const EffectRowHeight = 44

// TransposeRow and the rows that follow cut themselves from the top of area, and change the effects in place.
func TransposeRow(u *ui.UI, area *ui.Rect, e *take.Effects) {
	text := "As written"
	if e.Transpose > 0 {
		text = u.Join("Up ", u.Int(e.Transpose))
	} else if e.Transpose < 0 {
		text = u.Join("Down ", u.Int(-e.Transpose))
	}
	u.Number(area.NextRow(EffectRowHeight), "Transpose", &e.Transpose, -take.MaxTranspose, take.MaxTranspose, 1, text)
}

// ReverbRow sets how much of the room the player hears.
func ReverbRow(u *ui.UI, area *ui.Rect, e *take.Effects) {
	const steps = 5
	step, text := int(e.Reverb*steps+0.5), "Off"
	if step > 0 {
		text = u.Percent(e.Reverb, 0)
	}
	if u.Number(area.NextRow(EffectRowHeight), "Reverb", &step, 0, steps, 1, text) {
		e.Reverb = float64(step) / steps
	}
}

// InstrumentRows mute or solo each instrument of the backing.
func InstrumentRows(u *ui.UI, area *ui.Rect, e *take.Effects, instruments []song.Instrument) {
	const plays, muted, solo = 0, 1, 2
	if len(instruments) > 0 {
		u.Group(area, "Instruments in the backing")
	}
	for _, instrument := range instruments {
		i, state, on := instrument.Part.Instrument(), plays, "On"
		switch {
		case e.Muted.Has(i):
			state = muted
		case e.Solo.Has(i):
			state = solo
		case !e.Plays(i):
			on = "Silent"
		}
		label := instrument.Label
		if instrument.Name != "" {
			label = u.Join(label, "\n", instrument.Name)
		}
		if u.Choice(area.NextRow(ui.RowHeight), label, &state, on, "Muted", "Solo") {
			e.Muted.Set(i, state == muted)
			e.Solo.Set(i, state == solo)
		}
	}
}

// effectsScreen changes the sound of a round that is paused.
type effectsScreen struct {
	play        *Screen
	instruments []song.Instrument
	scroll      ui.Scroll
}

func openEffects(a *shell.App, p *Screen) {
	shell.Work(a, "Listing the instruments", func(*shell.Job) (shell.Screen, error) {
		return &effectsScreen{play: p, instruments: p.setup.Song.Instruments()}, nil
	}, a.Push)
}

func (s *effectsScreen) Frame(a *shell.App, area ui.Rect) {
	u, p := a.UI, s.play
	area = area.Centered(760, area.H)
	u.Header(&area, "Effects", p.setup.Song.Title)
	was := p.round.Effects()
	e := was
	drums := func(seat round.Seat) bool { return seat.Options.Part == chart.Drums }
	u.Scrolled(&s.scroll, area, func(area *ui.Rect) {
		if session.Transposable(p.setup.Config) {
			TransposeRow(u, area, &e)
		}
		ReverbRow(u, area, &e)
		const kitRow = "Kit\nAnother kit starts the song again"
		hasDrums := slices.ContainsFunc(p.setup.Seats, drums)
		if hasDrums && u.Action(area.NextRow(ui.RowHeight), kitRow, pick.KitLabel(p.setup.Song)) {
			pick.Kit(a, p.setup.Song, func(lent *song.Song) {
				a.Pop()
				again := p.setup
				again.Song = lent
				p.Restart(a, again)
			})
		}
		InstrumentRows(u, area, &e, s.instruments)
	})
	if e != was {
		p.round.SetEffects(a.Now(), e)
		p.setup.Effects = e
	}
}
