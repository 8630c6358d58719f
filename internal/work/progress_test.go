package work

import (
	"math"
	"testing"
)

func TestPartsOfAJobFillTheirShares(t *testing.T) {
	var share float64
	whole := Progress(func(done, total int) { share = float64(done) / float64(total) })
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
		if c.part.Tell(c.done, c.total); math.Abs(share-c.want) > 1e-5 {
			t.Errorf("%d of %d came to %v, not %v", c.done, c.total, share, c.want)
		}
	}
	Progress(nil).Between(0, 1).Tell(1, 2) // nobody need be listening
}
