package round

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/enum"
	"drumhero/xmtools/mix"
)

// Click says when a click follows the song.
type Click struct {
	When ClickWhen
	// HeardBars and SilentBars, if both are set, make the click drop out in turns, to test the player's own time.
	HeardBars, SilentBars int
}

// ClickWhen is a choice of where the click plays. The count-in always does.
type ClickWhen uint8

// The choices.
const (
	// InRests keeps the tempo through long stretches with no notes.
	InRests ClickWhen = iota
	Always
	Never
)

var clickNames = []string{InRests: "in-rests", Always: "always", Never: "never"}

// MarshalText returns the choice's name.
func (w ClickWhen) MarshalText() ([]byte, error) { return []byte(clickNames[w]), nil }

// UnmarshalText reads a choice's name.
func (w *ClickWhen) UnmarshalText(name []byte) error { return enum.Parse(w, "click", clickNames, name) }

const (
	clickGain = 0.8
	// longRest is the fewest beats with no note that the click fills by default.
	longRest = 8
	// leadBeats is the click before a part's first note, when that is long in coming.
	leadBeats = 4
)

// clickedBeats chooses the beats that have a click. A jam's click is one of its effects instead.
func clickedBeats(c Config, grid chart.Grid, players []*player) []bool {
	clicks := make([]bool, len(grid.Beats))
	if c.jam() || c.Click.When == Never {
		return clicks
	}
	last := -1
	for beat, busy := range busyBeats(grid, players) {
		clicks[beat] = c.Click.When == Always
		if !busy {
			continue
		}
		if beat-last > longRest {
			if last < 0 {
				last = beat - leadBeats - 1
			}
			for rest := last + 1; rest < beat; rest++ {
				clicks[rest] = true
			}
		}
		last = beat
	}
	for beat, at := range grid.Beats {
		clicks[beat] = clicks[beat] && !grid.SilentAt(at)
	}
	return clicks
}

// busyBeats says which beats have a note of a player's part nearest to them.
func busyBeats(grid chart.Grid, players []*player) []bool {
	busy := make([]bool, len(grid.Beats))
	for _, p := range players {
		for _, note := range slices.Concat(p.chart.Notes, p.chart.LeftOut) {
			beat := int(math.Round(grid.BeatAt(note.Time)))
			if beat >= 0 && beat < len(busy) {
				busy[beat] = true
			}
		}
	}
	return busy
}

func (b *backing) click(times timeMap, t time.Duration, downbeat bool) {
	sound := song.BuiltIn().Click(downbeat)
	times.sink.Do(mix.Command{At: times.frameOf(t), ID: b.id, Bus: mix.ClickBus, Gain: clickGain, Sound: sound})
}

func (b *backing) countIn(times timeMap) {
	for i, t := range times.count {
		b.click(times, t, i == 0)
	}
}

// cueClicks schedules the clicks up to a run-on time, and passes over those before overdue.
func (b *backing) cueClicks(tr *transport, overdue, until time.Duration) {
	span, click, grid := b.config.Span, b.config.Click, b.beats.grid
	firstBar := grid.BarAt(span.From)
	barsInPass := grid.BarAt(span.To-1) - firstBar + 1
	for beat := range b.beats.between(max(b.clicksFrom, overdue), until) {
		bar := beat.pass*barsInPass + grid.BarAt(grid.Beats[beat.index]) - firstBar
		droppedOut := click.HeardBars > 0 && bar%(click.HeardBars+click.SilentBars) >= click.HeardBars
		effects, _ := tr.effects.at(beat.time)
		if (b.clicks[beat.index] || effects.Click && click.When != Never) && !droppedOut {
			b.click(tr.times, beat.time, b.beats.downbeats[beat.index])
		}
	}
	b.clicksFrom = max(b.clicksFrom, until)
}
