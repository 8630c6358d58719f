package library

import (
	"time"

	"drumhero/game/store/pack"
)

const cacheName = "library.index"

var cacheFormat = pack.Format{Magic: "drumhero library\n", Version: 1}

// cache is the files as the last run left them.
type cache struct{ files []file }

func (l *Library) saveCache() {
	l.caching.Lock()
	defer l.caching.Unlock()
	l.mu.Lock()
	if !l.uncached {
		l.mu.Unlock()
		return
	}
	l.uncached = false
	saved := cache{make([]file, 0, len(l.files))}
	for _, f := range l.files {
		if f.read {
			saved.files = append(saved.files, *f)
			saved.files[len(saved.files)-1].entries = append([]*Entry(nil), f.entries...)
		}
	}
	l.mu.Unlock()
	l.store.WriteCache(cacheName, cacheFormat.Write(saved.layout))
}

// loadCache takes in what the last run learned. What another build learned is shown until it has been checked.
func (l *Library) loadCache() {
	var saved cache
	data, outdated := l.store.ReadAnyCache(cacheName)
	if cacheFormat.Read(data, saved.layout) != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range saved.files {
		f := &saved.files[i]
		f.read = !outdated // Another build may find songs in a file that this one passed over.
		for _, e := range f.entries {
			e.outdated, e.added = e.outdated || outdated, time.Unix(0, f.modified)
			for _, further := range e.further {
				further.added = e.added
			}
		}
		switch bundled := l.files[f.name]; {
		case f.rank == 0:
			l.files[f.name] = f
			l.count += len(f.entries)
		case bundled != nil && !outdated && len(f.entries) == 1 && f.entries[0].Charted:
			e := *bundled.entries[0]
			e.Facts = f.entries[0].Facts
			bundled.entries[0] = &e
		}
	}
	l.unpublished = true
}

func (saved *cache) layout(c *pack.Coder) {
	pack.List(c, &saved.files, func(f *file) {
		pack.String(c, &f.name)
		pack.String(c, &f.folder)
		pack.Int(c, &f.size)
		pack.Int(c, &f.modified)
		pack.Int(c, &f.rank)
		pack.Bool(c, &f.away)
		entriesLayout(c, &f.entries)
	})
}

func entriesLayout(c *pack.Coder, entries *[]*Entry) {
	pack.Pointers(c, entries, func(e *Entry) { e.layout(c) })
}

func (e *Entry) layout(c *pack.Coder) {
	f := &e.fingerprint
	texts := [...]*string{
		&e.Track, &e.Title, &e.Folder, &e.Problem, &e.words, &e.ID, &e.samples, &e.corrected, &f.ID, &f.Title,
	}
	for _, text := range texts {
		pack.String(c, text)
	}
	pack.Bytes(c, &f.Sketch)
	pack.Int(c, &f.Figures)
	pack.Int(c, &e.lead)
	pack.Int(c, &e.named)
	c.Require(0 <= e.lead && e.lead <= e.named && e.named <= len(e.words))
	entriesLayout(c, &e.further)
	pack.Bool(c, &e.Charted)
	pack.Bool(c, &e.outdated)
	pack.Int(c, &e.Length)
	pack.Float(c, &e.BPM)
	pack.Bool(c, &e.ownDrums)
	for level := range e.Difficulty {
		pack.Int(c, &e.Difficulty[level])
		pack.Int(c, &e.charts[level])
		pack.Int(c, &e.writtenCharts[level])
	}
}
