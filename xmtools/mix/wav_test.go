package mix

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func wavOf(t *testing.T, encoding Encoding, samples []float32) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := WriteWAV(&file, testRate, framesIn(samples), encoding, func(out []float32) { samples = samples[copy(out, samples):] }); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPCM16IsRoundedAndClipped(t *testing.T) {
	const header = "RIFF\x34\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x80\xbb\x00\x00\x00\xee\x02\x00\x04\x00\x10\x00data\x10\x00\x00\x00"
	want, _ := binary.Append([]byte(header), binary.LittleEndian, []int16{0, 16384, 1, -1, 32767, -32768, 32767, -32768})
	if got := wavOf(t, PCM16, []float32{0, 0.5, 0.6 / 32768, -0.6 / 32768, 1, -1, 7, -7}); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFloat32IsExactAcrossBlocks(t *testing.T) {
	const header = "RIFF\x32\xdc\x05\x00WAVEfmt \x12\x00\x00\x00\x03\x00\x02\x00\x80\xbb\x00\x00\x00\xdc\x05\x00\x08\x00\x20\x00\x00\x00" +
		"fact\x04\x00\x00\x00\x80\xbb\x00\x00data\x00\xdc\x05\x00"
	want, _ := binary.Append([]byte(header), binary.LittleEndian, tone(3))
	if got := wavOf(t, Float32, tone(3)); !slices.Equal(got, want) {
		t.Errorf("got %d bytes starting %q, want %d starting %q", len(got), got[:len(header)], len(want), header)
	}
}

func TestWAVOfNothingIsAHeader(t *testing.T) {
	if got := wavOf(t, PCM16, nil); len(got) != 44 {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestWAVRefusesWhatItCannotHold(t *testing.T) {
	var file bytes.Buffer
	err := WriteWAV(&file, testRate, 1<<29, Float32, nil)
	if err == nil || !strings.Contains(err.Error(), "3h6m24s") || file.Len() > 0 {
		t.Errorf("wrote %d bytes and returned %v", file.Len(), err)
	}
}

func TestWAVStopsWhenItsReaderGoes(t *testing.T) {
	r, w := io.Pipe()
	go func() {
		_, _ = io.CopyN(io.Discard, r, 1000)
		r.Close()
	}()
	blocks := 0
	if err := WriteWAV(w, testRate, 100*wavBlock, PCM16, func([]float32) { blocks++ }); !errors.Is(err, io.ErrClosedPipe) || blocks != 1 {
		t.Errorf("rendered %d blocks and returned %v", blocks, err)
	}
}
