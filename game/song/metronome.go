package song

import (
	"fmt"
	"strconv"
	"strings"

	"drumhero/game/chart"
	"drumhero/xmtools/xm"
)

// The tempos that a metronome can have.
const (
	SlowestMetronome = 40
	FastestMetronome = 240
)

const metronomePrefix = "metronome-"

// Metronome returns four silent bars at a tempo: the song of a jam that has none. Its kit is the built-in one,
// and Open knows it by its Track.
func Metronome(bpm int) *Song {
	const rows, ticksInRow = 64, 6 // at which a tracker's tempo is in beats of four rows
	bpm = min(max(bpm, SlowestMetronome), FastestMetronome)
	s, err := FromModule(metronomePrefix+strconv.Itoa(bpm), &xm.Module{
		Title: fmt.Sprintf("Free play at %d BPM", bpm), Channels: 2, Linear: true, Speed: ticksInRow, Tempo: bpm,
		Orders: []uint8{0}, Patterns: []xm.Pattern{xm.NewPattern(rows, 2)},
	})
	if err != nil {
		panic(err) // The module is part of the program.
	}
	return s
}

// MetronomeTempo returns the tempo of a track that is a Metronome's.
func MetronomeTempo(track string) (bpm int, ok bool) {
	number, named := strings.CutPrefix(track, metronomePrefix)
	if !named {
		return 0, false
	}
	bpm, err := strconv.Atoi(number)
	return bpm, err == nil && bpm >= SlowestMetronome && bpm <= FastestMetronome
}

// Borrowing returns the song with its drums played on another song's kit, or on its own for nil.
// It finds the lender's drums, which is slow.
func (s *Song) Borrowing(lender *Song) *Song {
	n := *s
	n.Lender, n.lent = lender, nil
	if lender != nil {
		n.lent = lender.Chart(chart.Options{Level: chart.Expert})
	}
	return &n
}

// Borrows reports whether a chart is played on the Lender's kit.
func (s *Song) Borrows(c *chart.Chart) bool { return s.Lender != nil && c.Part == chart.Drums }
