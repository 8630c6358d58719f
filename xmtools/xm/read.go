package xm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

// The limits of a module.
const (
	MaxFileSize    = 64 << 20
	MaxChannels    = 128
	MaxOrders      = 256
	MaxPatterns    = 256
	MaxRows        = 1024
	MaxInstruments = 255
	// MaxSamples is for one instrument.
	MaxSamples = 256
	// MaxPoints is for one envelope.
	MaxPoints = 12
)

// ErrTooLarge is the refusal of a file of more than MaxFileSize bytes.
var ErrTooLarge = errors.New("the song is over the limit of 64 MiB; shorten its samples in a tracker")

var errCutShort = errors.New("the file ends before its music begins; copy or download it again")

// Read decodes an XM or MOD file, whichever its content says it is. What a damaged
// file still holds is kept. The module does not refer to data, and its names are
// UTF-8 with no control characters. An error gives the cause and the way out.
func Read(data []byte) (*Module, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; copy or download it again")
	case len(data) > MaxFileSize:
		return nil, ErrTooLarge
	case isXM(data):
		return readXM(data)
	}
	// A MOD starts with its title, which may look like any other format's signature.
	if layout, ok := taggedMOD(data); ok {
		return readMOD(data, layout)
	}
	if err := foreignFormat(data); err != nil {
		return nil, err
	}
	if isSoundtracker(data) {
		return readMOD(data, soundtracker)
	}
	return nil, errors.New("this is not an XM or MOD song; choose one, or save it as XM in OpenMPT")
}

func checkChannels(n int) error {
	switch {
	case n < 1:
		return errors.New("the song has no channels, so the file is damaged; copy or download it again")
	case n > MaxChannels:
		return fmt.Errorf("the song has %d channels, over the limit of %d; remove some in a tracker", n, MaxChannels)
	}
	return nil
}

// block is a stretch of a file. Whatever lies past its end reads as zero,
// which is how trackers treat a header that is shorter than usual.
type block []byte

// part returns as much as there is of the n bytes from at.
func (b block) part(at, n int) block {
	at = min(at, len(b))
	return b[at:][:min(n, len(b)-at)]
}

// take removes and returns as much as there is of the first n bytes.
func (b *block) take(n int) block {
	head := b.part(0, n)
	*b = (*b)[len(head):]
	return head
}

func (b block) u8(at int) uint8 {
	if at >= len(b) {
		return 0
	}
	return b[at]
}

func (b block) u16(at int) int { return int(b.u8(at)) | int(b.u8(at+1))<<8 }

// size reads 32 bits, held low enough that sums of sizes fit any int.
func (b block) size(at int) int {
	var raw [4]byte
	copy(raw[:], b.part(at, 4))
	return int(min(binary.LittleEndian.Uint32(raw[:]), 2*MaxFileSize))
}

func (b block) has(at int, text string) bool { return string(b.part(at, len(text))) == text }

// name reads n bytes of code page 437, which a zero may end early.
func (b block) name(at, n int) string {
	raw, _, _ := bytes.Cut(b.part(at, n), []byte{0})
	runes := make([]rune, 0, 32)
	for _, c := range raw {
		r := charmap.CodePage437.DecodeByte(c)
		if unicode.IsControl(r) {
			r = ' '
		}
		runes = append(runes, r)
	}
	return strings.TrimRight(string(runes), " ")
}
