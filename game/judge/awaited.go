package judge

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
)

// Awaited returns the chart's next note on a lane, if it is close at t. Until another stroke is judged,
// any stroke on that lane at a time from one to the other would hit it, whether or not it is doubted.
func (j *Judge) Awaited(t time.Duration, lane chart.Lane) (note *chart.Note, from, to time.Duration) {
	g := kit.Gesture{Action: kit.Press, Lane: lane}
	for c := range j.candidates(t, g) {
		if c.Duty != Asked || c.standIn || j.Grade(c.index) != Pending {
			continue
		}
		// The times that are nearest to one target have no gaps, so it is enough to try the two ends.
		end := func(reach time.Duration) (time.Duration, bool) {
			for ; reach.Abs() >= ms; reach = reach * 3 / 4 {
				if nearest, found := j.nearest(c.Time+reach, g); found && nearest.index == c.index {
					return c.Time + reach, true
				}
			}
			return 0, false
		}
		reach := j.inSong(j.windows.OK - ms)
		from, early := end(-reach)
		if to, late := end(reach); early && late && to >= t {
			return c.Note, from, to
		}
	}
	return nil, 0, 0
}
