// Package pick is the screens that choose a song, a kit, a file or a folder for another screen.
package pick

import (
	"slices"
	"strings"

	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// songPicker chooses a song of the library for another screen.
type songPicker struct {
	title string
	// others are listed before the songs.
	others []Other
	// picked is called once the picker has closed.
	picked func(*song.Song)

	text      string
	list      ui.List
	matching  []Other
	entries   []*library.Entry
	snapshot  *library.Snapshot
	asked     string
	searching bool
}

// Other is a row of a songPicker that is not in the library. It stands for its song, which may be nil, or for its track.
type Other struct {
	Label, Detail string
	Song          *song.Song
	Track         string
}

// Song asks for a song of the library or one of some others, and calls picked once the picker has closed.
func Song(a *shell.App, title string, others []Other, picked func(*song.Song)) {
	a.Push(&songPicker{title: title, others: others, picked: picked})
}

// Kit asks whose drums to play a song on, and returns that song with them.
func Kit(a *shell.App, s *song.Song, done func(*song.Song)) {
	const anyTempo = 120
	picker := &songPicker{title: "Borrow a kit", picked: func(lender *song.Song) {
		shell.Work(a, "Finding the drums", func(*shell.Job) (*song.Song, error) { return s.Borrowing(lender), nil }, done)
	}}
	if IsMetronome(s) {
		picker.others = []Other{{Label: BuiltInKit, Detail: "The game's own drums"}}
	} else {
		picker.others = []Other{
			{Label: "Its own kit", Detail: s.Title},
			{Label: BuiltInKit, Detail: "The game's own drums", Song: song.Metronome(anyTempo)},
		}
	}
	a.GoRead(func() {
		sets := library.DrumSets(a.Store)
		a.Later(func() {
			for _, set := range sets {
				picker.others = append(picker.others, Other{Label: set.Title, Detail: set.Bank, Track: set.Track})
			}
		})
	})
	a.Push(picker)
}

// BuiltInKit names the game's own drums.
const BuiltInKit = "Built-in kit"

// IsMetronome reports whether a song is only the click that stands in for none.
func IsMetronome(s *song.Song) bool {
	_, is := song.MetronomeTempo(s.Track)
	return is
}

// KitLabel names the kit that a song is played on.
func KitLabel(s *song.Song) string {
	switch {
	case s.Lender == nil && !IsMetronome(s):
		return "Its own"
	case s.Lender == nil || IsMetronome(s.Lender):
		return BuiltInKit
	}
	return s.Lender.Title
}

func (p *songPicker) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	area = area.Centered(760, area.H)
	u.Header(&area, p.title, "")
	SearchField(u, area.NextRow(44), &p.text, "Type to search")
	if snapshot, text := a.Library.Snapshot(), p.text; !p.searching && (snapshot != p.snapshot || text != p.asked) {
		p.search(a, snapshot, text)
	}
	others := p.others
	if p.asked != "" {
		others = p.matching
	}
	if len(others)+len(p.entries) == 0 {
		u.Empty(area, "No song matches", "Try fewer letters.")
		return
	}
	chosen := u.List(&p.list, area, len(others)+len(p.entries), ui.TallRowHeight, func(i int, r ui.Rect) {
		var row Other
		if i < len(others) {
			row = others[i]
		} else {
			row = Other{Label: p.entries[i-len(others)].Title, Detail: wording.EntryFacts(u, p.entries[i-len(others)])}
		}
		r = r.Inset(0, 10)
		u.Text(r.CutTop(23), row.Label, ui.Heading.Sized(18))
		u.Text(r, row.Detail, ui.Small)
	})
	picked := func(s *song.Song) { p.pick(a, s) }
	switch i := p.list.Selected; {
	case !chosen:
	case i >= len(others):
		a.OpenSong(p.entries[i-len(others)].Track, picked)
	case others[i].Track != "":
		a.OpenSong(others[i].Track, picked)
	default:
		picked(others[i].Song)
	}
}

func (p *songPicker) pick(a *shell.App, s *song.Song) {
	a.Pop()
	p.picked(s)
}

func (p *songPicker) search(a *shell.App, snapshot *library.Snapshot, text string) {
	p.searching = true
	a.Go(func() {
		entries := a.Library.Search(snapshot, library.Query{Text: text}, nil)
		a.Later(func() {
			if text != p.asked {
				p.list.Selected = 0
			}
			p.matching = slices.DeleteFunc(slices.Clone(p.others), func(o Other) bool {
				return !strings.Contains(strings.ToLower(o.Label+" "+o.Detail), strings.ToLower(strings.TrimSpace(text)))
			})
			p.entries = entries
			p.snapshot = snapshot
			p.asked = text
			p.searching = false
		})
	})
}

// SearchField is a Search that a finger can use too.
func SearchField(u *ui.UI, r ui.Rect, text *string, invitation string) {
	u.Search(r, text, invitation)
	if u.Touching() && u.Clicked(r) {
		*text = askText("Search for a song", *text)
	}
}
