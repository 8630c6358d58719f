package pick

import (
	"path/filepath"
	"slices"

	"drumhero/game/library"
	"drumhero/internal/printable"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// foldersScreen is a picker for folders and files, beside the folders that are watched.
type foldersScreen struct {
	// folder is the one being shown; empty, it is the places to start from.
	folder string
	all    []library.Place
	// rows are the two things to do with a folder, if one is shown, and then those of all that match the search.
	rows    []library.Place
	search  string
	list    ui.List
	watched []string
	scroll  ui.Scroll
	// request, if set, is what the pick is for in place of adding songs.
	request *Request
}

// Request says what a file or a folder is being picked for.
type Request struct {
	// Action names the row that picks the folder being shown.
	Title, Advice, Action string
	// Extensions are those of the files to offer beside songs and zips.
	Extensions []string
	Picked     func(path string)
}

// Path asks for a file or a folder, beginning in that folder if it is not empty.
func Path(a *shell.App, folder string, request Request) {
	a.Push(&foldersScreen{folder: folder, request: &request})
}

// The rows before a folder's content.
const (
	addFolderRow = iota
	parentRow
	folderRows
)

func (s *foldersScreen) Enter(a *shell.App) {
	s.watched = a.Library.Folders()
	s.browse(a, s.folder)
}

func (s *foldersScreen) browse(a *shell.App, folder string) {
	var extensions []string
	if s.request != nil {
		extensions = s.request.Extensions
	}
	list := func(*shell.Job) ([]library.Place, error) { return library.Browse(folder, extensions...) }
	shell.Work(a, "Opening the folder", list, func(all []library.Place) {
		from := s.folder
		s.folder, s.all, s.search = folder, all, ""
		s.filter()
		s.list.Selected = max(slices.IndexFunc(s.rows, func(p library.Place) bool { return p.Folder && p.Path == from }), 0)
	})
}

func (s *foldersScreen) filter() {
	s.rows, s.list = nil, ui.List{}
	if s.folder != "" {
		s.rows = []library.Place{addFolderRow: {Name: "Add this folder"}, parentRow: {Name: "Up one folder"}}
		s.rows[addFolderRow].Path, s.rows[parentRow].Path = s.folder, library.Parent(s.folder)
		if s.request != nil {
			s.rows[addFolderRow].Name = s.request.Action
		}
	}
	first := len(s.rows)
	for _, p := range s.all {
		if p.Matches(s.search) {
			s.rows = append(s.rows, p)
		}
	}
	if s.search != "" && len(s.rows) > first {
		s.list.Selected = first
	}
}

func (s *foldersScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	var left, right ui.Rect
	if s.request != nil {
		u.Header(&area, s.request.Title, s.request.Advice)
		left = area
	} else {
		u.Header(&area, "Add songs", "Pick a folder to watch, or a song, a zip or a backup to take in")
		left, right = area.Halves(0.6, 2*ui.Gap)
	}
	if u.Search(left.NextRow(42), &s.search, "Type to narrow the list") {
		s.filter()
	}
	if s.folder != "" {
		wording.DrawPath(u, left.CutTop(32), s.folder, ui.Small)
	}
	if len(s.rows) == 0 && s.search != "" {
		u.Empty(left, "Nothing matches", "Clear the search to see every place.")
	}
	if u.List(&s.list, left, len(s.rows), 46, func(i int, r ui.Rect) { s.drawRow(u, r, i) }) {
		s.choose(a, s.list.Selected)
	}
	if s.request == nil {
		s.drawWatched(a, u.Card(right, "Watched folders"))
	}
}

func (s *foldersScreen) drawRow(u *ui.UI, r ui.Rect, i int) {
	p, icon, style := s.rows[i], r.CutLeft(34), ui.Body
	icon = icon.CutLeft(20).Centered(20, 16)
	switch action := s.folder != "" && i < folderRows; {
	case action && i == addFolderRow:
		style = ui.Heading.Sized(17).In(ui.Accent)
		u.Pill(icon.Centered(16, 3), ui.Accent)
		u.Pill(icon.Centered(3, 16), ui.Accent)
	case action:
		style = style.In(ui.Muted)
		u.Line(icon.At(0.2, 0.7), icon.At(0.5, 0.3), 2, ui.Muted)
		u.Line(icon.At(0.5, 0.3), icon.At(0.8, 0.7), 2, ui.Muted)
	case p.Folder:
		u.Box(ui.Rect{X: icon.X, Y: icon.Y, W: 9, H: 6}, 2, ui.Violet)
		u.Box(icon.CutBottom(13), 2, ui.Violet)
	default:
		u.Outline(icon.Centered(13, 16), 2, 1.5, ui.Muted)
	}
	u.Text(r, p.Name, style)
}

func (s *foldersScreen) choose(a *shell.App, row int) {
	switch p, action := s.rows[row], s.folder != "" && row < folderRows; {
	case action && row == parentRow || p.Folder:
		s.browse(a, p.Path)
	case s.request != nil:
		a.Pop()
		s.request.Picked(p.Path)
	default:
		a.Pop()
		a.DropFile(p.Path)
	}
}

func (s *foldersScreen) drawWatched(a *shell.App, area ui.Rect) {
	u := a.UI
	if len(s.watched) == 0 {
		u.Empty(area, "None yet", "Songs in a watched folder, and in the folders and zips inside it, appear by themselves. "+
			"Your files are never changed.")
		return
	}
	u.Scrolled(&s.scroll, area, func(area *ui.Rect) {
		for i, folder := range s.watched {
			row := area.NextRow(52)
			if u.Button(row.CutRight(100).Inset(0, 6), "Remove") {
				s.unwatch(a, i)
			}
			row.CutRight(ui.RowGap)
			u.Text(row.CutTop(28), printable.Text(filepath.Base(folder)), ui.Body)
			wording.DrawPath(u, row.CutTop(20), folder, ui.Small)
		}
	})
}

func (s *foldersScreen) unwatch(a *shell.App, i int) {
	folder := s.watched[i]
	s.watched = slices.Concat(s.watched[:i], s.watched[i+1:])
	a.InOrder(func() { a.Library.RemoveFolder(folder) })
}

// Browsing reports whether the current screen is the folder picker.
func Browsing(a *shell.App) bool {
	_, is := a.Top().(*foldersScreen)
	return is
}
