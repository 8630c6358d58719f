package ft2

import (
	"math/rand/v2"

	"drumhero/xmtools/xm"
)

// flow follows the order list through jumps, breaks and loops, and knows when it starts to repeat.
type flow struct {
	module     *xm.Module
	order, row int
	// start is the order at which the song began.
	start int

	// What the row in progress has asked for. FastTracker 2 keeps one target for breaks and
	// loops, so the pattern after one with a loop starts from the loop's row.
	nextOrder, target int
	leaving, looping  bool
	delayed           bool

	loops []patternLoop // for each channel
	// turns is a hash of the loops' counts, and zero while none is running.
	turns uint64
	// Rows outside loops, which are nearly all, are marked in a table for each order. The others have a bit each.
	seen       [][]bool
	seenInLoop map[visit]uint64
}

type patternLoop struct {
	start, left int
}

// visit is a hash that identifies a block of 64 rows of one order, at one state of the pattern loops' counters.
type visit uint64

func newFlow(m *xm.Module, order int) flow {
	return flow{
		module:     m,
		order:      order,
		start:      order,
		loops:      make([]patternLoop, m.Channels),
		seen:       make([][]bool, len(m.Orders)),
		seenInLoop: map[visit]uint64{},
	}
}

func (f *flow) pattern() int { return int(f.module.Orders[f.order]) }

func (f *flow) rowsAt(order int) [][]xm.Cell {
	if p := int(f.module.Orders[order]); p < len(f.module.Patterns) {
		return f.module.Patterns[p].Rows
	}
	return nil
}

func (f *flow) length(order int) int {
	if rows := f.rowsAt(order); len(rows) > 0 {
		return len(rows)
	}
	return missingRows
}

func (f *flow) current() []xm.Cell {
	if rows := f.rowsAt(f.order); len(rows) > 0 {
		return rows[f.row][:min(len(rows[f.row]), f.module.Channels)]
	}
	return nil
}

// arrive starts the current row, and reports false if the song has been this way before.
func (f *flow) arrive() bool {
	if f.order >= len(f.module.Orders) {
		return false
	}
	f.nextOrder, f.leaving, f.looping = f.order+1, false, false
	if f.turns != 0 {
		at, row := visit(f.turns^uint64(f.order)<<32^uint64(f.row/64)), uint64(1)<<(f.row%64)
		rows := f.seenInLoop[at]
		f.seenInLoop[at] = rows | row
		return rows&row == 0
	}
	if f.seen[f.order] == nil {
		f.seen[f.order] = make([]bool, f.length(f.order))
	}
	first := !f.seen[f.order][f.row]
	f.seen[f.order][f.row] = true
	return first
}

func (f *flow) jump(order uint8) {
	f.nextOrder, f.target, f.leaving = int(order), 0, true
}

// breakTo takes a row written in decimal digits.
func (f *flow) breakTo(digits uint8) {
	tens, ones := nibbles(digits)
	f.target, f.leaving = 10*tens+ones, true
}

func (f *flow) loop(channel, times int) {
	l := &f.loops[channel]
	if times == 0 {
		l.start = f.row
		return
	}
	f.turns ^= hashLoop(channel, l.left)
	if l.left == 0 {
		l.left = times
	} else {
		l.left--
	}
	f.turns ^= hashLoop(channel, l.left)
	if l.left > 0 {
		f.target, f.looping = l.start, true
	}
}

// hashLoop scatters a loop's count over 64 bits, so that those of several loops can be combined.
func hashLoop(channel, left int) uint64 {
	if left == 0 {
		return 0
	}
	return rand.NewPCG(uint64(channel), uint64(left)).Uint64()
}

// leave moves on from the row that has been played.
func (f *flow) leave() {
	f.row++
	if f.looping {
		f.row = f.target
		if f.module.FromMOD() || f.module.Tracker == xm.ModPlug {
			f.target = 0
		}
	}
	if f.leaving || f.row >= f.length(f.order) {
		f.enter(f.nextOrder, f.target)
	}
	// ProTracker spends a pattern delay on the row that a break leads to, which is then never played.
	if f.leaving && f.delayed && f.module.Tracker == xm.AmigaMOD {
		f.row++
		if f.row >= f.length(f.order) {
			f.enter(f.order+1, 0)
		}
	}
}

func (f *flow) enter(order, row int) {
	if order >= len(f.module.Orders) {
		order = min(max(f.module.Restart, 0), len(f.module.Orders)-1)
		// A further song that runs off the list's end is over. The place to restart from is the first song's.
		order = max(order, f.start)
	}
	if row >= f.length(order) {
		row = 0
	}
	f.order, f.row, f.target = order, row, 0
}
