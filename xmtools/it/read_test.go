package it_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/internal/raw"
	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/timeline"
)

var le = binary.LittleEndian

func read(t *testing.T, read func([]byte) (*it.Module, error), file []byte) *it.Module {
	t.Helper()
	m, err := read(file)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// rich uses every field that an IT file has.
func rich() *it.Module {
	stereo := ittest.Sample("wide", []int16{20, 30, 40, 50})
	stereo.FileName, stereo.Left, stereo.Right = "WIDE.WAV", []int16{10, 20, 30, 40}, []int16{30, 40, 50, 60}
	stereo.Sustain = timeline.Loop{Start: 1, End: 3, PingPong: true, QuickTurn: true}
	stereo.Pan, stereo.Vibrato = 64, it.Vibrato{Speed: 1, Depth: 2, Sweep: 3, Wave: 2}
	m := ittest.Module("C-0 01 v64 A03 | B-9 p0 / === a9 | ^^^ b1 / ~~~ c2 | d3 / e4 | f5 / g9 | h0 Z7F", ittest.Tone(), stereo)
	in := ittest.Instrument(2)
	in.Name, in.NewNote, in.Duplicate, in.DuplicateCheck = "lead", it.Fade, it.Release, it.SameSample
	in.Fadeout, in.Pan, in.Cutoff, in.Resonance, in.FilterEnvelope = 300, 256, 0, 127, true
	in.PanSeparation, in.PanCenter, in.VolumeSwing, in.PanSwing = -8, 60, 20, 16
	for which := range in.Envelopes {
		e := &in.Envelopes[which]
		e.Points = []timeline.Point{{Value: 1}, {Tick: 4, Value: 0.5}, {Tick: 300, Value: -float32(min(which, 1))}}
		e.Loop, e.Sustain, e.Enabled, e.Carry = timeline.Span{From: 4, To: 301}, timeline.Span{To: 1}, true, which == 1
	}
	m.Instruments = []it.Instrument{ittest.Instrument(1), in}
	m.OldEffects, m.CompatibleGxx, m.Orders = true, true, []uint8{254, 0, it.EndOfSong}
	return m
}

func TestReadIT(t *testing.T) {
	check.Same(t, read(t, it.ReadIT, ittest.IT(rich())), rich())
}

func TestCellsRepeatTheChannelsLastFields(t *testing.T) {
	file := ittest.IT(ittest.Module("C-5 01 v10 D01 / /", ittest.Tone()))
	packed := []byte{0x81, 0x0F, 60, 1, 10, 4, 1, 0, 0x81, 0x90, 0, 0x01, 0}
	at := le.Uint32(file[0xC0+1+4:])
	file = append(le.AppendUint16(file[:at], uint16(len(packed))), 3, 0, 0, 0, 0, 0)
	got := read(t, it.ReadIT, append(file, packed...)).Patterns[0]
	check.Same(t, got, ittest.Pattern("C-5 01 v10 D01 / C-5 D01 / C-5 D01"))
}

func TestTrackersAndExtensions(t *testing.T) {
	plain := ittest.IT(ittest.Module("C-5 01", ittest.Tone()))
	signed := func(writer, oldest uint16, tail string) *it.Module {
		file := append(slices.Clone(plain), tail...)
		le.PutUint16(file[0x28:], writer)
		le.PutUint16(file[0x2A:], oldest)
		return read(t, it.ReadIT, file)
	}
	check.Same(t, signed(0x217, 0x200, "").Tracker, it.ModPlug)
	check.Same(t, signed(0x1050, 0x214, "").Tracker, it.Impulse)
	check.Same(t, signed(0x212, 0x200, "").Macros, it.Macros{})
	m := signed(0x890, 0x888, "STPM..TD\x04\x00\x2C\x01\x00\x00..MT\x01\x00\x02.BPR\x01\x00\x06.FSM\x01\x00\x01")
	check.Same(t, []int{m.Tempo, int(m.TempoMode), m.RowsInBeat}, []int{300, int(it.ModernTempo), 6})
	check.Same(t, m.Tracker, it.Impulse)
}

func TestParseMacro(t *testing.T) {
	for text, want := range map[string]it.Macro{
		"F0F000z":                 {{Variable: 'z'}},
		"F0 F0 01 20 F0 F0 00 n":  {{Resonance: true, Value: 0x20}, {Variable: 'n'}},
		"9c n v":                  nil,
		"F0 41 F0 F0 00 10 F7 FF": {{Value: it.OpenCutoff}, {Resonance: true}},
		"F0F00090":                nil,
	} {
		check.Same(t, it.ParseMacro(text), want)
	}
}

// packer writes Impulse Tracker's compression, changing width at random whenever a step allows.
type packer struct {
	bits         []bool
	depth, width int
}

func (p *packer) put(value, width int) {
	for i := range width {
		p.bits = append(p.bits, value>>i&1 == 1)
	}
}

func (p *packer) changeWidth(to int) {
	code := to
	if to > p.width {
		code--
	}
	switch top := 1 << (p.width - 1); {
	case p.width <= 6:
		p.put(top, p.width)
		p.put(code-1, p.depth/8+2)
	case p.width <= p.depth:
		p.put(top-p.depth/2+code-1, p.width)
	default:
		p.put(top|(to-1), p.width)
	}
	p.width = to
}

func (p *packer) block(steps []int, r *rand.Rand) []byte {
	p.bits, p.width = nil, p.depth+1
	for _, step := range steps {
		width := 1 + r.IntN(p.depth+1)
		for width <= p.depth && max(step, -step)+min(width/7, 1)*p.depth >= 1<<(width-1) {
			width++
		}
		if width != p.width {
			p.changeWidth(width)
		}
		p.put(step&(1<<p.depth-1), width)
	}
	packed := make([]byte, (len(p.bits)+7)/8)
	for i, bit := range p.bits {
		if bit {
			packed[i/8] |= 1 << (i % 8)
		}
	}
	return append(le.AppendUint16(nil, uint16(len(packed))), packed...)
}

// withPCM returns a file whose one sample has some flags, a conversion byte, a length and data of its own.
func withPCM(flags, convert byte, frames int, data []byte) []byte {
	file := ittest.IT(ittest.Module("C-5 01", ittest.Sample("", []int16{0})))
	header := file[le.Uint32(file[0xC0+1:]):]
	header[0x12], header[0x2E] = flags, convert
	le.PutUint32(header[0x30:], uint32(frames))
	le.PutUint32(header[0x48:], uint32(len(file)))
	return append(file, data...)
}

func TestCompressedSamples(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		depth, frames  int
		flags, convert byte
	}{{8, 3000, 0x09, 1}, {8, 3000, 0x09, 5}, {16, 0x4000 + 500, 0x0B, 1}, {16, 0x4000 + 500, 0x0B, 5}} {
		steps, want := make([]int, c.frames), make([]int16, c.frames)
		var level, sum int16
		for i := range steps {
			if i == 0x4000 { // The second block starts afresh.
				level, sum = 0, 0
			}
			steps[i] = (r.IntN(1<<c.depth) - 1<<(c.depth-1)) >> r.IntN(c.depth)
			level += int16(steps[i] << (16 - c.depth))
			sum += level
			want[i] = map[byte]int16{1: level, 5: sum}[c.convert]
		}
		var data []byte
		for block := range slices.Chunk(steps, 0x4000) {
			data = append(data, (&packer{depth: c.depth}).block(block, r)...)
		}
		if got := read(t, it.ReadIT, withPCM(c.flags, c.convert, c.frames, data)).Samples[0].PCM; !slices.Equal(got, want) {
			t.Errorf("%+v: the frames differ", c)
		}
	}
}

