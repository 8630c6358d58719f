// Package ittest builds small IT and S3M songs for tests, from patterns written as a tracker shows them:
//
//	m := ittest.Module("C-5 01 v32 D01 | E-5 02 / / ===", ittest.Tone(), ittest.Tone())
//
// Its functions panic on a mistake in the test.
package ittest

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"drumhero/xmtools/it"
	"drumhero/xmtools/timeline"
)

// Rate is that of the samples.
const Rate = 8363

// Module returns a song in sample mode that plays one pattern once, with linear slides, at speed 3 and tempo 125.
func Module(rows string, samples ...it.Sample) *it.Module {
	p := Pattern(rows)
	return &it.Module{
		Title: "Test", Options: it.Options{Linear: true}, Speed: 3, Tempo: 125, GlobalVolume: it.FullGlobalVolume,
		Channels: slices.Repeat([]it.Channel{{Pan: it.MiddlePan, Volume: it.FullVolume}}, len(p.Columns)),
		Orders:   []uint8{0}, Patterns: []it.Pattern{p}, Samples: samples, Macros: it.DefaultMacros(),
	}
}

// Pattern parses rows with "/" between them, and "|" between their cells.
func Pattern(text string) it.Pattern {
	rows := strings.Split(text, "/")
	p := it.Pattern{Rows: len(rows)}
	for r, row := range rows {
		for channel, cell := range strings.Split(row, "|") {
			if channel == len(p.Columns) {
				p.Columns = append(p.Columns, make([]it.Cell, p.Rows))
			}
			p.Columns[channel][r] = Cell(cell)
		}
	}
	return p
}

// Cell parses any of a note ("C#5", or "===", "^^^" and "~~~" for off, cut and fade), a decimal instrument
// number, a volume column in lower case with a decimal amount, and an effect in upper case with a hexadecimal one.
func Cell(text string) it.Cell {
	var c it.Cell
	for field := range strings.FieldsSeq(text) {
		stop := slices.Index([]string{"~~~", "^^^", "==="}, field)
		semitone := slices.Index(strings.Fields("C- C# D- D# E- F- F# G- G# A- A# B-"), field[:2])
		switch lead := field[0]; {
		case stop >= 0:
			c.Note = it.NoteFade + it.Note(stop)
		case semitone >= 0:
			c.Note = it.Note(12*number(field[2:], 10) + uint8(semitone) + 1)
		case lead <= '9':
			c.Instrument = number(field, 10)
		case lead >= 'a':
			c.Column, c.Amount = it.Column(strings.IndexByte(" vpabcdefgh", lead)), number(field[1:], 10)
		default:
			c.Effect, c.Param = it.Effect(lead-'A'+1), number(field[1:], 16)
		}
	}
	return c
}

func number(text string, base int) uint8 {
	n, err := strconv.ParseUint(text, base, 8)
	if err != nil {
		panic(err)
	}
	return uint8(n)
}

// Sample returns one with no loop, at full volume.
func Sample(name string, pcm []int16) it.Sample {
	return it.Sample{
		Sample: timeline.Sample{Name: name, PCM: pcm},
		Rate:   Rate, Volume: it.FullVolume, GlobalVolume: it.FullVolume, Pan: it.Unset,
	}
}

// Tone returns a looped sine wave of 32 frames.
func Tone() it.Sample {
	pcm := make([]int16, 32)
	for i := range pcm {
		pcm[i] = int16(100*math.Sin(2*math.Pi*float64(i)/32)) << 8
	}
	s := Sample("tone", pcm)
	s.Loop.End = len(pcm)
	return s
}

// Instrument returns one that plays a sample, counted from 1, on every key.
func Instrument(sample uint16) it.Instrument {
	in := it.Instrument{GlobalVolume: it.FullGlobalVolume, Pan: it.Unset, Cutoff: it.Unset, Resonance: it.Unset}
	for key := range in.Keys {
		in.Keys[key] = it.Mapping{Sample: sample, Key: timeline.Key(key)}
	}
	return in
}
