package mix

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"time"
	"unsafe"
)

// Encoding is how a WAV file stores a sample.
type Encoding uint8

// The formats.
const (
	// PCM16 is rounded, and clipped at full scale.
	PCM16 Encoding = iota
	// Float32 is exactly what was rendered.
	Float32
)

// wavBlock is the number of frames in one write: few calls, from a buffer that stays in cache.
const wavBlock = 1 << 14

// A Tag is a text about a WAV file, which other programs show.
type Tag struct{ ID, Text string }

// The IDs of tags.
const (
	TitleTag  = "INAM"
	ArtistTag = "IART"
)

// WriteWAV writes a stereo WAV file of a number of frames, calling render to overwrite each block
// of them in turn. It never seeks, so w may be a pipe.
func WriteWAV(w io.Writer, rate Rate, frames Frame, encoding Encoding, render func([]float32), tags ...Tag) error {
	header, err := wavHeader(rate, frames, encoding, infoChunk(tags))
	if err != nil {
		return err
	}
	if _, err := w.Write(header); err != nil {
		return err
	}
	block := make([]float32, 2*min(frames, wavBlock))
	var pcm []int16
	if encoding == PCM16 {
		pcm = make([]int16, len(block))
	}
	for ; frames > 0; frames -= framesIn(block) {
		block = block[:2*min(frames, wavBlock)]
		render(block)
		data := Bytes(block)
		if encoding == PCM16 {
			toPCM16(pcm[:len(block)], block)
			data = Bytes(pcm[:len(block)])
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func toPCM16(pcm []int16, block []float32) {
	for i, v := range block[:len(pcm)] {
		// Lifted above zero, truncation rounds to nearest.
		const lift = 1 << 15
		lifted := float64(v)*lift + (lift + 0.5)
		if lifted < 0 {
			lifted = 0
		} else if lifted > math.MaxUint16 {
			lifted = math.MaxUint16
		}
		pcm[i] = int16(int32(lifted) - lift)
	}
}

// Bytes returns the memory of some samples. Every processor that the game runs on is little-endian, as WAV is.
func Bytes[T int16 | float32](samples []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), len(samples)*int(unsafe.Sizeof(samples[0])))
}

func appendChunk(to []byte, name string, body []byte) []byte {
	to = append(binary.LittleEndian.AppendUint32(append(to, name...), uint32(len(body))), body...)
	return append(to, make([]byte, len(body)%2)...)
}

// infoChunk returns the chunk that holds some tags, or nothing for none.
func infoChunk(tags []Tag) []byte {
	if len(tags) == 0 {
		return nil
	}
	list := []byte("INFO")
	for _, tag := range tags {
		list = appendChunk(list, tag.ID, append([]byte(tag.Text), 0))
	}
	return appendChunk(nil, "LIST", list)
}

func wavHeader(rate Rate, frames Frame, encoding Encoding, info []byte) ([]byte, error) {
	const integerTag, floatTag, channels, longestHeader = 1, 3, 2, 58
	tag, bits := uint16(integerTag), uint16(16)
	if encoding == Float32 {
		tag, bits = floatTag, 32
	}
	frameSize := channels * bits / 8
	most := (math.MaxUint32 - longestHeader - Frame(len(info))) / Frame(frameSize)
	if frames < 0 || frames > most {
		return nil, fmt.Errorf("%v of sound does not fit in a WAV file, which holds %v; choose a shorter stretch",
			rate.Duration(frames).Round(time.Second), rate.Duration(most).Truncate(time.Second))
	}
	le, size := binary.LittleEndian, uint32(frames)*uint32(frameSize)

	layout := le.AppendUint16(le.AppendUint16(nil, tag), channels)
	layout = le.AppendUint32(le.AppendUint32(layout, uint32(rate)), uint32(rate)*uint32(frameSize))
	layout = le.AppendUint16(le.AppendUint16(layout, frameSize), bits)
	body := []byte("WAVE")
	if encoding == Float32 {
		// A format other than integer PCM states the size of its extension, and its length in frames.
		body = appendChunk(body, "fmt ", le.AppendUint16(layout, 0))
		body = appendChunk(body, "fact", le.AppendUint32(nil, uint32(frames)))
	} else {
		body = appendChunk(body, "fmt ", layout)
	}
	body = append(body, info...)
	body = le.AppendUint32(append(body, "data"...), size)
	return append(le.AppendUint32([]byte("RIFF"), uint32(len(body))+size), body...), nil
}
