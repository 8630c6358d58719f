package it

import "strings"

// Macros are what RunMacro does. They are MIDI messages, of which only those to the tracker's own filter are kept.
type Macros struct {
	// Selectable are run by a parameter below 128, and SelectMacro says which. Fixed are run by the others.
	Selectable [16]Macro
	Fixed      [128]Macro
}

// Macro is a series of changes to a channel's filter.
type Macro []FilterChange

// FilterChange sets the cutoff or the resonance to a Value, or to that of a Variable.
type FilterChange struct {
	Resonance bool
	Value     uint8
	// Variable is a letter from Impulse Tracker's MIDI.TXT, such as z for the effect's parameter, or zero.
	Variable byte
}

// DefaultMacros has Z00 to Z7F set the cutoff, and Z80 to Z8F the resonance.
func DefaultMacros() Macros {
	var m Macros
	m.Selectable[0] = Macro{{Variable: 'z'}}
	for i := range uint8(16) {
		m.Fixed[i] = Macro{{Resonance: true, Value: 8 * i}}
	}
	return m
}

const (
	macroSize = 32
	// Nine macros for outside instruments come before the others.
	outsideMacros = 9
	macrosSize    = (outsideMacros + 16 + 128) * macroSize
)

func readMacros(data block) Macros {
	var m Macros
	data.Take(outsideMacros * macroSize)
	for _, group := range [][]Macro{m.Selectable[:], m.Fixed[:]} {
		for i := range group {
			group[i] = ParseMacro(data.Take(macroSize).Name(0, macroSize))
		}
	}
	return m
}

// ParseMacro picks the filter's messages out of a macro such as "F0 F0 00 z".
func ParseMacro(text string) Macro {
	const systemExclusive, endOfExclusive, start, stop, reset = 0xF0, 0xF7, 0xFA, 0xFC, 0xFF
	var macro Macro
	inExclusive := false
	for rest := macroBytes(text); len(rest) > 0; rest = rest[1:] {
		status := rest[0].Value
		switch {
		case inExclusive:
			inExclusive = status != endOfExclusive
		case status == start || status == stop || status == reset:
			macro = append(macro, FilterChange{Value: OpenCutoff}, FilterChange{Resonance: true})
		case status != systemExclusive:
		case len(rest) < 4 || rest[1].Value&^1 != systemExclusive:
			inExclusive = true
		default:
			target, change := rest[2].Value, rest[3]
			if rest[1].Value == systemExclusive && target <= 1 && change.Value <= OpenCutoff {
				change.Resonance = target == 1
				macro = append(macro, change)
			}
			rest = rest[3:]
		}
	}
	return macro
}

// macroBytes splits a macro into its bytes, each of which is one or two hexadecimal digits, or a variable.
func macroBytes(text string) []FilterChange {
	var all []FilterChange
	halfDone := false
	for _, c := range strings.ReplaceAll(text, "c", "0") { // The MIDI channel is a digit, and always the first.
		digit := strings.IndexRune("0123456789ABCDEF", c)
		switch {
		case digit >= 0 && halfDone:
			last := &all[len(all)-1]
			last.Value, halfDone = last.Value<<4|uint8(digit), false
		case digit >= 0:
			all, halfDone = append(all, FilterChange{Value: uint8(digit)}), true
		case strings.ContainsRune("abhmnopuvxyz", c):
			all, halfDone = append(all, FilterChange{Variable: byte(c)}), false
		}
	}
	return all
}
