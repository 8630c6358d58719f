package play

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/stats"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// mostDots is about as many strokes as a chart can show apart. A longer take shows an even share of them.
const mostDots = 4000

// drawStrokes plots each hit's offset at its place in the song, with a loop's passes over one another.
func (r *review) drawStrokes(u *ui.UI, card ui.Rect) {
	area, axis := u.Card(card, "Every stroke, through the song"), ui.Small
	labels := area.CutLeft(54)
	ruler := area.CutBottom(12).Moved(0, 5)
	frame := area
	// Under the hits there is a row of marks for the misses, one for any strays and one for any neutral strokes.
	const markRow = 15
	faults := area.CutBottom(3 + markRow*float32(1+min(r.Tally.Strays, 1)+min(r.Tally.Neutral, 1)))
	missedY, strayY, neutralY := faults.Y+7, faults.Y+7+markRow, faults.Bottom()-11
	end := r.To
	if r.Passes <= 1 && r.Reached > r.From {
		end = min(end, r.Reached)
	}
	share := func(t time.Duration) float32 { return ui.Clamp(float32(t-r.From)/float32(max(end-r.From, 1)), 0, 1) }
	windows := r.Strictness.Windows()
	// The scale is that of the histograms, or wider for a take that needs it.
	reach := min(max(windows.Good*4/3, r.spread.Mean.Abs()+3*r.spread.SD), windows.OK)
	height := func(offset time.Duration) float32 { return 0.5 - ui.Clamp(float32(offset)/float32(reach), -1, 1)/2 }
	if len(r.Sections) > 1 {
		wording.DrawSections(u, area.CutTop(18).Inset(3, 0), r.Sections, r.Bars, r.From, end)
	}
	plot := area.Inset(3, 3)

	u.Fill(plot.Centered(plot.W, plot.H*(1-2*height(windows.Perfect))), ui.Green.Fade(0.09))
	u.Fill(plot.Centered(plot.W, 1), ui.Muted.Fade(0.4))
	u.Label(ui.Pt(labels.X, plot.At(0, 0.1).Y), "late", axis)
	u.Label(ui.Pt(labels.X, plot.Center().Y), "0 ms", axis)
	u.Label(ui.Pt(labels.X, plot.At(0, 0.9).Y), "early", axis)
	u.Label(ui.Pt(labels.X, missedY), "missed", axis)
	if r.Tally.Strays > 0 {
		u.Label(ui.Pt(labels.X, strayY), "extra", axis)
	}
	if r.Tally.Neutral > 0 {
		u.Label(ui.Pt(labels.X, neutralY), "free", axis)
	}
	u.Label(ui.Pt(labels.X, ruler.Center().Y), "bar", axis)
	drawBarNumbers(u, ruler.Inset(3, 0), r.Bars, r.From, end)
	if r.practice != "" {
		u.Selection(frame.Inset(3, 0), share(r.weakest.From), share(r.weakest.To))
	}
	if r.spread.Count == 0 {
		u.Text(plot.Moved(0, -plot.H*0.34), "No hits to show", ui.Body.In(ui.Muted).Centered())
	}
	radius := float32(1.8)
	if len(r.Verdicts) < 200 {
		radius = 2.8
	}
	for i, step := 0, len(r.Verdicts)/mostDots|1; i < len(r.Verdicts); i += step {
		v := r.Verdicts[i]
		at := plot.At(share(stats.Place(r.Take, v)), height(v.Offset))
		switch {
		case v.Grade.Hit():
			u.Circle(at, radius, r.colorOf(v.Lane).Fade(0.9))
		case v.Grade == judge.Miss:
			u.Fill(ui.Around(ui.Pt(at.X, missedY), 2, 10), ui.Red)
		case v.Grade == judge.Stray:
			u.Fill(ui.Around(ui.Pt(at.X, strayY), 2, 8), ui.Muted)
		case v.Grade == judge.Neutral:
			u.Circle(ui.Pt(at.X, neutralY), 1.8, ui.Green.Fade(0.7))
		}
	}
}

func (r *review) colorOf(lane chart.Lane) ui.Color {
	if r.Part != chart.Drums {
		return ui.Violet
	}
	return ui.LaneColor(lane)
}

// drawBarNumbers numbers as many of the bars between two times as there is room for. bars ends with the song's end.
func drawBarNumbers(u *ui.UI, r ui.Rect, bars []time.Duration, from, to time.Duration) {
	const room = 44
	next, every := r.X, 1
	var barWidth float32
	if count := len(bars) - 1; count > 0 {
		barWidth = r.W * float32(bars[count]) / float32(count) / float32(max(to-from, 1))
	}
	for barWidth*float32(every) < room && every < len(bars) {
		every *= 2
	}
	for i := 0; i < len(bars)-1; i += every {
		x := r.X + r.W*float32(bars[i]-from)/float32(max(to-from, 1))
		if x >= next && x < r.Right()-room/2 {
			u.Fill(ui.Rect{X: x, Y: r.Y, W: 1, H: r.H}, ui.Edge)
			next = x + 8 + u.Label(ui.Pt(x+4, r.Center().Y), u.Int(i+1), ui.Small)
		}
	}
}

// drawDrums shows a histogram of each drum's offsets, with their mean and spread.
func (r *review) drawDrums(u *ui.UI, card ui.Rect) {
	caption := "By drum"
	if r.Part != chart.Drums {
		caption = "Timing"
	}
	area, small := u.Card(card, caption), ui.Small
	if len(r.drums) == 0 {
		u.Text(area, "No notes to show", ui.Body.In(ui.Muted).Centered())
		return
	}
	const labelWidth, figureWidth, tallest = 72, 104, 140
	area = area.Centered(area.W, tallest*float32(len(r.drums))+12)
	middle := area
	middle.CutLeft(labelWidth)
	middle.CutRight(figureWidth)
	ends := middle.CutBottom(12).Moved(0, 5)
	area.CutBottom(12)
	u.Text(ends, "early", small)
	u.Text(ends, "late", small.Right())
	u.Fill(middle.Centered(1, middle.H), ui.Muted.Fade(0.4))
	for i, drum := range r.drums {
		row := area.Row(i, len(r.drums), 0)
		u.Text(row.CutLeft(labelWidth), drum.Label, ui.Body.Sized(16))
		figures := "all missed"
		if drum.Timing.Count == 1 {
			figures = "one hit"
		} else if drum.Timing.Count > 1 {
			figures = u.Join(u.Fixed(stats.Milliseconds(drum.Timing.Mean), 0), " ± ", u.Millis(drum.Timing.SD))
		}
		u.Text(row.CutRight(figureWidth), figures, small.Right())
		row = row.Inset(0, row.H*0.12)
		for bin, count := range drum.Histogram.Counts {
			column := row.Column(bin, stats.Bins, 1.5)
			col := r.colorOf(drum.Lane)
			if count == 0 {
				col = col.Fade(0.45)
			}
			u.Box(column.CutBottom(1+(column.H-1)*float32(count)/float32(max(drum.Histogram.Most, 1))), 1, col)
		}
	}
}
