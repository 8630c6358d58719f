package song

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"drumhero/game/chart"
	"drumhero/internal/check"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// namesChunk returns OpenMPT's chunk of pattern names.
func namesChunk(names ...string) []byte {
	chunk := binary.LittleEndian.AppendUint32([]byte("PNAM"), uint32(32*len(names)))
	for _, name := range names {
		chunk = append(append(chunk, name...), make([]byte, 32-len(name))...)
	}
	return chunk
}

func sectionsOf(t *testing.T, file []byte) []chart.Section {
	t.Helper()
	s, err := Load("song", file, nil)
	check.OK(t, err)
	return s.Grid().Sections
}

func TestAnXMsPatternNamesAreItsSections(t *testing.T) {
	patterns := slices.Repeat([]xm.Pattern{xmtest.Beat(strings.Repeat("x...", 16))}, 5)
	file := xmtest.Bytes(xmtest.Song(patterns, xmtest.Tone()))
	check.Same(t, sectionsOf(t, slices.Concat(file, namesChunk("Verse", "Verse", "Chorus"))), []chart.Section{
		{Name: "Verse", Bars: 8}, {Name: "Chorus", First: 8, Bars: 4}, {Name: "Theme A", First: 12, Bars: 8},
	})
	check.Same(t, sectionsOf(t, slices.Concat(file, namesChunk("", "loopStart"))), sectionsOf(t, file))
	check.Same(t, sectionsOf(t, slices.Concat(file, []byte("PNAM\xe0\xff\xff\xff"))), sectionsOf(t, file))
}

func TestAnITsPatternNamesAreItsSections(t *testing.T) {
	m := ittest.Module(strings.Repeat("C-5 01////", 16)+"^^^", ittest.Tone())
	// The chunk goes after the pointers, one to the sample and one to the pattern, and moves all that follows.
	file, chunk, pointers := ittest.IT(m), namesChunk("Chorus"), 0xC0+len(m.Orders)
	for _, at := range []int{bytes.Index(file, []byte("IMPS")) + 0x48, pointers, pointers + 4} {
		binary.LittleEndian.PutUint32(file[at:], binary.LittleEndian.Uint32(file[at:])+uint32(len(chunk)))
	}
	check.Same(t, sectionsOf(t, slices.Insert(file, pointers+8, chunk...))[0].Name, "Chorus")
}
