package round

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
)

// shown is all that a view needs of a performance. It holds no pointer to anything that changes.
type shown struct {
	board   judge.Scoreboard
	strokes strokeRing
	// down says which MIDI keys are held.
	down   [chart.NumKeys]bool
	passes passRecord
}

// display hands copies of what is shown from a performance to the views, and neither side waits for the other.
// It is a triple buffer: each side owns one copy, and swaps it for the spare one.
type display struct {
	// The lock keeps views apart from each other, and guards reading.
	sync.Mutex
	reading int32
	// writing is guarded by the performance's lock.
	writing int32
	// spare is the index of the third copy, with the bit unread set while it is newer than the one being read.
	spare  atomic.Int32
	copies [3]shown
}

const unread = 1 << 2

func (d *display) init() {
	d.reading, d.writing = 0, 1
	d.spare.Store(2)
}

// latest returns the newest copy. The caller holds the display's lock for as long as it reads it.
func (d *display) latest() *shown {
	if d.spare.Load()&unread != 0 {
		d.reading = d.spare.Swap(d.reading) &^ unread
	}
	return &d.copies[d.reading]
}

// publish lets the views see the performance as it stands at a run-on time. The caller holds the performance's lock.
func (p *player) publish(t time.Duration) {
	perf, d := &p.performance, &p.display
	if perf.record != nil {
		perf.record.Post(&perf.shown.board, t)
	} else {
		perf.judge.Post(&perf.shown.board)
	}
	d.copies[d.writing] = perf.shown
	d.writing = d.spare.Swap(d.writing|unread) &^ unread
}

// show notes a gesture for the screen, at a reading of the output's clock. The caller holds the performance's lock.
func (p *player) show(clock time.Duration, g kit.Gesture, outcome judge.Outcome) {
	s := &p.performance.shown
	if g.Action == kit.Press || g.Action == kit.Release {
		s.down[g.Key%chart.NumKeys] = g.Action == kit.Press
	}
	switch {
	case g.Action == kit.Withdraw && outcome.Dropped:
		s.strokes.forget(g.Lane)
	case g.Action == kit.Press && !outcome.Dropped && (p.chart.Keyed || g.Lane < chart.NumLanes):
		stroke := Stroke{clock: clock, Lane: g.Lane, Key: g.Key, Velocity: g.Velocity}
		stroke.Grade, stroke.Offset = outcome.Grade, outcome.Offset
		if outcome.Grade.Hit() && outcome.Target.Note != nil {
			stroke.Lane = outcome.Target.Lane()
		}
		s.strokes.add(stroke)
	case g.Action == kit.Pedal && p.chart.Lanes.Has(chart.Pedal):
		s.strokes.add(Stroke{
			clock: clock, Lane: chart.Pedal, Velocity: g.Velocity, Grade: outcome.Grade, Offset: outcome.Offset,
		})
	}
}

// strokeRing keeps a player's latest strokes.
type strokeRing struct {
	strokes [64]Stroke
	count   int
}

func (r *strokeRing) add(s Stroke) {
	if r.count == len(r.strokes) {
		r.count = copy(r.strokes[:], r.strokes[1:])
	}
	r.strokes[r.count] = s
	r.count++
}

// forget removes a lane's latest stroke.
func (r *strokeRing) forget(lane chart.Lane) {
	for i, s := range slices.Backward(r.strokes[:r.count]) {
		if s.Lane == lane {
			r.count = len(slices.Delete(r.strokes[:r.count], i, i+1))
			return
		}
	}
}

func (r *strokeRing) appendTo(strokes []Stroke, clock time.Duration) []Stroke {
	for _, s := range r.strokes[:r.count] {
		s.Age = max(clock-s.clock, 0)
		strokes = append(strokes, s)
	}
	return strokes
}
