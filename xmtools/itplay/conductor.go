package itplay

import (
	"cmp"
	"math"
	"slices"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

const (
	// A tempo below slowestTempo, as an effect's parameter, is a slide.
	slowestTempo, fastestTempo = 32, 255
	// Trackers round a tick down to whole frames, here at tickRate.
	tickRate     = 48000
	shortestTick = 120
	maxFrames    = float64(timeline.MaxDuration/time.Second) * tickRate
	// classicFrames is the length of a tick at a tempo of one.
	classicFrames = tickRate * 5 / 2
)

// route is the rows in the order played, and each tick's time and global volume.
type route struct {
	rows   []timeline.Row
	times  []time.Duration
	global []uint8
	// fading says of each row whether the global volume may change in it.
	fading []bool
	// notes counts those written in the rows.
	notes int
}

func (r *route) end() timeline.Tick { return timeline.Tick(len(r.times) - 1) }

// rowEnd returns the tick after a row's last.
func (r *route) rowEnd(row int) timeline.Tick {
	if row+1 < len(r.rows) {
		return r.rows[row+1].Start
	}
	return r.end()
}

// conductor carries out the effects that concern the whole song.
type conductor struct {
	route
	flow
	speed, tempo, volume int
	// frames is the time so far, at tickRate.
	frames float64
	// memory holds each channel's last parameters.
	memory []channelMemory

	// extraTicks are added to the row in progress, and plays is how often it is played, if that is asked.
	extraTicks, plays int
	// changes are the row's effects on tempo and global volume.
	changes []it.Cell
}

type channelMemory struct{ special, tempo, volumeSlide uint8 }

func findRoute(m *it.Module, order int, progress work.Progress) (*route, error) {
	if order == 0 {
		order = slices.IndexFunc(m.Orders, m.HasPattern)
	}
	if order < 0 || order >= len(m.Orders) || !m.HasPattern(m.Orders[order]) {
		return nil, it.ErrNoMusic
	}
	c := &conductor{flow: newFlow(m, order), speed: m.Speed, tempo: m.Tempo, volume: m.GlobalVolume}
	c.memory = make([]channelMemory, len(m.Channels))
	c.times = append(make([]time.Duration, 0, 1<<14), 0)
	for ; c.arrive(); c.leave() {
		c.readRow()
		c.playRow()
		if c.frames > maxFrames {
			return nil, timeline.ErrTooLong
		}
		if len(c.rows)%rowsInStep != 0 {
			continue
		}
		err := progress.Check()
		if err != nil {
			return nil, err
		}
	}
	return &c.route, nil
}

func (c *conductor) readRow() {
	c.extraTicks, c.plays, c.changes = 0, 0, c.changes[:0]
	for channel, column := range c.pattern().Columns {
		if column == nil {
			continue
		}
		cell, memory := column[c.row], &c.memory[channel]
		if cell.Note.IsKey() {
			c.notes++
		}
		switch cell.Effect {
		case it.SetSpeed:
			c.speed = cmp.Or(int(cell.Param), c.speed)
		case it.Jump:
			c.jump(int(cell.Param))
		case it.Break:
			c.breakTo(int(cell.Param))
		case it.Special:
			c.special(channel, remember(&memory.special, cell.Param))
		case it.SetTempo:
			cell.Param = remember(&memory.tempo, cell.Param)
			c.changes = append(c.changes, cell)
		case it.GlobalVolumeSlide:
			cell.Param = remember(&memory.volumeSlide, cell.Param)
			c.changes = append(c.changes, cell)
		case it.SetGlobalVolume:
			c.changes = append(c.changes, cell)
		}
	}
}

func (c *conductor) special(channel int, param uint8) {
	switch kind, x := digits(param); kind {
	case it.TickDelay:
		c.extraTicks += x
	case it.PatternLoop:
		c.loop(channel, x)
	case it.RowDelay:
		// Only a row's first delay counts. Scream Tracker does not count a delay of nothing.
		if c.plays == 0 && (x > 0 || !c.module.S3M) {
			c.plays = x + 1
		}
	}
}

// playRow adds the row that has been read to the route, with each of its ticks.
func (c *conductor) playRow() {
	row := timeline.Row{
		Start: c.end(), Order: int32(c.order), Pattern: int32(c.module.Orders[c.order]), Row: int32(c.row),
		Speed: int32(c.speed + c.extraTicks),
	}
	for range max(c.plays, 1) {
		for tick := range row.Speed {
			for _, cell := range c.changes {
				c.change(cell, tick == 0)
			}
			frames := c.tickFrames()
			if row.Tempo == 0 {
				row.Tempo = max(int32(math.Round(classicFrames/frames)), 1)
			}
			c.frames += frames
			c.times = append(c.times, time.Duration(int64(c.frames)*int64(time.Second)/tickRate))
			c.global = append(c.global, uint8(c.volume))
		}
	}
	c.rows, c.fading = append(c.rows, row), append(c.fading, len(c.changes) > 0)
}

func (c *conductor) change(cell it.Cell, first bool) {
	param := int(cell.Param)
	switch {
	case cell.Effect == it.GlobalVolumeSlide:
		c.volume = min(max(c.volume+slideStep(cell.Param, first), 0), it.FullGlobalVolume)
	case cell.Effect == it.SetGlobalVolume:
		if first && param <= it.FullGlobalVolume {
			c.volume = param
		}
	case param >= slowestTempo:
		c.tempo = param
	case first:
	case param >= 0x10:
		c.tempo = min(c.tempo+param-0x10, max(c.tempo, fastestTempo))
	default:
		c.tempo = max(c.tempo-param, slowestTempo)
	}
}

func (c *conductor) tickFrames() float64 {
	switch c.module.TempoMode {
	case it.AlternativeTempo:
		return float64(max(tickRate/c.tempo, shortestTick))
	case it.ModernTempo:
		ticksInMinute := float64(c.tempo) * float64(c.speed) * float64(cmp.Or(c.module.RowsInBeat, 4))
		return max(60*tickRate/ticksInMinute, shortestTick)
	}
	return float64(max(classicFrames/c.tempo, shortestTick))
}
