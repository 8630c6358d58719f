package arrange

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"drumhero/game/chart"
	"drumhero/internal/turn"
	"drumhero/xmtools/drums"
)

// profile describes some bars by who plays in them and what, as the mean over those bars.
// Its first tuneFeatures describe the melodic instruments, and the others the drums.
type profile [tuneFeatures + drumFeatures]float32

const (
	soundFeatures = 64
	tuneFeatures  = soundFeatures + 128
	// Each of three kinds of drum has one feature for playing at all, and one for each sixteenth of a bar.
	stepFeatures = 1 + 16
	drumFeatures = 3 * stepFeatures
)

func (p *profile) add(other *profile, weight float32) {
	for i := range p {
		p[i] += weight * other[i]
	}
}

func squared(features []float32) (sum float64) {
	for _, value := range features {
		sum += float64(value * value)
	}
	return sum
}

// tuneDistance is 0 for the same notes on the same instruments, and 1 where nothing is shared.
func (p *profile) tuneDistance(other *profile) float64 {
	difference := *p
	difference.add(other, -1)
	return squared(difference[:tuneFeatures]) / max(squared(p[:tuneFeatures])+squared(other[:tuneFeatures]), silence)
}

func (p *profile) hasDrums() bool { return squared(p[tuneFeatures:]) > 0.5 }

// barProfiles returns the profile of each bar.
func (a *Arrangement) barProfiles(hits []hit) []profile {
	// How much it matters that an instrument plays, which keys it plays, that a drum plays, and on which steps.
	const soundWeight, keyWeight, drumWeight, stepWeight = 1, 0.45, 1.5, 0.5
	song := a.source.Song
	profiles := make([]profile, len(a.Grid.Bars))
	for i := range a.source.Sounds {
		turn.Give()
		sound := &a.source.Sounds[i]
		for _, id := range sound.Voices {
			if role := sound.RoleOf(id); role != drums.Melodic && role != drums.Loop {
				continue
			}
			v := &song.Voices[id]
			p := &profiles[a.ruler.beats[a.ruler.beatAt(song.Times[v.Start])].bar]
			p[sound.ID.Instrument%soundFeatures] = soundWeight
			p[soundFeatures+(sound.ID.Instrument*29+int(v.Key))%(tuneFeatures-soundFeatures)] = keyWeight
		}
	}
	kinds := [drums.NumRoles]int{drums.Kick: 1, drums.Snare: 2, drums.HiHat: 3, drums.OpenHat: 3, drums.Ride: 3}
	for i := range hits {
		if h := &hits[i]; kinds[h.role] > 0 && !h.echo {
			features := profiles[h.bar][tuneFeatures+(kinds[h.role]-1)*stepFeatures:]
			features[0] = drumWeight
			features[1+int(h.step/sixteenth)%(stepFeatures-1)] = stepWeight
		}
	}
	return profiles
}

// phraseStarts returns the bars at which a section may start, and then the number of bars:
// each one that starts a pattern, and every fourth from there.
func (a *Arrangement) phraseStarts() []int {
	const phrase = 4
	song := a.source.Song
	starts := []int{0}
	reach := func(bar int) {
		for starts[len(starts)-1]+phrase+1 < bar {
			starts = append(starts, starts[len(starts)-1]+phrase)
		}
		if bar > starts[len(starts)-1] {
			starts = append(starts, bar)
		}
	}
	if a.Grid.Bars[0].Beats < a.Grid.Meter {
		reach(1) // The song opens with a pick-up.
	}
	for i, row := range song.Rows {
		if i == 0 || row.Order == song.Rows[i-1].Order {
			continue
		}
		p := a.ruler.placeOf(song.Times[row.Start])
		if 2*p.beat() > len(a.ruler.beatsOf(p.bar)) {
			p.bar++
		}
		if p.step == 0 || a.source.Adjustment != (chart.Adjustment{}) {
			reach(p.bar)
		}
	}
	reach(len(a.Grid.Bars))
	return starts
}

const longestSection = 16 // bars

// lengthCost is the price of one more section, which is least for the usual lengths. Only an intro is often short.
func lengthCost(bars int, opening bool) float64 {
	switch {
	case bars%8 == 0:
		return 1
	case bars%4 == 0:
		return 1.4
	case bars > 4 || opening:
		return 2
	}
	return 4
}

