package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"gitlab.com/gomidi/midi/midimessage/channel"
	"gitlab.com/gomidi/midi/midimessage/meta"
	"gitlab.com/gomidi/midi/smf"
	"gitlab.com/gomidi/midi/smf/smfwriter"

	"drumhero/game/chart"
	"drumhero/game/source/sourcetest"
	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
	"drumhero/xmtools/sf2/sf2test"
	"drumhero/xmtools/smf/smftest"
	"drumhero/xmtools/xm/xmtest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"drumhero": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DRUMHERO_HOME", env.WorkDir+"/home")
			env.Setenv("PULSE_SERVER", "unix:"+env.WorkDir+"/no-server")
			groove := xmtest.Beat(
				"x.......x.x.....",
				"....x.......x...",
				"x.x.x.x.x.x.x.x.",
				"o...o...o...o...")
			module := xmtest.Module(groove, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone())
			module.Title = "Groove"
			file := xmtest.Bytes(module)
			drums := make([]it.Sample, 3)
			for i := range 2 {
				drums[i] = ittest.Sample(module.Instruments[i].Name, module.Instruments[i].Samples[0].PCM)
			}
			beat := ittest.Module(strings.Repeat("C-5 01 / / / / C-5 02 / / / /", 7), drums...)
			beat.Speed = 6
			twoSongs := xmtest.Module(groove, xmtest.Kick(), xmtest.Snare(), xmtest.Hihat(), xmtest.Tone())
			jingle := xmtest.Beat("x...", "....", "....", "....")
			jingle.Rows[len(jingle.Rows)-1][1] = xmtest.Cell("... .. .. B00")
			twoSongs.Patterns = append(twoSongs.Patterns, jingle)
			twoSongs.Orders = append([]uint8{1}, make([]uint8, 12)...)
			return errors.Join(
				os.WriteFile(env.WorkDir+"/two.xm", xmtest.Bytes(twoSongs), 0o600),
				os.WriteFile(env.WorkDir+"/beat.it", ittest.IT(beat), 0o600),
				os.WriteFile(env.WorkDir+"/beat.s3m", ittest.S3M(beat), 0o600),
				os.WriteFile(env.WorkDir+"/band.mid", smftest.Bytes(smftest.Rock(4), smftest.Note(0, 16, 1, 48, 90)), 0o600),
				os.WriteFile(env.WorkDir+"/sines.sf2", sf2test.Small(), 0o600),
				os.WriteFile(env.WorkDir+"/groove.xm", file, 0o600),
				os.WriteFile(env.WorkDir+"/pack.zip", sourcetest.Zip(map[string][]byte{"groove.xm": file}), 0o600))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"keep": keep, "tear": tear, "perform": perform, "addsup": addsUp, "status": status, "pack": pack,
		},
	})
}

// pack FILE ARCHIVE puts a file in a gzip or a zip, by the archive's name.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	file := []byte(ts.ReadFile(args[0]))
	packed := sourcetest.Gzip(file)
	if strings.HasSuffix(args[1], ".zip") {
		packed = sourcetest.Zip(map[string][]byte{args[0]: file})
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), packed, 0o600))
}

// status N ARGS... runs drumhero and expects that exit status, with one line on standard error.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("drumhero", args[1:]...)
	if want := "exit status " + args[0]; err == nil || err.Error() != want {
		ts.Fatalf("got %v, want %s", err, want)
	}
	if message := ts.ReadFile("stderr"); strings.Count(message, "\n") != 1 || ts.ReadFile("stdout") != "" {
		ts.Fatalf("want one line, on standard error alone; got %q", message)
	}
}

// perform CHART.json LATE_MS OUT.mid writes a chart as a General MIDI take, a millisecond to the tick.
// With a fourth argument it is on channel 1 after a program change, beside a click on channel 10.
func perform(ts *testscript.TestScript, _ bool, args []string) {
	var c chartReport
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &c))
	late, err := strconv.Atoi(args[1])
	ts.Check(err)
	keys := [chart.NumLanes]uint8{36, 38, 42, 48, 45, 43, 49, 51, 44}
	ts.Check(smfwriter.WriteFile(ts.MkAbs(args[2]), func(w smf.Writer) {
		now, drums := 0, channel.Channel9
		if len(args) > 3 {
			drums = channel.Channel0
			ts.Check(errors.Join(w.Write(drums.ProgramChange(4)), w.Write(channel.Channel9.NoteOn(37, 100))))
		}
		for _, n := range c.Notes {
			at, key := int(math.Round(n.Time*1000))+late, keys[n.Lane]
			if n.Key != nil {
				key = *n.Key
			}
			w.SetDelta(uint32(at - now))
			ts.Check(w.Write(drums.NoteOn(key, uint8(math.Round(n.Velocity*127)))))
			now = at
		}
		_ = w.Write(meta.EndOfTrack) // Its only error says that the file is finished.
	}, smfwriter.TimeFormat(smf.MetricTicks(500))))
}

// addsup WHOLE PARTS... expects float WAV files that are not silent and that add up to the first.
func addsUp(ts *testscript.TestScript, negated bool, args []string) {
	read := func(name string) []float32 {
		_, data, _ := strings.Cut(ts.ReadFile(name), "data")
		samples := make([]float32, len(data)/4-1)
		_, err := binary.Decode([]byte(data[4:]), binary.LittleEndian, samples)
		ts.Check(err)
		if slices.Max(samples) < 0.01 {
			ts.Fatalf("%s is silent", name)
		}
		return samples
	}
	rest := read(args[0])
	for _, name := range args[1:] {
		part := read(name)
		if len(part) != len(rest) {
			ts.Fatalf("%s has %d samples, want %d", name, len(part), len(rest))
		}
		for i, sample := range part {
			rest[i] -= sample
		}
	}
	if off := max(slices.Max(rest), -slices.Min(rest)); (off > 1e-5) != negated {
		ts.Fatalf("the parts are %g off the whole", off)
	}
}
