package library

import (
	"cmp"
	"errors"
	"fmt"

	"drumhero/game/song"
	"drumhero/tracks"
)

// uncharted is an entry that lacks its facts, and where it lies.
type uncharted struct {
	*Entry
	src   *source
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
	// Only the scan's own goroutine changes sources between stages, so it may read them without the lock.
	for _, src := range l.pending(func(src *source) bool { return len(src.entries) > 0 }) {
		for i, e := range src.entries {
			if e.Problem == "" && !c.current(&e.Facts) {
				jobs.order, jobs.waiting[e.Track] = append(jobs.order, e.Track), uncharted{e, src, i}
			}
		}
	}
	l.work(Charting, len(jobs.waiting), func(_ int, r *reader) {
		l.mu.Lock()
		job := jobs.next(l.inSight)
		l.mu.Unlock()
		e := *job.Entry
		facts, err := job.chart(r, c)
		switch {
		case err == nil:
			e.Facts = facts
		case e.Bundled != nil:
			return // its download failed, and the next scan tries again
		default:
			e.Problem = reason(err)
		}
		l.mu.Lock()
		job.src.entries[job.index] = &e
		job.src.read = job.src.read && !passing(err)
		l.changed()
		l.mu.Unlock()
	})
}

func (u uncharted) chart(r *reader, c *correcting) (facts Facts, err error) {
	defer func() {
		if fault := recover(); fault != nil { // one file in thousands must not end the game
			err = fmt.Errorf("the game failed on it (%v); please report this", fault)
		}
	}()
	var data []byte
	if u.Bundled != nil {
		data, err = tracks.Read(u.Track)
	} else {
		data, err = r.read(u.src.name, u.Track)
	}
	if err != nil {
		return facts, err
	}
	s, err := song.Load(u.Track, data, nil)
	if err != nil {
		return facts, cmp.Or(errors.Unwrap(err), err) // without the file's name
	}
	return c.factsOf(s), nil
}
