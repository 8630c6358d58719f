package take

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/store/pack"
	"drumhero/internal/work"
)

const (
	folder    = "takes"
	extension = ".take"
	indexName = "takes.index"
)

// History is every take that was ever saved. It is safe for concurrent use.
type History struct {
	// Indexing, which may be set before use, hears of the takes that have to be opened for their summaries.
	Indexing work.Progress

	store  *store.Store
	filing *store.Doc[filing]
	player atomic.Pointer[string]

	// saving guards saved: the summaries, by ID, of takes saved since the last refresh. So a save never waits for a refresh.
	saving sync.Mutex
	saved  map[string]Summary

	mu        sync.Mutex
	loaded    bool
	summaries []Summary // in order of ID; replaced, never changed, since callers hold it
	// drafts are the takes among the summaries that had only segments. They may still grow, so the index leaves them out.
	drafts drafts
}

// OpenHistory returns the history in a store. It reads nothing yet.
func OpenHistory(s *store.Store) *History {
	return &History{store: s, filing: openFiling(s), saved: map[string]Summary{}}
}

// NewID returns an ID that sorts by time. Fifty random bits keep running copies apart.
func NewID(started time.Time) string {
	const digits = "0123456789abcdefghjkmnpqrstvwxyz"
	id := fmt.Appendf(started.UTC().AppendFormat(nil, "20060102-150405"), "-%03d", started.Nanosecond()/1e6)
	for range 10 {
		id = append(id, digits[rand.N(len(digits))])
	}
	return string(id)
}

func fileName(id string) string { return folder + "/" + id + extension }

// Save keeps a take, and gives it an ID if it has none. If the disk refuses, the store
// reports it, and the take is still part of the history while the game runs.
func (h *History) Save(t *Take) error {
	if t.Started.IsZero() {
		t.Started = time.Now()
	}
	if t.ID == "" {
		t.ID = NewID(t.Started)
	}
	t.Player = cmp.Or(t.Player, h.Player(), h.FirstPlayer())
	err := h.store.Write(fileName(t.ID), takeFormat.Write(t.layout))

	h.saving.Lock()
	defer h.saving.Unlock()
	h.saved[t.ID] = t.Summary()
	return err
}

// Load returns a saved take, whoever played it. The error for an unknown ID is fs.ErrNotExist.
func (h *History) Load(id string) (*Take, error) {
	filed := h.filing.Get()
	if filed.Deleted[id] != "" {
		return nil, errors.New("the take has been deleted: bring it back in Progress, under Deleted takes")
	}
	t, err := h.load(id)
	if err == nil {
		filed.assign(&t.Header)
	}
	return t, err
}

func (h *History) load(id string) (*Take, error) {
	t, err := h.loadFile(id)
	if !errors.Is(err, fs.ErrNotExist) {
		return t, err
	}
	_, drafts := h.list()
	if drafts[id] == nil {
		return nil, err
	}
	return h.join(id, drafts[id])
}

func (h *History) loadFile(id string) (*Take, error) {
	file, err := h.store.Read(fileName(id))
	return h.decode(id, file, err)
}

func (h *History) decode(id string, file []byte, err error) (*Take, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unknownID(id)
	}
	var t Take
	if err == nil {
		err = takeFormat.Read(file, t.layout)
	}
	if err != nil {
		return nil, h.store.Unreadable(fileName(id), err)
	}
	t.ID = id
	t.Song = song.OpenCorrections(h.store).Get().CurrentID(t.Song, t.Title)
	return &t, nil
}

type unknownID string

func (id unknownID) Error() string {
	return fmt.Sprintf("no take has the id %q: `drumhero stats` lists them", string(id))
}

func (unknownID) Unwrap() error { return fs.ErrNotExist }

// stored returns every readable take as its file has it, oldest first. The caller must not change the result.
func (h *History) stored() []Summary {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.refresh()
	return h.summaries
}

func (h *History) find(id string) (int, bool) {
	return slices.BinarySearchFunc(h.summaries, id, func(s Summary, id string) int { return strings.Compare(s.ID, id) })
}

