package library

import (
	"errors"
	"fmt"

	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/internal/work"
)

func (d *drop) importAll(f *source.File, direct bool, progress work.Progress) error {
	empty := true
	for found := range f.Songs(progress) {
		empty = false
		err := d.importSong(found)
		if err != nil && d.progress.Check() == nil {
			d.refuse(found.Track, err)
		}
		if d.room < 0 {
			break
		}
	}
	switch {
	case !empty || !direct:
		return nil
	case f.IsZip():
		return source.ErrNoSongs
	}
	return f.Refusal()
}

func (d *drop) importSong(found source.Found) error {
	s := d.library.store
	if _, err := found.Parse(); err != nil {
		return err
	}
	copied, err := source.CopyOf(s, found, d.progress)
	if err != nil {
		return err
	}
	if !copied.Exists {
		d.room--
	}
	if d.room < 0 {
		return fmt.Errorf("the library is at its limit of %d songs; remove some first", d.library.limit)
	}
	if !copied.Sound || s.Holding() { // What is held reads as if it were saved.
		err = copied.Save(s, d.progress)
	}
	switch {
	case errors.Is(err, store.ErrHeld):
		d.Unsaved++
	case err != nil:
		return err
	case copied.Sound:
		d.Present++
	default:
		d.Added++
	}
	d.Tracks = append(d.Tracks, copied.Track)
	d.library.setRefusal(found.Track, nil)
	d.library.setReplaced(copied.Track, false)
	return nil
}

func (d *drop) refuse(name string, err error) {
	d.Refused = append(d.Refused, source.About(name, err))
	d.library.setRefusal(name, err)
}

// setRefusal lists a dropped file among the bad ones, or with no error takes it off that list.
func (l *Library) setRefusal(name string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil {
		delete(l.refused, name)
	} else if len(l.refused) < l.limit {
		l.refused[name] = badEntry(name, err)
	}
	l.unpublished = true
}

// Remove deletes the game's copy of an imported song. Its takes stay.
func (l *Library) Remove(e *Entry) {
	if e.Imported() {
		_ = source.RemoveImported(l.store, e.Track) // The store reports a failure.
		l.Rescan()
	}
}
