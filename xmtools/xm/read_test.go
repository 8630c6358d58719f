package xm_test

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"drumhero/xmtools/internal/raw"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

func plainModule() *xm.Module {
	in := xmtest.Instrument("drum", []int16{0x100, 0x300, -0x200, 0x400})
	in.Samples[0].EightBit = true
	return xmtest.Module(xmtest.Pattern("C-4 01 30 A01", "==="), in)
}

// xmFile is plainModule's file in pieces, for a test to bend.
type xmFile struct{ header, patternHeader, cells, instrument, sample, pcm []byte }

func plainFile() *xmFile {
	rest := xmtest.Bytes(plainModule())
	next := func(n int) []byte {
		piece := slices.Clone(rest[:n])
		rest = rest[n:]
		return piece
	}
	return &xmFile{next(336), next(9), next(7), next(263), next(40), next(4)}
}

func (f *xmFile) bytes() []byte {
	return slices.Concat(f.header, f.patternHeader, f.cells, f.instrument, f.sample, f.pcm)
}

var put16, put32 = binary.LittleEndian.PutUint16, binary.LittleEndian.PutUint32

func TestReadsFilesThatBendTheFormat(t *testing.T) {
	same := func(*xm.Module, *xm.Sample) {}
	for _, c := range []struct {
		name string
		bend func(*xmFile)
		want func(*xm.Module, *xm.Sample)
	}{
		{"no 1A byte", func(f *xmFile) { f.header[37] = 0 }, same},
		{"lower-case signature", func(f *xmFile) { f.header[9] = 'm' }, same},
		{"short header", func(f *xmFile) { put32(f.header[60:], 21); f.header = f.header[:81] }, same},
		{"short instrument", func(f *xmFile) { put32(f.instrument, 33); f.instrument = f.instrument[:33] }, same},
		{"wrong sample header size", func(f *xmFile) { put32(f.instrument[29:], 0x12345) }, same},
		{"trailing data", func(f *xmFile) { f.pcm = append(f.pcm, "text and more"...) }, same},
		{"missing instruments", func(f *xmFile) { put16(f.header[72:], 128) }, same},
		{"restart past the end", func(f *xmFile) { put16(f.header[66:], 1) }, same},
		{"no speed or tempo", func(f *xmFile) { put32(f.header[76:], 0) }, same},
		{"version 1.03", func(f *xmFile) {
			f.header[58] = 3
			f.patternHeader, f.cells, f.instrument, f.sample = f.instrument, f.sample, f.patternHeader, f.cells
		}, same},
		{"version 1.02", func(f *xmFile) {
			f.header[58] = 2
			f.patternHeader, f.cells, f.instrument, f.sample = f.instrument, f.sample, []byte{8, 0, 0, 0, 0, 1, 7, 0}, f.cells
		}, same},
		{"ADPCM", func(f *xmFile) {
			f.sample[17] = 0xAD
			f.pcm = []byte{0, 1, 2, 256 - 5, 6, 16: 0x21, 0x43}
		}, same},
		{"pattern data that ends early", func(f *xmFile) { f.patternHeader[7], f.cells = 5, f.cells[:5] },
			func(m *xm.Module, _ *xm.Sample) { m.Patterns[0].Rows[1][0] = xm.Cell{} }},
		{"cut short in a sample", func(f *xmFile) { f.pcm = f.pcm[:3] },
			func(_ *xm.Module, s *xm.Sample) { s.PCM = s.PCM[:3] }},
		{"a sample that claims 4 GiB", func(f *xmFile) { put32(f.sample, 0xFFFFFFFF) }, same},
		{"loop type 3, past the end", func(f *xmFile) { f.sample[4], f.sample[8], f.sample[14] = 1, 99, 3 },
			func(_ *xm.Module, s *xm.Sample) { s.Loop, s.LoopStart, s.LoopEnd = xm.PingPong, 1, 4 }},
		{"loop of no length", func(f *xmFile) { f.sample[14] = 1 }, same},
		{"stereo", func(f *xmFile) { f.sample[14], f.pcm = 0x20, []byte{1, 1, 2, 2} },
			func(_ *xm.Module, s *xm.Sample) {
				s.PCM, s.EightBit = []int16{0x180, 0x300}, false
				s.Left, s.Right = []int16{0x100, 0x200}, []int16{0x200, 0x400}
			}},
		{"code page 437 and control characters", func(f *xmFile) { copy(f.header[17:], "\x1b[2J\x81\xb0\x7f\n!\x00old") },
			func(m *xm.Module, _ *xm.Sample) { m.Title = " [2Jü░  !" }},
		{"FastTracker 2", func(f *xmFile) { copy(f.header[38:], xm.FastTracker) },
			func(m *xm.Module, _ *xm.Sample) { m.Tracker = xm.FastTracker }},
		{"ModPlug signing as FastTracker 2", func(f *xmFile) { copy(f.header[36:], "\x00\x1a"+xm.FastTracker) },
			func(m *xm.Module, _ *xm.Sample) { m.Tracker = xm.ModPlug }},
		{"a tracker with its own empty instruments", func(f *xmFile) {
			copy(f.header[36:], "\x00\x1a"+xm.FastTracker)
			f.header[72], f.pcm = 2, append(f.pcm, []byte{29, 28: 0}...)
		}, func(m *xm.Module, _ *xm.Sample) {
			m.Tracker, m.Instruments = xm.FastTrackerLike, append(m.Instruments, xm.Instrument{})
		}},
		{"a tracker that stores name lengths", func(f *xmFile) { copy(f.header[36:], "\x00\x1a"+xm.FastTracker); f.sample[17] = 4 },
			func(m *xm.Module, _ *xm.Sample) { m.Tracker = xm.FastTrackerLike }},
	} {
		t.Run(c.name, func(t *testing.T) {
			f, want := plainFile(), plainModule()
			c.bend(f)
			c.want(want, &want.Instruments[0].Samples[0])
			checkEqual(t, read(t, f.bytes()), want)
		})
	}
}

