package stats

import (
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/take"
)

// Filter chooses the playing that a series covers. The zero Filter is all of the owner's.
type Filter struct {
	// Song is a song's identity.
	Song string
	// Lanes are the drums to count. With any, melodic parts are left out.
	Lanes chart.Lanes
}

// Period is the playing of a stretch of days.
type Period struct {
	// Start is the midnight that it begins at.
	Start time.Time
	// Takes and Played include jams, which add nothing to the rest.
	Takes  int
	Played time.Duration

	tally judge.Tally
	// offsets sums the hits' offsets. squares sums their squared distances from
	// their own take's mean, and freedom counts the degrees of freedom of that sum.
	offsets, squares float64
	freedom          int
}

// Accuracy returns the accuracy over all the period's notes together, or false if there were none.
func (p Period) Accuracy() (float64, bool) { return p.tally.Accuracy(), p.tally.Notes() > 0 }

// Timing returns the spread of the period's hits, or false if there were too few. The SD is
// pooled within takes, so that a change of calibration does not look like unsteadiness.
func (p Period) Timing() (Spread, bool) {
	if p.freedom == 0 {
		return Spread{}, false
	}
	hits := p.tally.Hits()
	return Spread{hits, nanoseconds(p.offsets / float64(hits)), nanoseconds(math.Sqrt(p.squares / float64(p.freedom)))}, true
}

// isOwnPlaying reports whether a take counts toward the owner's progress, as autoplay and a guest's do not.
func isOwnPlaying(s *take.Summary) bool { return s.Mode != take.Autoplay && !s.Guest }

// Covers reports whether a take has any of the playing that the filter chooses.
func (f Filter) Covers(s *take.Summary) bool {
	if !isOwnPlaying(s) || f.Song != "" && s.Song != f.Song {
		return false
	}
	return f.Lanes == 0 || s.Part == chart.Drums && f.Figures(s).Tally().Notes() > 0
}

// Figures sums the strokes of a take that are on the filter's drums.
func (f Filter) Figures(s *take.Summary) (figures take.Figures) {
	if f.Lanes == 0 {
		return s.All
	}
	for lane := range chart.NumLanes {
		if f.Lanes.Has(lane) {
			figures.Merge(s.Drums[lane])
		}
	}
	return figures
}

func (p *Period) add(s *take.Summary, filter Filter) {
	p.Takes++
	p.Played += s.Played
	if s.Mode == take.Jam {
		return
	}
	f := filter.Figures(s)
	hits := f.Tally().Hits()
	p.tally.Perfect += f.Perfect
	p.tally.Good += f.Good
	p.tally.OK += f.OK
	p.tally.Missed += f.Missed
	p.tally.Strays += f.Strays
	p.offsets += f.Mean * float64(hits)
	p.squares += f.Squares
	p.freedom += max(hits-1, 0)
}

// monday returns the start of the week that holds t, by the player's calendar at the time.
func monday(t time.Time) time.Time {
	return midnight(t).AddDate(0, 0, -(int(t.Weekday())+6)%7)
}

const week = 7 * 24 * time.Hour

// Weekly returns a period for each of the last so many weeks, Monday to Sunday, up to the one
// that holds now. Weeks before the first with a take are left out, and idle ones after it kept.
func Weekly(history []take.Summary, filter Filter, now time.Time, weeks int) []Period {
	return sinceFirstTake(periods(history, filter, monday(now).AddDate(0, 0, -7*(weeks-1)), now.Location(), weeks, 7))
}

// Daily is Weekly for days.
func Daily(history []take.Summary, filter Filter, now time.Time, days int) []Period {
	return sinceFirstTake(Days(history, filter, now, days))
}

// Days returns a period for each of the last so many days, played or not, up to the one that holds now.
func Days(history []take.Summary, filter Filter, now time.Time, days int) []Period {
	return periods(history, filter, midnight(now).AddDate(0, 0, 1-days), now.Location(), days, 1)
}

// DaysPlayed counts the days that have a take of the player's own.
func DaysPlayed(history []take.Summary) int {
	days := map[time.Time]bool{}
	for i := range history {
		if isOwnPlaying(&history[i]) {
			days[midnight(history[i].Started)] = true
		}
	}
	return len(days)
}

// midnight returns the start of the day that holds t, by the player's calendar at the time.
func midnight(t time.Time) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// periods divides the takes from a first midnight on among so many periods, each of some days.
func periods(history []take.Summary, filter Filter, first time.Time, zone *time.Location, count, days int) []Period {
	all := make([]Period, count)
	for i := range all {
		all[i].Start = time.Date(first.Year(), first.Month(), first.Day()+days*i, 0, 0, 0, 0, zone)
	}
	for i := range history {
		s := &history[i]
		day := int(midnight(s.Started).Sub(first) / (24 * time.Hour))
		if day >= 0 && day/days < count && filter.Covers(s) {
			all[day/days].add(s, filter)
		}
	}
	return all
}

func sinceFirstTake(all []Period) []Period {
	first := slices.IndexFunc(all, func(p Period) bool { return p.Takes > 0 })
	if first < 0 {
		return nil
	}
	return all[first:]
}

// Total returns all the playing that filter covers, as one period with no Start.
func Total(history []take.Summary, filter Filter) (total Period) {
	for i := range history {
		if filter.Covers(&history[i]) {
			total.add(&history[i], filter)
		}
	}
	return total
}

// PlayedSong is a song that the history has takes of.
type PlayedSong struct {
	Song, Title string
	Takes       int
}

// Songs lists the songs that have been played, the latest first, each under its latest title.
func Songs(history []take.Summary) []PlayedSong {
	var songs []PlayedSong
	place := map[string]int{}
	for i := len(history) - 1; i >= 0; i-- {
		s := &history[i]
		if !isOwnPlaying(s) || s.Song == "" {
			continue
		}
		if _, seen := place[s.Song]; !seen {
			place[s.Song] = len(songs)
			songs = append(songs, PlayedSong{Song: s.Song, Title: s.Title})
		}
		songs[place[s.Song]].Takes++
	}
	return songs
}
