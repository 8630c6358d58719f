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
