package main

import (
	"fmt"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/song"
)

// partFlags choose a chart.
type partFlags struct {
	Level *chart.Level `placeholder:"L" help:"easy, medium, hard or expert. ${level_default=The default is expert.}"`
	asWrittenFlag
	Instrument *int `placeholder:"N" help:"Take the part of this instrument, from \"drumhero inspect\", instead of the drums."`
}

// asWrittenFlag goes with every --level.
type asWrittenFlag struct {
	AsWritten bool `help:"Play only the song's own drum notes, with none added."`
}

// options returns the chart that the flags ask for, on a song.
func (f partFlags) options(s *song.Song) (chart.Options, error) {
	return f.over(chart.Options{Level: chart.Expert}, s)
}

// over returns base with the choices that the flags make.
func (f partFlags) over(base chart.Options, s *song.Song) (chart.Options, error) {
	if f.Level != nil {
		base.Level = *f.Level
	}
	base.AsWritten = base.AsWritten || f.AsWritten
	if f.Instrument == nil || chart.Part(*f.Instrument) == base.Part && base.Part != chart.Drums {
		return base, nil
	}
	for _, voice := range s.Seq.Voices {
		if chart.PartOf(voice.Sound.Instrument) == chart.Part(*f.Instrument) {
			base.Part, base.Keyed = chart.Part(*f.Instrument), true
			return base, nil
		}
	}
	return base, fmt.Errorf(`%s: instrument %d plays no note: "drumhero inspect" lists those that do`,
		s.Track, *f.Instrument)
}

// speed is a multiple of a song's own. A flag that was not given is nil.
type speed float64

// Validate refuses a speed that a song is not played at.
func (s *speed) Validate() error {
	if s != nil && !(*s >= round.MinSpeed && *s <= round.MaxSpeed) {
		return fmt.Errorf("%v is out of range: use %v to %v", *s, round.MinSpeed, round.MaxSpeed)
	}
	return nil
}

// or returns the speed, or else a default.
func (s *speed) or(usual float64) float64 {
	if s == nil {
		return usual
	}
	return float64(*s)
}

// rigFlags choose the devices for one run.
type rigFlags struct {
	MIDI   string  `name:"midi" placeholder:"PORT" help:"Part of a port's name, or the path of a raw MIDI device or FIFO. By default every port is heard."`
	Buffer *buffer `placeholder:"MS" help:"The sound buffer in milliseconds."`
}

func (f rigFlags) rigOptions() rig.Options {
	options := rig.Options{Port: f.MIDI}
	if f.Buffer != nil {
		options.Buffer = time.Duration(float64(*f.Buffer) * float64(time.Millisecond))
	}
	return options
}

// missingKit says why the kit that the flags name is not heard.
func (f rigFlags) missingKit(equipment *rig.Rig) error {
	if f.MIDI == "" {
		return nil
	}
	return equipment.NoKit()
}

// buffer is a sound buffer's length in milliseconds.
type buffer float64

// Validate refuses a length that no device takes.
func (b *buffer) Validate() error {
	const least, most = buffer(audio.MinBuffer / time.Millisecond), buffer(audio.MaxBuffer / time.Millisecond)
	if b != nil && !(*b >= least && *b <= most) {
		return fmt.Errorf("%v is out of range: use %v to %v", *b, least, most)
	}
	return nil
}