func TestEveryCutOfAFileOpensOrSaysWhy(t *testing.T) {
	f := plainFile()
	file := f.bytes()
	for size := range file {
		if _, err := xm.Read(file[:size]); (err == nil) != (size > len(f.header)) {
			t.Fatalf("cut at %d: %v", size, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	bent := func(bend func(*xmFile)) string {
		f := plainFile()
		bend(f)
		return string(f.bytes())
	}
	for want, file := range map[string]string{
		"before its music":     "Extended Module: song",
		"129 channels":         bent(func(f *xmFile) { f.header[68] = 129 }),
		"no channels":          bent(func(f *xmFile) { f.header[68] = 0 }),
		"the limit of 1024":    bent(func(f *xmFile) { put16(f.patternHeader[5:], 1025) }),
		"Ogg Vorbis samples; ": bent(func(f *xmFile) { f.pcm = append(f.pcm, "OggS"...) }),
	} {
		if _, err := xm.Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	f := plainFile()
	put32(f.sample, xm.MaxFileSize)
	f.sample[17] = 0xAD
	file := make([]byte, xm.MaxFileSize+1)
	copy(file, f.bytes())
	// The shorter is ADPCM that is over the limit only once it is unpacked.
	for _, size := range []int{len(file), xm.MaxFileSize/2 + 1000} {
		if _, err := xm.Read(file[:size]); !errors.Is(err, raw.ErrTooLarge) {
			t.Errorf("%d bytes: got %v, want %v", size, err, raw.ErrTooLarge)
		}
	}
}

func TestClaimedPatternsTakeNoCells(t *testing.T) {
	f := plainFile()
	put16(f.header[68:], xm.MaxChannels)
	put16(f.header[70:], 0xFFFF)
	file := slices.Concat(f.header, slices.Repeat([]byte{9, 0, 0, 0, 0, 0, 4, 0, 0}, 0xFFFF))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m := read(t, file)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 || len(m.Patterns[255].Rows[1023]) != xm.MaxChannels {
		t.Errorf("used %d bytes", used)
	}
}

func TestARefusedFileIsReadNoFurther(t *testing.T) {
	const frames = 4 << 20
	m := xmtest.Module(xmtest.Beat("x"), xm.Instrument{Samples: []xm.Sample{{PCM: make([]int16, frames), EightBit: true}}})
	file := xmtest.Bytes(m)
	const firstPatternRowsAt = 60 + 276 + 5
	put16(file[firstPatternRowsAt:], xm.MaxRows+1)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := xm.Read(file)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > frames/4 {
		t.Errorf("used %d bytes, for the error %v", used, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, size := range []struct {
		name               string
		patterns, channels int
	}{{"usual", 20, 12}, {"10x length", 200, 12}, {"10x channels", 20, 120}} {
		b.Run(size.name, func(b *testing.B) {
			p := xmtest.Beat(slices.Repeat([]string{strings.Repeat("x.o.", 16)}, size.channels)...)
			file := xmtest.Bytes(xmtest.Song(slices.Repeat([]xm.Pattern{p}, size.patterns), slices.Repeat([]xm.Instrument{xmtest.Kick()}, 40)...))
			b.SetBytes(int64(len(file)))
			b.ReportAllocs()
			for b.Loop() {
				read(b, file)
			}
		})
	}
}
