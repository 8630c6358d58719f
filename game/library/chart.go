package library

import (
	"fmt"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/internal/work"
)

// uncharted is an entry that lacks its facts, and where it lies.
type uncharted struct {
	*Entry
	file  *file
	index int
}

// chartQueue hands out each entry once.
type chartQueue struct {
	order   []string
	waiting map[string]uncharted
}

// next returns an entry that is in sight, or else the first in order. One must be waiting.
func (q *chartQueue) next(inSight []*Entry) uncharted {
	take := func(track string) (uncharted, bool) {
		job, ok := q.waiting[track]
		delete(q.waiting, track)
		return job, ok
	}
	for _, e := range inSight {
		if job, ok := take(e.Track); ok {
			return job
		}
	}
	for ; ; q.order = q.order[1:] {
		if job, ok := take(q.order[0]); ok {
			return job
		}
	}
}

// InSight has some entries charted before the rest. It is cheap enough for every frame.
func (l *Library) InSight(entries []*Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inSight = entries
}

func (l *Library) chartEntries() {
	c := newCorrecting(l.corrections.Get())
	jobs := chartQueue{waiting: map[string]uncharted{}}
	// Only the scan's own goroutine changes files between phases, so it may read them without the lock.
	for _, f := range l.pending(func(f *file) bool { return len(f.entries) > 0 }) {
		for i, e := range f.entries {
			if e.Problem == "" && !c.current(e) {
				jobs.order, jobs.waiting[e.Track] = append(jobs.order, e.Track), uncharted{e, f, i}
			}
		}
	}
	l.work(Charting, len(jobs.waiting), func(_ int, r *source.Reader) {
		l.mu.Lock()
		job := jobs.next(l.inSight)
		l.mu.Unlock()
		e := *job.Entry
		err := e.chart(r, c, l.progress.Uncounted())
		switch {
		case err == nil:
		case e.Bundled != nil || !l.proceed():
			return // Its download failed or the library was closed, and the next scan tries again.
		default:
			e.Problem = source.Explain(err).Error()
		}
		l.mu.Lock()
		job.file.entries[job.index] = &e
		job.file.read = job.file.read && !source.Transient(err)
		l.changed()
		l.mu.Unlock()
	})
}

// chart fills in the facts of a copy of an entry, and finds the further songs in its module.
func (e *Entry) chart(r *source.Reader, c *correcting, progress work.Progress) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // One file in thousands must not end the game.
			err = fmt.Errorf("the game failed on it (%v); please report this", fault)
		}
	}()
	module, err := r.Read(e.Track, progress).Parse()
	if err != nil {
		return err
	}
	songs, err := song.Timelines(module, progress)
	if err != nil {
		return err
	}
	e.further = nil
	for i, seq := range songs {
		s := song.NewNumber(source.WithNumber(e.Track, i+1), seq, i+1)
		facts, err := c.factsOf(s, progress)
		switch {
		case err != nil:
			return err
		case i == 0:
			e.Facts = facts
		default:
			e.further = append(e.further, e.furtherEntry(s, facts))
		}
	}
	return nil
}
