package song

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

var (
	errMissing    = errors.New(`there is no such file or bundled track: check the path, or list the tracks with "drumhero tracks"`)
	errFolder     = errors.New("this is a folder: choose an " + formats.Names() + " file inside it")
	errPermission = errors.New("permission to read the file is denied: change its permissions, or open a copy")
)

// Open reads the bundled track of that name, or else the file at that path.
// An error is one line that names the file, the cause and the way out.
func Open(track string, progress work.Progress) (*Song, error) {
	if bpm, ok := MetronomeTempo(track); ok {
		return Metronome(bpm), nil
	}
	read := readFile
	if _, bundled := tracks.Find(track); bundled {
		read = tracks.Read
	}
	data, err := read(track)
	if err != nil {
		return nil, about(track, err)
	}
	return Load(track, data, progress)
}

// Load reads a song from the contents of its file. The track names it.
func Load(track string, data []byte, progress work.Progress) (*Song, error) {
	file, err := formats.Read(data)
	if err != nil {
		return nil, about(track, err)
	}
	seq, err := file.Play(progress)
	if err != nil {
		return nil, about(track, err)
	}
	return New(track, seq), nil
}

// New makes a song of a timeline. The track names it.
func New(track string, seq *timeline.Song) *Song {
	title := strings.TrimSpace(seq.Title)
	if title == "" {
		title = printable.Text(filepath.Base(track))
	}
	bank := mix.NewBank(seq)
	s := &Song{Track: track, Title: title, Seq: seq, Bank: bank, found: newFindings(track, bank)}
	return s.Corrected(Corrections{})
}

func about(track string, err error) error { return fmt.Errorf("%s: %w", printable.Text(track), err) }

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, explain(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, explain(err)
	case info.IsDir():
		return nil, errFolder
	case info.Size() > formats.MaxFileSize:
		return nil, formats.ErrTooLarge
	case !info.Mode().IsRegular():
		// A pipe or a device claims no size, and a buffer that doubled its way to the limit would take four times as much.
		data, err := io.ReadAll(io.LimitReader(file, formats.MaxFileSize+1))
		if err != nil {
			return nil, explain(err)
		}
		return data, nil
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, formats.MaxFileSize+1)); err != nil {
		return nil, explain(err)
	}
	return data.Bytes(), nil
}

// explain words an error from the file system, without the path that it repeats.
func explain(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errMissing
	case errors.Is(err, fs.ErrPermission):
		return errPermission
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("the file cannot be read (%w): check the path and the disk", err)
}
