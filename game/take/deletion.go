package take

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"drumhero/game/store"
)

// Delete takes a take out of the history. Its files stay for DeletedDays.
func (h *History) Delete(id string, now time.Time) error {
	return h.filing.Update(func(f *filing) { f.Deleted[id] = now.Format(time.DateOnly) })
}

// Undelete brings a deleted take back.
func (h *History) Undelete(id string) error {
	return h.filing.Update(func(f *filing) { delete(f.Deleted, id) })
}

// EraseDeleted removes the files of the takes that were deleted more than DeletedDays ago.
func (h *History) EraseDeleted(now time.Time) error {
	h.filing.Reload()
	var failures error
	for id, day := range h.filing.Get().Deleted {
		deleted, err := time.ParseInLocation(time.DateOnly, day, now.Location())
		if err == nil && now.After(deleted.AddDate(0, 0, DeletedDays+1)) {
			failures = errors.Join(failures, h.erase(id))
		}
	}
	return failures
}

// erase removes a take's own file, and any segments that a crash or a full disk has left of it.
func (h *History) erase(id string) error {
	names, err := h.store.List(folder)
	for _, name := range names {
		of, isSegment := draftID(name)
		if name == fileName(id) || isSegment && of == id {
			err = errors.Join(err, h.store.Remove(name))
		}
	}
	if err != nil {
		return err
	}
	return h.filing.Update(func(f *filing) {
		delete(f.Deleted, id)
		delete(f.Moved, id)
	})
}

// SpareTakes returns the edit to a backup's filing that keeps a restore from deleting any take that is here now,
// or from giving an unnamed first player's takes to the backup's first player.
func (h *History) SpareTakes() store.Migration {
	ids, _ := h.list()
	return func(backup *store.Data) {
		if len(ids) > 0 {
			backup.Set("first_player", nil)
		}
		var deleted map[string]string
		_ = json.Unmarshal(backup.Get("deleted"), &deleted) // It stays empty if there are none.
		for id := range deleted {
			_, here := slices.BinarySearch(ids, id)
			if here {
				backup.Set("deleted."+id, nil)
			}
		}
	}
}
