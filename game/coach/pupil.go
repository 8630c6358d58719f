// Package coach chooses what a player should play next, from their own takes: the list for today,
// the step after a song, and a song at their level.
package coach

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/setlist"
	"drumhero/game/skill"
	"drumhero/game/stats"
	"drumhero/game/take"
)

// The accuracies at which a chart counts as too hard for now, as within the player's reach, and as mastered.
const (
	struggling  = 0.7
	comfortable = 0.85
	mastered    = 0.9
)

// A Pupil is what the coach knows of a player.
type Pupil struct {
	// History is the player's own, oldest first, and Load opens one of its takes.
	History []take.Summary
	Load    setlist.Loader
	Library *library.Snapshot
	Style   take.Style
	// Device is what they would play on now.
	Device skill.Device
	Now    time.Time
}

// latest returns up to so many of the takes that the player drummed and that pass a test, the latest first.
func (p Pupil) latest(most int, test func(*take.Summary) bool) (takes []*take.Summary) {
	for i := len(p.History) - 1; i >= 0 && len(takes) < most; i-- {
		s := &p.History[i]
		byHand := (s.Mode == take.Play || s.Mode == take.Practice) && !s.Guest
		if byHand && s.Part == chart.Drums && test(s) {
			takes = append(takes, s)
		}
	}
	return takes
}

func isWholeSong(s *take.Summary) bool { return s.Ranked() && !practice.IsLesson(s.Track) }

// gradeOf puts every chart on one scale, from its level and its difficulty of 1 to 5.
// A song that has not been charted yet is taken to be as hard as is usual at that level.
func gradeOf(e *library.Entry, level chart.Level) int {
	difficulty := int(level) + 1
	if e != nil && e.Difficulty[level] > 0 {
		difficulty = e.Difficulty[level]
	}
	return int(level) + difficulty
}

// reach is the hardest that a player has lately played well. The zero reach is a beginner's.
type reach struct {
	grade int
	level chart.Level
	// strained reports that their last three songs all went badly.
	strained bool
}

func (p Pupil) reach() (r reach) {
	const lately, inARow = 20, 3
	takes := p.latest(lately, isWholeSong)
	for _, s := range takes {
		if s.Tally.Accuracy() >= comfortable {
			r.grade, r.level = max(r.grade, gradeOf(p.entry(s.Song), s.Level)), max(r.level, s.Level)
		}
	}
	wentWell := func(s *take.Summary) bool { return s.Tally.Accuracy() >= struggling }
	r.strained = len(takes) >= inARow && !slices.ContainsFunc(takes[:inARow], wentWell)
	return r
}

func (p Pupil) entry(id string) *library.Entry {
	i := slices.IndexFunc(p.Library.Songs, func(e *library.Entry) bool { return e.ID == id })
	if i < 0 {
		return nil
	}
	return p.Library.Songs[i]
}

// A Choice is a song at a level.
type Choice struct {
	*library.Entry
	Level chart.Level
}

// A wish describes the song to choose.
type wish struct {
	grade int
	// highest is the hardest level that will do, and longest the longest song.
	highest chart.Level
	longest time.Duration
	// bundled prefers the game's own songs, which are known to make good drum parts.
	bundled bool
	// but holds the identities of songs that will not do.
	but []string
	// seed chooses among songs that fit about as well, and chance is how many grades it may be worth.
	seed   int64
	chance float64
}

// choose returns the song and level that best fit a wish. It prefers what is neither mastered nor just played.
func (p Pupil) choose(songs []*library.Entry, w wish) (best Choice, found bool) {
	const justPlayed, shortest = 4, 45 * time.Second
	records, recent, least := take.RecordsOf(p.History), p.latest(justPlayed, isWholeSong), math.Inf(1)
	for _, e := range songs {
		if e.Problem != "" || e.Bundled == nil && !e.HasDrums() || slices.Contains(w.but, e.ID) {
			continue
		}
		songCost := w.chance * luck(w.seed, e.ID)
		if slices.ContainsFunc(recent, func(s *take.Summary) bool { return s.Song == e.ID }) {
			songCost += 0.8
		}
		if w.grade <= 1 { // Among the easiest charts, a beginner is better off with a slow one.
			songCost += e.BPM / 60
		}
		if w.bundled && e.Bundled == nil {
			songCost += 2.5
		}
		if e.Length < shortest || w.longest > 0 && e.Length > w.longest {
			songCost += 3
		}
		for level := range min(w.highest+1, chart.NumLevels) {
			cost := songCost + math.Abs(float64(gradeOf(e, level)-w.grade))
			if cost < least && records.Of(e.Contest(level, p.Style)).Accuracy() >= mastered {
				cost += 1.2
			}
			if cost < least {
				best, least = Choice{e, level}, cost
			}
		}
	}
	return best, best.Entry != nil
}

// luck returns a number from 0 to 1 that is always the same for one seed and song.
func luck(seed int64, id string) float64 {
	hash := fnv.New32a()
	fmt.Fprint(hash, seed, id, seed)
	const steps = 1009
	return float64(hash.Sum32()%steps) / steps
}

// AtLevel returns one of some songs at the player's level, chosen by a seed, but not the one with an identity.
func (p Pupil) AtLevel(songs []*library.Entry, but string, seed int64) (Choice, bool) {
	r := p.reach()
	return p.choose(songs, wish{grade: r.grade, highest: r.level, but: []string{but}, seed: seed, chance: 2})
}

// A Step is what to offer after a take.
type Step uint8

// The steps.
const (
	// Stay is to work on this song some more.
	Stay Step = iota
	NextLevel
	NextSong
)

// After returns the step that a take has earned. weakest is nil unless some of its bars stand out as weaker.
func After(t *take.Header, weakest *stats.Stretch) Step {
	accuracy := t.Tally.Accuracy()
	switch {
	case !t.Ranked(), practice.IsLesson(t.Track), weakest != nil && weakest.Tally.Accuracy() < struggling:
		return Stay
	case accuracy >= mastered && t.Level < chart.Expert:
		return NextLevel
	case t.Part == chart.Drums && (accuracy >= mastered || accuracy >= struggling && weakest == nil):
		return NextSong
	}
	return Stay
}
