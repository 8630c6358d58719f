package ft2

import (
	"slices"
	"time"

	"drumhero/xmtools/timeline"
)

// route is what all channels share: the rows in the order played, and each tick's time and global volume.
type route struct {
	rows   []timeline.Row
	times  []time.Duration
	global []uint8
	// master holds what is done to every channel's sound in each of rows.
	master []masterRow
	// notes is no less than the number of voices that the rows start.
	notes int
}

type masterRow struct {
	// changes reports that the global volume or the filter changes in the row.
	changes bool
	// filtered reports that the Amiga's low-pass filter is on.
	filtered bool
}

// reserve makes room for so many rows and ticks in all.
func (r *route) reserve(rows, ticks int) {
	rows, ticks = rows-len(r.rows), ticks-len(r.global)
	r.rows, r.master = slices.Grow(r.rows, rows), slices.Grow(r.master, rows)
	r.times, r.global = slices.Grow(r.times, ticks), slices.Grow(r.global, ticks)
}

func (r *route) end() timeline.Tick { return timeline.Tick(len(r.times) - 1) }

func (r *route) duration() time.Duration { return r.times[r.end()] }

// span returns a row's first tick and the one after its last.
func (r *route) span(row int) (start, end timeline.Tick) {
	if row+1 < len(r.rows) {
		return r.rows[row].Start, r.rows[row+1].Start
	}
	return r.rows[row].Start, r.end()
}
