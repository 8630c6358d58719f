package library

import (
	"time"

	"drumhero/game/store/pack"
)

const cacheName = "library.index"

var cacheFormat = pack.Format{Magic: "drumhero library\n", Version: 1}

// cache is the sources as the last run left them.
type cache struct{ sources []source }

func (l *Library) saveCache() {
	l.caching.Lock()
	defer l.caching.Unlock()
	l.mu.Lock()
	if !l.uncached {
		l.mu.Unlock()
		return
	}
	l.uncached = false
	saved := cache{make([]source, 0, len(l.sources))}
	for _, src := range l.sources {
		if src.read {
			saved.sources = append(saved.sources, *src)
			saved.sources[len(saved.sources)-1].entries = append([]*Entry(nil), src.entries...)
		}
	}
	l.mu.Unlock()
	l.store.WriteCache(cacheName, cacheFormat.Write(saved.layout))
}

// loadCache takes in what the last run learned. What another build learned is shown until it has been checked.
func (l *Library) loadCache() {
	var saved cache
	file, outdated := l.store.ReadAnyCache(cacheName)
	if cacheFormat.Read(file, saved.layout) != nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range saved.sources {
		src := &saved.sources[i]
		src.read = true
		for _, e := range src.entries {
			e.outdated, e.added = e.outdated || outdated, time.Unix(0, src.modified)
			src.read = src.read && (!outdated || e.Problem == "")
		}
		switch bundled := l.sources[src.name]; {
		case src.rank == 0:
			l.sources[src.name] = src
			l.count += len(src.entries)
		case bundled != nil && !outdated && len(src.entries) == 1 && src.entries[0].Charted:
			e := *bundled.entries[0]
			e.Facts = src.entries[0].Facts
			bundled.entries[0] = &e
		}
	}
	l.unpublished = true
}

func (saved *cache) layout(c *pack.Coder) {
	pack.List(c, &saved.sources, func(src *source) {
		pack.String(c, &src.name)
		pack.String(c, &src.place)
		pack.Int(c, &src.size)
		pack.Int(c, &src.modified)
		pack.Int(c, &src.rank)
		pack.Bool(c, &src.away)
		pack.List(c, &src.entries, func(e **Entry) {
			if *e == nil {
				*e = new(Entry)
			}
			(*e).layout(c)
		})
	})
}

func (e *Entry) layout(c *pack.Coder) {
	f := &e.fingerprint
	for _, text := range [...]*string{&e.Track, &e.Title, &e.Folder, &e.Problem, &e.words, &e.ID, &e.samples, &e.corrected, &f.ID, &f.Title} {
		pack.String(c, text)
	}
	pack.Bytes(c, &f.Sketch)
	pack.Int(c, &f.Figures)
	pack.Int(c, &e.lead)
	pack.Int(c, &e.named)
	c.Require(0 <= e.lead && e.lead <= e.named && e.named <= len(e.words))
	pack.Bool(c, &e.Charted)
	pack.Bool(c, &e.outdated)
	pack.Int(c, &e.Length)
	pack.Float(c, &e.BPM)
	for level := range e.Difficulty {
		pack.Int(c, &e.Difficulty[level])
	}
}
