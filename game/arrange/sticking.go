package arrange

import (
	"drumhero/internal/series"
)

// markHands gives strokes, which are in order, the sticking that the source states.
func (a *Arrangement) markHands(strokes []*stroke) {
	if a.source.Sticking == nil {
		return
	}
	byHand := where(strokes, func(s *stroke) bool { return !s.Lane.Foot() })
	for moment := range series.Runs(byHand, sameTime) {
		hand := a.source.Sticking(moment[0].Time)
		for _, s := range moment {
			s.Hand, hand = hand, hand.Other()
		}
	}
}
