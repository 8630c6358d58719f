package ft2_test

import (
	"testing"

	"drumhero/xmtools/xm"
)

func TestVolume(t *testing.T) {
	checkTraces(t, []effectCase{
		{"a note alone keeps the volume", "C-4 01 20/C-4/. 01", volume, "16 16 16 | 16 16 16 | 64 64 64", nil},
		{"the effect beats the column", "C-4 01 20 C08/. . . CFF", volume, "8 8 8 | 64 64 64", nil},
		{"slide", "C-4 01 .. A04/. . . 600/. . . A2F", volume, "64 60 56 | 56 52 48 | 48 50 52", nil},
		{"column slides", "C-4 01 62/. . 71/. . 84/. . 92", volume, "64 62 60 | 60 61 62 | 58 58 58 | 60 60 60", nil},
		{"fine slides remember each way apart", "C-4 01 .. EB8/. . . EA0/. . . EB0", volume, "56 56 56 | 56 56 56 | 48 48 48", nil},
		{"cut", "C-4 01 .. EC2/. . 30", volume, "64 64 0 | 32 32 32", nil},
		{"tremolo", "C-4 01 30 784/. . . 700", volume, "32 32 43 | 43 47 43", nil},
		{"tremor", "C-4 01 .. T10/. . . T00/. . 30", volume, "64 64 64 | 64 0 64 | 32 32 32", nil},
		{"global volume from another channel", "C-4 01/|. . . G20/|. . . H08/", volume, "64 64 64 | 32 32 32 | 32 24 16 | 16 16 16", nil},
		{"slides glide and settings do not", "C-4 01 .. A04/. . 20", glides, "0 1 1 | 0 0 0", nil},
	})
}

func TestPan(t *testing.T) {
	checkTraces(t, []effectCase{
		{"an instrument number resets it", "C-4 01 .. 820/C-4/. 01", pan, "32 32 32 | 32 32 32 | 128 128 128", nil},
		{"slides", "C-4 01 C4 P20/. . . P00/. . D3/. . E1", pan, "64 66 68 | 68 70 72 | 72 69 66 | 66 67 68", nil},
		{"a column slide of nothing goes hard left", "C-4 01 D0", pan, "128 0 0", nil},
		{"a delayed key-off ignores the column's pan", "C-4 01/=== . C0 ED1", pan, "128 128 128 | 128 128 128", shaped(xm.Envelope{Points: points(0, 64)})},
		{"the envelope has the room that the pan leaves", "C-4 01 C4", pan, "64 96 128", func(m *xm.Module) {
			m.Instruments[0].Pan = xm.Envelope{On: true, Points: points(0, 32, 2, 64)}
		}},
		{"FastTracker 2 keeps the power constant", "C-4 01/. . C0", volume, "91 91 91 | 64 64 64", savedBy(xm.FastTracker)},
	})
}

func TestEnvelopes(t *testing.T) {
	fading := func(m *xm.Module) {
		shaped(xm.Envelope{Points: points(0, 64)})(m)
		m.Instruments[0].Fadeout = 8192
	}
	checkTraces(t, []effectCase{
		{"ends at silence", "C-4 01/", volume, "64 48 32 | 16 - -", shaped(xm.Envelope{Points: points(0, 64, 4, 0)})},
		{"sustain", "C-4 01//===", volume, "64 32 32 | 32 32 32 | 32 16 -", shaped(xm.Envelope{Points: points(0, 64, 1, 32, 3, 0), Sustained: true, Sustain: 1})},
		{"loop", "C-4 01/", volume, "64 40 64 | 40 64 40", shaped(xm.Envelope{Points: points(0, 64, 2, 16), Looped: true, LoopEnd: 1})},
		{"a key-off escapes a loop that ends on the sustain", "C-4 01/===", volume, "64 40 64 | 40 16 8",
			shaped(xm.Envelope{Points: points(0, 64, 2, 16, 3, 8), Looped: true, LoopEnd: 1, Sustained: true, Sustain: 1})},
		{"two points on one tick are a step", "C-4 01/", volume, "64 32 16 | - - -", shaped(xm.Envelope{Points: points(0, 64, 1, 64, 1, 32, 3, 0)})},
		{"marks that name no point are ignored", "C-4 01", volume, "64 32 32", shaped(xm.Envelope{Points: points(0, 64, 1, 32), Looped: true, LoopStart: 9, LoopEnd: 1})},
		{"a note alone does not restart it", "C-4 01/C-4/. 01", volume, "64 56 48 | 40 32 24 | 64 56 48", shaped(xm.Envelope{Points: points(0, 64, 8, 0)})},
		{"set position", "C-4 01 .. L04/. . . L00", volume, "32 24 16 | 64 56 48", shaped(xm.Envelope{Points: points(0, 64, 8, 0)})},
		{"fadeout", "C-4 01/===/", volume, "64 64 64 | 48 32 16 | - - -", fading},
		{"key-off with no envelope", "C-4 01/===", volume, "64 64 64 | - - -", nil},
		{"key-off on a later tick", "C-4 01 .. K02", volume, "64 64 -", nil},
		{"the pan envelope's sustain is never released", "C-4 01/===", pan, "128 0 0 | 0 0 0", func(m *xm.Module) {
			fading(m)
			m.Instruments[0].Pan = xm.Envelope{On: true, Points: points(0, 32, 1, 0, 2, 64), Sustained: true, Sustain: 1}
		}},
	})
}
