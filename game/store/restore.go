package store

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"drumhero/internal/turn"
	"drumhero/internal/work"
)

// mostSwelling is how many times its own size a backup may unpack to, beyond one largest file.
// Songs and takes come nowhere near it.
const mostSwelling = 100

// IsBackup reports whether a zip is one that Backup wrote.
func IsBackup(archive *zip.Reader) bool {
	_, err := fs.Stat(archive, manifestName)
	return err == nil
}

// Restored says what a backup added.
type Restored struct {
	// Added counts the files that were new, and Merged the documents that gained something.
	Added, Merged int
	// Skipped has a reason for each entry that was not taken in.
	Skipped []error
}

// Restore merges a backup into the store. It adds the files and the entries of documents
// that the store lacks, and changes nothing that it has, so twice is the same as once.
func (s *Store) Restore(archive *zip.Reader, progress work.Progress) (Restored, error) {
	var result Restored
	if err := checkBackup(archive); err != nil {
		return result, err
	}
	defer s.restores.Add(1)
	var waiting []File
	size := 0
	for i, entry := range archive.File {
		if turn.Give(); s.interrupted.Load() {
			return result, ErrInterrupted
		}
		if entry.Name != manifestName && !entry.FileInfo().IsDir() && !isCache(entry.Name) {
			if data, err := s.admit(entry); err != nil {
				result.Skipped = append(result.Skipped, fmt.Errorf("%q %w", entry.Name, err))
			} else {
				waiting, size = append(waiting, File{Name: entry.Name, Data: data}), size+len(data)
			}
		}
		// A document ends its batch, so that no two are merged into one file at once.
		if len(waiting) == batch || size > MaxFileSize/batch || isDoc(entry.Name) || i == len(archive.File)-1 {
			if err := s.mergeFiles(waiting, &result); err != nil {
				return result, err
			}
			if d := s.openDocs()[entry.Name]; d != nil {
				d.Reload()
			}
			waiting, size = nil, 0
		}
		progress.Tell(i+1, len(archive.File))
	}
	return result, nil
}

// Restores counts the backups taken in, so that what is built on the store can tell when to look again.
func (s *Store) Restores() int64 { return s.restores.Load() }

func checkBackup(archive *zip.Reader) error {
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == manifestName })
	if i < 0 {
		return errors.New("this zip is not a Drum Hero backup: choose a file that the game's Back up made")
	}
	file, err := unpack(archive.File[i])
	if err == nil {
		_, err = openEnvelope(file, 1)
	}
	if errors.Is(err, ErrNewer) {
		return fmt.Errorf("this backup %w: update Drum Hero to use it", ErrNewer)
	} else if err != nil {
		return fmt.Errorf("this backup %w (%w): make it again", ErrDamaged, err)
	}
	var packed, unpacked uint64
	for _, entry := range archive.File {
		if entry.UncompressedSize64 <= MaxFileSize {
			packed += min(entry.CompressedSize64, entry.UncompressedSize64)
			unpacked += entry.UncompressedSize64
		}
	}
	if unpacked > MaxFileSize+mostSwelling*packed {
		return fmt.Errorf("this backup %w (it unpacks to over %d times its size): make it again", ErrDamaged, mostSwelling)
	}
	return nil
}

func unpack(entry *zip.File) ([]byte, error) {
	if entry.UncompressedSize64 > MaxFileSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB", MaxFileSize>>20)
	}
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return work.ReadAll(r, int64(entry.UncompressedSize64), nil) // archive/zip fails past the size that the entry claims
}

// admit returns an entry's content if it is fit for the store.
func (s *Store) admit(entry *zip.File) ([]byte, error) {
	if !validName(entry.Name) {
		return nil, errors.New("is not the name of a stored file")
	}
	file, err := unpack(entry)
	if err == nil && isDoc(entry.Name) {
		_, _, err = s.format(entry.Name).parse(file)
	}
	if err != nil && !errors.Is(err, ErrNewer) {
		err = fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return file, err
}

// mergeFiles takes some files in at once. It fails only if the backend refuses to write.
func (s *Store) mergeFiles(files []File, result *Restored) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	unlock, err := s.backend.Lock()
	if err != nil {
		return s.unwritable(err)
	}
	defer unlock()
	for _, m := range atOnce(files, s.mergeFile) {
		result.Added, result.Merged, result.Skipped = result.Added+m.Added, result.Merged+m.Merged, append(result.Skipped, m.Skipped...)
		err = cmp.Or(err, m.refusal)
	}
	return err
}

// outcome is what came of one file.
type outcome struct {
	Restored
	refusal error
}

func (s *Store) mergeFile(theirs File) (result outcome) {
	name, file, count := theirs.Name, theirs.Data, &result.Added
	ours, err := s.Read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case err == nil && bytes.Equal(ours, file):
		return result
	case err == nil && isDoc(name):
		file, err = s.format(name).merge(ours, file)
		count = &result.Merged
	case err == nil:
		result.Skipped = []error{fmt.Errorf("%q differs from %s, which was kept", name, s.Locate(name))}
		return result
	}
	if err != nil {
		result.Skipped = []error{s.Unreadable(name, err)}
	} else if file != nil {
		if err := s.backend.Write(name, file); err != nil {
			result.refusal = s.unwritable(err)
		} else {
			*count++
		}
	}
	return result
}

// format returns that of a document. One that is not open is taken to be any JSON of version 1.
func (s *Store) format(name string) *format {
	if d := s.openDocs()[name]; d != nil {
		return d.describe()
	}
	return &format{of: opaque}
}

func isDoc(name string) bool { return path.Ext(name) == docExtension }
