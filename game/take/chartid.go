package take

import (
	"fmt"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
)

// ChartID tells one chart from another by what it asks for: the time, lane and key of each note.
// It is stored, so the way in which it is worked out must not change.
type ChartID int64

// ChartIDOf returns the identity of the chart that some options choose. The player's kit makes no difference to it.
func ChartIDOf(s *song.Song, options chart.Options) ChartID {
	options.Pads, options.Resting = 0, 0
	return idOf(s.Chart(options).Notes)
}

// idOf adds up a hash of each note, so that the order of notes at one time does not matter.
func idOf(notes []chart.Note) ChartID {
	var sum uint64
	for i := range notes {
		n := &notes[i]
		// These are the steps of the SplitMix64 generator, which scatter the bits.
		x := uint64(n.Time.Round(time.Millisecond).Milliseconds())<<16 | uint64(n.Lane)<<8 | uint64(n.Key)
		x += 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		sum += x ^ x>>31
	}
	return ChartID(sum)
}

// String returns the identity as text that no spreadsheet takes for a number.
func (id ChartID) String() string { return fmt.Sprintf("c%016x", uint64(id)) }