// refresh matches the summaries to the files, opening only takes that the index lacks.
func (h *History) refresh() {
	if !h.loaded {
		var indexed []Summary
		if indexFormat.Read(h.store.ReadCache(indexName), indexLayout(&indexed)) == nil {
			h.summaries = indexed
		}
	}
	h.loaded = true
	h.saving.Lock()
	saved := h.saved
	h.saved = map[string]Summary{}
	h.saving.Unlock()
	ids, drafts := h.list()
	wereDrafts := h.drafts
	h.drafts = drafts
	sameIDs := slices.EqualFunc(ids, h.summaries, func(id string, s Summary) bool { return id == s.ID })
	if len(saved) == 0 && sameIDs && len(drafts) == len(wereDrafts) {
		return
	}
	summaries := make([]Summary, 0, len(ids))
	var unknown []string
	for _, id := range ids {
		summary, justSaved := saved[id]
		i, found := h.find(id)
		switch {
		case justSaved:
			summaries = append(summaries, summary)
		case found && len(drafts[id]) == len(wereDrafts[id]):
			summaries = append(summaries, h.summaries[i])
		default:
			unknown = append(unknown, id)
		}
	}
	indexIsBehind := false
	for t := range h.takes(unknown, drafts, h.Indexing) {
		summaries = append(summaries, t.Summary())
		indexIsBehind = indexIsBehind || drafts[t.ID] == nil
	}
	if len(unknown) > 0 {
		slices.SortFunc(summaries, func(a, b Summary) int { return strings.Compare(a.ID, b.ID) })
	}
	if indexIsBehind {
		finished := slices.DeleteFunc(slices.Clone(summaries), func(s Summary) bool { return drafts[s.ID] != nil })
		h.store.WriteCache(indexName, indexFormat.Write(indexLayout(&finished)))
	}
	h.summaries = summaries
}

// drafts holds, by ID, the names of the segments of each take that has no file of its own, in order.
type drafts map[string][]string

// list returns the ID of every take, in order, and which of them are drafts.
func (h *History) list() ([]string, drafts) {
	names, err := h.store.List(folder)
	if err != nil {
		h.store.Report(fmt.Errorf("cannot list your takes (%w): allow reading there", err))
	}
	ids := make([]string, 0, len(names))
	unfinished := drafts{}
	for _, name := range names {
		if id, ok := strings.CutSuffix(name[len(folder)+1:], extension); ok {
			ids = append(ids, id)
			delete(unfinished, id) // Its segments are listed before it.
		} else if id, ok := draftID(name); ok {
			unfinished[id] = append(unfinished[id], name)
		}
	}
	ids = slices.AppendSeq(ids, maps.Keys(unfinished))
	slices.Sort(ids)
	return ids, unfinished
}

func indexLayout(summaries *[]Summary) func(*pack.Coder) {
	return func(c *pack.Coder) { pack.List(c, summaries, func(s *Summary) { s.layout(c) }) }
}

// Takes yields every readable take of the chosen player, oldest first, loading one at a time.
func (h *History) Takes(progress work.Progress) iter.Seq[*Take] {
	ids, drafts := h.list()
	filed, which := h.filing.Get(), selection{player: h.Player()}
	return func(yield func(*Take) bool) {
		for t := range h.takes(ids, drafts, progress) {
			if which.admits(&filed, &t.Header) && !yield(t) {
				return
			}
		}
	}
}

func (h *History) takes(ids []string, drafts drafts, progress work.Progress) iter.Seq[*Take] {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = fileName(id)
	}
	return func(yield func(*Take) bool) {
		done := 0
		for file := range h.store.ReadEach(names) {
			id := ids[done]
			t, err := h.decode(id, file.Data, file.Err)
			if errors.Is(err, fs.ErrNotExist) && drafts[id] != nil {
				t, err = h.join(id, drafts[id])
			}
			if err == nil && !yield(t) {
				return
			}
			done++
			if progress.Step(done, len(ids)) != nil {
				return
			}
		}
	}
}
