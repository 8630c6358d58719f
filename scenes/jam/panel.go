package jam

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func looperRow(a *shell.App, r ui.Rect) {
	u, text := a.UI, "Off"
	if bars := a.Settings.LoopBars; bars == jam.FreeTime {
		text = "Free time"
	} else if bars > 0 {
		text = u.Counted(bars, "bar")
	}
	ui.StepThrough(u, r, "Looper", text, &a.Settings.LoopBars, jam.LoopLengths)
}

// backingRow chooses what a jam is played over.
func backingRow(u *ui.UI, r ui.Rect, s *song.Song, e *take.Effects) {
	type backing struct{ noMusic, click bool }
	choices := []backing{{true, true}, {true, false}, {false, false}, {false, true}}
	names := []string{"A click", "Silence", "The song", "Song and click"}
	if pick.IsMetronome(s) {
		e.NoMusic, names = true, names[:2]
	}
	if i := slices.Index(choices, backing{e.NoMusic, e.Click}); u.Choice(r, "Backing", &i, names...) {
		e.NoMusic, e.Click = choices[i].noMusic, choices[i].click
	}
}

func (s *jamScreen) panelRows(a *shell.App, area *ui.Rect) {
	u, r := a.UI, s.jam.Round()
	was := r.Effects()
	e := was
	u.Group(area, "Sound")
	if part := s.part; len(s.parts) > 1 && u.Choice(area.NextRow(play.EffectRowHeight), "Play", &part, s.labels...) {
		s.change(a, s.song, part)
	}
	if s.parts[s.part].Part == chart.Drums && u.Action(area.NextRow(play.EffectRowHeight), "Kit", pick.KitLabel(s.song)) {
		pick.Kit(a, s.song, func(lent *song.Song) { s.change(a, lent, s.part) })
	}
	backingRow(u, area.NextRow(play.EffectRowHeight), s.song, &e)
	if !pick.IsMetronome(s.song) {
		play.TransposeRow(u, area, &e)
	}
	play.ReverbRow(u, area, &e)
	u.Group(area, "Loop")
	s.looperRows(a, area)
	if !e.NoMusic {
		play.InstrumentRows(u, area, &e, s.instruments)
	}
	if e != was {
		r.SetEffects(a.Now(), e)
	}
}

func (s *jamScreen) looperRows(a *shell.App, area *ui.Rect) {
	u, v := a.UI, &s.loop.view
	looperRow(a, area.NextRow(play.EffectRowHeight))
	if !s.looping(a) {
		return
	}
	beats, q := v.Beats, v.Quantize
	strengths := ui.Range{High: 1, Step: 0.1}
	u.Slider(area.NextRow(play.EffectRowHeight), "Quantize", &q.Strength, strengths, u.Percent(q.Strength, 0))
	divisions := [jam.MaxDivision + 1]string{
		1: "Beats", 2: "Eighths", 3: "Triplets", 4: "Sixteenths", 6: "Sextuplets", 8: "32nds",
	}
	offered := []int{1, 2, 3, 4, 6, 8}
	ui.StepThrough(u, area.NextRow(play.EffectRowHeight), "Grid", divisions[q.Division], &q.Division, offered)
	if v.Length > 0 {
		u.Number(area.NextRow(play.EffectRowHeight), "Beats", &beats, 1, jam.MaxBeats, 1, u.Int(beats))
	}
	if beats != v.Beats || q != v.Quantize {
		s.jam.Looper.SetGrid(a.Now(), beats, q)
	}
	if a.PadsName() != "" || a.Rig.Active() == kit.Controller.String() {
		text := "None"
		if s.control.Pad != kit.Unmapped {
			text = s.control.Pad.Label()
		}
		pads := append(jam.PadsOn(make([]kit.Pad, 0, 8), a.Rig.Pads(a.PadsName())), kit.Unmapped)
		ui.StepThrough(u, area.NextRow(play.EffectRowHeight), "Its pad", text, &a.Settings.LoopPad, pads)
	}
	if slices.ContainsFunc(a.Rig.Kits(), func(k rig.Kit) bool { return k.Piano }) {
		u.Toggle(area.NextRow(play.EffectRowHeight), "Sustain pedal works it", &a.Settings.LoopSustain)
	}
}
