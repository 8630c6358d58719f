// Package work lets slow work tell whoever is waiting how far it has come.
package work

// Progress is told, as a long job goes on, how many of its files, frames or steps are done. It may be nil.
type Progress func(done, total int)

// Tell calls p, if there is one.
func (p Progress) Tell(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Between returns the Progress of a part of the job, which takes p from one share of the whole to another.
func (p Progress) Between(from, to float64) Progress {
	const steps = 1 << 20
	return func(done, total int) {
		p.Tell(int(steps*(from+(to-from)*float64(done)/float64(max(total, 1)))), steps)
	}
}
