package coach

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/setlist"
	"drumhero/game/take"
	"drumhero/tracks"
)

const (
	// enough is the length at which nothing more is added to a day's list, which so lasts about ten minutes.
	enough      = 8*time.Minute + 30*time.Second
	longestSong = 4 * time.Minute
	easySpeed   = 0.8
)

// A Day is the list for one day.
type Day struct {
	setlist.List
	Length time.Duration
}

func (d *Day) add(item setlist.Item, atFullSpeed time.Duration) {
	d.Items = append(d.Items, item)
	d.Length += time.Duration(float64(atFullSpeed) / item.Speed)
}

func (d *Day) addWhole(e *library.Entry, how setlist.Item) {
	how.Song, how.Title, how.Track, how.Speed = e.ID, e.Title, e.Track, cmp.Or(how.Speed, 1)
	d.add(how, e.Length)
}

func (d *Day) songs() (ids []string) {
	for _, item := range d.Items {
		ids = append(ids, item.Song)
	}
	return ids
}

// Today returns about ten minutes for the player: a warm-up, a remedy for any fault that keeps coming back,
// the next lesson, their weak bars that are due, and a song just above their level. Each item's note says why.
func (p Pupil) Today() Day {
	day := Day{List: setlist.List{Name: "Today", Since: p.Now}}
	records := take.RecordsOf(p.History)
	if len(p.latest(1, func(*take.Summary) bool { return true })) == 0 {
		p.welcome(&day)
	} else {
		next := p.nextLesson(records)
		remedy, how := p.remedy(next)
		p.warmUp(&day, records, next, remedy)
		if remedy != nil {
			day.addWhole(remedy, how)
		}
		p.learn(&day, next, records)
		p.revisit(&day)
		p.stretch(&day)
	}
	p.fill(&day, records)
	day.Repair()
	return day
}

// dayNumber counts the days of the player's calendar.
func dayNumber(t time.Time) int {
	year, month, day := t.Date()
	return int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60))
}

// SameDay reports whether two times fall on one day of the player's calendar.
func SameDay(a, b time.Time) bool { return dayNumber(a) == dayNumber(b) }

// welcome starts a newcomer on the easiest song, and then on the course.
func (p Pupil) welcome(day *Day) {
	first := slices.IndexFunc(p.Library.Songs, func(e *library.Entry) bool { return e.Track == tracks.All()[0].Name })
	if first >= 0 {
		note := "Your first song. How it goes shapes what comes next."
		day.addWhole(p.Library.Songs[first], setlist.Item{Level: new(chart.Easy), Note: note})
	}
	p.learn(day, p.nextLesson(nil), nil)
}

// warmUp takes each of the last few lessons that are done in turn, or the first lesson if there is none.
func (p Pupil) warmUp(day *Day, records take.Records, next, remedy *library.Entry) {
	const few = 5
	known := slices.DeleteFunc(p.course(), func(e *library.Entry) bool {
		return e == remedy || e == next || !practice.Done(e, records)
	})
	known = known[max(len(known)-few, 0):]
	switch {
	case len(known) > 0:
		note := "A warm-up: a lesson that you know, taken gently."
		day.addWhole(known[dayNumber(p.Now)%len(known)], setlist.Item{Speed: 0.9, Note: note})
	case next != nil && next != remedy:
		day.addWhole(next, setlist.Item{Speed: easySpeed, Click: true, Note: "A warm-up: your next lesson, slowly."})
	}
}

// learn adds the next lesson, and before it a slow go if it has resisted several tries.
func (p Pupil) learn(day *Day, lesson *library.Entry, records take.Records) {
	const several = 3
	if lesson == nil {
		return
	}
	tries := p.latest(several, func(s *take.Summary) bool { return s.Song == lesson.ID && s.Ranked() })
	if len(tries) == several && !slices.Contains(day.songs(), lesson.ID) {
		note := "This lesson is taking a while, so it comes slowly first."
		day.addWhole(lesson, setlist.Item{Speed: easySpeed, Click: true, Note: note})
	}
	note := "Your next lesson."
	switch skipped := p.passedOver(lesson, records); {
	case len(tries) == 0 && lesson == p.Library.Lessons[0]:
		note = "Your first lesson: hear it, play it slowly, then at tempo."
	case p.canComplete(lesson, records):
		note = "You passed this in part. What you play on now can show the rest."
	case len(tries) > 0:
		note += " " + shortfall(lesson.Bundled, tries[0])
	case skipped != nil:
		note += " " + skipped.Title + " is left out, as what you play on cannot show its skill."
	}
	day.addWhole(lesson, setlist.Item{Note: note})
}

// shortfall says what kept a try from passing a lesson: one of its skills, or else the accuracy.
func shortfall(lesson *tracks.Track, try *take.Summary) string {
	for i, s := range lesson.Skills {
		if score := try.Result.Scores[i]; score.Short(s) {
			return fmt.Sprintf("%s: you had %s, and need %s.", s.Name, percent(score.Value), percent(s.Mark))
		}
	}
	return fmt.Sprintf("You had %s, and need %s.", percent(try.Tally.Accuracy()), percent(lesson.PassMark))
}

// stretch adds a song just above the player's level, or one at it while they are finding songs hard.
func (p Pupil) stretch(day *Day) {
	r := p.reach()
	w := wish{grade: r.grade + 1, highest: r.level + 1}
	note := "A song just above the hardest that you have played well."
	switch {
	case r.grade == 0:
		w.highest, note = chart.Easy, "An easy song. Reach "+percent(comfortable)+" and they get harder."
	case r.strained:
		w.grade, w.highest, note = r.grade, r.level, "Your last songs were hard going, so this one is at your level."
	}
	p.addSong(day, w, setlist.Item{Target: comfortable, Note: note})
}

func (p Pupil) addSong(day *Day, w wish, how setlist.Item) (added bool) {
	w.but, w.longest, w.seed, w.chance = day.songs(), longestSong, int64(dayNumber(p.Now)), 0.7
	w.bundled = w.grade <= 1 // A beginner cannot yet tell a poor chart from their own mistakes.
	song, found := p.choose(p.Library.Songs, w)
	if found {
		how.Level = &song.Level
		day.addWhole(song.Entry, how)
	}
	return found
}

// fill uses the time that is left: a little for a further lesson, or more for songs at the player's level.
func (p Pupil) fill(day *Day, records take.Records) {
	const little = 75 * time.Second
	r := p.reach()
	for day.Length < enough-little {
		if !p.addSong(day, wish{grade: r.grade, highest: r.level}, setlist.Item{Note: "A song at your level, to enjoy."}) {
			break
		}
	}
	lessons := p.toLearn(records)
	further := slices.IndexFunc(lessons, func(e *library.Entry) bool { return !slices.Contains(day.songs(), e.ID) })
	if day.Length < enough && further >= 0 {
		day.addWhole(lessons[further], setlist.Item{Speed: easySpeed, Note: "A slow look at a lesson to come."})
	}
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*judge.RoundDown(share, 0)) }
