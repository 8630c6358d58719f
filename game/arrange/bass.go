package arrange

import (
	"math"
	"slices"
	"sort"
	"time"

	"drumhero/internal/series"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// bassNote is one note of a section's bass line.
type bassNote struct {
	place
	// stress is how much it asks for a kick: more for a long note, and for one that changes the pitch.
	stress float64
}

// bassLine returns the notes of the lowest instrument that plays through a section.
func (a *Arrangement) bassLine(s *section) []bassNote {
	song := a.source.Song
	from, to := a.Grid.BarTime(s.First), a.Grid.BarTime(s.Last()+1)
	var bass []timeline.VoiceID
	lowest := math.Inf(1)
	for i := range a.source.Sounds {
		sound := &a.source.Sounds[i]
		firstFrom := func(t time.Duration) int {
			return sort.Search(len(sound.Voices), func(i int) bool {
				return song.Times[song.Voices[sound.Voices[i]].Start] >= t
			})
		}
		voices := sound.Voices[firstFrom(from):firstFrom(to)]
		if sound.Role != drums.Melodic || 2*len(voices) < s.Bars {
			continue
		}
		keys := make([]series.Weighted, len(voices))
		for i, id := range voices {
			keys[i] = series.Weighted{Value: float64(song.Voices[id].Key), Weight: 1}
		}
		key, _ := series.Median(keys)
		key += a.source.Tuning(sound.ID)
		if key < lowest {
			bass, lowest = voices, key
		}
	}
	return a.bassNotes(bass, s.beat)
}

// bassNotes leaves out echoes, and stresses each note beside the one before.
func (a *Arrangement) bassNotes(voices []timeline.VoiceID, beat time.Duration) []bassNote {
	song := a.source.Song
	hits := make([]hit, 0, len(voices))
	var loudest float64
	for _, id := range voices {
		if h := (hit{Voice: &song.Voices[id]}); !h.Retriggered && h.measure(song) {
			hits, loudest = append(hits, h), max(loudest, h.gain)
		}
	}
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.gain < 0.6*loudest })
	hits = slices.CompactFunc(hits, func(a, b hit) bool { return a.Start == b.Start })
	notes := make([]bassNote, len(hits))
	for i, h := range hits {
		lasts := beat
		if i+1 < len(hits) {
			lasts = min(hits[i+1].time-h.time, beat)
		}
		notes[i] = bassNote{a.ruler.placeOf(h.time), 0.25 + float64(lasts)/float64(beat)}
		if i == 0 || h.Key%12 != hits[i-1].Key%12 {
			notes[i].stress += 0.25
		}
	}
	return notes
}

// kicksWithBass returns the steps of a written kick, in a section's even and odd bars. It plays the downbeat, and
// the bass line's stressed notes that are clear of the backbeat. Under a bass that has none, as it runs
// evenly or holds long notes, it plays 1 and 3. Under one that answers each beat, it plays every beat.
func (p *drumPart) kicksWithBass(s *section, lively bool) (kicks [2][]step) {
	const stressed = 0.8
	end := step(len(s.usage[kicking].played[0]))
	var stress [2][]float64
	var bars [2]float64
	var parts [partsInBeat]int
	for parity := range stress {
		stress[parity] = make([]float64, end)
	}
	for i := range s.bars {
		bars[s.bars[i].index%2]++
	}
	for _, n := range p.bassLine(s) {
		if n.step < end {
			stress[n.bar%2][n.step] += n.stress / max(bars[n.bar%2], 1)
			parts[n.part()]++
		}
	}
	answers := parts[s.offbeat] >= s.Bars*end.beat()*3/4 && 3*parts[0] < parts[s.offbeat]
	longest := slices.MaxFunc(s.bars, func(a, b bar) int { return len(a.beats) - len(b.beats) })
	backbeats := longest.backbeats()
	for parity := range kicks {
		steps := []step{0}
		for at := step(1); at < end; at++ {
			switch {
			case answers:
				if at.part() == 0 {
					steps = append(steps, at)
				}
			case slices.Contains(backbeats, at) || !s.onEighths(at) && at.part() != half+sixteenth ||
				len(steps) == end.beat():
			case stress[parity][at] >= stressed && at-steps[len(steps)-1] >= half && end-at >= half:
				steps = append(steps, at)
			}
		}
		kicks[parity] = withThirdBeat(steps, end, backbeats, lively && parity == (s.First+1)%2, s.offbeat)
	}
	return kicks
}

// withThirdBeat adds the middle of the bar to a kick that has nothing near it. If that is all that the kick
// would play and it should push, the eighth after it is added too.
func withThirdBeat(steps []step, end step, backbeats []step, push bool, offbeat int) []step {
	middle := stepOf(2, 0)
	near := func(at step) bool { return at > middle-partsInBeat && at < middle+partsInBeat }
	if end.beat() < 4 || slices.Contains(backbeats, middle) || slices.ContainsFunc(steps, near) {
		return steps
	}
	if push && len(steps) == 1 {
		steps = append(steps, stepOf(2, offbeat))
	}
	return append(steps, middle)
}
