package arrange

import (
	"maps"
	"math"
	"slices"

	"drumhero/game/chart"
	"drumhero/xmtools/timeline"
)

// spreadToms shares the toms among three lanes, the highest first.
func spreadToms(strokes []*stroke, song *timeline.Song) {
	toms := where(strokes, func(s *stroke) bool { return s.Lane.Tom() })
	if song.Score != nil {
		for _, s := range toms {
			s.Lane = tomOfKey(song.Instruments[s.lead.Sound.Instrument].Drum)
		}
		return
	}
	pitchOf := func(s *stroke) int {
		sound := s.lead.sound
		rate := s.lead.Controls[0].Rate / song.Voices[sound.Typical].Controls[0].Rate
		return int(math.Round(12 * math.Log2(max(sound.Timbre.Body*float64(rate), 1))))
	}
	counts := map[int]int{}
	for _, s := range toms {
		counts[pitchOf(s)]++
	}
	low, high := splitInThree(counts)
	for _, s := range toms {
		switch pitch := pitchOf(s); {
		case pitch >= high:
			s.Lane = chart.Tom1
		case pitch <= low:
			s.Lane = chart.Tom3
		}
	}
}

// tomOfKey returns the lane of one of General MIDI's six toms, which go in pairs. Any other drum is the middle one.
func tomOfKey(key timeline.Key) chart.Lane {
	switch key {
	case 48, 50:
		return chart.Tom1
	case 41, 43:
		return chart.Tom3
	}
	return chart.Tom2
}

// splitInThree returns the top of the low group of pitches and the bottom of the high one,
// such that the groups are tightest.
func splitInThree(counts map[int]int) (low, high int) {
	pitches := slices.Sorted(maps.Keys(counts))
	switch len(pitches) {
	case 0, 1:
		return math.MinInt, math.MaxInt
	case 2:
		return pitches[0], pitches[1]
	}
	spread := func(group []int) float64 {
		var weight, sum, squares float64
		for _, pitch := range group {
			// The root keeps one busy tom from claiming two lanes for its neighbors.
			w, p := math.Sqrt(float64(counts[pitch])), float64(pitch)
			weight, sum, squares = weight+w, sum+w*p, squares+w*p*p
		}
		return squares - sum*sum/weight
	}
	least := math.Inf(1)
	for i := 1; i < len(pitches)-1; i++ {
		for j := i + 1; j < len(pitches); j++ {
			if total := spread(pitches[:i]) + spread(pitches[i:j]) + spread(pitches[j:]); total < least {
				least, low, high = total, pitches[i-1], pitches[j]
			}
		}
	}
	return low, high
}
