package song

import (
	"fmt"
	"path/filepath"
	"strings"

	"drumhero/internal/printable"
	"drumhero/internal/work"
	"drumhero/tracks"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// Load reads a song from the contents of its file. The track names it.
// An error is one line that names the file, the cause and the way out.
func Load(track string, data []byte, progress work.Progress) (*Song, error) {
	return LoadNumber(track, data, 1, nil, progress)
}

// LoadNumber is Load for one of the songs that a module holds, which count from 1.
// A MIDI file is played on the bank, or on our own if that is nil.
func LoadNumber(track string, data []byte, number int, bank gm.Bank, progress work.Progress) (*Song, error) {
	file, err := formats.Read(data)
	if err != nil {
		return nil, about(track, err)
	}
	file.MIDI = midiOptions(bank)
	seq, err := file.PlaySong(number, progress)
	if err != nil {
		return nil, about(track, err)
	}
	return NewNumber(track, seq, number), nil
}

// Timelines plays every song in a file, for one who needs their charts and not the player's choice of sounds.
func Timelines(file *formats.File, progress work.Progress) ([]*timeline.Song, error) {
	file.MIDI = midiOptions(nil)
	return file.Songs(progress)
}

// Timeline is Timelines for one song, from 1.
func Timeline(file *formats.File, number int, progress work.Progress) (*timeline.Song, error) {
	file.MIDI = midiOptions(nil)
	return file.PlaySong(number, progress)
}

// New makes a song of a timeline. The track names it.
func New(track string, seq *timeline.Song) *Song {
	title := strings.TrimSpace(seq.Title)
	if title == "" {
		title = printable.Text(filepath.Base(track))
	}
	if _, lesson := tracks.FindLesson(track); lesson {
		nameDrums(seq)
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
