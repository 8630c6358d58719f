package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"drumhero/internal/work"
)

// Rules tell a restore what only the packages above the store know. It knows the documents that have been opened.
type Rules struct {
	// Checks holds, by extension, a function that returns why a blob cannot be used, or nil if it can.
	Checks map[string]func(file []byte) error
	// Edits holds, by a document's name, a change to make to the backup's copy before it is merged.
	Edits map[string]Migration
}

func (r Rules) check(name string, file []byte) error {
	if check := r.Checks[path.Ext(name)]; check != nil {
		return check(file)
	}
	return nil
}

// Restored says what a backup added.
type Restored struct {
	// Added counts the files that were new or took the place of damaged ones.
	// Merged counts the documents that gained something.
	Added, Merged int
	Skipped       []Skipped
}

// Skipped is a file of a backup that was not taken in, and the reason.
type Skipped struct {
	Name string
	Err  error
}

// Restore merges a backup into the store. It adds the files and the choices that the store lacks, and changes
// nothing sound that it has, so twice is the same as once. If it fails or is stopped, what it has added stays.
func (s *Store) Restore(backup *Archive, rules Rules, progress work.Progress) (Restored, error) {
	if err := backup.check(); err != nil {
		return Restored{}, err
	}
	defer s.restores.Add(1)
	r := restore{store: s, rules: rules}
	for i, e := range backup.entries {
		file, unfit := r.admit(e, progress)
		if err := progress.Step(i+1, len(backup.entries)); err != nil {
			return r.Restored, err
		}
		if unfit != nil {
			r.Skipped = append(r.Skipped, Skipped{e.name, fmt.Errorf("it %w", unfit)})
		} else if err := r.add(file); err != nil {
			return r.Restored, err
		}
	}
	err := r.saveWaiting()
	return r.Restored, err
}

// Restores counts the backups taken in, so that what is built on the store can tell when to look again.
func (s *Store) Restores() int64 { return s.restores.Load() }

// restore is one run of Restore.
type restore struct {
	Restored
	store *Store
	rules Rules
	// waiting are the files that will be saved together, and size is their total.
	waiting []File
	size    int
}

// admit returns an entry as the file to be stored, if it is fit for that.
func (r *restore) admit(e entry, progress work.Progress) (File, error) {
	name, ok := localName(e.name)
	if !ok {
		return File{}, errors.New("has a name that no stored file can have")
	}
	data, err := e.read(progress)
	switch {
	case err != nil:
	case isDoc(name):
		data, err = r.store.format(name).edit(data, r.rules.Edits[strings.TrimSuffix(name, docExtension)])
	default:
		err = r.rules.check(name, data)
	}
	if err != nil && !errors.Is(err, ErrNewer) {
		err = fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return File{Name: name, Data: data}, err
}

// add queues a file. A document ends its batch, so that no two are merged into one file at once.
func (r *restore) add(file File) error {
	r.waiting = append(r.waiting, file)
	r.size += len(file.Data)
	if len(r.waiting) < batch && r.size <= MaxFileSize/batch && !isDoc(file.Name) {
		return nil
	}
	err := r.saveWaiting()
	if d := r.store.openDocs()[file.Name]; d != nil {
		d.Reload()
	}
	return err
}

// saveWaiting takes in the queued files. It fails only if the backend refuses to write.
func (r *restore) saveWaiting() error {
	s, files := r.store, r.waiting
	r.waiting, r.size = nil, 0
	s.changing.Lock()
	defer s.changing.Unlock()
	unlock, err := s.backend.Lock()
	if err == nil {
		defer unlock()
		for _, result := range atOnce(files, r.save) {
			r.Added += result.Added
			r.Merged += result.Merged
			r.Skipped = append(r.Skipped, result.Skipped...)
			err = cmp.Or(err, result.refusal)
		}
	}
	if err != nil {
		return fmt.Errorf("only a part was restored, as nothing more can be saved in %s (%s): "+
			"free some space or allow writing there, and restore it again", s.Locate("."), lastWords(err))
	}
	return nil
}

// outcome is what came of one file.
type outcome struct {
	Restored
	refusal error
}

func (r *restore) save(theirs File) outcome {
	file, result := r.combine(theirs)
	if result.Added+result.Merged == 0 {
		return outcome{Restored: result}
	}
	if err := r.store.backend.Write(theirs.Name, file); err != nil {
		return outcome{refusal: err}
	}
	return outcome{Restored: result}
}

// combine returns what is to be written for a file of the backup, if anything, and what that amounts to.
func (r *restore) combine(theirs File) ([]byte, Restored) {
	s, name := r.store, theirs.Name
	skip := func(why error) ([]byte, Restored) { return nil, Restored{Skipped: []Skipped{{name, why}}} }
	ours, err := s.Read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return theirs.Data, Restored{Added: 1}
	case err != nil:
		return skip(s.unreadable(name, err))
	case bytes.Equal(ours, theirs.Data):
		return nil, Restored{}
	case isDoc(name):
		merged, err := s.format(name).merge(ours, theirs.Data)
		if err != nil {
			return skip(s.unreadable(name, err))
		}
		if merged == nil {
			return nil, Restored{}
		}
		return merged, Restored{Merged: 1}
	}
	if err := r.rules.check(name, ours); err != nil && !errors.Is(err, ErrNewer) {
		return theirs.Data, Restored{Added: 1}
	}
	return skip(fmt.Errorf("it differs from %s, which was kept", s.Locate(name)))
}

// format returns how a document is stored. A document that is not open is taken to be any JSON of version 1.
func (s *Store) format(name string) *format {
	if d := s.openDocs()[name]; d != nil {
		return d.describe()
	}
	return &format{of: opaque}
}

func isDoc(name string) bool { return path.Ext(name) == docExtension }
