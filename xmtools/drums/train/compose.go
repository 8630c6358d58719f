package main

import (
	"strings"

	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// part is an instrument and what it plays.
type part struct {
	class      model.Class
	instrument xm.Instrument
	// rhythms has a character for each sixteenth, and "x" for a note. One of them is chosen.
	rhythms string
	// strict parts always keep to one of them.
	strict bool
	// tune holds the semitones from C-4 that notes are chosen from, or nothing for C-4 alone.
	tune []int
	// slide is the speed at which each note falls.
	slide uint8
}

const (
	kickRhythms  = "x... x... x....... x.......x.x..... x.....x.x....... x..x..x...x..... x.........x..... x..............."
	snareRhythms = "....x... ....x... ....x... ....x..x.x..x... ........x....... ....x.......x.xx x... x. x.xx.x.."
	hatRhythms   = "x. x. x. x ..x. x.xx x... xx.x x.x.x.x.x.x.x..."
	openRhythms  = "..x. ..x. ..............x. ......x. ..........x..... ......x......... " +
		"..............................x. ..............................................................x. " +
		"...............................................................x"
	rideRhythms = "x. x. x... x...x..x x...x.x."
	fillRhythms = "............xxxx ........x.x.x.x. ............................x.xx ........................xx...... " +
		"..........................................................xx.... " +
		"........xx...... .............x.x ............x..."
	tomRhythms   = fillRhythms + " ....xx.......... x..x..x. ......x."
	crashRhythms = "x............... x............................... " +
		"x..............................................................."
	tuneRhythms = "x. x... x..x..x. ..x. x....... x x.xx x............... x.....x.x......."
)

var scale = []int{0, 0, 0, 3, 5, 7, -2, -4, -5, 12, 2}

func drumPart(d random, class model.Class) part {
	low, high := newSynth(d, 0, 0, 12, 17, 24, 29), newSynth(d, 0, 12, 17, 24, 29, 29)
	chip := d.chance(0.15)
	p := part{class: class}
	switch class {
	case model.Kick:
		p.instrument, p.rhythms = low.instrument(low.kick()), kickRhythms
		if chip {
			p.instrument, p.slide = low.cycle(d.around(110, 330), 4+d.IntN(5)), uint8(d.around(60, 250))
		}
	case model.Snare:
		p.instrument, p.rhythms = low.instrument(low.snare()), snareRhythms
		switch {
		case chip:
			s := newSynth(d, -5, 0, 5)
			p.instrument = s.looped(3000, 5+d.IntN(7), s.white)
		case d.chance(0.25):
			// Only the backbeat tells this from a hi-hat.
			p.instrument = high.instrument(high.struck(d.around(0.016, 0.12), high.white))
			p.rhythms, p.strict = "....x...", true
		}
	case model.Hat:
		p.instrument, p.rhythms = high.instrument(high.hat()), hatRhythms
		switch {
		case chip:
			p.instrument = high.looped(3000, 1+d.IntN(3), high.white)
		case d.chance(0.4):
			p.instrument, p.rhythms = high.instrument(high.openHat()), openRhythms
		}
	case model.Cymbal:
		p.instrument, p.rhythms = high.instrument(high.crash()), crashRhythms
		if d.chance(0.45) {
			p.instrument, p.rhythms = high.instrument(high.ride()), rideRhythms
		}
	case model.Tom:
		p.instrument, p.rhythms = low.instrument(low.tom(d.between(1.1, 1.8))), tomRhythms
		if d.chance(0.2) {
			// Only a part of one pitch, in fills, tells this from a plucked sine.
			p.instrument, p.rhythms, p.strict = low.instrument(low.tom(1)), fillRhythms, true
			break
		}
		if chip {
			p.instrument, p.slide = low.cycle(d.around(180, 450), 8+d.IntN(8)), uint8(d.around(12, 40))
		}
		if d.chance(0.4) {
			p.tune = []int{0, 4, -3}
		}
	case model.Perc:
		p.instrument, p.rhythms = high.instrument(high.block()), "x... x..x..x. ..x...xx ...x"
	case model.Loop:
		p.instrument, p.rhythms, p.strict = low.instrument(low.beat()), "x....... x...............", true
	}
	return p
}

func melodicPart(d random) part {
	s := newSynth(d, 0, 12, 17, 24)
	p := part{class: model.Melodic, rhythms: tuneRhythms, tune: scale[:4+d.IntN(len(scale)-3)]}
	if d.chance(0.15) {
		p.tune = []int{0, oneOf(d, 12, 7, 5, -2)}
	}
	// A sound that is struck like a drum needs its tune; one that holds is known without.
	lone := d.chance(0.3)
	switch d.IntN(12) {
	case 0, 1, 2:
		p.instrument = s.cycle(d.around(40, 1100), 0)
	case 3:
		p.instrument, lone = s.cycle(d.around(45, 900), int(d.around(2, 36))), false
	case 4, 5, 6:
		p.instrument, lone = s.instrument(s.pitched(d.around(40, 140), d.around(0.08, 0.6), 0)), false
	case 7:
		p.instrument = s.instrument(s.pitched(d.around(40, 500), d.around(0.4, 3), 0))
	case 8:
		p.instrument, lone = s.instrument(s.pitched(d.around(150, 1800), d.around(0.015, 0.5), 0)), false
	case 9, 10:
		p.instrument = s.instrument(s.pitched(d.around(110, 500), d.around(0.07, 2), 0, oneOf(d, 3.0, 4, 0.1), 7))
	default:
		p.instrument, p.rhythms, lone = s.instrument(s.wind()), crashRhythms, true
	}
	if lone {
		p.tune = nil
	}
	return p
}

// composedSong returns a random song: anything from one drum struck once to a full band.
func composedSong(seed int) *song {
	d := newRandom(uint64(seed))
	var parts []part
	fullness := oneOf(d, 0.25, 0.7, 1, 1)
	for _, seat := range []struct {
		class  model.Class
		chance float64
	}{
		{model.Kick, 0.95}, {model.Snare, 0.95}, {model.Hat, 0.9}, {model.Hat, 0.3},
		{model.Cymbal, 0.5}, {model.Cymbal, 0.2},
		{model.Tom, 0.5}, {model.Tom, 0.25}, {model.Tom, 0.15}, {model.Perc, 0.15}, {model.Loop, 0.12},
	} {
		if d.chance(seat.chance * fullness) {
			parts = append(parts, drumPart(d, seat.class))
		}
	}
	for range max(d.IntN(5), 1-len(parts)) {
		parts = append(parts, melodicPart(d))
	}

	pattern := xm.NewPattern(oneOf(d, 16, 32, 64, 64, 64), len(parts))
	module := &xm.Module{
		Channels: len(parts), Linear: true, Speed: 6, Tempo: int(d.between(75, 175)),
		Orders: make([]uint8, oneOf(d, 1, 1, 2, 4, 8)), Patterns: []xm.Pattern{pattern},
	}
	for channel, p := range parts {
		module.Instruments = append(module.Instruments, p.instrument)
		p.write(pattern, channel, d)
	}
	seq, err := ft2.Play(module, nil)
	if err != nil {
		panic(err) // The song is far within every limit.
	}
	s := &song{bank: mix.NewBank(seq), labels: map[timeline.SoundID]label{}}
	for i, p := range parts {
		s.labels[timeline.SoundID{Instrument: i}] = label{class: p.class, origin: made}
	}
	return s
}

// write fills a channel. Now and then a part plays anywhere or hardly at all, so that its place is never proof.
func (p part) write(pattern xm.Pattern, channel int, d random) {
	rhythm := oneOf(d, strings.Fields(p.rhythms)...)
	if d.chance(0.25) && !p.strict {
		marks := []byte(strings.Repeat(".", oneOf(d, 4, 8, 16, 64)))
		for range 1 + d.IntN(4) {
			marks[d.IntN(len(marks))&^d.IntN(2)] = 'x'
		}
		rhythm = string(marks)
	}
	accents := d.chance(0.4)
	for r, row := range pattern.Rows {
		cell := &row[channel]
		if p.slide > 0 {
			cell.Effect, cell.Param = xm.SlideDown, p.slide
		}
		if rhythm[r%len(rhythm)] != 'x' {
			continue
		}
		cell.Note, cell.Instrument = xm.C4, uint8(channel+1)
		if len(p.tune) > 0 {
			cell.Note = xm.Note(int(xm.C4) + oneOf(d, p.tune...))
		}
		if accents {
			cell.Volume = uint8(d.between(0x24, 0x51))
		}
	}
}
