package export

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/stats"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/xm/xmtest"
)

// FuzzTake reads a stored take, and does with it all that the game does. It changes the bytes inside the file's
// compression, whose checksum would otherwise refuse nearly every change.
func FuzzTake(f *testing.F) {
	const magic = "drumhero take\n"
	beat := xmtest.Beat("x...x...", "..x...x.", "xxxxxxxx", "o...o...")
	s := songOf(f, xmtest.Module(beat, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone()))
	for _, header := range []take.Header{
		{Level: chart.Easy, Speed: 1},
		{Level: chart.Expert, Speed: 1.5, Passes: 2},
		{Level: chart.Expert, Speed: 1, Part: 4, Keyed: true},
		{Level: chart.Expert, Speed: 1, Part: 4, Mode: take.Jam},
	} {
		home, played := store.Memory(), round.JudgeAgain(s, sloppyTake(s, header, 1))
		check.OK(f, take.OpenHistory(home).Save(played))
		file, err := home.Read("takes/" + played.ID + ".take")
		check.OK(f, err)
		unpacker, err := gzip.NewReader(bytes.NewReader(file[len(magic)+1:]))
		check.OK(f, err)
		fields, err := io.ReadAll(unpacker)
		check.OK(f, err)
		f.Add(fields, false)
		f.Add(fields, true)
	}

	packer, _ := gzip.NewWriterLevel(nil, gzip.NoCompression)
	f.Fuzz(func(t *testing.T, fields []byte, unnamed bool) {
		file := bytes.NewBufferString(magic + "\x02")
		packer.Reset(file)
		_, _ = packer.Write(fields)
		check.OK(t, packer.Close())
		home := store.Memory()
		check.OK(t, home.Write("takes/x.take", file.Bytes()))
		played, err := take.OpenHistory(home).Load("x")
		if err != nil {
			return
		}
		if unnamed { // as a take of version 1 is
			played.Snapshot = nil
		}
		stats.Advise(played)
		stats.Weakest(played)
		stats.ByDrum(played)
		stats.Additions(played)
		check.OK(t, stats.WriteStrokes(io.Discard, stats.CSV, slices.Values([]*take.Take{played})))
		check.OK(t, stats.WriteTakes(io.Discard, stats.JSON, []take.Summary{played.Summary()}))
		if lengthOf(s, played) < 10*time.Second && played.Passes < 10 {
			_ = TakeMIDI(io.Discard, s, played, nil)
			round.NewOffline(round.Replay(s, played), 8000).Render(make([]float32, 16000))
		}
	})
}

// FuzzMIDITake reads a MIDI file as a take, and judges it.
func FuzzMIDITake(f *testing.F) {
	s := songOf(f, rockBeat())
	var file bytes.Buffer
	check.OK(f, TakeMIDI(&file, s, sloppyTake(s, take.Header{Level: chart.Easy, Speed: 1}, 1), nil))
	f.Add(file.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		readings, _ := take.FromMIDI(data, kit.PresetFor(""))
		for _, events := range readings {
			judged := round.JudgeAgain(s, &take.Take{Header: take.Header{Level: chart.Easy, Speed: 1}, Events: events})
			if got, want := judged.Summary().All.Tally().Accuracy(), judged.Tally.Accuracy(); got != want {
				t.Errorf("the verdicts give an accuracy of %v, and the tally %v", got, want)
			}
		}
	})
}
