package jam_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/kit"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
)

// save has a saver bring its file up to date, and returns the store's loops.
func (r *room) save(saver *jam.LoopSaver, home *store.Store) []*jam.Loop {
	must(saver.Save(r.out.Now()))
	return must(jam.SavedLoops(home, nil))
}

func TestALoopIsSavedWhileItIsRecordedAndWithItsLatestEffects(t *testing.T) {
	r, home := enter(tune(t), 48000, nil), store.Memory()
	saver := jam.NewLoopSaver(r.Jam, home)
	r.step()
	r.wait(400 * ms)
	r.kick()
	r.wait(700 * ms)
	check.Same(t, r.save(saver, home)[0].Duration(), 700*ms)

	r.wait(300 * ms)
	r.step()
	r.wait(500 * ms)
	r.step()
	r.kick()
	check.Same(t, len(r.save(saver, home)[0].Layers), 2)
	check.Same(t, r.view().State, jam.Overdubbing)

	effects := take.Effects{Reverb: 0.4, Transpose: -2}
	r.Round().SetEffects(r.out.Now(), effects)
	loops := r.save(saver, home)
	check.Same(t, len(loops), 1)
	check.Same(t, loops[0].Effects, effects)
	check.Same(t, loops[0].Duration(), time.Second)

	r.kick()
	r.NewLoop(r.out.Now())
	r.wait(500 * ms)
	r.record()
	loops = r.save(saver, home)
	check.Same(t, len(loops), 2)

	r.Looper.Undo(r.out.Now())
	loops = r.save(saver, home)
	check.Same(t, len(loops), 1)
	check.Same(t, len(loops[0].Layers[1].Notes), 2)
}

func TestReplacingALayerOfASavedLoopBetweenSavesLeavesThatLoopWhole(t *testing.T) {
	home := saved(t)
	opened, s, err := must(jam.SavedLoops(home, nil))[0].Found(home, nil)
	check.OK(t, err)
	r := enter(s, 48000, opened)
	saver := jam.NewLoopSaver(r.Jam, home)
	r.wait(time.Second)
	check.Same(t, r.save(saver, home)[0].Saved, opened.Saved)

	r.Looper.Undo(r.out.Now())
	r.step()
	r.kick()
	loops := r.save(saver, home)
	if len(loops) != 2 || loops[0].Layers[1].Part+loops[1].Layers[1].Part != tone {
		t.Errorf("%d loops are saved, want the old one with its key and a new one", len(loops))
	}
}

func TestAGrooveDoesNotWorkTheLooperOfAKitWithNoToms(t *testing.T) {
	const noToms chart.Lanes = 1<<chart.Kick | 1<<chart.Snare | 1<<chart.HiHat | 1<<chart.Crash | 1<<chart.Ride
	check.Same(t, jam.PadOn(noToms, kit.Tom3), kit.Unmapped)
	check.Same(t, jam.PadOn(noToms|1<<chart.Tom1, kit.Tom3), kit.Tom1)
	check.Same(t, jam.PadOn(noToms, kit.HatPedal), kit.HatPedal)
}

// FuzzLoopFile changes what a loop's file holds under its compression. Whatever is read must play and export.
func FuzzLoopFile(f *testing.F) {
	const header = "drumhero loop\n\x01"
	s := song.Metronome(120)
	r, seeds := enter(s, 8000, nil), store.Memory()
	r.record(2000, 3000)
	for range 2 {
		check.OK(f, r.Looper.Loop(r.out.Now()).Save(seeds))
		r.wait(400 * ms)
		r.step()
		r.do(kit.Gesture{Lane: chart.HiHat, Open: true, Velocity: 60})
		r.wait(100 * ms)
		r.do(kit.Gesture{Action: kit.Pedal, Lane: chart.HiHat})
	}
	for _, name := range must(seeds.List("loops")) {
		packed := must(seeds.Read(name))[len(header):]
		f.Add(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
	}
	packer := must(gzip.NewWriterLevel(nil, gzip.NoCompression))
	f.Fuzz(func(t *testing.T, fields []byte) {
		file, home := bytes.NewBufferString(header), store.Memory()
		packer.Reset(file)
		must(packer.Write(fields))
		check.OK(t, packer.Close())
		check.OK(t, home.Write("loops/a.loop", file.Bytes()))
		for _, loop := range must(jam.SavedLoops(home, nil)) {
			loop.Song = take.RefOf(s)
			for _, layer := range loop.Layers {
				layer.Kit = take.SongRef{}
			}
			found, _, err := loop.Found(home, nil)
			if err != nil {
				return
			}
			check.OK(t, found.WriteMIDI(io.Discard, nil))
			_ = found.WriteXM(io.Discard, nil) // It may refuse a loop that no module can hold.
			again := enter(s, 8000, found)
			again.wait(500 * ms)
			check.Same(t, len(again.view().Layers), len(loop.Layers))
		}
	})
}
