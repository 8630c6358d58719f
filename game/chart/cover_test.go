package chart

import (
	"testing"
	"time"

	"drumhero/internal/check"
	"drumhero/xmtools/timeline"
)

func TestTheRestIsWhatNoNoteOwns(t *testing.T) {
	pieces := func(bounds ...time.Duration) (all []timeline.Piece) {
		for i := 0; i < len(bounds); i += 2 {
			all = append(all, timeline.Piece{Voice: 7, From: bounds[i], To: bounds[i+1]})
		}
		return all
	}
	for name, c := range map[string]struct{ owned, rest []timeline.Piece }{
		"untouched":    {nil, pieces(0, 0)},
		"whole":        {pieces(0, 0), nil},
		"a head":       {pieces(0, 5), pieces(5, 0)},
		"a tail":       {pieces(5, 0), pieces(0, 5)},
		"out of order": {pieces(6, 8, 2, 4), pieces(0, 2, 4, 6, 8, 0)},
		"end to end":   {pieces(0, 2, 2, 4, 4, 0), nil},
		"shared":       {pieces(2, 4, 2, 4), pieces(0, 2, 4, 0)},
		"overlapping":  {pieces(0, 6, 2, 4, 8, 0, 9, 10), pieces(6, 8)},
	} {
		t.Run(name, func(t *testing.T) { check.Same(t, CoverOf([]Note{{Pieces: c.owned}}).Rest(7), c.rest) })
	}
}
