package take

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
)

// Fits returns an error if the song has been edited since the take, so that its length has changed and most of
// the take's notes have moved. The strokes would then be heard anywhere. The take's verdicts still stand.
func (t *Take) Fits(s *song.Song) error {
	if t.stretch(s).Abs() <= sameTime {
		return nil
	}
	all, moved, voices := 0, 0, indexVoices(s.Seq)
	if t.Snapshot != nil {
		for _, note := range t.Snapshot.Notes {
			for _, name := range note.Sounds {
				all++
				if len(voices.alike(name)) == 0 {
					moved++
				}
			}
		}
	} else {
		today := t.songsNotes(s)
		for _, note := range t.Retimed(s).judgedNotes() {
			all++
			if !hasNoteAt(today, note.Time) && !voices.startsAt(note.Time) {
				moved++
			}
		}
	}
	if 2*moved > all {
		return fmt.Errorf("the notes of %q have moved since this take: use the version that it was played on", s.Title)
	}
	return nil
}

// stretch returns how much longer the song is than when the take was played.
func (t *Take) stretch(s *song.Song) time.Duration {
	if len(t.Bars) == 0 {
		return 0
	}
	return s.Seq.Duration() - t.Bars[len(t.Bars)-1]
}

// songsNotes returns all the notes that today's song has of the take's part, in order of time.
func (t *Take) songsNotes(s *song.Song) []chart.Note {
	return allNotes(s.Chart(chart.Options{Part: t.Part, Level: chart.Expert, Keyed: t.Keyed, AsWritten: true}))
}

func allNotes(c *chart.Chart) []chart.Note {
	notes := slices.Concat(c.Notes, c.LeftOut)
	slices.SortStableFunc(notes, func(a, b chart.Note) int { return cmp.Compare(a.Time, b.Time) })
	return notes
}

func hasNoteAt(notes []chart.Note, t time.Duration) bool {
	return nearestNote(notes, t, sameTime, func(int) bool { return true }) >= 0
}

// Retimed returns a take of version 1 with its times moved to where the song's notes are today, or else the
// take itself. The release that wrote such takes changed a MOD's tempo one tick early, so after each change
// of tempo the notes are a little further from where it had them. No grade or offset changes.
func (t *Take) Retimed(s *song.Song) *Take {
	const mostStretch = 0.02
	if t.Snapshot != nil || len(t.Verdicts) == 0 || float64(t.stretch(s).Abs()) > mostStretch*float64(s.Seq.Duration()) {
		return t
	}
	drift := driftBetween(t.judgedNotes(), t.songsNotes(s), indexVoices(s.Seq))
	if len(drift) == 0 {
		return t
	}
	moved := *t
	moved.From, moved.To = drift.move(t.From), drift.move(t.To)
	if len(t.Bars) > 0 && t.To >= t.Bars[len(t.Bars)-1] {
		moved.To = s.Seq.Duration()
	}
	// move keeps a time as far from a note at another as it was.
	move := func(at, note time.Duration) time.Duration {
		pass, place := t.Locate(note)
		return at - note + drift.move(place) + time.Duration(pass)*(moved.To-moved.From)
	}
	moved.Reached = move(t.Reached, t.Reached)
	moved.Verdicts, moved.Events, moved.Bars = slices.Clone(t.Verdicts), slices.Clone(t.Events), slices.Clone(t.Bars)
	strokes := t.strokeVerdicts()
	for i, e := range t.Events {
		note := e.Time
		if v, found := strokes.take(e, t.Keyed); found {
			note = v.Time
		}
		moved.Events[i].Time = move(e.Time, note)
	}
	for i, v := range t.Verdicts {
		moved.Verdicts[i].Time = move(v.Time, v.Time)
	}
	for i, bar := range t.Bars {
		moved.Bars[i] = drift.move(bar)
	}
	return &moved
}

// drift lists the places from which a song's notes have moved by another amount, in order.
type drift []struct{ from, by time.Duration }

func (d drift) move(place time.Duration) time.Duration {
	next := sort.Search(len(d), func(i int) bool { return d[i].from > place })
	if next == 0 {
		return place
	}
	return place + d[next-1].by
}

// driftBetween follows how far some old notes are from today's. It is empty if they have not moved,
// or if they have moved too often for it to be a drift.
func driftBetween(old, today []chart.Note, voices voiceIndex) (d drift) {
	const (
		// longestStep is the most that one change of tempo can add: a tick at the slowest less one at the fastest.
		longestStep = 70 * time.Millisecond
		// witnesses is how many notes are asked whether they have moved too.
		witnesses = 12
	)
	var by time.Duration
	for i, note := range old {
		if voices.startsAt(note.Time + by) { // The note is where it should be, even if today's chart lacks it.
			continue
		}
		support := func(by time.Duration) (count int) {
			for _, witness := range old[i:min(i+witnesses, len(old))] {
				if hasNoteAt(today, witness.Time+by) {
					count++
				}
			}
			return count
		}
		nearest := nearestNote(today, note.Time+by, longestStep, func(int) bool { return true })
		if nearest < 0 || today[nearest].Time-note.Time == by {
			continue
		}
		if next := today[nearest].Time - note.Time; support(next) >= support(by) {
			by = next
			d = append(d, drift{{from: note.Time, by: by}}...)
		}
	}
	if 2*len(d) > len(old) {
		return nil
	}
	return d
}
