package today

import (
	"cmp"
	"slices"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// itemScreen sets how one item of a list is to be played. Each change is saved as it is made.
type itemScreen struct {
	of          *listScreen
	index       int
	item, saved setlist.Item
	bars        int
	grid        chart.Grid
	scroll      ui.Scroll
}

// newItemScreen may have to find the bars of the item's song, which is slow. The song is nil if it is gone.
func newItemScreen(of *listScreen, index int, item setlist.Item, s *song.Song) *itemScreen {
	screen := &itemScreen{of: of, index: index, item: item, saved: item, bars: max(item.Last, 1)}
	if s != nil {
		screen.bars, screen.grid = practice.BarsOf(s).Count(), s.Grid()
	}
	return screen
}

// change saves a change to the list's items, unless another running copy has removed this one.
func (s *itemScreen) change(a *shell.App, change func(items []setlist.Item, index int) []setlist.Item) {
	index, id := s.index, s.item.Song
	s.of.change(a, func(l *setlist.List) {
		if index < len(l.Items) && l.Items[index].Song == id {
			l.Items = change(l.Items, index)
		}
	})
}

func (s *itemScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(760, area.H)
	u.Header(&area, s.item.Title, u.Join("Number ", u.Int(s.index+1), " in ", s.of.name))
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.Gap)
	u.Scrolled(&s.scroll, area, func(rows *ui.Rect) { s.drawRows(a, rows) })
	if s.item != s.saved {
		s.save(a)
	}
	if u.Primary(buttons.Column(0, 4, ui.RowGap), "Done") {
		a.Pop()
	}
	if u.Button(buttons.Column(1, 4, ui.RowGap), "Play it") && s.index < len(s.of.Items) {
		a.Pop()
		play.SetList(a, s.of.List, s.index)
	}
	u.Disable(s.index == 0)
	if u.Button(buttons.Column(2, 4, ui.RowGap), "Move up") {
		s.change(a, func(items []setlist.Item, i int) []setlist.Item {
			items[i-1], items[i] = items[i], items[i-1]
			return items
		})
		s.index--
	}
	u.Disable(false)
	if u.Button(buttons.Column(3, 4, ui.RowGap), "Remove") {
		s.change(a, func(items []setlist.Item, i int) []setlist.Item { return slices.Delete(items, i, i+1) })
		u.Toast("Removed. Undo is under More.", ui.Green)
		a.Pop()
	}
}

func (s *itemScreen) save(a *shell.App) {
	item := s.item
	s.saved = item
	s.change(a, func(items []setlist.Item, i int) []setlist.Item { return slices.Replace(items, i, i+1, item) })
}

func (s *itemScreen) drawRows(a *shell.App, area *ui.Rect) {
	const height = 48
	u, item := a.UI, &s.item
	if !practice.IsLesson(item.Track) {
		s.drawLevel(u, area.NextRow(height))
	}
	if len(s.grid.Sections) > 1 {
		s.drawSection(u, area.NextRow(height))
	}
	first := "The whole song"
	if item.First > 0 {
		first = u.Int(item.First)
	}
	if u.Number(area.NextRow(height), "From bar", &item.First, 0, s.bars, 1, first) {
		item.Last, item.Passes = max(item.Last, item.First), cmp.Or(item.Passes, usualPasses)
	}
	if item.First > 0 {
		u.Number(area.NextRow(height), "To bar", &item.Last, item.First, s.bars, 1, u.Int(item.Last))
		u.Number(area.NextRow(height), "Times over", &item.Passes, 1, setlist.MostPasses, 1, u.Int(item.Passes))
	}
	speeds := ui.Range{Low: round.MinSpeed, High: round.MaxSpeed, Step: practice.SpeedStep}
	u.Slider(area.NextRow(height), "Speed", &item.Speed, speeds, u.Percent(item.Speed, 0))
	target := "none"
	if item.Target > 0 {
		target = u.Percent(item.Target, 0)
	}
	u.Slider(area.NextRow(height), "Target", &item.Target, ui.Range{High: 1, Step: 0.05}, target)
	u.Toggle(area.NextRow(height), "Click", &item.Click)
	if u.Action(area.NextRow(height), "Note", "") {
		pick.Text(a, "A note for the player", item.Note, func(note string) error {
			err := setlist.CheckNote(note)
			if err == nil {
				item.Note = note
			}
			return err
		})
	}
	area.CutTop(u.Paragraph(area.Inset(ui.Padding, 0), item.Note, noteStyle()))
}

// usualPasses is how many times over some bars are played, until another number is chosen.
const usualPasses = 4

func (s *itemScreen) drawSection(u *ui.UI, row ui.Rect) {
	item := &s.item
	spot := practice.Spot{First: item.First, Last: item.Last}
	if way := u.Stepper(row, "Section", wording.SpotName(spot, s.grid)); way != 0 {
		spot = spot.ToSection(way, s.grid.Sections)
		item.First, item.Last, item.Passes = spot.First, spot.Last, cmp.Or(item.Passes, 1)
	}
}

func (s *itemScreen) drawLevel(u *ui.UI, row ui.Rect) {
	level, label := -1, "The player's own"
	if s.item.Level != nil {
		level, label = int(*s.item.Level), s.item.Level.Label()
	}
	if u.Number(row, "Level", &level, -1, int(chart.Expert), 1, label) {
		s.item.Level = nil
		if level >= 0 {
			s.item.Level = new(chart.Level(level))
		}
	}
}
