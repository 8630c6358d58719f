package beat

import (
	"math"
	"slices"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// scoredGrid returns the beat of a song whose file has bars.
func scoredGrid(song *timeline.Song, sounds []drums.Sound, strokes []Stroke, adjust chart.Adjustment) chart.Grid {
	clock := newRowClock(song)
	if song.Score.DrumsOnly {
		return statedGrid(clock, adjust)
	}
	if free, phrases, ok := ownTempo(clock, sounds, strokes); ok {
		return layGrid(free, phrases, adjust)
	}
	g := statedGrid(clock, adjust)
	if adjust.Rows == 0 {
		followLag(&g, strokes)
	}
	return g
}

// ownTempo returns the counting of a song that was recorded with no regard to its file's tempo. It reports false
// unless the drums miss the file's beats, and keep a steady time that is not just half or twice the file's.
func ownTempo(clock rowClock, sounds []drums.Sound, strokes []Stroke) (rowClock, []phrase, bool) {
	const plainlyFitter, alike = 0.3, 0.01
	stated := statedGrid(clock, chart.Adjustment{})
	followLag(&stated, strokes)
	if !missesBeats(stated, strokes) {
		return clock, nil, false
	}
	free, steady := freeClock(clock.Song, strokes)
	if !steady {
		return clock, nil, false
	}
	p := newPulse(free, sounds, strokes)
	phrases := findPhrases(free, p)
	heard := layGrid(free, phrases, chart.Adjustment{})
	unrelated := math.Abs(math.Remainder(math.Log2(heard.BPM/stated.BPM), 1)) > alike
	return free, phrases, unrelated && p.fit(heard) > newPulse(clock, sounds, strokes).fit(stated)+plainlyFitter
}

// missesBeats reports whether under a third of the kicks and snares fall on a grid's beats.
func missesBeats(g chart.Grid, strokes []Stroke) bool {
	const near = 0.1 // beats
	var all, onBeats float64
	for _, s := range strokes {
		if s.Role != drums.Kick && s.Role != drums.Snare {
			continue
		}
		all += s.Level
		if beat := g.BeatAt(s.Time); math.Abs(beat-math.Round(beat)) < near {
			onBeats += s.Level
		}
	}
	return 3*onBeats < all
}

// statedGrid returns the beat as the song's file states it.
func statedGrid(clock rowClock, adjust chart.Adjustment) chart.Grid {
	score := clock.Score
	g := chart.Grid{Beats: score.Beats, RowTimes: clock.starts}
	for _, bar := range score.Bars {
		g.Bars = append(g.Bars, chart.Bar{First: bar.First, Beats: bar.Beats, Eighths: bar.Eighths})
	}
	g.Meter, g.BPM = meterOf(g.Bars), usualBPM(g)
	if adjust != (chart.Adjustment{}) {
		g = layGrid(clock, statedPhrases(clock), adjust)
	}
	return g
}

// statedPhrases returns each run of bars in one meter.
func statedPhrases(clock rowClock) (phrases []phrase) {
	score := clock.Score
	rowOfBeat := func(beat int) int {
		row, _ := slices.BinarySearch(clock.starts, score.Beats[beat])
		return row
	}
	sameMeter := func(a, b timeline.Bar) bool { return a.Beats == b.Beats && a.Eighths == b.Eighths }
	for bars := range series.Runs(score.Bars, sameMeter) {
		first, last := bars[0], bars[len(bars)-1]
		p := phrase{meter: first.Beats, eighths: first.Eighths}
		p.from, p.to = rowOfBeat(first.First), rowOfBeat(last.First+last.Beats)
		p.beat = 4 // The rows are sixteenths.
		if p.eighths {
			p.beat = 2
		}
		phrases = append(phrases, p)
	}
	return phrases
}

// markedSections returns the sections that a file's markers begin. It returns none if they are too few
// to give the song's form, as with a lone copyright, or too many, as with a marker for each chord.
func markedSections(score *timeline.Score, g chart.Grid) (sections []chart.Section) {
	const fewestBars = 2 // a section, on average
	for _, bar := range score.Bars {
		name := chart.SectionName(bar.Marker)
		first := min(max(g.BarAt(score.Beats[bar.First]), 0), len(g.Bars)-1)
		if len(name) > 0 && (len(sections) == 0 || first > sections[len(sections)-1].First) {
			sections = append(sections, chart.Section{Name: name, First: first})
		}
	}
	inside := slices.ContainsFunc(sections, func(s chart.Section) bool {
		return s.First > max(len(g.Bars)/5, 1) && s.First < len(g.Bars)-1
	})
	if !inside || fewestBars*len(sections) > len(g.Bars) {
		return nil
	}
	if sections[0].First > 0 {
		sections = slices.Insert(sections, 0, chart.Section{Name: "Intro"})
	}
	end := len(g.Bars)
	for i := range slices.Backward(sections) {
		sections[i].Bars, end = end-sections[i].First, sections[i].First
	}
	return sections
}

// followLag moves the beats to where the drums play them, if the whole recording is a little early or late
// for its file's bars. The bars stay the file's, and so does the song's first and last moment.
func followLag(g *chart.Grid, strokes []Stroke) {
	// These are shares of a beat: how far a recording may be out, and how far a stroke from its fellows.
	const furthest, together, slightest = 0.36, 0.03, 0.025
	var lags []float64
	for _, s := range strokes {
		beat := g.BeatAt(s.Time)
		if lag := beat - math.Round(beat); math.Abs(lag) < furthest && (s.Role == drums.Kick || s.Role == drums.Snare) {
			lags = append(lags, lag)
		}
	}
	slices.Sort(lags)
	near := func(lag float64) []float64 {
		first, _ := slices.BinarySearch(lags, lag-together)
		end, _ := slices.BinarySearch(lags, lag+together)
		return lags[first:end]
	}
	var most []float64
	for _, lag := range lags {
		if others := near(lag); len(others) > len(most) {
			most = others
		}
	}
	if len(most) < len(g.Bars) || len(most) == 0 {
		return
	}
	// Strokes a sixteenth from the beat are a syncopation if the beats themselves are played too.
	lag := most[len(most)/2]
	if math.Abs(lag) < slightest || math.Abs(lag) > 2*together && 6*len(near(0)) > len(most) {
		return
	}
	beats := slices.Clone(g.Beats)
	for i := 1; i < len(beats)-1; i++ {
		beats[i] = g.TimeAt(float64(i) + lag)
	}
	g.Beats = beats
}