// findSections divides the song where the music changes most. Of all ways to join its phrases, it takes
// the one with the least cost: the variety within each section, and a price for each.
func (a *Arrangement) findSections(hits []hit) []chart.Section {
	const varietyCost = 3
	if len(a.Grid.Bars) == 0 {
		return nil
	}
	bars, starts, names := a.barProfiles(hits), a.phraseStarts(), a.patternNames()
	phrases := make([]profile, len(starts)-1)
	// sizes holds each phrase's squared length times its bars, and usual that of the mean bar.
	sizes := make([]float64, len(phrases))
	usual := silence
	for i := range phrases {
		phrases[i] = meanProfile(bars[starts[i]:starts[i+1]])
		sizes[i] = squared(phrases[i][:]) * float64(starts[i+1]-starts[i])
		usual += sizes[i] / float64(len(bars))
	}
	costs, from := make([]float64, len(starts)), make([]int, len(starts))
	for end := 1; end < len(starts); end++ {
		turn.GiveAt(end)
		costs[end] = math.Inf(1)
		var sum profile
		var size float64
		for first := end - 1; first >= 0; first-- {
			length := starts[end] - starts[first]
			if length > longestSection || names[starts[first]] != names[starts[end-1]] {
				break
			}
			sum.add(&phrases[first], float32(starts[first+1]-starts[first]))
			size += sizes[first]
			variety := (size - squared(sum[:])/float64(length)) / usual
			// Rounding must not decide between equal ways, of which the one with the longer sections first is best.
			if cost := costs[first] + varietyCost*variety + lengthCost(length, first == 0); cost < costs[end]-1e-3 {
				costs[end], from[end] = cost, first
			}
		}
	}
	var sections []chart.Section
	for end := len(phrases); end > 0; end = from[end] {
		sections = append(sections, chart.Section{First: starts[from[end]], Bars: starts[end] - starts[from[end]]})
	}
	slices.Reverse(sections)
	a.nameSections(sections, bars)
	for i := range sections {
		sections[i].Name = cmp.Or(names[sections[i].First], sections[i].Name)
	}
	return sections
}

// patternNames returns the composer's name for the pattern of each bar. They are all empty unless a quarter of
// the bars have one, as a few names are notes to a programmer, such as where the song loops.
func (a *Arrangement) patternNames() []string {
	song := a.source.Song
	names, named := make([]string, len(a.Grid.Bars)), 0
	for bar := range names {
		middle := song.TickAt((a.Grid.BarTime(bar) + a.Grid.BarTime(bar+1)) / 2)
		next := sort.Search(len(song.Rows), func(i int) bool { return song.Rows[i].Start > middle })
		if pattern := int(song.Rows[max(next-1, 0)].Pattern); pattern < len(song.PatternNames) {
			names[bar] = chart.SectionName(song.PatternNames[pattern])
			named += one(names[bar] != "")
		}
	}
	if 4*named < len(names) {
		clear(names)
	}
	return names
}

func meanProfile(bars []profile) (mean profile) {
	for i := range bars {
		mean.add(&bars[i], 1/float32(len(bars)))
	}
	return mean
}

// nameSections gives one letter to the sections that have the same tune, as a rehearsal mark.
// Those in which the song holds back are its intro, its breaks and its outro.
func (a *Arrangement) nameSections(sections []chart.Section, bars []profile) {
	const sameTune, letters, heldBack = 0.24, 26, 0.7
	drummed := 0
	for i := range bars {
		drummed += one(bars[i].hasDrums())
	}
	var themes []profile
	for i := range sections {
		s := &sections[i]
		p := meanProfile(bars[s.First:][:s.Bars])
		thin := len(sections) > 2 && (a.energy(*s) < heldBack || 2*drummed >= len(bars) && !p.hasDrums())
		theme, nearest := 0, math.Inf(1)
		for j := range themes {
			if distance := p.tuneDistance(&themes[j]); distance < nearest {
				theme, nearest = j, distance
			}
		}
		switch {
		case thin && (i == 0 || sections[i-1].Name == "Intro" && (i == 1 || 4*s.First < len(bars))):
			s.Name = "Intro"
		case thin && i == len(sections)-1:
			s.Name = "Outro"
		case thin && nearest > sameTune && s.Bars <= longestSection/2 && sections[i-1].Name != "Break":
			s.Name = "Break"
		default:
			if nearest > sameTune && len(themes) < letters {
				theme, themes = len(themes), append(themes, p)
			}
			s.Name = chart.Theme + string(rune('A'+theme))
		}
	}
}
