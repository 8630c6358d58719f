package play

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

var (
	practiceSpeeds = ui.Range{Low: round.MinSpeed, High: round.MaxSpeed, Step: practice.SpeedStep}
	guideVolumes   = ui.Range{High: practice.LoudestGuide, Step: 0.1}

	trainerTops   = [...]float64{0, 1, 1.2, round.MaxSpeed}
	trainerLabels = []string{"Off", "Up to 100%", "Up to 120%", "Up to 150%"}

	clickTurns  = [...][2]int{{0, 0}, {1, 0}, {3, 1}, {2, 2}, {4, 4}, {1, 3}}
	clickLabels = []string{
		"Off", "Every bar", "3 bars on, 1 off", "2 bars on, 2 off", "4 bars on, 4 off", "1 bar on, 3 off",
	}
)

func (p *practiceScreen) drawSpot(u *ui.UI, area *ui.Rect, row float32) {
	spot, bars := &p.plan.Spot, p.bars.Count()
	if way := u.Stepper(area.NextRow(row), "Section", wording.SpotName(*spot, p.grid)); way != 0 {
		*spot = spot.ToSection(way, p.grid.Sections)
	}
	if u.Number(area.NextRow(row), "First bar", &spot.First, 1, bars, 1, u.Int(spot.First)) {
		spot.Last = max(spot.Last, spot.First)
	}
	u.Number(area.NextRow(row), "Last bar", &spot.Last, spot.First, bars, 1, u.Join(u.Int(spot.Last), " of ", u.Int(bars)))
	speed := u.Join("Speed\n", u.BPM(p.grid.BPM*spot.Speed), ", at the same pitch")
	u.Slider(area.NextRow(row), speed, &spot.Speed, practiceSpeeds, u.Percent(spot.Speed, 0))
	ui.EnumChoice(u, area.NextRow(row), "Level", &p.seat.Options.Level, chart.LevelLabels...)
}

func (p *practiceScreen) drawAids(u *ui.UI, area *ui.Rect, row float32) {
	aids := &p.plan.Aids
	u.Toggle(area.NextRow(row), "Loop\nRound and round after one count-in", &aids.Loop)
	u.Disable(!aids.Loop)
	top := max(slices.Index(trainerTops[:], aids.TrainTo), 0)
	if u.Choice(area.NextRow(row), "Trainer\n+5% for two clean passes", &top, trainerLabels...) {
		aids.TrainTo = trainerTops[top]
	}
	u.Disable(false)
	turn := max(slices.Index(clickTurns[:], [2]int{aids.ClickBars, aids.SilentBars}), 0)
	if u.Choice(area.NextRow(row), "Click\nLet it drop out to test your time", &turn, clickLabels...) {
		aids.ClickBars, aids.SilentBars = clickTurns[turn][0], clickTurns[turn][1]
	}
	volume := "Off"
	if aids.Guide > 0 {
		volume = u.Percent(aids.Guide, 0)
	}
	u.Slider(area.NextRow(row), "Guide\nThe original notes play softly", &aids.Guide, guideVolumes, volume)
}

// drawLanes lets each drum be played, or left to the backing.
func (p *practiceScreen) drawLanes(u *ui.UI, area ui.Rect, rows int) {
	if p.chart().Part != chart.Drums {
		return
	}
	lanes, placed := p.chart().Lanes, 0
	across := max((lanes.Count()+rows-1)/rows, 4)
	for lane := range chart.NumLanes {
		if !lanes.Has(lane) {
			continue
		}
		tile := area.Row(placed/across, rows, ui.RowGap).Column(placed%across, across, ui.RowGap)
		resting := p.plan.Resting.Has(lane)
		placed++
		who, col := "you play", ui.LaneColor(lane)
		if resting {
			who, col = "backing", col.Fade(0.25)
		}
		if u.Option(tile, lane.Label(), who, !resting) {
			p.plan.Resting ^= 1 << lane
		}
		u.Pill(ui.Around(tile.At(0.5, 0.08), 26, 4), col)
	}
}
