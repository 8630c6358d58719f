package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/game/skill"
	"drumhero/game/stats"
	"drumhero/game/take"
)

// remedy returns a lesson, and how to play it, for a fault that runs through the player's latest takes: one drum
// well behind the rest, or else a lean to one side of the beat. It returns nil if there is no such fault.
func (p Pupil) remedy(next *library.Entry) (*library.Entry, setlist.Item) {
	const lately, clearLean = 12, 12 * time.Millisecond
	// A fault on the keys says nothing about the player at a kit, or the reverse.
	takes := p.latest(lately, func(s *take.Summary) bool { return s.Source == p.Device.Source })
	drum, own, others := weakestDrum(takes)
	if drum != nil {
		note := fmt.Sprintf("Lately you have %s on the %s and %s on the rest, so this works on it.",
			percent(own), strings.ToLower(drum.Label), percent(others))
		return p.lessonOn(drum.Lanes&cmp.Or(p.Device.Pads, chart.AllLanes), next), setlist.Item{Speed: easySpeed, Target: comfortable, Note: note}
	}
	timing, _ := stats.TimingOf(sum(takes, 0))
	feel, _ := timing.Feel()
	lessons := p.course()
	if feel == stats.OnTheBeat || timing.Mean.Abs() < clearLean || len(lessons) == 0 {
		return nil, setlist.Item{}
	}
	cure := map[stats.Feel]string{stats.Rushing: "wait for", stats.Dragging: "stay with"}[feel]
	note := fmt.Sprintf("You have been %s by %.0f ms. Play this simple beat, and %s the click.",
		feel, stats.Milliseconds(timing.Mean.Abs()), cure)
	const simplest = 3
	lessons = lessons[:min(len(lessons), simplest)]
	how := setlist.Item{Speed: easySpeed, Click: true, Target: mastered, Note: note}
	return lessons[dayNumber(p.Now)%len(lessons)], how
}

// sum adds up the strokes on some lanes, or with none all the strokes.
func sum(takes []*take.Summary, lanes chart.Lanes) (figures take.Figures) {
	for _, s := range takes {
		figures.Merge(stats.Filter{Lanes: lanes}.Figures(s))
	}
	return figures
}

// weakestDrum returns the drum that loses the most notes beyond the others' rate, with its accuracy and theirs.
// It is nil unless one has had enough notes to tell, and is clearly behind.
func weakestDrum(takes []*take.Summary) (weakest *stats.DrumGroup, own, others float64) {
	const enoughNotes, clearGap = 60, 0.12
	var mostLost float64
	for i, drum := range stats.Drums {
		its, rest := sum(takes, drum.Lanes).Tally(), sum(takes, chart.AllLanes&^drum.Lanes).Tally()
		gap := rest.Accuracy() - its.Accuracy()
		lost := gap * float64(its.Notes())
		if min(its.Notes(), rest.Notes()) >= enoughNotes && gap >= clearGap && lost > mostLost {
			weakest, own, others, mostLost = &stats.Drums[i], its.Accuracy(), rest.Accuracy(), lost
		}
	}
	return weakest, own, others
}

// lessonOn takes in turn three lessons about some drums: the last that come before the next, or else the first.
func (p Pupil) lessonOn(lanes chart.Lanes, next *library.Entry) *library.Entry {
	const few = 3
	var about []*library.Entry
	reached := false
	for _, e := range p.course() {
		reached = reached || e == next
		if skill.Drums(*e.Bundled)&lanes != 0 && (!reached || len(about) < few) {
			about = append(about, e)
		}
	}
	if len(about) == 0 {
		return nil
	}
	about = about[max(len(about)-few, 0):]
	return about[dayNumber(p.Now)%len(about)]
}

// A weakness is the weakest bars of the latest whole take of a song, and how their practice has gone since.
type weakness struct {
	of *take.Summary
	stats.Stretch
	// cleanDays counts the days on which they were practiced well, and lastDay is when they were last played.
	cleanDays, lastDay int
}

// due reports whether it is time to play the bars again: the wait doubles with each clean day, and three end it.
func (w weakness) due(now time.Time) bool {
	const learned = 3
	return w.cleanDays < learned && dayNumber(now)-w.lastDay >= 1<<w.cleanDays
}

// revisit adds the weakest bars that are due again, of up to two songs.
func (p Pupil) revisit(day *Day) {
	const lately, most, drill = 12, 2, 45 * time.Second
	seen := map[string]bool{}
	var due []weakness
	for _, s := range p.latest(lately, isWholeSong) {
		if seen[s.Song] {
			continue
		}
		seen[s.Song] = true
		w, found := p.weaknessOf(s)
		if found && w.due(p.Now) {
			due = append(due, w)
		}
	}
	slices.SortStableFunc(due, func(a, b weakness) int { return cmp.Compare(a.Tally.Accuracy(), b.Tally.Accuracy()) })
	for _, w := range due[:min(len(due), most)] {
		length := w.To - w.From
		item := setlist.Item{
			Song: w.of.Song, Title: w.of.Title, Track: w.of.Track, Level: &w.of.Level,
			First: w.First + 1, Last: w.Last + 1, Passes: min(max(int(drill/max(length, time.Second)), 2), 8),
			Speed: math.Round(100*easySpeed+10*float64(w.cleanDays)) / 100, Click: true, Target: comfortable,
			Note: "Your weakest bars in this song: you had " + percent(w.Tally.Accuracy()) + " there.",
		}
		if w.cleanDays > 0 {
			item.Note = "These bars went well last time. They are due again, a little faster."
		}
		day.add(item, length*time.Duration(item.Passes))
	}
}

func (p Pupil) weaknessOf(s *take.Summary) (weakness, bool) {
	t, err := p.Load(s.ID)
	inLibrary := p.entry(s.Song) != nil
	if err != nil || !inLibrary {
		return weakness{}, false
	}
	stretch, found := stats.Weakest(t)
	w := weakness{of: s, Stretch: stretch, lastDay: dayNumber(s.Started)}
	clean := map[int]bool{}
	for _, later := range p.latest(len(p.History), func(later *take.Summary) bool {
		return later.Song == s.Song && later.Mode == take.Practice && later.Started.After(s.Started)
	}) {
		if later.From < w.To && later.To > w.From && later.Level >= s.Level {
			w.lastDay = max(w.lastDay, dayNumber(later.Started))
			if later.Tally.Accuracy() >= comfortable {
				clean[dayNumber(later.Started)] = true
			}
		}
	}
	w.cleanDays = len(clean)
	return w, found && stretch.Tally.Accuracy() < comfortable
}
