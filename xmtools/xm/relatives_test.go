package xm_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const patternsAt = 1084

// plainMOD has a note in the first channel of its second row, and a sample at full volume with no finetune.
func plainMOD(tag string, channels int) []byte {
	file := modFile{tag: tag, channels: channels, cells: slices.Concat(make([]byte, 4*channels), c4(0xC, 0x20))}.bytes()
	file[44], file[45] = 0, 64
	return file
}

func iffChunk(name string, extra int, body []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(name), uint32(8+extra+len(body))), body...)
}

// trackMOD is a Soundtracker 2.6 file whose first channel has a track, while the others share an empty one.
func trackMOD(tag string, track []byte) []byte {
	plain := plainMOD("M.K.", 4)
	table := [2 + 128*4]byte{0: 1, 1: 2, 2: 1}
	tracks := make([]byte, 2*256)
	copy(tracks[256:], track)
	return slices.Concat(plain[:950], table[:], []byte(tag), tracks, plain[len(plain)-8:])
}

func TestReadsMODsRelatives(t *testing.T) {
	info := [64]byte{41: 140, 42: 1}
	secondRow := slices.Concat(make([]byte, 4), c4(0xC, 0x20))
	for name, c := range map[string]struct {
		file            []byte
		channels, tempo int
	}{
		"Digital Tracker":           {slices.Insert(plainMOD("FA06", 6), patternsAt, 0, 0x40, 0, 0), 6, 125},
		"Mod's Grave":               {plainMOD("M.K.", 8), 8, 125},
		"Mod's Grave, a byte over":  {append(plainMOD("M.K.", 8), 0), 8, 125},
		"a MOD with a text as long": {append(plainMOD("M.K.", 4), bytes.Repeat([]byte("text"), 256)...), 4, 125},
		"Soundtracker 2.6":          {trackMOD("MTN\x00", secondRow), 4, 125},
		"Ice Tracker":               {trackMOD("IT10", secondRow), 4, 125},
		"ProTracker 3.6": {slices.Concat([]byte("FORM....MODL"), iffChunk("VERS", 4, []byte("....PT3.61")),
			iffChunk("INFO", 0, info[:]), iffChunk("PTDT", 0, plainMOD("M.K.", 4))), 4, 140},
	} {
		t.Run(name, func(t *testing.T) {
			checkEqual(t, xm.IsMOD(c.file), true)
			m := read(t, c.file)
			checkEqual(t, [2]int{m.Channels, m.Tempo}, [2]int{c.channels, c.tempo})
			checkEqual(t, m.Patterns[0].Rows[1][0], xmtest.Cell("C-4 01 .. C20"))
			checkEqual(t, m.Instruments[0].Samples[0].PCM[:3], []int16{0, 0x100, 0x200})
		})
	}
}

func TestSoundtracker26Swings(t *testing.T) {
	rows := read(t, trackMOD("MTN\x00", c4(0xF, 0x64))).Patterns[0].Rows
	checkEqual(t, []xm.Cell{rows[0][0], rows[1][0], rows[2][0]},
		[]xm.Cell{xmtest.Cell("C-4 01 .. F06"), xmtest.Cell(". . . F04"), xmtest.Cell(". . . F06")})
}

func TestPackedMODsAreRefusedByName(t *testing.T) {
	packed := func(row []byte) []byte {
		plain := plainMOD("M.K.", 4)
		return slices.Concat(plain[:patternsAt], bytes.Repeat(row, 64), plain[len(plain)-8:])
	}
	for want, file := range map[string][]byte{
		// A cell is a note's number, an instrument with an effect, and a parameter.
		"UNIC": packed([]byte{13, 0x10, 0, 0, 0, 0, 25, 0x2C, 0x20, 0, 0, 0}),
		// A cell is an effect times four, a parameter, a note times two and an instrument times eight.
		"NoiseRunner": packed([]byte{8, 0, 26, 8, 8, 0, 0, 0, 0x30, 0x20, 50, 16, 8, 0, 0, 0}),
	} {
		if _, err := xm.Read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s named", err, want)
		}
	}
	// A converted song whose every period is a quarter tone off is still a song.
	read(t, packed(bytes.Repeat([]byte{0x01, 0xA0, 0x10, 0}, 4)))
}
