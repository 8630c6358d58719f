package session

import (
	"errors"
	"sync"
	"time"

	"drumhero/game/jam"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
)

// saveEvery is about the most playing that a crash can cost.
const saveEvery = 2 * time.Second

// A recorder keeps a round's takes in the history while they are played.
type recorder struct {
	services Services
	round    *round.Round
	// loop is nil outside a jam.
	loop *jam.LoopSaver

	// writing is held for the whole of a save, which may wait for a disk. It guards saved, loop and each recording's draft.
	writing sync.Mutex
	saved   time.Time

	// mutex keeps the round from moving on to other takes while they are being matched with their drafts.
	// It is never held over a write, and no stroke waits for it.
	mutex sync.Mutex
	// playing has an entry for each seat until the round is stopped. ended holds the earlier ones.
	playing, ended []*recording
}

// A recording is one seat's take on its way to the history.
type recording struct {
	song  *song.Song
	draft *take.Draft
	// replay means that the take is in the history already.
	replay bool
	// whole is set from the take's end until it has been written.
	whole *take.Take
	// kept reports that the ended take was worth keeping, and remembered that its song has been.
	kept, remembered bool
}

func newRecorder(services Services, r *round.Round) *recorder {
	rec := &recorder{services: services, round: r}
	rec.begin()
	return rec
}

// begin starts a recording for each seat. The caller holds mutex.
func (r *recorder) begin() {
	c := r.round.Config()
	for _, seat := range c.Seats {
		next := &recording{song: c.Song, draft: r.services.History.NewDraft(), replay: seat.Script != nil}
		r.playing = append(r.playing, next)
	}
}

// end closes the recordings with the takes that stop returns.
func (r *recorder) end(stop func() []*take.Take) []*take.Take {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	takes := stop()
	r.close(takes)
	return takes
}

// next is end for a round that goes on with new takes.
func (r *recorder) next(change func() []*take.Take) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.close(change())
	r.begin()
}

func (r *recorder) close(takes []*take.Take) {
	for seat, rec := range r.playing {
		rec.whole = takes[seat]
	}
	r.ended, r.playing = append(r.ended, r.playing...), nil
}

// run saves in real time until the round has ended.
func (r *recorder) run(ended <-chan struct{}) {
	ticker := time.NewTicker(saveEvery / 8)
	defer ticker.Stop()
	for {
		select {
		case <-ended:
			return
		case <-ticker.C:
			r.saveIfDue(time.Now())
		}
	}
}

// saveIfDue saves the takes as they stand. The store reports a failure itself, and the next save makes up for it.
func (r *recorder) saveIfDue(now time.Time) {
	r.writing.Lock()
	defer r.writing.Unlock()
	if now.Sub(r.saved) < saveEvery {
		return
	}
	r.saved = now
	for rec, tail := range r.tails(now) {
		if rec.draft.Begun() || rec.worthKeeping(tail) {
			rec.rememberSong(r.services)
			_ = rec.draft.Save(tail)
		}
	}
	_, _ = r.saveEnded(now)
}

// tails returns what each draft needs of its take.
func (r *recorder) tails(now time.Time) map[*recording]*take.Take {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	tails := map[*recording]*take.Take{}
	for seat, rec := range r.playing {
		if !rec.replay {
			tails[rec] = r.round.TakesSince(now, rec.draft.From())[seat]
		}
	}
	return tails
}

// finish saves the takes of a round that has been stopped.
func (r *recorder) finish(now time.Time) (kept bool, err error) {
	r.writing.Lock()
	defer r.writing.Unlock()
	return r.saveEnded(now)
}

// saveEnded writes the takes that have ended and are not on the disk yet, and the loop. The caller holds writing.
func (r *recorder) saveEnded(now time.Time) (kept bool, err error) {
	r.mutex.Lock()
	ended := r.ended
	r.mutex.Unlock()
	if r.loop != nil {
		kept, err = r.loop.Save(now)
	}
	for _, rec := range ended {
		err = errors.Join(err, rec.finish(r.services))
		kept = kept || rec.kept
	}
	return kept, err
}

// finish writes the whole take, unless that has been done.
func (rec *recording) finish(services Services) error {
	switch {
	case rec.whole == nil:
		return nil
	case rec.worthKeeping(rec.whole):
		rec.kept = true
		rec.rememberSong(services)
		if err := rec.draft.Finish(rec.whole); err != nil {
			return err
		}
	default:
		rec.draft.Discard()
	}
	rec.whole = nil
	return nil
}

// worthKeeping reports whether anything was played in a take. Outside a jam, that means anything that was judged.
func (rec *recording) worthKeeping(t *take.Take) bool {
	return !rec.replay && !t.Empty() && (t.Mode == take.Jam || len(t.Verdicts) > 0)
}

// rememberSong lets the song, and any that lends it a kit, be found again after an edit.
func (rec *recording) rememberSong(services Services) {
	if rec.remembered {
		return
	}
	rec.remembered = true
	for s := rec.song; s != nil; s = s.Lender {
		// The take is safe without this, and the store reports a failure itself.
		_ = s.Remember(song.OpenCorrections(services.Store))
	}
}
