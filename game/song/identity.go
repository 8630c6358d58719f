package song

import (
	"encoding/binary"
	"slices"
	"strings"

	"drumhero/game/store"
)

// The share of their figures that two versions of one song have in common, at the least.
const (
	sameWithTitle = 0.3
	sameUntitled  = 0.5
	// A remix has a new title and most of the old notes, so a new title allows for only a small edit.
	sameRetitled = 0.92
)

// richFigures is the fewest figures by which a song can be known without its title.
const richFigures = 40

// ID returns the identity under which the song's history is kept. Another version of a song
// has the same one if its notes are the same, or if the corrections remember a version much like it.
func (s *Song) ID() string { return s.id() }

// Fingerprint returns what Index.Identify needs to give the song's ID without opening it again.
func (s *Song) Fingerprint() Fingerprint { return s.found.fingerprint() }

// Remember stores this version of the song, so that its ID outlasts edits. Call it
// whenever something is kept under the ID. It writes nothing if the version is known.
func (s *Song) Remember(doc *store.Doc[Corrections]) error {
	f := s.Fingerprint()
	if len(f.Sketch) == 0 || slices.ContainsFunc(doc.Get().Known[s.ID()], f.equal) {
		return nil
	}
	return doc.Update(func(c *Corrections) { c.remember(f) })
}

// remember adds a version to its song, and returns the song's ID.
func (c *Corrections) remember(f Fingerprint) string {
	id := c.Index().Identify(f)
	if len(f.Sketch) > 0 && !slices.ContainsFunc(c.Known[id], f.equal) {
		if c.Known == nil {
			c.Known = map[string][]Fingerprint{}
		}
		c.Known[id] = append(slices.Clip(c.Known[id]), f)
	}
	return id
}

func (f Fingerprint) equal(other Fingerprint) bool { return f.ID == other.ID && f.Title == other.Title }

// Index finds the known song that a fingerprint is a version of. Build one to identify many songs.
type Index struct {
	exact  map[string]string
	bySlot map[slotValue][]*version
}

type slotValue struct{ slot, value uint16 }

type version struct {
	song string
	Fingerprint
}

// Index returns an index of the songs that are known now.
func (c Corrections) Index() Index {
	x := Index{exact: map[string]string{}, bySlot: map[slotValue][]*version{}}
	for song := range c.Known {
		for _, v := range c.versions(song) {
			if other, ok := x.exact[v.ID]; !ok || v.song < other {
				x.exact[v.ID] = v.song
			}
			for slot := range v.slots() {
				x.bySlot[v.value(slot)] = append(x.bySlot[v.value(slot)], v)
			}
		}
	}
	return x
}

// versions returns those that are stored under a song's ID, each with the ID that it has now.
// Release 0.1.0 took a remix for its original, and so stored versions that are songs of their own.
func (c Corrections) versions(song string) []*version {
	var all []*version
	for i, f := range c.Known[song] {
		v := &version{f.ID, f}
		like := slices.IndexFunc(all, func(earlier *version) bool {
			return f.ID == earlier.ID || f.sameSong(earlier.Fingerprint, f.shared(earlier.Fingerprint))
		})
		switch {
		case i == 0:
			v.song = song
		case like >= 0:
			v.song = all[like].song
		}
		all = append(all, v)
	}
	return all
}

// CurrentID returns the ID that a song has now, given the ID and the title that a take or a loop has for it.
func (c Corrections) CurrentID(id, title string) string {
	for _, v := range c.versions(id) {
		if v.Title == strings.ToLower(title) {
			return v.song
		}
	}
	return id
}

// Identify returns the ID of the song with that fingerprint.
func (x Index) Identify(f Fingerprint) string {
	if song, ok := x.exact[f.ID]; ok {
		return song
	}
	agreeing := map[*version]int{}
	for slot := range f.slots() {
		for _, v := range x.bySlot[f.value(slot)] {
			agreeing[v]++
		}
	}
	best, most := f.ID, 0
	for v, count := range agreeing {
		if f.sameSong(v.Fingerprint, float64(count)/slots) && (count > most || count == most && v.song < best) {
			best, most = v.song, count
		}
	}
	return best
}

func (f Fingerprint) slots() int { return len(f.Sketch) / slotBytes }

func (f Fingerprint) value(slot int) slotValue {
	return slotValue{uint16(slot), binary.LittleEndian.Uint16(f.Sketch[slot*slotBytes:])}
}

// shared estimates the share of their figures that two versions have in common.
func (f Fingerprint) shared(other Fingerprint) float64 {
	agreeing := 0
	for slot := range min(f.slots(), other.slots()) {
		if f.value(slot) == other.value(slot) {
			agreeing++
		}
	}
	return float64(agreeing) / slots
}

func (f Fingerprint) sameSong(other Fingerprint, shared float64) bool {
	titled := f.Title != "" && other.Title != ""
	switch {
	case titled && f.Title == other.Title:
		return shared >= sameWithTitle
	case min(f.Figures, other.Figures) < richFigures:
		return false
	case titled: // The estimate can err by a tenth, but the share is never more than the ratio of the counts.
		ratio := float64(min(f.Figures, other.Figures)) / float64(max(f.Figures, other.Figures))
		return min(shared, ratio) >= sameRetitled
	}
	return shared >= sameUntitled
}
