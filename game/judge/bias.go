package judge

import "time"

// bias estimates how early or late a player is running.
//
// An average of past offsets cannot do it: on sixteenths, strokes 60 ms late look
// like strokes 47 ms early, and the average then confirms its own mistake. So every
// stroke votes for each bias that would put it on a target, whichever one it took.
// Sparse lanes then settle what dense ones cannot, and a tie goes to the smaller bias.
type bias struct {
	votes, ballot [2*biasSteps + 1]float64
	best          time.Duration
	strokes       int
}

const (
	biasStep  = 5 * ms
	biasSteps = 20
	mostBias  = biasSteps * biasStep
	// biasReach is how far from a target a stroke still supports a bias.
	biasReach = 55 * ms
	// biasMemory is the share of a vote that is left after one more stroke.
	biasMemory = 0.98
	// biasPenalty is the share of its votes that the largest bias loses.
	biasPenalty = 0.45
	// skipPenalty is the share of a vote left to a first stroke's target if the note before it would go unplayed.
	skipPenalty = 0.4
)

// suggest adds to the current stroke's ballot a target that it is offset from.
func (b *bias) suggest(offset time.Duration, weight float64) {
	for i := range b.ballot {
		miss := float64(offset-time.Duration(i-biasSteps)*biasStep) / float64(biasReach)
		if near := 1 - miss*miss; near > 0 {
			b.ballot[i] = max(b.ballot[i], weight*near*near)
		}
	}
}

// cast counts the current stroke's ballot, and picks the best supported peak of the votes.
func (b *bias) cast() {
	b.strokes++
	for i := range b.votes {
		b.votes[i] = b.votes[i]*biasMemory + b.ballot[i]
	}
	clear(b.ballot[:])
	most := 0.0
	for i, votes := range b.votes {
		if votes < b.votes[max(i-1, 0)] || votes < b.votes[min(i+1, len(b.votes)-1)] {
			continue
		}
		size := float64(i-biasSteps) / biasSteps
		if support := votes * (1 - biasPenalty*size*size); support > most {
			most, b.best = support, time.Duration(i-biasSteps)*biasStep
		}
	}
}
