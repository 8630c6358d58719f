package it

import (
	"encoding/binary"

	"drumhero/internal/turn"
)

// Impulse Tracker compresses a sample in blocks. Each holds the steps from frame to frame in as few bits as
// will do, and keeps some values at every width to announce a change of width. Version 2.15 stores the steps
// between the steps.

// blockSize is the number of bytes that a block unpacks to.
const blockSize = 0x8000

// decompress takes a number of frames from the start of some data. A damaged block is silent from the damage on.
func decompress(data *block, frames int, sixteen, twice bool) []int16 {
	depth := uint(8)
	if sixteen {
		depth = 16
	}
	pcm := make([]int16, frames)
	for done := 0; done < frames && len(*data) > 0; {
		turn.Give()
		n := min(frames-done, blockSize*8/int(depth))
		packed := data.Take(data.Take(2).U16(0))
		decompressBlock(pcm[done:done+n], bitReader{data: packed}, depth, twice)
		done += n
	}
	return pcm
}

func decompressBlock(pcm []int16, bits bitReader, depth uint, twice bool) {
	const widestNarrow = 6
	var level, sum int16
	widest := depth + 1
	for i, width := 0, widest; i < len(pcm) && width-1 < widest && bits.has(width); {
		value, top := bits.read(width), uint(1)<<(width-1)
		switch {
		case width <= widestNarrow && value == top:
			width = otherWidth(width, bits.read(depth/8+2)+1)
		case width > widestNarrow && width < widest && value-(top-depth/2) < depth:
			width = otherWidth(width, value-(top-depth/2)+1)
		case width == widest && value >= top:
			width = (value + 1) & 0xFF
		default:
			// The shifts spread the step's sign, and scale it to 16 bits, in which sums wrap as they should.
			unused := 16 - min(width, depth)
			level += int16(value<<unused) >> unused << (16 - depth)
			sum += level
			pcm[i] = level
			if twice {
				pcm[i] = sum
			}
			i++
		}
	}
}

// otherWidth decodes a new width, which skips the present one.
func otherWidth(present, code uint) uint {
	if code >= present {
		return code + 1
	}
	return code
}

// bitReader reads numbers of up to 17 bits, the lowest bit first.
type bitReader struct {
	data block
	at   uint
}

func (b *bitReader) has(width uint) bool { return b.at+width <= 8*uint(len(b.data)) }

func (b *bitReader) read(width uint) uint {
	var window uint32
	if i := int(b.at / 8); i+4 <= len(b.data) {
		window = binary.LittleEndian.Uint32(b.data[i:])
	} else {
		window = uint32(b.data.U16(i)) | uint32(b.data.U8(i+2))<<16
	}
	window >>= b.at % 8
	b.at += width
	return uint(window) & (1<<width - 1)
}
