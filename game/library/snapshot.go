package library

import (
	"maps"
	"slices"
	"strings"
)

// Snapshot is the library at one moment. It never changes.
type Snapshot struct {
	// Songs and Bad, the files that cannot be played, are in order of title. Lessons are in their own order.
	Songs, Bad, Lessons []*Entry
}

// Status returns how far the scan has come.
func (l *Library) Status() Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status
}

// publish makes a new snapshot if anything has changed.
func (l *Library) publish() {
	l.publishing.Lock()
	defer l.publishing.Unlock()
	snapshot := l.gather()
	if snapshot == nil {
		return
	}
	slices.SortFunc(snapshot.Songs, byTitle)
	slices.SortFunc(snapshot.Bad, byTitle)
	slices.SortFunc(snapshot.Lessons, func(a, b *Entry) int { return a.rank - b.rank })
	l.snapshot.Store(snapshot)
}

func (l *Library) gather() *Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.unpublished {
		return nil
	}
	l.unpublished = false
	snapshot := &Snapshot{Songs: make([]*Entry, 0, l.count), Bad: slices.Clone(l.troubles)}
	snapshot.Bad = slices.AppendSeq(snapshot.Bad, maps.Values(l.refused))
	for _, f := range l.files {
		for _, e := range f.entries {
			switch {
			case f.away:
			case e.Problem != "":
				snapshot.Bad = append(snapshot.Bad, e)
			case e.IsLesson():
				snapshot.Lessons = append(snapshot.Lessons, e)
			default:
				snapshot.Songs = append(append(snapshot.Songs, e), e.further...)
			}
		}
	}
	return snapshot
}

// byTitle passes over the ornaments that tracker titles often start with.
func byTitle(a, b *Entry) int {
	if order := strings.Compare(a.words[a.lead:a.named], b.words[b.lead:b.named]); order != 0 {
		return order
	}
	return strings.Compare(a.Track, b.Track)
}
