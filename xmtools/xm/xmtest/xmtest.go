// Package xmtest builds small modules for tests, from patterns written as a tracker shows them:
//
//	m := xmtest.Module(xmtest.Pattern(
//		"C-4 01 .. ... | E-4 02 30 A01",
//		"",
//		"=== .. .. F03",
//	), xmtest.Kick(), xmtest.Tone())
//
// Its functions panic on a mistake in the test.
package xmtest

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"drumhero/xmtools/xm"
)

// Module returns a song that plays one pattern once, with linear pitch, at speed 6 and tempo 125:
// a tick lasts 20 ms and a row 120 ms.
func Module(p xm.Pattern, instruments ...xm.Instrument) *xm.Module {
	return Song([]xm.Pattern{p}, instruments...)
}

// Song is like Module, but plays several patterns in turn. It widens them all to the widest.
func Song(patterns []xm.Pattern, instruments ...xm.Instrument) *xm.Module {
	m := &xm.Module{
		Title: "Test", Channels: 1, Linear: true, Speed: 6, Tempo: 125, Patterns: patterns, Instruments: instruments,
	}
	for i, p := range patterns {
		m.Orders = append(m.Orders, uint8(i))
		m.Channels = max(m.Channels, len(p.Rows[0]))
	}
	return m.Clone()
}

// Pattern parses one string for each row, with "|" between its cells. Missing cells are empty.
func Pattern(rows ...string) xm.Pattern {
	channels := 1
	for _, row := range rows {
		channels = max(channels, strings.Count(row, "|")+1)
	}
	p := xm.NewPattern(len(rows), channels)
	for r, row := range rows {
		for c, text := range strings.Split(row, "|") {
			p.Rows[r][c] = Cell(text)
		}
	}
	return p
}

// Beat returns a pattern with a channel for each line and a row for each character.
// An "x" plays C-4 on the instrument with the line's number, and an "o" does so at half volume.
func Beat(lines ...string) xm.Pattern {
	p := xm.NewPattern(len(lines[0]), len(lines))
	for c, line := range lines {
		for r, mark := range line {
			switch mark {
			case 'x':
				p.Rows[r][c] = xm.Cell{Note: xm.C4, Instrument: uint8(c + 1)}
			case 'o':
				p.Rows[r][c] = xm.Cell{Note: xm.C4, Instrument: uint8(c + 1), Volume: 0x30}
			}
		}
	}
	return p
}

// Cell parses a note ("C#4", or "===" for a key-off), an instrument, a volume column and an effect,
// as in "C-4 01 50 A0F". Numbers are hexadecimal and as stored, so a volume of 50 is full.
// Dots stand for an empty field, and fields may be left off the end.
func Cell(text string) xm.Cell {
	var fields [4]string
	for i, field := range strings.Fields(text) {
		fields[i] = strings.Trim(field, ".")
	}
	c := xm.Cell{Note: note(fields[0]), Instrument: number(fields[1], 16), Volume: number(fields[2], 16)}
	if effect := fields[3]; effect != "" {
		c.Effect, c.Param = number(effect[:1], 36), number(effect[1:], 16)
	}
	return c
}

func note(text string) xm.Note {
	switch text {
	case "":
		return xm.NoNote
	case "===":
		return xm.KeyOff
	}
	semitone := slices.Index(strings.Fields("C- C# D- D# E- F- F# G- G# A- A# B-"), text[:2])
	if semitone < 0 {
		panic("xmtest: no such note: " + text)
	}
	return xm.Note(12*number(text[2:], 10) + uint8(semitone) + 1)
}

func number(text string, base int) uint8 {
	if text == "" {
		return 0
	}
	n, err := strconv.ParseUint(text, base, 8)
	if err != nil {
		panic(err)
	}
	return uint8(n)
}

// Bytes returns m as an XM file.
func Bytes(m *xm.Module) []byte {
	var file bytes.Buffer
	if err := xm.Write(&file, m); err != nil {
		panic(err)
	}
	return file.Bytes()
}