func TestPlainSamples(t *testing.T) {
	for want, file := range map[[2]int16][]byte{
		{0x0100, -0x0100}: withPCM(0x01, 1, 2, []byte{1, 0xFF}),
		{0x0100, -0x8000}: withPCM(0x01, 0, 2, []byte{0x81, 0}),
		{0x0100, 0x0300}:  withPCM(0x01, 5, 2, []byte{1, 2}),
		{0x0201, 0x0403}:  withPCM(0x03, 1, 900, []byte{1, 2, 3, 4, 5}),
		{0x0700, 0x0900}:  withPCM(0x01, 0xFF, 2, []byte{1: 7, 2: 2, 16: 0x21}),
	} {
		check.Same(t, read(t, it.ReadIT, file).Samples[0].PCM, want[:])
	}
}

func TestASmallFileCannotUnpackPastTheLimit(t *testing.T) {
	file := withPCM(0x0B, 1, 1<<30, make([]byte, raw.MaxFileSize/15))
	if _, err := it.ReadIT(file); !errors.Is(err, raw.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatIsCutShortKeepsWhatItHas(t *testing.T) {
	m := ittest.Module("C-5 01", ittest.Tone())
	for header, c := range map[int]struct {
		file []byte
		read func([]byte) (*it.Module, error)
	}{0xC0 + 1 + 8: {ittest.IT(m), it.ReadIT}, 0x60 + 1 + 4: {ittest.S3M(m), it.ReadS3M}} {
		for size := range c.file {
			if _, err := c.read(c.file[:size]); (err == nil) != (size > header) {
				t.Fatalf("cut at %d: %v", size, err)
			}
		}
	}
}

func TestReadS3M(t *testing.T) {
	rest := strings.Repeat("/", 61)
	written := ittest.Module("C-5 01 v20 C12 | V20 / ^^^ X40 | XA4 / C70 | D01"+rest, ittest.Tone(), it.Sample{})
	m := read(t, it.ReadS3M, ittest.S3M(written))
	check.Same(t, m.Patterns[0], ittest.Pattern("C-5 01 v20 C0C | V40 / ^^^ X80 | S91 / | D01"+rest))
	check.Same(t, m.Samples[0], ittest.Tone())
	check.Same(t, m.Channels, []it.Channel{{Pan: 51, Volume: 64}, {Pan: 205, Volume: 64}})
	check.Same(t, m.Remarks, []string{"The song's AdLib instruments are silent."})
	if m.Format() != "S3M" || m.Tracker != it.ScreamTracker || m.Linear || m.Speed != 3 || m.GlobalVolume != 128 {
		t.Errorf("got %+v", m)
	}
}
