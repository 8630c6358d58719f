package today

import (
	"io"

	"drumhero/game/export"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/scenes/pick"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// shelfScreen lists the set lists.
type shelfScreen struct {
	sheets []sheet
	// deleted names the lists that can be brought back.
	deleted []string
	loaded  bool
	list    ui.List
	menu    ui.Menu
}

func (s *shelfScreen) Enter(a *shell.App) {
	a.AfterSaves(func() {
		history, shelf := a.History.Summaries(), setlist.Open(a.Store).Get()
		var sheets []sheet
		for _, l := range shelf.Sorted() {
			sheets = append(sheets, sheet{List: l, marks: l.Marks(history, a.History.Load)})
		}
		a.Later(func() { s.sheets, s.deleted, s.loaded = sheets, shelf.Recoverable(a.Now()), true })
	})
}

func (s *shelfScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(760, area.H)
	u.Header(&area, "Set lists and homework", "Songs, lessons and bars to play through")
	if !s.loaded {
		return
	}
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.Gap)
	if len(s.sheets) == 0 {
		u.Empty(area, "No lists yet", "Make one, or open a file that your teacher or your band has shared.")
	}
	if u.List(&s.list, area, len(s.sheets), ui.TallRowHeight, func(i int, r ui.Rect) {
		l := &s.sheets[i]
		u.Text(r.CutRight(90), u.Join(u.Int(setlist.Reached(l.marks)), " of ", u.Int(len(l.Items))), ui.Body.Right())
		u.Text(r, l.Name, ui.Heading)
	}) {
		showList(a, s.sheets[s.list.Selected].Name)
	}
	columns := 2 + min(len(s.deleted), 1)
	if u.Primary(buttons.Column(0, columns, ui.RowGap), "New list") {
		pick.Text(a, "The list's name", "", func(name string) error {
			if err := setlist.CheckName(name); err != nil {
				return err
			}
			l := setlist.List{Name: setlist.Open(a.Store).Get().FreeName(name), Since: a.Now()}
			changeShelf(a, func(shelf *setlist.Shelf) { shelf.Lists[l.Name] = l })
			a.Later(func() { showList(a, l.Name) })
			return nil
		})
	}
	if u.Button(buttons.Column(1, columns, ui.RowGap), "Open a shared file") {
		pick.AddSongs(a)
	}
	if len(s.deleted) > 0 && u.Button(buttons.Column(2, columns, ui.RowGap), "Deleted lists") {
		s.menu.Show()
	}
	chosen := s.menu.Draw(u, "Bring a list back", len(s.deleted), func(i int) string { return s.deleted[i] })
	if chosen >= 0 {
		name := s.deleted[chosen]
		changeShelf(a, func(shelf *setlist.Shelf) { shelf.Undelete(name) })
		s.Enter(a)
	}
}

func changeShelf(a *shell.App, change func(*setlist.Shelf)) {
	a.Save(func() error { return setlist.Open(a.Store).Update(change) })
}

// listScreen plays and edits one set list.
type listScreen struct {
	name string
	sheet
	list ui.List
	more ui.Menu
	// earlier holds the list as it was before each change that was made since it was opened.
	earlier []setlist.List
}

func showList(a *shell.App, name string) { a.Push(&listScreen{name: name}) }

// ShowReceived opens a set list that has just come in, unless the player is in the middle of something else.
func ShowReceived(a *shell.App, name string) {
	_, atShelf := a.Top().(*shelfScreen)
	if atShelf || a.AtTabs() {
		showList(a, name)
	}
}

func (s *listScreen) Enter(a *shell.App) {
	name := s.name
	a.AfterSaves(func() {
		marked := sheetOf(a, setlist.Open(a.Store).Get().Lists[name])
		a.Later(func() { s.sheet = marked })
	})
}

// change saves a change to the list, which Undo can take back.
func (s *listScreen) change(a *shell.App, change func(*setlist.List)) {
	s.earlier = append(s.earlier, s.Clone())
	s.save(a, change)
}

func (s *listScreen) undo(a *shell.App) {
	last := len(s.earlier) - 1
	before := s.earlier[last]
	s.earlier = s.earlier[:last]
	s.save(a, func(l *setlist.List) { *l = before })
}

func (s *listScreen) save(a *shell.App, change func(*setlist.List)) {
	name := s.name
	changeShelf(a, func(shelf *setlist.Shelf) {
		l := shelf.Lists[name]
		change(&l)
		shelf.Lists[name] = l
	})
	s.Enter(a)
}

