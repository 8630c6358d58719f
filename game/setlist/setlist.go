// Package setlist is named lists of songs, lessons and bars to play through: a band's set, a teacher's homework,
// and the list that Today makes. What has been reached is never stored: it follows from the player's takes.
package setlist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/printable"
)

// The limits of a list, and of its texts in letters.
const (
	MostItems   = 200
	MostPasses  = 32
	longestName = 40
	longestNote = 140
	// roomForNumber is kept free in a name, for telling two of the same name apart.
	roomForNumber = 4
)

// A List is some things to play, in order.
type List struct {
	Name string `json:"name"`
	// Since is when it was set. Only later takes tick its items off.
	Since time.Time `json:"since"`
	Items []Item    `json:"items"`
}

// An Item is a song, a lesson or some bars of either.
type Item struct {
	// Song is the song's identity, Title its title, and Track the name that opened it.
	Song  string `json:"song"`
	Title string `json:"title"`
	Track string `json:"track"`
	// Level is nil where the player may choose.
	Level *chart.Level `json:"level,omitempty"`
	// First and Last are bars from 1, played Passes times over. They are zero for the whole song.
	First  int `json:"first_bar,omitempty"`
	Last   int `json:"last_bar,omitempty"`
	Passes int `json:"passes,omitempty"`
	// Speed is 1 for the song as written.
	Speed float64 `json:"speed"`
	// Click adds a metronome.
	Click bool `json:"click,omitempty"`
	// Target is the accuracy to reach. With none it is enough to play to the end, or to pass a lesson.
	Target float64 `json:"target,omitempty"`
	Note   string  `json:"note,omitempty"`
}

// ItemOf returns the item for a whole song or lesson.
func ItemOf(s *song.Song) Item { return Item{Song: s.ID(), Title: s.Title, Track: s.Track, Speed: 1} }

// Header returns what finds the item's song, as that of a take is found.
func (i Item) Header() take.Header { return take.Header{Song: i.Song, Title: i.Title, Track: i.Track} }

// Repair brings values that were edited, or came from someone else, back into range.
func (l *List) Repair() {
	l.Name = cmp.Or(clip(l.Name, longestName), "Set list")
	l.Items = l.Items[:min(len(l.Items), MostItems)]
	for n := range l.Items {
		i := &l.Items[n]
		i.Title, i.Note = clip(i.Title, longestNote), clip(i.Note, longestNote)
		i.Speed = min(max(cmp.Or(i.Speed, 1), round.MinSpeed), round.MaxSpeed)
		i.Target = min(max(i.Target, 0), 1)
		i.Last, i.Passes = max(i.Last, i.First), min(max(i.Passes, 1), MostPasses)
		if i.First <= 0 {
			i.First, i.Last, i.Passes = 0, 0, 0
		}
	}
}

func clip(text string, most int) string {
	letters := []rune(strings.TrimSpace(printable.Text(text)))
	return strings.TrimSpace(string(letters[:min(len(letters), most)]))
}

// CheckName returns why a list's name would be cut short, if it would.
func CheckName(name string) error {
	return checkLength("a list's name", name, longestName-roomForNumber)
}

// CheckNote is CheckName for an item's note.
func CheckNote(note string) error { return checkLength("a note", note, longestNote) }

func checkLength(what, text string, most int) error {
	if letters := utf8.RuneCountInString(text); letters > most {
		return fmt.Errorf("%s can have at most %d letters, and this has %d", what, most, letters)
	}
	return nil
}

// TakesAPass reports whether the item is a whole lesson, to be passed by the lesson's own marks.
func (i Item) TakesAPass() bool {
	return practice.IsLesson(i.Track) && i.First == 0 && i.Speed >= 1 && i.Target == 0
}

// LevelFor returns the level at which the item is played by one who has chosen a level for songs.
func (i Item) LevelFor(chosen chart.Level) chart.Level {
	return practice.LevelFor(i.Track, *cmp.Or(i.Level, &chosen))
}

// Config turns a round of the item's whole song, for one seat, into the round that the item asks for.
func (i Item) Config(c round.Config) round.Config {
	if i.First > 0 {
		bars := practice.BarsOf(c.Song)
		spot := practice.Spot{First: i.First, Last: i.Last, Speed: i.Speed}.Within(bars.Count())
		c = practice.Plan{Spot: spot}.Config(c, bars)
		c.Span.Passes = i.Passes
	}
	c.Speed = i.Speed
	if i.Click {
		c.Click = round.Click{When: round.Always}
	}
	return c
}

// Facts says how the item is to be played: "Hard · bars 5–8 · 80% speed · target 90%".
func (i Item) Facts() string {
	var facts []string
	if practice.IsLesson(i.Track) {
		facts = append(facts, "Lesson")
	} else if i.Level != nil {
		facts = append(facts, i.Level.Label())
	}
	if i.First > 0 && i.First == i.Last {
		facts = append(facts, fmt.Sprintf("bar %d", i.First))
	} else if i.First > 0 {
		facts = append(facts, fmt.Sprintf("bars %d–%d", i.First, i.Last))
	}
	if i.Speed != 1 {
		facts = append(facts, fmt.Sprintf("%.0f%% speed", 100*i.Speed))
	}
	if i.Click {
		facts = append(facts, "click")
	}
	if i.Target > 0 {
		facts = append(facts, fmt.Sprintf("target %.0f%%", 100*i.Target))
	}
	return strings.Join(facts, " · ")
}

// Clone returns a list whose items can be changed.
func (l List) Clone() List {
	l.Items = slices.Clone(l.Items)
	return l
}
