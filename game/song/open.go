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
