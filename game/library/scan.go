package library

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Stage is what a scan is doing.
type Stage uint8

// The stages, in order. Songs can be browsed and played in all of them.
const (
	Idle Stage = iota
	// Listing finds files, Reading their titles and Charting their drums.
	Listing
	Reading
	Charting
)

// Status is how far a scan has come with its stage.
type Status struct {
	Stage       Stage
	Done, Total int
}

const (
	mostWorkers  = 4
	publishEvery = 400 * time.Millisecond
	cacheEvery   = 20 * time.Second
	// pollEvery is for folders that are missing, or that the system will not watch.
	pollEvery = 10 * time.Second
)

func (l *Library) run() {
	var w watcher
	defer w.close()
	defer l.saveCache()
	l.loadCache()
	l.publish()
	l.tasks.Go(l.keepFresh)
	for l.proceed() {
		var poll <-chan time.Time
		if watched := l.scan(&w); !watched {
			poll = time.After(pollEvery)
		}
		select {
		case <-l.wake:
		case <-poll:
		case <-l.closed:
		}
	}
}

// scan goes through the stages once. It reports whether changes to the folders will all be noticed.
func (l *Library) scan(w *watcher) (watched bool) {
	l.begin(Listing, 0)
	watched = l.list(w)
	l.publish()
	l.readSources()
	l.chartEntries()
	if len(l.wake) == 0 && l.proceed() {
		l.publish()
		l.begin(Idle, 0)
		l.saveCache()
	}
	return watched
}

// keepFresh shows and saves a scan's progress, and notices restored backups and new corrections.
func (l *Library) keepFresh() {
	tick := time.NewTicker(publishEvery)
	defer tick.Stop()
	news := func() int64 { return l.store.Restores() + l.corrections.Revision() }
	cached, heard := time.Now(), news()
	for l.proceed() {
		l.publish()
		if time.Since(cached) > cacheEvery {
			l.saveCache()
			cached = time.Now()
		}
		if now := news(); now != heard {
			heard = now
			l.Rescan()
		}
		select {
		case <-tick.C:
		case <-l.closed:
		}
	}
}

func (l *Library) begin(stage Stage, total int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.status = Status{Stage: stage, Total: total}
}

// work runs a stage of so many jobs. It gives way to a request to scan again, which takes
// up what is left, after a second in which a folder that never stops changing makes headway.
func (l *Library) work(stage Stage, jobs int, do func(job int, r *reader)) {
	if jobs == 0 {
		return
	}
	l.begin(stage, jobs)
	began := time.Now()
	var next atomic.Int64
	var workers sync.WaitGroup
	// Go is left a processor for the sound and the picture, so that they never queue behind a song.
	for range max(min(runtime.GOMAXPROCS(0)-1, runtime.NumCPU(), mostWorkers), 1) {
		workers.Go(func() {
			r := reader{store: l.store}
			defer r.close()
			for l.proceed() && (len(l.wake) == 0 || time.Since(began) < time.Second) {
				job := int(next.Add(1)) - 1
				if job >= jobs {
					return
				}
				do(job, &r)
				l.mu.Lock()
				l.status.Done++
				_ = l.reading.Step(l.status.Done, jobs)
				l.mu.Unlock()
			}
		})
	}
	workers.Wait()
}

// pending returns the reachable sources that want accepts: the bundled, then the newest.
func (l *Library) pending(want func(*source) bool) (sources []*source) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, src := range l.sources {
		if !src.away && want(src) {
			sources = append(sources, src)
		}
	}
	slices.SortFunc(sources, func(a, b *source) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.rank, MaxSongs), cmp.Or(b.rank, MaxSongs)), cmp.Compare(b.modified, a.modified), cmp.Compare(a.name, b.name))
	})
	return sources
}

func (l *Library) readSources() {
	sources := l.pending(func(src *source) bool { return !src.read })
	l.work(Reading, len(sources), func(i int, _ *reader) { l.readSource(sources[i]) })
}

// readSource replaces a source's entries, one by one, with those that its content gives.
func (l *Library) readSource(src *source) {
	count, hindered := 0, false
	keep := func(f found) bool {
		entry := src.describe(f)
		hindered = hindered || passing(f.err)
		return l.proceed() && l.keep(src, &count, entry)
	}
	file, size, err := openSource(l.store, src.name)
	var whole bool
	if err == nil {
		whole = songsIn(src.name, file, size, 0, keep)
		file.Close()
	} else if namedAsSong(src.name) {
		keep(found{track: src.name, err: err})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if whole || err != nil {
		src.entries = src.entries[:count]
	}
	src.read = whole && !hindered
	l.changed()
}

// keep makes entry the next of a source's, unless the library is full.
func (l *Library) keep(src *source, count *int, entry *Entry) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case *count < len(src.entries):
		if old := src.entries[*count]; old.Problem != "" || !old.Charted || old.Track != entry.Track {
			src.entries[*count] = entry
		}
	case l.count >= l.limit:
		l.reportFull()
		return false
	default:
		src.entries = append(src.entries, entry)
		l.count++
	}
	*count++
	l.changed()
	return true
}
