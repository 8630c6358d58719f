package today

import (
	"drumhero/game/setlist"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A sheet is a list with one player's marks, ready to draw.
type sheet struct {
	setlist.List
	marks []setlist.Mark
	facts []string
}

// sheetOf marks a list with the takes of the player on the stool. It is slow.
func sheetOf(a *shell.App, l setlist.List) sheet {
	s := sheet{List: l, marks: l.Marks(a.History.Summaries(), a.History.Load)}
	for _, item := range l.Items {
		s.facts = append(s.facts, item.Facts())
	}
	return s
}

// A look is the size of an item's words, and the least height of its row.
type look struct {
	title, note, facts ui.Style
	height             float32
}

// looks are tried from the largest, which can be read from the stool, until the whole list is in sight.
var looks = [...]look{
	{ui.Heading.Sized(27), noteStyle().Sized(21), factsStyle().Sized(20), 96},
	{ui.Heading.Sized(23), noteStyle().Sized(19), factsStyle().Sized(18), 80},
	{ui.Heading, noteStyle(), factsStyle(), 72},
}

const badgeWidth = 52

func noteStyle() ui.Style { return ui.Body.Sized(17).In(ui.Muted) }

func factsStyle() ui.Style { return ui.Small.In(ui.Violet.Mix(ui.White, 0.4)) }

// draw lists the items, and reports that the selected one was chosen.
func (s *sheet) draw(u *ui.UI, list *ui.List, area ui.Rect) (chosen bool) {
	l := s.fit(u, area)
	return u.List(list, area, len(s.Items), l.height, func(i int, r ui.Rect) { s.drawItem(u, l, r, i) })
}

// fit returns the look for an area, with rows as high as the longest item needs.
func (s *sheet) fit(u *ui.UI, area ui.Rect) (l look) {
	for _, l = range looks {
		for i := range s.Items {
			_, _, needed := s.measure(u, l, area.W-2*ui.Padding-badgeWidth, i)
			l.height = max(l.height, needed+14)
		}
		if !u.Narrow() && float32(len(s.Items))*(l.height+ui.RowGap)-ui.RowGap <= area.H {
			break
		}
	}
	return l
}

func (s *sheet) drawItem(u *ui.UI, l look, r ui.Rect, i int) {
	item, mark := s.Items[i], s.marks[i]
	badge := ui.Around(r.CutLeft(badgeWidth).At(0.33, 0.5), 36, 36)
	if mark.Reached {
		u.Circle(badge.Center(), 18, ui.Green)
		u.Line(badge.At(0.28, 0.52), badge.At(0.44, 0.68), 3, ui.Night)
		u.Line(badge.At(0.44, 0.68), badge.At(0.73, 0.34), 3, ui.Night)
	} else {
		u.Circle(badge.Center(), 18, ui.Edge)
		u.Text(badge, u.Int(i+1), ui.Heading.Sized(18).Centered())
	}
	facts, beside, height := s.measure(u, l, r.W, i)
	r = r.Centered(r.W, height)
	line := r.CutTop(l.title.LineHeight())
	if beside {
		u.Text(line.CutRight(u.Width(facts, l.facts)+1), facts, l.facts)
	} else {
		u.Text(r.CutTop(l.facts.LineHeight()), facts, l.facts)
	}
	u.Text(line, item.Title, l.title)
	u.Paragraph(r, item.Note, l.note)
}

// measure returns an item's facts, whether they fit beside its title in a width, and the height of all its words.
func (s *sheet) measure(u *ui.UI, l look, width float32, i int) (facts string, beside bool, height float32) {
	facts = s.facts[i]
	if s.marks[i].Played {
		facts = u.Facts(facts, u.Join("best ", u.Accuracy(s.marks[i].Best, 0)))
	}
	beside = u.Width(s.Items[i].Title, l.title)+ui.Gap+u.Width(facts, l.facts) <= width
	height = l.title.LineHeight() + u.ParagraphHeight(width, s.Items[i].Note, l.note)
	if !beside {
		height += l.facts.LineHeight()
	}
	return facts, beside, height
}
