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

// draw lists the items, and reports that the selected one was chosen.
func (s *sheet) draw(u *ui.UI, list *ui.List, area ui.Rect) (chosen bool) {
	height := float32(72)
	for i := range s.Items {
		_, _, needed := s.measure(u, area.W-2*ui.Padding-badgeWidth, i)
		height = max(height, needed+14)
	}
	return u.List(list, area, len(s.Items), height, func(i int, r ui.Rect) { s.drawItem(u, r, i) })
}

const badgeWidth = 48

func noteStyle() ui.Style { return ui.Body.Sized(17).In(ui.Muted) }

func (s *sheet) drawItem(u *ui.UI, r ui.Rect, i int) {
	item, mark := s.Items[i], s.marks[i]
	badge := ui.Around(r.CutLeft(badgeWidth).At(0.33, 0.5), 32, 32)
	if mark.Reached {
		u.Circle(badge.Center(), 16, ui.Green)
		u.Line(badge.At(0.28, 0.52), badge.At(0.44, 0.68), 3, ui.Night)
		u.Line(badge.At(0.44, 0.68), badge.At(0.73, 0.34), 3, ui.Night)
	} else {
		u.Circle(badge.Center(), 16, ui.Edge)
		u.Text(badge, u.Int(i+1), ui.Heading.Sized(16).Centered())
	}
	facts, beside, height := s.measure(u, r.W, i)
	r = r.Centered(r.W, height)
	line := r.CutTop(titleHeight)
	if beside {
		u.Text(line.CutRight(u.Width(facts, factsStyle())+1), facts, factsStyle())
	} else {
		u.Text(r.CutTop(factsHeight), facts, factsStyle())
	}
	u.Text(line, item.Title, ui.Heading)
	u.Paragraph(r, item.Note, noteStyle())
}

const titleHeight, factsHeight = 27, 22

func factsStyle() ui.Style { return ui.Small.In(ui.Violet.Mix(ui.White, 0.4)) }

// measure returns an item's facts, whether they fit beside its title in a width, and the height of all its words.
func (s *sheet) measure(u *ui.UI, width float32, i int) (facts string, beside bool, height float32) {
	facts = s.facts[i]
	if s.marks[i].Played {
		facts = u.Facts(facts, u.Join("best ", u.Accuracy(s.marks[i].Best, 0)))
	}
	beside = u.Width(s.Items[i].Title, ui.Heading)+ui.Gap+u.Width(facts, factsStyle()) <= width
	height = titleHeight + u.ParagraphHeight(width, s.Items[i].Note, noteStyle())
	if !beside {
		height += factsHeight
	}
	return facts, beside, height
}
