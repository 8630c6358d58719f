package sf2_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/sf2"
	font "drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/smf/smftest"
	"drumhero/xmtools/timeline"
)

func open(t testing.TB, file []byte) *sf2.Bank {
	t.Helper()
	bank, err := sf2.Open(bytes.NewReader(file), int64(len(file)))
	check.OK(t, err)
	return bank
}

func TestZonesAddUp(t *testing.T) {
	bank := open(t, font.Bytes(font.Preset{Offsets: font.Zone{font.FineTune, 50, font.Attenuation, 50}, Zones: []font.Zone{
		{font.Attenuation, 100, font.Pan, 250},
		{font.Keys, font.Range(0, 71), font.Velocities, font.Range(0, 63), font.Cutoff, 6900, font.Sample, 0},
		{font.Keys, font.Range(0, 71), font.Velocities, font.Range(64, 127), font.FineTune, -50, font.Sample, 0},
		{font.Keys, font.Range(72, 100), font.RootKey, 84, font.Pan, 0, font.Class, 3, font.Sample, 1},
		{font.Keys, font.Range(100, 100), font.Decay, 1200, font.Sustain, 480, font.Sample, 9}, // There is no such sample.
	}}))
	for note, want := range map[[2]uint8]string{
		{60, 127}:  "0 cents, -4 dB, pan 0.5, 19913 Hz, class 0",
		{48, 32}:   "-1150 cents, -28 dB, pan 0.5, 440 Hz, class 0",
		{100, 127}: "1650 cents, -4 dB, pan 0, 19913 Hz, class 3",
		{101, 127}: "",
	} {
		var got string
		for _, l := range bank.Layers(gm.Preset{}, note[0], note[1]) {
			got += fmt.Sprintf("%.0f cents, %.0f dB, pan %g, %.0f Hz, class %d",
				1200*math.Log2(l.Rate/font.Rate), 20*math.Log10(l.Gain), l.Pan, l.Cutoff, l.Class)
		}
		if got != want {
			t.Errorf("key and velocity %v: got %q, want %q", note, got, want)
		}
	}
}

func TestLoopsAndEnvelopes(t *testing.T) {
	half := timeline.Loop{Start: font.Frames / 2, End: font.Frames}
	for mode, want := range [][2]timeline.Loop{{}, {half}, {}, {1: half}} {
		zone := font.Zone{font.Mode, mode, font.Decay, 1200, font.Sustain, 500, font.Sample, 1}
		layer := open(t, font.Bytes(font.Preset{Zones: []font.Zone{zone}})).Layers(gm.Preset{}, 60, 100)[0]
		sample, err := layer.Recording.Load()
		check.OK(t, err)
		check.Same(t, [2]timeline.Loop{sample.Loop, sample.Sustain}, want)
		check.Same(t, sample.PCM[5], 20000)
		check.Same(t, [2]float64{layer.Volume.Decay, layer.Volume.Drop}, [2]float64{2, 0.5})
	}
}

func TestAMissingPresetFallsBackToThePlainOne(t *testing.T) {
	bank := open(t, font.Small())
	check.Same(t, bank.DrumSets(), []sf2.DrumSet{{Name: "Beeps"}})
	for preset, want := range map[gm.Preset]int{{Variation: 8}: 2, {Drums: true, Program: 16}: 1, {Program: 1}: 0} {
		check.Same(t, len(bank.Layers(preset, 40, 100)), want)
	}
}

// counted is a file that counts the bytes read from it.
type counted struct {
	io.ReaderAt
	bytes int
}

func (c *counted) ReadAt(p []byte, at int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, at)
}

func TestOpeningReadsNoSample(t *testing.T) {
	file := &counted{ReaderAt: bytes.NewReader(font.Small())}
	_, err := sf2.Open(file, int64(len(font.Small())))
	if err != nil || file.bytes > font.Frames {
		t.Errorf("it read %d bytes: %v", file.bytes, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	good := font.Small()
	for want, file := range map[string][]byte{
		"not a SoundFont": []byte("RIFF"),
		"cut short":       good[:len(good)/2],
		"damaged":         bytes.Replace(good, []byte("phdr"), []byte("junk"), 1),
		"compressed":      bytes.Replace(good, []byte("ifil\x04\x00\x00\x00\x02"), []byte("ifil\x04\x00\x00\x00\x03"), 1),
	} {
		_, err := sf2.Open(bytes.NewReader(file), int64(len(file)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := sf2.Open(bytes.NewReader(good), sf2.MaxFileSize+1)
	check.Same(t, errors.Is(err, sf2.ErrTooLarge), true)
}

// FuzzBank damages a bank's description, and plays a few notes on whatever opens.
func FuzzBank(f *testing.F) {
	good := font.Small()
	description := bytes.Index(good, []byte("pdta")) - 8
	f.Add(good[description:])
	song, err := smf.Read(smftest.Bytes(smftest.Note(0, 1, 1, 60, 100), smftest.Note(1, 1, 1, 127, 1), smftest.Drum(0, 36, 90)))
	check.OK(f, err)
	f.Fuzz(func(t *testing.T, damaged []byte) {
		file := slices.Concat(good[:description], damaged)
		bank, err := sf2.Open(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return
		}
		played, err := gm.Play(song, gm.Options{Bank: bank}, nil)
		check.OK(t, err)
		for _, v := range played.Voices {
			for _, c := range v.Controls {
				if !(c.Rate > 0 && c.Gain() < 100) {
					t.Fatalf("a voice has the control %+v", c)
				}
			}
		}
	})
}
