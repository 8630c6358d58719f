package xmtools_test

import (
	"bytes"
	"testing"

	"drumhero/internal/check"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/sf2"
	"drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf"
	midi "drumhero/xmtools/smf/smftest"
)

func FuzzMIDI(f *testing.F) {
	font := sf2test.Small()
	bank, err := sf2.Open(bytes.NewReader(font), int64(len(font)))
	check.OK(f, err)
	f.Add(midi.Bytes(midi.Rock(1)))
	f.Add(midi.Bytes(midi.Meta(0, smf.TrackName, "x"), midi.Meta(0, smf.Port, "\x01"), midi.Meter(0, 7, 8), midi.Tempo(1, 200),
		midi.Exclusive(0x41, 0x10, 0x42, 0x12, 0x40, 0x1A, 0x15, 0x02, 0x0F), midi.Meta(2, smf.Marker, "A"),
		midi.Send(0, smf.Control, 1, 64, 127), midi.Send(0, smf.Control, 1, 1, 90), midi.Send(1, smf.PitchBend, 1, 0, 0),
		midi.Send(0, smf.Program, 1, 0), midi.Note(0, 2, 1, 60, 100), midi.Drum(3, 36, 100)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := smf.Read(data)
		if err != nil {
			return
		}
		song, err := gm.Play(file, gm.Options{Bank: bank}, nil)
		if err != nil {
			return
		}
		checkSong(t, song)
		checkSound(t, song)
	})
}
