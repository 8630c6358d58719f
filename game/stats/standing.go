package stats

import "drumhero/game/take"

// Standing sets a take beside the earlier ones of its song, part and level.
type Standing struct {
	// Record is the record in the take's contest, as it stood before the take.
	take.Record
	// NewBest reports that the take is ranked and beats it.
	NewBest bool
	// LastWeek is the playing of the calendar week before the take's.
	LastWeek Period
}

// Compare returns a take's standing. history may include the take itself. A guest's take has none.
func Compare(history []take.Summary, t take.Header) (standing Standing) {
	if t.Guest {
		return standing
	}
	lastWeek, before := monday(t.Started).Add(-week), take.Records{}
	for i := range history {
		s := &history[i]
		samePart := s.Song == t.Song && s.Part == t.Part && s.Keyed == t.Keyed && s.Level == t.Level
		if !samePart || !isOwnPlaying(s) || s.ID == t.ID || s.Started.After(t.Started) {
			continue
		}
		before.Add(s)
		if monday(s.Started).Equal(lastWeek) {
			standing.LastWeek.add(s, Filter{})
		}
	}
	standing.Record = before.Of(t.Contest())
	standing.NewBest = t.Beats(standing.Best)
	return standing
}
