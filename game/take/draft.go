package take

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"drumhero/game/judge"
	"drumhero/game/store/pack"
)

const (
	segmentExtension = ".segment"
	// segmentLength is how much of a take one segment holds before the next is begun.
	segmentLength = time.Minute
	// overlap is how far a segment reaches back into the one before, as the latest verdicts may still change.
	overlap = 10 * time.Second
	// Beginning is earlier than anything in a take.
	Beginning time.Duration = math.MinInt64
)

// A segment is a take as it stood at one moment, without what came before a time.
type segment struct {
	from time.Duration
	take *Take
}

var segmentFormat = pack.Format{Magic: "drumhero segment\n", Version: takeFormat.Version}

func (s *segment) layout(c *pack.Coder) {
	pack.Int(c, &s.from)
	s.take.layout(c)
}

// A Draft saves a take while it is being played, so that it outlasts a crash. It writes a file for each minute
// and rewrites only the latest, so a save costs no more in the second hour than in the first. Until Finish
// replaces these segments with the take's own file, the history reads them as the take.
//
// A Draft is not safe for concurrent use.
type Draft struct {
	history *History
	id      string
	// player is the player who was chosen when the take began.
	player string
	// files names the segments that have been begun. The last is being rewritten, unless it is full.
	files []string
	full  bool
	from  time.Duration
	// reached and tally are those of the latest save that worked.
	reached time.Duration
	tally   judge.Tally
}

// NewDraft begins a take. Nothing is written yet.
func (h *History) NewDraft() *Draft {
	return &Draft{history: h, player: h.Player(), from: Beginning, reached: Beginning, full: true}
}

// From returns the time from which the next Save needs the take's strokes and verdicts.
func (d *Draft) From() time.Duration { return d.from }

// Begun reports whether Save has been called.
func (d *Draft) Begun() bool { return d.id != "" }

// Save writes a take as it stands, of which tail holds everything since From.
func (d *Draft) Save(tail *Take) error {
	if d.id == "" {
		d.id = NewID(tail.Started)
	}
	tail.ID, tail.Player = d.id, cmp.Or(tail.Player, d.player)
	if tail.Reached == d.reached && tail.Tally == d.tally { // as during a pause
		return nil
	}
	if d.full {
		d.files = append(d.files, fmt.Sprintf("%s/%s.%04d%s", folder, d.id, len(d.files), segmentExtension))
		d.full = false
	}
	s := segment{from: d.from, take: tail}
	err := d.history.store.Write(d.files[len(d.files)-1], segmentFormat.Write(s.layout))
	if err != nil { // The segment grows until it is written, so that a later one never follows a gap.
		return err
	}
	d.reached, d.tally = tail.Reached, tail.Tally
	// The first segment is written only once, as it holds the chart, which may be large.
	if d.from == Beginning || tail.Reached-d.from >= segmentLength {
		d.from, d.full = tail.Reached-overlap, true
	}
	return nil
}

// Finish saves the whole take in place of its segments. If that fails, they stay.
func (d *Draft) Finish(t *Take) error {
	if d.id == "" {
		d.id = NewID(t.Started)
	}
	t.ID, t.Player = d.id, cmp.Or(t.Player, d.player)
	err := d.history.Save(t)
	if err == nil {
		d.Discard()
	}
	return err
}

// Discard removes the segments, the last first, so that what a crash leaves of them has no gap.
func (d *Draft) Discard() {
	for _, name := range slices.Backward(d.files) {
		_ = d.history.store.Remove(name) // The store reports a failure, and the take's own file comes first anyway.
	}
	d.files = nil
}

// Splice replaces what the take holds from a time on with a later tail of it, whose header it takes.
func (t *Take) Splice(tail *Take, from time.Duration) {
	events := slices.DeleteFunc(t.Events, func(e Event) bool { return e.Time >= from })
	verdicts := slices.DeleteFunc(t.Verdicts, func(v judge.Verdict) bool { return v.Time >= from })
	snapshot := cmp.Or(tail.Snapshot, t.Snapshot) // Only the first segment has it.
	events = append(events, tail.Events...)
	verdicts = append(verdicts, tail.Verdicts...)
	*t = *tail
	t.Snapshot = snapshot
	t.Events = events
	t.Verdicts = verdicts
}

// draftID returns the ID of the take that a stored file is a segment of.
func draftID(name string) (id string, ok bool) {
	id, _, _ = strings.Cut(strings.TrimPrefix(name, folder+"/"), ".")
	return id, strings.HasSuffix(name, segmentExtension)
}

// join reads a take that was never finished from its segments, as far as they can be read.
func (h *History) join(id string, segments []string) (*Take, error) {
	var joined Take
	for i, name := range segments {
		s := segment{take: new(Take)}
		file, err := h.store.Read(name)
		if errors.Is(err, fs.ErrNotExist) { // Another running copy has just finished the take.
			return h.loadFile(id)
		}
		if err == nil {
			err = segmentFormat.Read(file, s.layout)
		}
		if err != nil {
			err = h.store.Unreadable(name, err)
			if i == 0 {
				return nil, err
			}
			break
		}
		joined.Splice(s.take, s.from)
	}
	joined.ID = id
	return &joined, nil
}
