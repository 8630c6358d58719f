package arrange

import (
	"slices"

	"drumhero/game/chart"
)

// entry is a stroke on its way into one chart. Its note may be changed, while the stroke is shared.
type entry struct {
	chart.Note
	stroke *stroke
	// asked reports that the chart's level asks for it, and expert that Expert does.
	asked, expert bool
}

// entriesOf returns, in order, all of a part's own strokes and the added ones that are asked for.
func entriesOf(own, expert, asked []*stroke) []entry {
	isAsked, isExpert := setOf(asked), setOf(expert)
	entries := make([]entry, 0, len(own)+len(asked))
	for _, s := range own {
		entries = append(entries, entry{s.Note, s, isAsked[s], isExpert[s]})
	}
	for _, s := range asked {
		if s.Added {
			entries = append(entries, entry{s.Note, s, true, false})
		}
	}
	sortEntries(entries)
	return entries
}

func setOf(strokes []*stroke) map[*stroke]bool {
	set := make(map[*stroke]bool, len(strokes))
	for _, s := range strokes {
		set[s] = true
	}
	return set
}

func sortEntries(entries []entry) {
	slices.SortStableFunc(entries, func(a, b entry) int { return byTime(a.Note, b.Note) })
}

// setNotes charts the entries that are asked for, and leaves out the others. One that is close to a note on its
// lane or key would take that note's late or early strokes, so it is plain backing unless Expert plays both.
func setNotes(c *chart.Chart, entries []entry) {
	const crowding = 100 * ms
	for _, e := range entries {
		if e.asked {
			c.Notes = append(c.Notes, e.Note)
		}
	}
	near := c.Notes
	for _, e := range entries {
		for len(near) > 0 && near[0].Time < e.Time-crowding {
			near = near[1:]
		}
		crowded := e.asked
		for i := 0; !crowded && i < len(near) && near[i].Time < e.Time+crowding; i++ {
			n := &near[i]
			crowded = (c.Keyed && n.Key == e.Key || !c.Keyed && n.Lane == e.Lane) &&
				(!e.expert || n.Added || n.Time == e.Time)
		}
		if !crowded {
			c.LeftOut = append(c.LeftOut, e.Note)
		}
	}
}
