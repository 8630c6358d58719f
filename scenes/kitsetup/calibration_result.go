package kitsetup

import (
	"errors"
	"time"

	"drumhero/game/chart"
	"drumhero/game/rig"
	"drumhero/scenes/ui"
)

// drawCalibrationSteps says what is to come, until there is a result to show.
func drawCalibrationSteps(u *ui.UI, r ui.Rect) {
	explain := func(r ui.Rect, caption, what, why string) (picture ui.Rect) {
		r = u.Card(r, caption)
		u.Paragraph(r.CutBottom(u.ParagraphHeight(r.W, why, ui.Small)+1), why, ui.Small)
		u.Text(r.CutBottom(36), what, ui.Heading.Sized(22))
		return r.Inset(0, ui.RowGap).Centered(300, 170)
	}
	first, second := r.Halves(0.5, ui.Gap)
	clicks := explain(first, "Step 1, twenty seconds", "Play along to a click",
		"Finds how late your strokes arrive. Use one pad.")
	for i := range rig.CountIn {
		at, radius := clicks.Column(i, rig.CountIn, 0).Center(), min(clicks.H/2, 30)
		u.Circle(at, radius/3, ui.Accent)
		u.Ring(at, radius*2/3, 2, ui.Accent.Fade(0.5))
		u.Ring(at, radius, 2, ui.Accent.Fade(0.2))
	}
	bars := explain(second, "Step 2, twenty seconds", "Play along to a silent picture",
		"Finds how late your screen shows the notes.")
	drawFallingBeats(u, bars, rig.CountIn+0.45)
}

func (s *calibrationScreen) drawResult(u *ui.UI, r ui.Rect) {
	median, scatter, _ := s.run.Result()
	strokes := s.run.Strokes()
	verdict, col := "Saved", ui.Green
	switch {
	case errors.Is(s.outcome, rig.ErrTooFew):
		verdict, col = "Not saved: too few strokes. Play one on every beat", ui.Red
	case s.outcome != nil:
		verdict, col = "Not saved: too uneven to trust. Try again with one pad", ui.Red
	}
	u.Text(r.CutTop(26), verdict, ui.Heading.In(col))
	u.Text(r.NextRow(20), u.Facts(u.Counted(len(strokes), "stroke"), u.Join("median ", u.SignedMillis(median)),
		u.Join("scatter ±", u.Millis(scatter), ", of ±", u.Millis(rig.MaxScatter), " allowed")), ui.Small)
	drawScatter(u, r, strokes, median, col)
}

// drawScatter plots each stroke in order against the beat, over a band as wide as the scatter that is allowed.
func drawScatter(u *ui.UI, r ui.Rect, strokes []time.Duration, median time.Duration, col ui.Color) {
	const margin = 12 * time.Millisecond
	low, high := min(0, median-rig.MaxScatter), max(0, median+rig.MaxScatter)
	for _, late := range strokes {
		low, high = min(low, late), max(high, late)
	}
	low, high = low-margin, high+margin
	y := func(late time.Duration) float32 { return r.Bottom() - r.H*float32(late-low)/float32(high-low) }
	labels, figure := r.CutLeft(52), r.CutRight(72)
	u.Label(ui.Pt(labels.X, y(0)), "beat", ui.Small)
	if y(0)-r.Y > 26 {
		u.Label(ui.Pt(labels.X, r.Y+8), "late", ui.Small)
	}
	if r.Bottom()-y(0) > 26 {
		u.Label(ui.Pt(labels.X, r.Bottom()-8), "early", ui.Small)
	}
	top := y(median + rig.MaxScatter)
	u.Box(ui.Rect{X: r.X, Y: top, W: r.W, H: y(median-rig.MaxScatter) - top}, 4, col.Fade(0.09))
	u.Line(ui.Pt(r.X, y(0)), ui.Pt(r.Right(), y(0)), 1, ui.Muted.Fade(0.6))
	u.Line(ui.Pt(r.X, y(median)), ui.Pt(r.Right(), y(median)), 2, col)
	u.Label(ui.Pt(figure.Right(), y(median)), u.SignedMillis(median), ui.Body.Sized(16).In(col).Right())
	for i, late := range strokes {
		u.Circle(ui.Pt(r.Column(i, rig.NeededStrokes, 0).Center().X, y(late)), 4.5, ui.LaneColor(chart.HiHat))
	}
}
