package progress

import (
	"math"
	"time"

	"drumhero/game/stats"
	"drumhero/scenes/ui"
)

// A measure is one of the things charted over time.
type measure struct {
	caption string
	color   uint32
	value   func(stats.Period) (float64, bool)
	text    func(*ui.UI, float64) string
	// better is the sign of a change for the better. A measure with none is drawn as bars.
	better float64
	// step is what the axis is rounded to, and top the most that it can reach.
	step, top float64
}

var measures = [...]measure{
	{"Steadiness", 0x33d69b, func(p stats.Period) (float64, bool) {
		spread, ok := p.Timing()
		return stats.Milliseconds(spread.SD), ok
	}, func(u *ui.UI, ms float64) string { return u.Join("±", u.Fixed(ms, 0), " ms") }, -1, 5, math.MaxFloat64},
	{"Accuracy", 0xffb52e, func(p stats.Period) (float64, bool) {
		accuracy, ok := p.Accuracy()
		return 100 * accuracy, ok
	}, func(u *ui.UI, percent float64) string { return u.Accuracy(percent/100, 0) }, 1, 10, 100},
	{"Minutes played", 0x8b7bff, func(p stats.Period) (float64, bool) {
		return p.Played.Minutes(), true
	}, func(u *ui.UI, minutes float64) string {
		return u.TimePlayed(time.Duration(minutes * float64(time.Minute)))
	}, 0, 10, math.MaxFloat64},
}

// fewestPeriods is the least that a chart has room for, so that a first period is not stretched across it.
const fewestPeriods = 6

func (s *progressScreen) drawCharts(u *ui.UI, area ui.Rect) {
	latest := "this week"
	if progressSpans[s.span].byDay {
		latest = "today"
	}
	for i, m := range measures {
		m.draw(u, u.Card(area.Row(i, len(measures), 12), ""), s.periods, latest)
	}
}

// draw shows the figure of the latest period, or of the one under the pointer, beside the chart.
func (m measure) draw(u *ui.UI, area ui.Rect, periods []stats.Period, latest string) {
	side, axis := area.CutLeft(150), ui.Small
	u.Text(side.NextRow(16), m.caption, ui.Caption)
	first, shown, low, high := -1, -1, math.Inf(1), 0.0
	for i, period := range periods {
		if value, ok := m.value(period); ok {
			shown, low, high = i, min(low, value), max(high, value)
			if first < 0 {
				first = i
			}
		}
	}
	if shown < 0 {
		u.Text(area, "Nothing in this time", ui.Body.In(ui.Muted).Centered())
		return
	}
	high = min((math.Floor(high/m.step)+1)*m.step, m.top)
	if m.better == 0 {
		low = 0
	}
	low = min(math.Floor(low/m.step)*m.step, high-m.step)

	dates := area.CutBottom(14).Moved(0, 6)
	scale := area.CutRight(70)
	dates.CutRight(scale.W)
	plot, slots := area.Inset(0, 4), max(len(periods), fewestPeriods)
	for i, value := range [...]float64{high, low} {
		y := plot.At(0, float32(i)).Y
		u.Fill(ui.Rect{X: plot.X, Y: y, W: plot.W, H: 1}, ui.Edge)
		u.Label(ui.Pt(scale.Right(), y), m.text(u, value), axis.Right())
	}
	u.Text(dates, u.Date(periods[0].Start, false), axis)
	if len(periods) == slots {
		u.Text(dates, latest, axis.Right())
	}
	if at, over := u.Hover(area); over {
		if i := int((at.X - plot.X) / plot.W * float32(slots)); i < len(periods) {
			if _, ok := m.value(periods[i]); ok {
				shown = i
			}
		}
	}
	m.plot(u, plot, periods, slots, shown, func(value float64) float32 { return float32((value - low) / (high - low)) })

	value, _ := m.value(periods[shown])
	u.Text(side.CutTop(38), m.text(u, value), ui.Figure.Sized(29))
	when := latest
	if shown < len(periods)-1 {
		when = u.Date(periods[shown].Start, false)
	}
	u.Text(side.CutTop(20), when, ui.Small)
	if before, _ := m.value(periods[first]); m.better != 0 && first < shown && side.H >= 16 {
		style := ui.Small
		if (value-before)*m.better > 0 {
			style = style.In(ui.Green)
		}
		u.Text(side.CutTop(20), u.Join(m.text(u, before), " at first"), style)
	}
}

func (m measure) plot(u *ui.UI, plot ui.Rect, periods []stats.Period, slots, shown int, share func(float64) float32) {
	col, pitch := ui.RGB(m.color), plot.W/float32(slots)
	var last ui.Point
	for i, period := range periods {
		value, ok := m.value(period)
		if !ok {
			continue
		}
		at := plot.At((float32(i)+0.5)/float32(slots), 1-share(value))
		if m.better == 0 {
			width, fill := ui.Clamp(pitch*0.7, 1, 34), col.Fade(0.55)
			if i == shown {
				fill = col
			}
			if value > 0 {
				height := max(plot.Bottom()-at.Y, 2)
				u.Box(ui.Rect{X: at.X - width/2, Y: plot.Bottom() - height, W: width, H: height}, min(3, width/3), fill)
			}
			continue
		}
		if last != (ui.Point{}) {
			under := [4]ui.Point{last, at, {X: at.X, Y: plot.Bottom()}, {X: last.X, Y: plot.Bottom()}}
			u.Quad(under, [4]ui.Color{col.Fade(0.14), col.Fade(0.14)})
			u.Line(last, at, 2, col)
		}
		last = at
		if i == shown {
			u.Circle(at, 9, col.Fade(0.25))
			u.Circle(at, 4.5, col)
		} else if pitch > 12 {
			u.Circle(at, 3, col)
		}
	}
}
