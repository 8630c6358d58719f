package jukebox

import (
	"math/rand/v2"
	"slices"
)

// A queue is the order in which tracks are played.
type queue struct {
	tracks []string
	// order holds the indexes of the tracks that have not been found bad, and at is the place in it.
	order    []int
	at       int
	shuffled bool
	random   *rand.Rand
}

func newQueue(tracks []string, shuffled bool, seed uint64) queue {
	q := queue{tracks: tracks, order: make([]int, len(tracks)), shuffled: shuffled, random: rand.New(rand.NewPCG(seed, 0))}
	for i := range q.order {
		q.order[i] = i
	}
	if shuffled {
		q.shuffle(q.order)
	}
	return q
}

func (q *queue) shuffle(order []int) {
	q.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
}

func (q *queue) current() string { return q.tracks[q.order[q.at]] }

// setShuffled changes the order around the current track.
func (q *queue) setShuffled(shuffled bool) {
	if shuffled == q.shuffled || len(q.order) == 0 {
		return
	}
	current := q.order[q.at]
	q.shuffled = shuffled
	if shuffled {
		q.order[0], q.order[q.at] = current, q.order[0]
		q.shuffle(q.order[1:])
	} else {
		slices.Sort(q.order)
	}
	q.at = slices.Index(q.order, current)
}

// move goes one track on or back, and reports whether that ran off the end and round to the start.
func (q *queue) move(by int) (wrapped bool) {
	n := len(q.order)
	if n == 0 {
		return false
	}
	wrapped, q.at = q.at+by >= n, (q.at+by+n)%n
	if wrapped && q.shuffled && n > 2 {
		// Each time round is in a new order, which does not open with the track just heard.
		q.shuffle(q.order[:n-1])
		q.shuffle(q.order[1:])
	}
	return wrapped
}

// drop takes the current track out for good, and moves as move does.
func (q *queue) drop(by int) (wrapped bool) {
	q.order = slices.Delete(q.order, q.at, q.at+1)
	if by > 0 {
		q.at--
	}
	return q.move(by)
}
