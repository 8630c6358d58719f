package itplay

import (
	"math/rand/v2"

	"drumhero/xmtools/it"
)

// none is a row or an order that nothing has asked for.
const none = -1

// flow follows the order list through jumps, breaks and loops, and knows when it starts to repeat.
type flow struct {
	module                 *it.Module
	firstOrder, order, row int
	// What the row in progress has asked for, or none.
	jumpOrder, breakRow, loopRow int

	// loops has one for each channel.
	loops []patternLoop
	// turns is a hash of the loops' counts, and zero while none is running.
	turns uint64
	// seen has a bit for each row that has been played.
	seen map[visit]uint64
}

type patternLoop struct {
	start, left int
}

// visit names 64 rows of an order on one turn of the loops.
type visit struct {
	turns        uint64
	order, block int32
}

func newFlow(m *it.Module, order int) flow {
	f := flow{module: m, firstOrder: order, loops: make([]patternLoop, len(m.Channels)), seen: map[visit]uint64{}}
	f.enter(order, 0)
	return f
}

func (f *flow) pattern() *it.Pattern { return &f.module.Patterns[f.module.Orders[f.order]] }

// arrive starts the current row, and reports false if the song has been this way before.
func (f *flow) arrive() bool {
	f.jumpOrder, f.breakRow, f.loopRow = none, none, none
	at, bit := visit{f.turns, int32(f.order), int32(f.row / 64)}, uint64(1)<<(f.row%64)
	before := f.seen[at]
	f.seen[at] = before | bit
	return before&bit == 0
}

func (f *flow) jump(order int) { f.jumpOrder = order }

func (f *flow) breakTo(row int) { f.breakRow = row }

func (f *flow) loop(channel, times int) {
	if f.module.S3M {
		channel = 0 // Scream Tracker has one loop for all channels.
	}
	l := &f.loops[channel]
	switch {
	case times == 0:
		l.start = f.row
		return
	case l.left == 0:
		f.count(channel, times)
	default:
		f.count(channel, l.left-1)
	}
	switch {
	case l.left > 0:
		f.loopRow, f.jumpOrder = l.start, none
	case f.module.Tracker != it.ModPlug:
		l.start = f.row + 1
	}
}

// count sets how many turns of a channel's loop are left.
func (f *flow) count(channel, left int) {
	for _, n := range [...]int{f.loops[channel].left, left} {
		if n > 0 {
			f.turns ^= rand.NewPCG(uint64(channel), uint64(n)).Uint64()
		}
	}
	f.loops[channel].left = left
}

// leave moves on from the row that has been played. A loop overrules a break, and a jump to its left.
func (f *flow) leave() {
	rows, order := f.pattern().Rows, f.order
	switch {
	case f.jumpOrder != none && (f.loopRow == none || f.module.Tracker == it.Impulse):
		f.enter(f.jumpOrder, max(f.breakRow, 0))
	case f.loopRow != none && f.loopRow < rows:
		f.row = f.loopRow
	case f.breakRow != none && f.loopRow == none:
		f.enter(f.order+1, f.breakRow)
	case f.loopRow == none && f.row+1 < rows:
		f.row++
	default:
		f.enter(f.order+1, 0)
	}
	if f.module.S3M && f.order != order {
		f.count(0, 0)
		f.loops[0].start = 0
	}
}

// enter goes to a row of the first pattern from an order on. At the song's end that is its first pattern again.
func (f *flow) enter(order, row int) {
	f.order = f.playable(order)
	if f.order == none {
		f.order = f.firstOrder
	}
	f.row = row
	if row >= f.pattern().Rows {
		f.row = 0
	}
}

func (f *flow) playable(order int) int {
	for orders := f.module.Orders; order < len(orders) && orders[order] != it.EndOfSong; order++ {
		if f.module.HasPattern(orders[order]) {
			return order
		}
	}
	return none
}
