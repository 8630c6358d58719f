// Package xmtools_test tries the reader, the sequencer and the mixer together.
package xmtools_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// seeds are small files that between them use every effect, under each tracker's rules.
func seeds() [][]byte {
	shaped := xmtest.Tone()
	shaped.Samples[0].Loop = xm.PingPong
	shaped.Volume = xm.Envelope{
		On: true, Sustained: true, Looped: true, Sustain: 1, LoopEnd: 2,
		Points: []xm.Point{{Value: 64}, {Tick: 2, Value: 20}, {Tick: 5, Value: 40}},
	}
	shaped.Pan, shaped.Vibrato, shaped.Fadeout = shaped.Volume, xm.Vibrato{Sweep: 2, Depth: 4, Rate: 30}, 900
	m := xmtest.Module(xmtest.Pattern(
		"C-4 01 30 047 | C-2 02 C4 901", "E-4 01 F2 1F0 | ... 01 D2 E92", "G-7 02 62 310 | C-4 02 A3 R72",
		"... .. B4 484 | C-0 01 E1 ED1", "=== .. 81 7F4 | ... .. .. E61", "C-4 01 92 T11 | ... .. .. H01",
		"... .. 71 L03 | A-4 01 .. 2FF", "... .. .. K01 | C-4 01 .. E5F", "C-4 01 .. P10 | ... .. .. EE1",
		"D-4 02 .. X13 | ... .. .. F40", "... 01 .. 501 | ... .. .. G20", "... .. .. B00 | ... .. .. D03",
	), shaped, xmtest.Instrument("click", xmtest.PCM(260, math.Cos)))
	var files [][]byte
	for i, tracker := range []string{xm.FastTracker, xm.ModPlug, xm.AmigaMOD, xm.WideMOD} {
		m.Tracker, m.Linear = tracker, i == 0
		files = append(files, xmtest.Bytes(m))
	}

	// A title and a looped sample, and a pattern that starts with a note.
	header, pattern := []byte{43: 8, 45: 64, 47: 2, 49: 4}, [1024]byte{0x01, 0xAC, 0x11, 0x37}
	orders, pcm := [130]byte{1}, []byte("sixteen frames..")
	return append(files,
		slices.Concat(header, make([]byte, 30*30), orders[:], []byte("M.K."), pattern[:], pcm),
		slices.Concat(header, make([]byte, 14*30), orders[:], pattern[:], pcm))
}

func FuzzSong(f *testing.F) {
	for _, file := range seeds() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := xm.Read(file)
		if err != nil {
			return
		}
		checkModule(t, m)
		song, err := ft2.Play(m, nil)
		if err != nil {
			return
		}
		checkSong(t, song)
		checkSound(t, song)
	})
}

func checkModule(t *testing.T, m *xm.Module) {
	if strings.ContainsFunc(m.Title+m.Tracker, unicode.IsControl) {
		t.Fatalf("control characters in %q or %q", m.Title, m.Tracker)
	}
	var file bytes.Buffer
	if err := xm.Write(&file, m); err != nil {
		t.Fatal(err)
	}
	if again, err := xm.Read(file.Bytes()); err != nil || !reflect.DeepEqual(m, again) {
		t.Fatalf("it differs once written and read again (error: %v)", err)
	}
}

func checkSong(t *testing.T, song *timeline.Song) {
	if d := song.Duration(); d <= 0 || d > timeline.MaxDuration || !slices.IsSorted(song.Times) {
		t.Fatalf("it lasts %v, or its ticks are out of order", d)
	}
	var lastStart timeline.Tick
	for _, v := range song.Voices {
		ticks := []timeline.Tick{lastStart, v.Start, v.Released, v.End, v.Cut, timeline.Tick(len(song.Times) - 1)}
		if !slices.IsSorted(ticks) || v.Controls[0].After != 0 || int(v.Offset) >= len(song.Sample(v.Sound).PCM) {
			t.Fatalf("bad voice %+v", v)
		}
		lastStart = v.Start
		for _, c := range v.Controls {
			if sane := c.Rate > 0 && min(c.Left, c.Right) >= 0 && max(c.Left, c.Right) <= 1; !sane || v.Start+c.After >= v.End {
				t.Fatalf("bad control %+v in %+v", c, v)
			}
		}
	}
}

// checkSound plays the song's start, a seek into it at another speed, and a live note.
func checkSound(t *testing.T, song *timeline.Song) {
	const rate, stretch = 8000, 2 * time.Second
	bank, middle := mix.NewBank(song), song.Duration()/2
	out := make([]float32, 2*mix.Rate(rate).Frames(stretch, 1))
	for _, sound := range []mix.Sound{
		{Kind: mix.Backing, Passage: bank.Passage(mix.Selection{To: min(stretch, song.Duration())}, rate)},
		{Kind: mix.Backing, Passage: bank.Passage(mix.Selection{From: middle, To: min(middle+stretch, song.Duration()), Speed: 1.5}, rate)},
		{Kind: mix.Held, Bank: bank, Key: timeline.MiddleC},
	} {
		sound.Render(rate, out)
		for i, level := range out {
			if sane := math.Abs(float64(level)) <= 4*xm.MaxChannels; !sane {
				t.Fatalf("sample %d is %v", i, level)
			}
		}
	}
}
