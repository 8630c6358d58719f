package arrange

import (
	"fmt"
	"slices"
	"strings"

	"drumhero/game/chart"
	"drumhero/internal/series"
	"drumhero/xmtools/drums"
)

// Doubts lists what may be wrong with the drum part, the weightiest first.
func (a *Arrangement) Doubts() []chart.Doubt {
	if a.source.AsWritten {
		return nil
	}
	if a.source.KnownDrums {
		return a.beatDoubts()
	}
	return append(a.beatDoubts(), a.soundDoubts()...)
}

// beatDoubts questions a beat that the song's own kick and snare do not bear out, unless the player has set it.
func (a *Arrangement) beatDoubts() []chart.Doubt {
	if a.source.Adjustment != (chart.Adjustment{}) {
		return nil
	}
	var all, onBeats, snares, backbeats, snaresOnOne int
	for _, s := range a.kit().strokes {
		if s.job() > snaring || s.spare || s.Dynamic == chart.Ghost {
			continue
		}
		all++
		onBeats += one(s.part() == 0)
		snares += one(s.job() == snaring)
		backbeats += one(s.job() == snaring && s.backbeat())
		snaresOnOne += one(s.job() == snaring && s.step == 0)
	}
	switch {
	case all < fewestPlayed && a.band.isBare():
		return []chart.Doubt{{Text: "The song has too few notes to show its beat, so the tempo may be wrong."}}
	case all >= fewestPlayed && 3*onBeats < all && 5*backbeats <= snares: // A busy beat with a backbeat is in no doubt.
		return []chart.Doubt{{Text: "Most of the drums fall between the beats, so the tempo or the downbeat may be wrong."}}
	case snares >= fewestPlayed && 5*snaresOnOne > 2*snares:
		return []chart.Doubt{{Text: "The snare falls on beat 1, so the downbeat may be wrong."}}
	}
	return nil
}

// soundDoubts questions the doubtful sounds that matter to the part, and the drum loops that are not in it.
func (a *Arrangement) soundDoubts() []chart.Doubt {
	type weighed struct {
		chart.Doubt
		hits int
	}
	kit := a.kit()
	charted := map[*drums.Sound]map[chart.Lane]int{}
	for _, s := range where(kit.strokes, (*stroke).playable) {
		if charted[s.lead.sound] == nil {
			charted[s.lead.sound] = map[chart.Lane]int{}
		}
		charted[s.lead.sound][s.Lane]++
	}
	var found []weighed
	for i := range a.source.Sounds {
		sound := &a.source.Sounds[i]
		lane, hits := series.Commonest(charted[sound])
		var text string
		switch {
		case sound.Corrected:
		case kit.misfits[sound] > hits:
			text = "may be the " + strings.ToLower(sound.Role.Label()) + ", but is left in the backing."
			hits = kit.misfits[sound]
		case sound.Role == drums.Loop && hits == 0 && len(sound.Voices) >= len(a.Grid.Bars)/8:
			text, hits = "seems to be a drum loop, but no strokes were found.", fewestPlayed+len(sound.Voices)
		case sound.Role == drums.Loop:
		case sound.Doubtful() || sound.Role == drums.Perc:
			text = "plays the " + strings.ToLower(lane.Label()) + ", but may be something else."
		}
		if text != "" && hits >= fewestPlayed {
			text = fmt.Sprintf("Sound %d %s", sound.ID.Instrument+1, text)
			found = append(found, weighed{chart.Doubt{Text: text, Sound: &sound.ID}, hits})
		}
	}
	slices.SortStableFunc(found, func(a, b weighed) int { return b.hits - a.hits })
	doubts := make([]chart.Doubt, len(found))
	for i := range found {
		doubts[i] = found[i].Doubt
	}
	return doubts
}

// Written returns the lanes that the song lacks, and that its drum part adds on every level.
func (a *Arrangement) Written() chart.Lanes {
	if a.source.AsWritten {
		return 0
	}
	return a.arranged().written
}
