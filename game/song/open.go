package song

import (
	"fmt"
	"path/filepath"
	"strings"

	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Load reads a song from the contents of its file. The track names it.
// An error is one line that names the file, the cause and the way out.
func Load(track string, data []byte, progress work.Progress) (*Song, error) {
	return LoadNumber(track, data, 1, progress)
}

// LoadNumber is Load for one of the songs that a module holds, which count from 1.
func LoadNumber(track string, data []byte, number int, progress work.Progress) (*Song, error) {
	file, err := formats.Read(data)
	if err != nil {
		return nil, about(track, err)
	}
	seq, err := file.PlaySong(number, progress)
	if err != nil {
		return nil, about(track, err)
	}
	return NewNumber(track, seq, number), nil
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

// NewNumber is New for one of the songs that a module holds. A further song has its number in its
// title, which also keeps its identity apart from that of the first, whose patterns it may share.
func NewNumber(track string, seq *timeline.Song, number int) *Song {
	if title := strings.TrimSpace(seq.Title); number > 1 && title != "" {
		seq.Title = fmt.Sprintf("%s (song %d)", title, number)
	}
	return New(track, seq)
}

func about(track string, err error) error { return fmt.Errorf("%s: %w", printable.Text(track), err) }
