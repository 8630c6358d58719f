package library

import (
	"cmp"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/source"
)

// Phase is what a scan is doing.
type Phase uint8

// The phases, in order. Songs can be browsed and played in all of them.
const (
	Idle Phase = iota
	// Listing finds files, Reading their titles and Charting their drums.
	Listing
	Reading
	Charting
)

// Status is how far a scan has come with its phase.
type Status struct {
	Phase       Phase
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
	seen := l.revision() // It is read before the first scan, so that no change during that scan is missed.
	l.tasks.Go(func() { l.keepFresh(seen) })
	for l.proceed() {
		var poll <-chan time.Time
		if watched := l.scan(&w); !watched {
			poll = time.After(pollEvery)
		}
		select {
		case <-l.wake:
		case <-poll:
		case <-l.open.Done():
		}
	}
}

// scan goes through the phases once. It reports whether changes to the folders will all be noticed.
func (l *Library) scan(w *watcher) (watched bool) {
	l.begin(Listing, 0)
	watched = l.list(w)
	l.publish()
	l.readFiles()
	l.chartEntries()
	if len(l.wake) == 0 && l.proceed() {
		l.publish()
		l.begin(Idle, 0)
		l.saveCache()
	}
	return watched
}

// revision returns a number that grows with each restored backup and each new correction.
func (l *Library) revision() int64 { return l.store.Restores() + l.corrections.Revision() }

// keepFresh shows and saves a scan's progress, and notices restored backups and new corrections.
func (l *Library) keepFresh(seen int64) {
	tick := time.NewTicker(publishEvery)
	defer tick.Stop()
	cached := time.Now()
	for l.proceed() {
		l.publish()
		if time.Since(cached) > cacheEvery {
			l.saveCache()
			cached = time.Now()
		}
		if now := l.revision(); now != seen {
			seen = now
			l.Rescan()
		}
		select {
		case <-tick.C:
		case <-l.open.Done():
		}
	}
}

func (l *Library) begin(phase Phase, total int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.status = Status{Phase: phase, Total: total}
}

// work runs the jobs of one phase of the scan, in parallel. A request to scan again stops it, and the new scan takes up
// the jobs that are left. It first runs for a second regardless, so that a folder that never stops changing is still
// scanned.
func (l *Library) work(phase Phase, jobs int, do func(job int, r *source.Reader)) {
	if jobs == 0 {
		return
	}
	l.begin(phase, jobs)
	began := time.Now()
	var next atomic.Int64
	var workers sync.WaitGroup
	// Go is left a processor for the sound and the picture, so that they never queue behind a song.
	for range max(min(runtime.GOMAXPROCS(0)-1, runtime.NumCPU(), mostWorkers), 1) {
		workers.Go(func() {
			r := source.Reader{Store: l.store}
			defer r.Close()
			for l.proceed() && (len(l.wake) == 0 || time.Since(began) < time.Second) {
				job := int(next.Add(1)) - 1
				if job >= jobs {
					return
				}
				do(job, &r)
				l.mu.Lock()
				l.status.Done++
				done := l.status.Done
				l.mu.Unlock()
				_ = l.progress.Step(done, jobs) // The loop asks again.
			}
		})
	}
	workers.Wait()
}

// pending returns the reachable files that want accepts: the bundled, then the newest.
func (l *Library) pending(want func(*file) bool) (files []*file) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range l.files {
		if !f.away && want(f) {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, func(a, b *file) int {
		return cmp.Or(
			cmp.Compare(cmp.Or(a.rank, MaxSongs), cmp.Or(b.rank, MaxSongs)),
			cmp.Compare(b.modified, a.modified),
			cmp.Compare(a.name, b.name),
		)
	})
	return files
}

func (l *Library) readFiles() {
	files := l.pending(func(f *file) bool { return !f.read })
	l.work(Reading, len(files), func(i int, _ *source.Reader) { l.readFile(files[i]) })
}

// readFile replaces a file's entries, one by one, with those that its content gives.
func (l *Library) readFile(f *file) {
	count, again := 0, false
	for found := range l.songsIn(f.name) {
		again = again || source.Transient(found.Err)
		if !l.keep(f, &count, f.describe(found)) {
			return
		}
	}
	if !l.proceed() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count -= len(f.entries) - count
	f.entries, f.read = f.entries[:count], !again
	l.changed()
}

func (l *Library) songsIn(name string) iter.Seq[source.Found] {
	return func(yield func(source.Found) bool) {
		opened, err := source.Open(l.store, name)
		if err == nil {
			defer opened.Close()
			opened.Songs(l.progress.Uncounted())(yield)
		} else if source.Missed(name, err) {
			yield(source.Found{Track: name, Err: err})
		}
	}
}

// keep makes entry the next of a file's, unless the library is full.
func (l *Library) keep(f *file, count *int, entry *Entry) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case *count < len(f.entries):
		old := f.entries[*count]
		if old.Problem != "" || !old.Charted || old.Track != entry.Track {
			f.entries[*count] = entry
		}
	case l.count >= l.limit:
		l.reportFull()
		return false
	default:
		f.entries = append(f.entries, entry)
		l.count++
	}
	*count++
	l.changed()
	return true
}
