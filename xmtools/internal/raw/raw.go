// Package raw reads fields from the bytes of a song's file, which may be cut short or lie about its sizes.
package raw

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

// MaxFileSize is the most bytes that a song may have, in its file or once its samples are unpacked.
const MaxFileSize = 64 << 20

// The refusals that every reader shares.
var (
	ErrTooLarge = errors.New("the file is over the limit of 64 MiB; save it with shorter samples or fewer tracks")
	ErrCutShort = errors.New("the file ends before its music begins; copy or download it again")
)

// Block is a stretch of a file. Whatever lies past its end reads as zero,
// which is how trackers treat a header that is shorter than usual.
type Block []byte

// Part returns as much as there is of the n bytes from at.
func (b Block) Part(at, n int) Block {
	at = min(at, len(b))
	return b[at:][:min(n, len(b)-at)]
}

// From returns everything from at on.
func (b Block) From(at int) Block { return b[min(at, len(b)):] }

// Take removes and returns as much as there is of the first n bytes.
func (b *Block) Take(n int) Block {
	head := b.Part(0, n)
	*b = (*b)[len(head):]
	return head
}

// U8 reads a byte.
func (b Block) U8(at int) uint8 {
	if at >= len(b) {
		return 0
	}
	return b[at]
}

// U16 reads 16 bits, the low byte first.
func (b Block) U16(at int) int { return int(b.U8(at)) | int(b.U8(at+1))<<8 }

// Words reads a big-endian count of 16-bit words, and returns it in bytes.
func (b Block) Words(at int) int { return 2 * (int(b.U8(at))<<8 | int(b.U8(at+1))) }

// Size reads 32 bits, the low byte first, and holds them low enough that sums of sizes fit any int.
func (b Block) Size(at int) int {
	var field [4]byte
	copy(field[:], b.Part(at, 4))
	return int(min(binary.LittleEndian.Uint32(field[:]), 2*MaxFileSize))
}

// Has reports whether some text is at a place.
func (b Block) Has(at int, text string) bool { return string(b.Part(at, len(text))) == text }

// Name reads n bytes of code page 437, which a zero may end early. Control characters become spaces.
func (b Block) Name(at, n int) string {
	field, _, _ := bytes.Cut(b.Part(at, n), []byte{0})
	runes := make([]rune, 0, 32)
	for _, c := range field {
		r := charmap.CodePage437.DecodeByte(c)
		if unicode.IsControl(r) {
			r = ' '
		}
		runes = append(runes, r)
	}
	return strings.TrimRight(string(runes), " ")
}