func (s *listScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(900, area.H)
	u.Header(&area, s.name, u.Join(u.Int(setlist.Reached(s.marks)), " of ", u.Int(len(s.Items)), " ticked off"))
	if s.Name == "" {
		return
	}
	buttons := area.CutBottom(ui.RowHeight)
	area.CutBottom(ui.Gap)
	u.Disable(len(s.Items) == 0)
	if u.Primary(buttons.Column(0, 4, ui.RowGap), "Play") {
		play.SetList(a, s.List, max(setlist.Next(s.marks), 0))
	}
	u.Prefer()
	u.Disable(len(s.Items) == setlist.MostItems)
	if u.Button(buttons.Column(1, 4, ui.RowGap), "Add a song") {
		s.add(a, "Add a song", nil)
	}
	if u.Button(buttons.Column(2, 4, ui.RowGap), "Add a lesson") {
		var lessons []pick.Other
		for _, e := range a.Library.Snapshot().Lessons {
			lessons = append(lessons, pick.Other{Label: e.Title, Detail: "Lesson · " + e.Bundled.Unit, Track: e.Track})
		}
		s.add(a, "Add a lesson", lessons)
	}
	u.Disable(false)
	if u.Button(buttons.Column(3, 4, ui.RowGap), "More") {
		s.more.Show()
	}
	if len(s.Items) == 0 {
		u.Empty(area, "Nothing here yet", "Add a song or a lesson, and then set its bars, level, speed, target and note.")
	}
	if s.draw(u, &s.list, area) {
		s.openItem(a, s.list.Selected)
	}
	actions := listActions[:]
	if len(s.earlier) == 0 {
		actions = actions[:len(actions)-1] // There is nothing to undo.
	}
	chosen := s.more.Draw(u, "This list", len(actions), func(i int) string { return actions[i].label })
	if chosen >= 0 {
		actions[chosen].run(s, a)
	}
}

func (s *listScreen) add(a *shell.App, title string, others []pick.Other) {
	pick.Song(a, title, others, func(added *song.Song) {
		shell.Work(a, "Finding the bars", func(*shell.Job) (*itemScreen, error) {
			return newItemScreen(s, len(s.Items), setlist.ItemOf(added), added), nil
		}, func(editor *itemScreen) {
			item := editor.item
			s.change(a, func(l *setlist.List) { l.Items = append(l.Items, item) })
			a.Push(editor)
		})
	})
}

func (s *listScreen) openItem(a *shell.App, index int) {
	item := s.Items[index]
	shell.Work(a, "Opening the song", func(job *shell.Job) (shell.Screen, error) {
		opened, _ := a.SongOf(job, item.Header()) // An item whose song is gone can still be removed.
		return newItemScreen(s, index, item, opened), nil
	}, a.Push)
}

var listActions = [...]struct {
	label string
	run   func(*listScreen, *shell.App)
}{
	{"Share\nOne file with the list and its songs, and no takes", (*listScreen).share},
	{"Start afresh\nClears every player's ticks, and keeps their takes", (*listScreen).startAfresh},
	{"Rename", (*listScreen).rename},
	{"Delete the list\nFor every player. Deleted lists can bring it back", (*listScreen).delete},
	{"Undo\nTakes back your last change to the list", (*listScreen).undo},
}

func (s *listScreen) share(a *shell.App) {
	l := s.List
	a.SaveFile("Sharing the list", export.FileName(l.Name, "set list", ".zip"), func(job *shell.Job, w io.Writer) error {
		return setlist.Share(w, a.Store, l, job.Progress)
	})
}

func (s *listScreen) startAfresh(a *shell.App) {
	now := a.Now()
	s.change(a, func(l *setlist.List) { l.Since = now })
}

func (s *listScreen) rename(a *shell.App) {
	pick.Text(a, "Rename the list", s.name, func(typed string) error {
		if typed == s.name || typed == "" {
			return nil
		}
		if err := setlist.CheckName(typed); err != nil {
			return err
		}
		from, to := s.name, setlist.Open(a.Store).Get().FreeName(typed)
		s.name = to
		changeShelf(a, func(shelf *setlist.Shelf) {
			shelf.Lists[to] = shelf.Lists[from]
			delete(shelf.Lists, from)
		})
		return nil
	})
}

func (s *listScreen) delete(a *shell.App) {
	name, now := s.name, a.Now()
	changeShelf(a, func(shelf *setlist.Shelf) { shelf.Delete(name, now) })
	a.Pop()
}
