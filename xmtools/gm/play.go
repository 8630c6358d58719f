package gm

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"drumhero/internal/work"
	"drumhero/xmtools/internal/record"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/timeline"
)

var errNoNotes = errors.New("the MIDI file has no notes; export it again with its tracks")

// Options say how a file is played.
type Options struct {
	Bank Bank
	// KitKey, if set, gives the General MIDI key for a note in a file that holds only
	// drums. Such a file was probably recorded on a kit, which has notes of its own.
	KitKey func(key uint8) uint8
}

// Play goes through a file once. The song refers to f, which must not change afterwards.
func Play(f *smf.File, o Options, progress work.Progress) (*timeline.Song, error) {
	p := perform(f)
	switch {
	case len(p.notes) == 0:
		return nil, cmp.Or(f.Damage, errNoNotes)
	case p.end >= timeline.MaxDuration:
		return nil, timeline.ErrTooLong
	}
	score, rows, err := countBars(f, p.end)
	if err != nil {
		return nil, err
	}
	end := score.Beats[len(score.Beats)-1]
	if end > timeline.MaxDuration {
		return nil, timeline.ErrTooLong
	}
	score.DrumsOnly = !slices.ContainsFunc(p.notes, func(n *note) bool { return !n.preset.Drums })
	if score.DrumsOnly {
		p.takeAsKit(o.KitKey)
		p.addClick(score)
	}
	song := &timeline.Song{
		Title: f.Title(), Source: f, Score: score, Times: layTicks(rows, p.notes, end),
		Ramps: timeline.Ramps{Rise: time.Millisecond, Fall: 3 * time.Millisecond},
	}
	const fullVolume = 64
	song.Rows, song.Global = placeRows(rows, song), slices.Repeat([]uint8{fullVolume}, len(song.Times)-1)
	if f.Damage != nil {
		song.Remarks = []string{"The file is damaged or cut short, so some of its notes are missing."}
	}

	voices, err := cast(song, p, o.Bank, progress.Between(0, 0.7))
	if err != nil {
		return nil, err
	}
	rec := record.New(song.Rows, song.Times, len(voices))
	draft, playing := rec.Draft(), progress.Between(0.7, 1)
	for i := range voices {
		voices[i].play(song, &draft)
		if rec.Controls() > timeline.MaxControls {
			return nil, timeline.ErrTooBusy
		}
		if i%256 == 0 {
			err = playing.Step(i, len(voices))
		}
		if err != nil {
			return nil, err
		}
	}
	song.Voices = rec.Voices()
	return song, nil
}

func (p *performance) takeAsKit(kitKey func(uint8) uint8) {
	if kitKey == nil {
		return
	}
	for _, n := range p.notes {
		n.key = kitKey(n.key)
	}
}

// clickPreset is General MIDI's wood block, as a pitched instrument, so that the click is no drum of the song.
var clickPreset = Preset{Program: 115}

// addClick gives a file that holds only drums something to play to.
func (p *performance) addClick(score *timeline.Score) {
	const downbeatKey, beatKey, velocity = 79, 72, 80
	index := max(slices.Index(p.channels[:], nil), 0)
	p.channel(index)
	for _, bar := range score.Bars {
		for beat := range bar.Beats {
			start := score.Beats[bar.First+beat]
			n := &note{channel: index, preset: clickPreset, key: beatKey, velocity: velocity, start: start}
			if beat == 0 {
				n.key = downbeatKey
			}
			n.released = n.start + 100*time.Millisecond
			p.notes = append(p.notes, n)
		}
	}
}
