package midi

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func chunk(name string, body ...byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(name), uint32(len(body))), body...)
}

func file(format byte, division uint16, tracks ...[]byte) []byte {
	data := chunk("MThd", 0, format, 0, byte(len(tracks)), byte(division>>8), byte(division))
	for _, track := range tracks {
		data = append(data, chunk("MTrk", track...)...)
	}
	return data
}

// twoNotes has a note at tick 100 and, by running status, one at tick 300.
var twoNotes = []byte{100, 0x99, 36, 100, 0x81, 0x48, 38, 90, 0, 0xFF, 0x2F, 0}

func patched(data []byte, at int, value byte) []byte {
	return slices.Replace(slices.Clone(data), at, at+1, value)
}

func TestReadFile(t *testing.T) {
	const ms = time.Millisecond
	plain := file(0, 100, twoNotes)
	doubleAt200 := []byte{0x81, 0x48, 0xFF, 0x51, 3, 0x03, 0xD0, 0x90}
	for name, c := range map[string]struct {
		data          []byte
		first, second time.Duration
	}{
		"120 BPM by default":       {plain, 500 * ms, 1500 * ms},
		"tempo on a later track":   {file(1, 100, twoNotes, doubleAt200), 500 * ms, 1250 * ms},
		"SMPTE ignores tempo":      {file(1, 0xE728, doubleAt200, twoNotes), 100 * ms, 300 * ms},
		"SMPTE drop frame":         {file(0, 0xE30A, twoNotes), 333666667, 1001 * ms},
		"no end of track":          {file(0, 100, twoNotes[:8]), 500 * ms, 1500 * ms},
		"padding after the tracks": {slices.Concat(plain, []byte{0x1A, 0x1A}), 500 * ms, 1500 * ms},
		"a maker's own chunk":      {slices.Concat(plain[:14], chunk("XFIH", 1, 2, 3), plain[14:]), 500 * ms, 1500 * ms},
		"RIFF":                     {slices.Concat([]byte("RIFF\x00\x00\x00\x00RMIDDISP\x01\x00\x00\x00x\x00data\x22\x00\x00\x00"), plain, []byte("LIST")), 500 * ms, 1500 * ms},
		"running status across a text and system exclusive": {
			file(0, 100, []byte{100, 0x99, 36, 100, 100, 0xFF, 1, 1, 'x', 0, 0xF0, 2, 0x41, 0xF7, 100, 38, 90}), 500 * ms, 1500 * ms,
		},
		"one track too many":    {patched(plain, 11, 2), 500 * ms, 1500 * ms},
		"one track too few":     {patched(file(1, 100, twoNotes[8:], twoNotes), 11, 1), 500 * ms, 1500 * ms},
		"a length too great":    {patched(file(1, 100, twoNotes[8:], twoNotes), 21, 99), 500 * ms, 1500 * ms},
		"a length past the end": {patched(plain, 19, 1), 500 * ms, 1500 * ms},
		"a length too small":    {patched(plain, 21, 3), 500 * ms, 1500 * ms},
		"a length of nothing":   {patched(file(1, 100, twoNotes, doubleAt200), 21, 0), 500 * ms, 1250 * ms},
		"MacBinary":             {slices.Concat(make([]byte, 128), plain), 500 * ms, 1500 * ms},
		"tracks are merged":     {file(1, 100, []byte{0x82, 0x2C, 0x99, 38, 90}, twoNotes[:4]), 500 * ms, 1500 * ms},
	} {
		want := []Timed{{c.first, Message{Status: 0x99, Data1: 36, Data2: 100}}, {c.second, Message{Status: 0x99, Data1: 38, Data2: 90}}}
		if got, err := ReadFile(c.data); err != nil || !slices.Equal(got, want) || got[1].Time != c.second {
			t.Errorf("%s: got %#v, %v", name, got, err)
		}
	}
}

func TestReadFileNamesWhatIsWrong(t *testing.T) {
	plain := file(0, 100, twoNotes)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a MIDI file"},
		{[]byte("RIFF\x00\x00\x00\x00WAVEfmt "), "not a MIDI file"},
		{plain[:10], "cut short"},
		{plain[:len(plain)-5], "cut short"},
		{file(0, 100, []byte{0, 0xFF, 1, 0xFF, 0xFF, 0xFF, 0x7F}), "cut short"},
		{file(2, 100, twoNotes, twoNotes), "type 2"},
		{file(0, 0, twoNotes), "damaged"},
		{file(0, 0xE700, twoNotes), "damaged"},
		{file(0, 100, []byte{0, 36, 100}), "damaged"},
		{file(0, 1, []byte{0xFF, 0xFF, 0xFF, 0x7F, 0x99, 36, 100}), "24 hours"},
		{make([]byte, 64<<20+1), "64 MiB"},
	} {
		if _, err := ReadFile(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("% X: got %v, want %q", c.data[:min(len(c.data), 32)], err, c.want)
		}
	}
}

func TestDamagedFilesAreRefusedOrInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	whole := file(1, 100, twoNotes, []byte{5, 0xFF, 0x51, 3, 7, 0xA1, 0x20, 0, 0xF0, 1, 0xF7, 9, 0xC9, 1}, twoNotes)
	for range 50000 {
		data := slices.Clone(whole)
		for range 1 + random.IntN(4) {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		messages, _ := ReadFile(data)
		var last time.Duration
		for _, m := range messages {
			if m.Time < last || m.Data1|m.Data2 > 127 {
				t.Fatalf("% X gave %v", data, messages)
			}
			last = m.Time
		}
	}
}
