package timeline

import (
	"slices"
	"testing"
	"time"

	"drumhero/internal/check"
)

func TestAPieceIsSplitOnlyAtTheTimesWithinIt(t *testing.T) {
	times := []time.Duration{0, 10, 20, 30}
	for piece, want := range map[Piece][]Piece{
		{7, 0, 0}:   {{7, 0, 10}, {7, 10, 20}, {7, 20, 30}, {7, 30, 0}},
		{7, 5, 25}:  {{7, 5, 10}, {7, 10, 20}, {7, 20, 25}},
		{7, 10, 20}: {{7, 10, 20}},
		{7, 35, 0}:  {{7, 35, 0}},
	} {
		check.Same(t, slices.Collect(piece.Split(times)), want)
	}
}
