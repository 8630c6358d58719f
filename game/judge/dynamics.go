package judge

import (
	"slices"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// ghostShare is the share of a player's usual velocity on a drum below which a stroke is a ghost note.
const ghostShare = 0.65

// dynamics learns how hard a player strikes the chart's notes, so that soft and loud are their own.
type dynamics struct {
	lanes [chart.NumLanes]velocities
	// kit serves the drums that have had no hit yet.
	kit velocities
}

// velocities keeps the median of the latest few hits, which one wild stroke does not move.
type velocities struct {
	latest [15]uint8
	count  int
	median uint8
}

func (v *velocities) add(velocity uint8) {
	v.latest[v.count%len(v.latest)] = velocity
	v.count++
	sorted := v.latest
	known := sorted[:min(v.count, len(sorted))]
	slices.Sort(known)
	v.median = known[len(known)/2]
}

func (d *dynamics) learn(hit kit.Gesture) {
	if hit.Action == kit.Press && hit.Velocity > 0 && hit.Doubt == kit.None {
		d.lanes[hit.Lane].add(hit.Velocity)
		d.kit.add(hit.Velocity)
	}
}

// isGhost reports whether a stroke is clearly softer than the player's hits on its drum.
// Before the first hit of all, it is measured against an ordinary stroke.
func (d *dynamics) isGhost(g kit.Gesture) bool {
	const enough = 3 // Fewer hits say too little of a drum.
	usual := d.lanes[g.Lane].median
	if d.lanes[g.Lane].count < enough {
		usual = max(usual, d.kit.median)
	}
	if usual == 0 {
		usual = chart.PlainVelocity
	}
	return g.Velocity > 0 && float64(g.Velocity) <= ghostShare*float64(usual)
}
