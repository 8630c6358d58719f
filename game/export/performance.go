package export

import (
	"cmp"
	"io"
	"math"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/export/overdub"
	"drumhero/game/song"
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// Performance is timed sounds, over a song or by themselves.
type Performance struct {
	// Title names the XM file of a performance with no Song, and BPM is the tempo of its rows.
	Title string
	BPM   float64
	// Player, if not empty, is named in the XM file.
	Player string
	// Song, if there is one, plays levelled, through Span at Speed and without the voices that Omit names.
	// The zero Span is the whole song once, a zero Speed is 1, and Omit may be nil.
	Song  *song.Song
	Span  chart.Span
	Speed float64
	Omit  func(timeline.VoiceID) bool
	// Length is real time.
	Length time.Duration
	// Commands start, release and choke sounds of any bank, at frames of Rate from the start and at their gains as heard.
	Commands []mix.Command
}

func (p Performance) complete() Performance {
	p.Speed, p.Span.Passes = cmp.Or(p.Speed, 1), cmp.Or(p.Span.Passes, 1)
	if p.Song != nil {
		end := p.Song.Seq.Duration()
		p.Span.To = min(cmp.Or(p.Span.To, end), end)
	}
	return p
}

// WriteXM writes the performance as a module. If the format cannot hold it, it writes nothing.
func (p Performance) WriteXM(w io.Writer, progress work.Progress) error {
	p = p.complete()
	backing, level := overdub.Backing{Span: p.Span, Speed: p.Speed, Length: p.Length, Omit: p.Omit}, float32(1)
	if p.Song != nil {
		backing.Bank, level = p.Song.Bank, p.Song.Bank.Level()
	} else {
		bar, err := ft2.Play(emptyBar(p.Title, p.BPM), nil)
		if err != nil {
			return err
		}
		backing.Bank, backing.Speed = mix.NewBank(bar), 1
		backing.Span = chart.Span{To: bar.Duration(), Passes: chart.Endless}
	}
	m, err := overdub.Module(backing, p.sounds(level), progress)
	if err != nil {
		return err
	}
	// An XM has no field for a message, so trackers spell one in the names of empty instruments.
	credit := []xm.Instrument{{Name: "Played by"}, {Name: p.Player}}
	if p.Player != "" && len(m.Instruments)+len(credit) <= overdub.MostInstruments {
		m.Instruments = append(m.Instruments, credit...)
	}
	return xm.Write(w, m)
}

// emptyBar returns a silent module whose rows are sixteenth notes.
func emptyBar(title string, bpm float64) *xm.Module {
	const usualTempo = 125
	return &xm.Module{
		Title: title, Tracker: "Drum Hero", Channels: 2, Linear: true,
		Speed: 6, Tempo: min(max(int(math.Round(cmp.Or(bpm, usualTempo))), xm.FirstTempo), math.MaxUint8),
		Orders: []uint8{0}, Patterns: []xm.Pattern{xm.NewPattern(16, 2)},
	}
}

// sounds follows the commands as a mixer would, with the gains that are left once a level is taken out.
func (p Performance) sounds(level float32) []overdub.Playback {
	var sounds []overdub.Playback
	under := map[mix.ID][]int{}
	for _, c := range p.Commands {
		at := Rate.Duration(max(c.At, 0))
		if c.Op == mix.Start && c.Sound.Kind != mix.Backing {
			if c.ID != 0 {
				under[c.ID] = append(under[c.ID], len(sounds))
			}
			sounds = append(sounds, overdub.Playback{
				Sound: c.Sound, At: at, Released: overdub.Never, Cut: overdub.Never, Gain: c.Gain / level,
			})
			continue
		}
		for _, i := range under[c.ID] {
			switch s := &sounds[i]; {
			case c.Op == mix.Release && at >= s.At:
				s.Released = min(s.Released, at)
			case c.Op == mix.Choke && at <= s.At:
				s.Gain = 0
			case c.Op == mix.Choke:
				s.Cut = min(s.Cut, at+max(c.Fade, mix.ShortestFade)/2)
			}
		}
	}
	return slices.DeleteFunc(sounds, func(s overdub.Playback) bool { return s.Gain <= 0 })
}
