package jukebox

import (
	"fmt"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/internal/printable"
	"drumhero/xmtools/timeline"
)

const (
	// LongSilence is the shortest silence that is skipped, and breath is how much of it is kept at each end.
	LongSilence = 4 * time.Second
	breath      = 500 * time.Millisecond
	// silentLevel is the root mean square, once a song is levelled, below which nothing is heard.
	silentLevel = 0.0005
)

// loaded is a song that is ready to be played.
type loaded struct {
	*song.Song
	drums []chart.Note
	grid  chart.Grid
	// stretches are the parts between long silences.
	stretches []stretch
}

type stretch struct{ from, to time.Duration }

func newLoaded(s *song.Song) (*loaded, error) {
	const fine = 100 * time.Millisecond
	end := s.Seq.Duration()
	levels := s.Bank.Outline(int(end/fine)+1, 1, func(timeline.VoiceID) int { return 0 })[0]
	r, width := &loaded{Song: s}, end/time.Duration(len(levels))+1
	for i, level := range levels {
		if level*s.Bank.Level() < silentLevel {
			continue
		}
		from, to := time.Duration(i)*width, time.Duration(i+1)*width
		switch last := len(r.stretches) - 1; {
		case last >= 0 && from-r.stretches[last].to+breath < LongSilence:
			r.stretches[last].to = to + breath
		case last < 0 && from < LongSilence:
			r.stretches = append(r.stretches, stretch{0, to + breath})
		default:
			r.stretches = append(r.stretches, stretch{from - breath, to + breath})
		}
	}
	if len(r.stretches) == 0 {
		return nil, fmt.Errorf("%s: the song is silent from start to end", printable.Text(s.Track))
	}
	last := &r.stretches[len(r.stretches)-1]
	last.to = min(last.to, end)
	r.drums, r.grid = s.Chart(chart.Options{Level: chart.Expert}).Notes, s.Grid()
	return r, nil
}

// after returns the next stretch to play from a place in the song, trimmed to start no earlier than that place.
func (r *loaded) after(place time.Duration) (stretch, bool) {
	for _, s := range r.stretches {
		if place < s.to {
			return stretch{max(s.from, place), s.to}, true
		}
	}
	return stretch{}, false
}
