package jam

import (
	"cmp"
	"time"

	"drumhero/game/store"
	"drumhero/game/take"
)

// A LoopSaver keeps one file in step with a jam's loop and its effects, a recording in progress included.
// A loop that is undone to nothing is removed. Undoing a layer that a saved loop was opened with
// makes a new loop, and leaves the saved one whole.
//
// A LoopSaver is not safe for concurrent use.
type LoopSaver struct {
	jam   *Jam
	store *store.Store
	// id names the file of the loop with that serial, and is empty while there is none.
	id     string
	serial int
	// kept reports that an earlier loop has a file too.
	kept bool
	// The rest is as of the latest save. failed reports that the disk refused it.
	revision int
	effects  take.Effects
	failed   bool
}

// NewLoopSaver returns the saver of a jam that has not been started.
func NewLoopSaver(j *Jam, s *store.Store) *LoopSaver {
	saver := &LoopSaver{jam: j, store: s, revision: j.Looper.picture.Load().revision, effects: j.round.Effects()}
	saver.id = j.openedLoop
	return saver
}

// Save writes whatever has changed, and reports whether the jam has a loop to show for itself. It may wait for a disk.
func (s *LoopSaver) Save(now time.Time) (kept bool, err error) {
	revision, effects := s.jam.Looper.picture.Load().revision, s.jam.Round().Effects()
	if s.failed { // The store holds what it could not write.
		err = s.store.Flush()
	}
	if revision != s.revision || effects != s.effects {
		s.revision, s.effects = revision, effects
		loops := s.jam.Looper.drain(now)
		loops[len(loops)-1].Effects = effects
		for _, loop := range loops {
			err = cmp.Or(s.write(loop), err)
		}
	}
	s.failed = err != nil
	return s.kept || s.id != "", err
}

func (s *LoopSaver) write(loop *Loop) (err error) {
	if loop.serial != s.serial {
		s.kept = s.kept || s.id != ""
		s.id, s.serial = "", loop.serial
	}
	switch {
	case len(loop.Layers) > 0:
		loop.ID = s.id
		err = loop.Save(s.store)
		s.id = loop.ID
	case s.id != "":
		err = RemoveLoop(s.store, s.id)
		s.id = ""
	}
	return err
}
