package smf

import (
	"math"
	"sort"
	"time"
)

// tempoChange says how long a tick lasts from some tick on. Times are in seconds.
type tempoChange struct {
	tick          int64
	time, perTick float64
}

func (c tempoChange) timeAt(tick float64) float64 { return c.time + (tick-float64(c.tick))*c.perTick }

// mapTempos follows the tempo changes. Division is the header's: ticks a quarter note or, with its top bit set,
// minus the frames a second and then the ticks a frame. A file that counts frames is taken to be at 120 BPM.
func (f *File) mapTempos(division uint16) error {
	const usualQuarter = 0.5
	smpte := division&0x8000 != 0
	f.Quarter = float64(division)
	if smpte {
		frames := -float64(int8(division >> 8))
		if frames == 29 {
			frames = 30000.0 / 1001
		}
		f.Quarter = usualQuarter * frames * float64(division&0xFF)
	}
	if f.Quarter == 0 {
		return errDamaged
	}
	last := tempoChange{perTick: usualQuarter / f.Quarter}
	f.tempos = []tempoChange{last}
	for i := range f.Events {
		switch e := &f.Events[i]; {
		case e.Status < SystemExclusive && last.timeAt(float64(e.Tick)) > maxLength.Seconds():
			return errTooLong
		case e.Is(Tempo) && len(e.Body) == 3 && !smpte:
			microseconds := max(int(e.Body[0])<<16|int(e.Body[1])<<8|int(e.Body[2]), 1)
			last = tempoChange{e.Tick, last.timeAt(float64(e.Tick)), float64(microseconds) / 1e6 / f.Quarter}
			f.tempos = append(f.tempos, last)
		}
	}
	return nil
}

// TimeAt returns the time of a tick from the file's start.
func (f *File) TimeAt(tick int64) time.Duration { return f.TimeBetween(float64(tick)) }

// TimeBetween is TimeAt for a place that may lie between two ticks.
func (f *File) TimeBetween(tick float64) time.Duration {
	next := sort.Search(len(f.tempos), func(i int) bool { return float64(f.tempos[i].tick) > tick })
	seconds := min(f.tempos[next-1].timeAt(tick), 2*maxLength.Seconds())
	return time.Duration(math.Round(seconds * 1e9))
}
