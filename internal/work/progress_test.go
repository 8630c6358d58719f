package work

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"drumhero/internal/check"
)

func TestPartsOfAJobFillTheirShares(t *testing.T) {
	var share float64
	whole := Until(t.Context(), func(done, total int) { share = float64(done) / float64(total) })
	for _, c := range []struct {
		part        Progress
		done, total int
		want        float64
	}{
		{whole.Between(0, 0.3), 1, 3, 0.1},
		{whole.Between(0.3, 1), 0, 1, 0.3},
		{whole.Between(0.3, 1), 7, 7, 1},
		{whole.Between(0.5, 1).Between(0.5, 1), 1, 2, 0.875},
	} {
		check.OK(t, c.part.Step(c.done, c.total))
		if math.Abs(share-c.want) > 1e-5 {
			t.Errorf("%d of %d came to %v, not %v", c.done, c.total, share, c.want)
		}
	}
	check.OK(t, Progress(nil).Between(0, 1).Step(1, 2))
}

func TestEveryPartOfAJobStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	whole := Until(ctx, func(done, _ int) { check.Same(t, done, 0) })
	check.OK(t, whole.Uncounted().Step(1, 2))
	cancel()
	_, readErr := ReadAll(strings.NewReader("text"), 4, whole)
	_, writeErr := whole.Writer(io.Discard).Write([]byte("text"))
	for _, err := range []error{whole.Check(), whole.Between(0.5, 1).Check(), whole.Uncounted().Step(1, 2), readErr, writeErr} {
		check.Same(t, errors.Is(err, context.Canceled), true)
	}
}
