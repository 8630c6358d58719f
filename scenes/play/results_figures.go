package play

import (
	"time"

	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

const statHeight = 112

// draw cuts the figures from the top of area, and under them charts of that height.
func (r *review) draw(a *shell.App, area *ui.Rect, height float32) {
	u := a.UI
	r.drawFigures(u, area)
	strokes := area.CutTop(height)
	var drums, advice ui.Rect
	advised := r.offset != 0 || len(r.advice) > 0
	if u.Narrow() {
		if advised {
			area.CutTop(ui.Gap)
			advice = area.CutTop(r.adviceHeight(u, area.W))
		}
		area.CutTop(ui.Gap)
		drums = area.CutTop(70 + 44*float32(max(len(r.drums), 2)))
	} else {
		if advised {
			advice = strokes.CutBottom(r.adviceHeight(u, strokes.W))
			strokes.CutBottom(ui.RowGap)
		}
		drums = strokes.CutRight(strokes.W * 0.366)
		strokes.CutRight(ui.Gap)
	}
	r.drawStrokes(u, strokes)
	r.drawDrums(u, drums)
	if advised {
		r.drawAdvice(a, advice)
	}
}

func (r *review) drawFigures(u *ui.UI, area *ui.Rect) {
	cards := 4
	if r.hasDynamics {
		cards++
	}
	var row ui.Rect
	placed, across, column := 0, 0, 0
	stat := func(caption, figure, remark string, col ui.Color) {
		if column == across {
			across, column = cards-placed, 0
			if u.Narrow() {
				across = min(across, 2)
			}
			row = area.CutTop(statHeight)
			area.CutTop(ui.Gap)
		}
		u.Stat(row.Column(column, across, ui.Gap), caption, figure, remark, col)
		placed, column = placed+1, column+1
	}

	remark, col := r.standingText(u)
	stat("Accuracy", wording.Accuracy(u, r.Tally), remark, col)
	if r.spread.Count < 2 {
		stat("Steadiness", "–", "too few hits to tell", ui.Muted)
	} else if before, played := r.standing.LastWeek.Timing(); played {
		col = ui.Muted
		if r.spread.SD < before.SD {
			col = ui.Green
		}
		stat("Steadiness", wording.Spread(u, r.spread), u.Join(wording.Spread(u, before), " last week"), col)
	} else {
		stat("Steadiness", wording.Spread(u, r.spread), "lower is steadier", ui.Muted)
	}
	figure, remark := r.feelText(u)
	stat("Feel", figure, remark, ui.Muted)
	if r.hasDynamics {
		stat("Dynamics", u.Percent(r.dynamics, 0), "match with the accents", ui.Muted)
	}
	hits := u.Join(u.Int(r.Tally.Hits()), " of ", u.Counted(r.Tally.Notes(), "note"), " hit")
	stat("Longest streak", u.Int(r.Tally.Longest), hits, ui.Muted)
}

func (r *review) standingText(u *ui.UI) (string, ui.Color) {
	best := r.standing.Best
	switch {
	case r.Guest:
		return "a guest's take", ui.Muted
	case !r.Ranked():
		return "cannot be a best score", ui.Muted
	case best == nil && r.standing.Earlier != nil:
		return u.Join(wording.Accuracy(u, r.standing.Earlier.Tally), " on an old chart"), ui.Muted
	case best == nil && r.standing.NewBest && r.Tally.Hits() > 0:
		return "your first score here", ui.Green
	case best == nil:
		return "", ui.Muted
	case !r.standing.NewBest:
		return u.Join("your best take had ", wording.Accuracy(u, best.Tally)), ui.Muted
	}
	if gain := 100 * (r.Tally.Accuracy() - best.Tally.Accuracy()); gain >= 0.05 {
		return u.Join("new best, +", u.Fixed(gain, 1)), ui.Green
	}
	return u.Join("new best, +", u.Counted(r.Tally.Score-best.Tally.Score, "point")), ui.Green
}

func (r *review) feelText(u *ui.UI) (figure, remark string) {
	feel, known := r.spread.Feel()
	if !known {
		return "–", "too few hits to tell"
	}
	switch mean := r.spread.Mean.Round(time.Millisecond); {
	case mean < 0:
		figure = u.Join(u.Millis(-mean), " ahead")
	case mean > 0:
		figure = u.Join(u.Millis(mean), " behind")
	default:
		figure = "Dead on"
	}
	for _, advice := range r.advice {
		if advice.Timing {
			return figure, advice.Brief
		}
	}
	return figure, feel.String()
}

// adviceText offers to correct a steady offset, which would explain the rest, or else gives the weightiest advice.
func (r *review) adviceText(u *ui.UI) (title, text string) {
	const equipment = "If it felt on time, it is your equipment, and the game can allow for it."
	switch {
	case r.corrected:
		return "Corrected", "From your next take on, that delay is allowed for. Calibrate in Settings to change it."
	case r.offset < 0:
		return u.Join("You were steadily ", u.Millis(-r.offset), " early"), equipment
	case r.offset > 0:
		return u.Join("You were steadily ", u.Millis(r.offset), " late"), equipment
	}
	return r.adviceTitle, r.advice[0].Detail
}

// adviceParts divides the advice's card into its colored mark, its words, and its button if it has one.
func (r *review) adviceParts(card ui.Rect) (mark, words, button ui.Rect) {
	words = card.Inset(ui.Padding, 10)
	mark = words.CutLeft(4)
	words.CutLeft(14)
	if r.offset != 0 && !r.corrected {
		button = words.CutRight(130).Centered(130, 46)
		words.CutRight(ui.RowGap)
	}
	return mark, words, button
}

const adviceTitleHeight = 24

func (r *review) adviceHeight(u *ui.UI, width float32) float32 {
	_, text := r.adviceText(u)
	_, words, _ := r.adviceParts(ui.Rect{W: width})
	return 20 + adviceTitleHeight + u.ParagraphHeight(words.W, text, ui.Body)
}

func (r *review) drawAdvice(a *shell.App, card ui.Rect) {
	u := a.UI
	title, text := r.adviceText(u)
	mark, words, button := r.adviceParts(card)
	u.Box(card, ui.Radius+2, ui.Panel)
	u.Pill(mark, ui.Violet)
	u.Text(words.CutTop(adviceTitleHeight), title, ui.Heading)
	u.Paragraph(words, text, ui.Body)
	if button.W > 0 && u.Button(button, "Correct it") {
		r.correct(a)
	}
}

// correct starts from the correction that the take was played with, so that choosing it twice does no harm.
func (r *review) correct(a *shell.App) {
	r.corrected = true
	a.Save(func() error {
		offsets := a.Rig.Offsets(r.Device)
		offsets.Input = r.Correction + r.offset
		return a.Rig.SetOffsets(r.Device, offsets)
	})
}
