package ft2

import (
	"cmp"
	"time"

	"drumhero/internal/turn"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

const (
	minTempo = 32
	maxTempo = 1000
	// Trackers round a tick down to whole frames, which at this rate is up to 0.2% quicker than the tempo says.
	tickRate  = 48000
	maxFrames = int64(timeline.MaxDuration/time.Second) * tickRate
	// missingRows is the length of the silence that stands in for a pattern that the file lacks.
	missingRows = 64
	// A route with more rows or ticks than these is ten times the usual, and may be on its way past a limit.
	manyRows, manyTicks = 1 << 14, 1 << 17
)

// conductor carries out the effects that concern the whole song.
type conductor struct {
	route
	flow
	speed, tempo           int
	firstOrder, firstTempo int
	// frames is the time up to the end of the row in progress, at tickRate.
	frames   int64
	volume   int
	filtered bool
	// slides is each channel's last global volume slide, and sliding are those of this row.
	slides, sliding []uint8
}

// newConductor takes the value from which SetSpeed sets the tempo instead.
func newConductor(m *xm.Module, firstOrder, firstTempo int) *conductor {
	return &conductor{
		route:      route{times: []time.Duration{0}},
		firstOrder: firstOrder,
		firstTempo: firstTempo,
		flow:       newFlow(m, firstOrder),
		speed:      max(m.Speed, 1),
		tempo:      min(max(m.Tempo, minTempo), maxTempo),
		volume:     xm.FullVolume,
		slides:     make([]uint8, m.Channels),
	}
}

func findRoute(m *xm.Module, firstOrder, firstTempo int) (*route, error) {
	c, scouted := newConductor(m, firstOrder, firstTempo), false
	rows := c.usualRows()
	c.reserve(rows, 6*rows)
	for ; c.arrive(); c.leave() {
		turn.GiveAt(len(c.rows))
		volumeBefore := c.volume
		ticks, err := c.playRow()
		if err == nil && !scouted && (len(c.rows) > manyRows || len(c.times)+ticks > manyTicks) {
			scouted, err = true, c.scout()
		}
		if err != nil {
			return nil, err
		}
		c.record(ticks, volumeBefore)
	}
	return &c.route, nil
}

// scout goes through the song afresh and records nothing, so that one that is past a limit is refused in little memory.
// For any other it makes room once, as growing would leave several times as much behind.
func (c *conductor) scout() error {
	s := newConductor(c.module, c.firstOrder, c.firstTempo)
	// The table is sized for a song that keeps looping at its rate so far. Letting it grow would take twice the memory.
	s.seenInLoop = make(map[visit]uint64, int64(len(c.seenInLoop))*maxFrames/c.frames)
	rows, ticks := 0, 0
	for ; s.arrive(); s.leave() {
		turn.GiveAt(rows)
		more, err := s.playRow()
		if err != nil {
			return err
		}
		rows, ticks = rows+1, ticks+more
	}
	c.reserve(rows, ticks)
	return nil
}

// usualRows returns the length of the song if it has no loops or long patterns.
func (c *conductor) usualRows() (rows int) {
	for order := range c.module.Orders {
		rows += min(c.length(order), missingRows)
	}
	return rows
}

// playRow carries out the current row's first tick. It returns how many the row has, or the limit that it has passed.
func (c *conductor) playRow() (ticks int, err error) {
	cells := c.current()
	amiga, tickBefore := c.module.Tracker == xm.AmigaMOD, c.tickFrames()
	repeats, retriggers := 0, 0
	c.sliding = c.sliding[:0]
	for channel := range cells {
		cell := &cells[channel]
		if cell.Note != xm.NoNote {
			c.notes++
		}
		switch cell.Effect {
		case xm.Jump:
			c.jump(cell.Param)
		case xm.Break:
			c.breakTo(cell.Param)
		case xm.SetSpeed:
			c.setSpeed(int(cell.Param))
		case xm.SetGlobalVolume:
			c.volume = min(int(cell.Param), xm.FullVolume)
		case xm.GlobalVolumeSlide:
			c.sliding = append(c.sliding, remember(&c.slides[channel], cell.Param))
		case xm.MultiRetrigger:
			retriggers++
		case xm.Extended:
			switch kind, x := nibbles(cell.Param); kind {
			case xm.AmigaFilter:
				c.filtered = amiga && x&1 == 0
			case xm.PatternLoop:
				c.loop(channel, x)
			case xm.PatternDelay:
				repeats = x
			case xm.Retrigger, xm.NoteDelay:
				retriggers++
			}
		}
	}
	c.delayed = repeats > 0
	ticks = c.speed * (repeats + 1)
	c.notes += retriggers * ticks
	c.frames += int64(ticks) * c.tickFrames()
	if amiga { // Its timer takes up a new tempo only after the row's first tick.
		c.frames += tickBefore - c.tickFrames()
	}
	switch {
	case c.frames > maxFrames:
		return 0, timeline.ErrTooLong
	case c.notes > timeline.MaxVoices:
		return 0, timeline.ErrManyNotes
	}
	return ticks, nil
}

func (c *conductor) tickFrames() int64 { return int64(tickRate * 5 / (2 * c.tempo)) }

// record adds the row that has been played to the route, with each of its ticks.
func (c *conductor) record(ticks, volumeBefore int) {
	c.rows = append(c.rows, timeline.Row{
		Start: c.end(), Order: int32(c.order), Pattern: int32(c.pattern()), Row: int32(c.row),
		Speed: int32(c.speed), Tempo: int32(c.tempo),
	})
	filteredBefore := len(c.master) > 0 && c.master[len(c.master)-1].filtered
	changes := c.volume != volumeBefore || len(c.sliding) > 0 || c.filtered != filteredBefore
	c.master = append(c.master, masterRow{changes: changes, filtered: c.filtered})
	tickFrames := c.tickFrames()
	// The ticks are counted back from the row's end, as the first may have another length.
	frames := c.frames - int64(ticks)*tickFrames
	for tick := range ticks {
		if tick > 0 {
			for _, slide := range c.sliding {
				c.volume = clampVolume(c.volume + slideStep(slide))
			}
		}
		frames += tickFrames
		c.times = append(c.times, time.Duration(frames*int64(time.Second)/tickRate))
		c.global = append(c.global, uint8(c.volume))
	}
}

func (c *conductor) setSpeed(value int) {
	if value < c.firstTempo {
		c.speed = cmp.Or(value, c.speed)
	} else {
		c.tempo = value
	}
}
