package mix

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"drumhero/xmtools/timeline"
)

func everyTreatment(id timeline.VoiceID) Treatment { return Treatment(id % 4) }

func TestPassageIsTheSumOfItsWrittenVoices(t *testing.T) {
	eachRandomBank(t, func(_ *rand.Rand, b *Bank, whole Selection) {
		want := renderCut(b, whole)
		got := make([]float32, len(want))
		for id, v := range b.song.Voices {
			rest := got[2*testRate.Frames(b.song.Times[v.Start], whole.Speed):]
			stream := Sound{Bank: b, Voice: timeline.VoiceID(id), Speed: whole.Speed}.Stream(testRate)
			stream.add(rest, 1)
		}
		wantSame(t, got, want, 0)
	})
}

func TestBackingAndLiveVoicesAddUpToTheSong(t *testing.T) {
	eachRandomBank(t, func(r *rand.Rand, b *Bank, whole Selection) {
		want := renderCut(b, whole)
		m, treatments := New(testRate), make([]Treatment, len(b.song.Voices))
		for id, v := range b.song.Voices {
			if r.IntN(2) == 0 {
				treatments[id] = Omitted
				m.Do(Command{
					At: testRate.Frames(b.song.Times[v.Start], whole.Speed), Bus: PlayerBus, Gain: 1,
					Sound: Sound{Bank: b, Voice: timeline.VoiceID(id), Speed: whole.Speed},
				})
			}
		}
		whole.Treatment = func(id timeline.VoiceID) Treatment { return treatments[id] }
		m.Do(Command{Gain: 1, Sound: backing(b, whole)})
		wantSame(t, render(m, framesIn(want)), want, 1e-6)
	})
}

func TestSeekSoundsTheSameAsPlayingUpToThere(t *testing.T) {
	eachRandomBank(t, func(r *rand.Rand, b *Bank, whole Selection) {
		whole.Treatment, whole.Transpose = everyTreatment, r.IntN(13)-6
		want := renderCut(b, whole)
		for i := range 10 {
			cut := whole
			cut.From = time.Duration(r.Int64N(int64(whole.To)))
			if i%2 == 0 {
				cut.From = b.song.Times[b.song.TickAt(cut.From)]
			}
			const settled = rampFrames
			if got := renderCut(b, cut); cut.From < cut.To-tickTime {
				wantSame(t, got[2*settled:], want[2*(testRate.Frames(cut.From, cut.Speed)+settled):], 1e-6)
			}
		}
	})
}

func TestPassagesJoinWithoutASeam(t *testing.T) {
	b := solo(sine(77), plain(0, 100)).Bank
	const join = 333 * time.Millisecond
	first, second := backing(b, Selection{To: join}), backing(b, Selection{From: join, To: time.Second})
	m := mixerWith(Command{Gain: 1, Sound: first}, Command{Gain: 1, Sound: second, At: first.Passage.Frames()})
	want := renderCut(b, Selection{To: time.Second})
	wantSame(t, render(m, framesIn(want)), want, 1e-6)
	if rms(render(m, 100)) != 0 || len(m.sounds) != 0 {
		t.Error("the passages went on after their end")
	}
}

func TestPassageFadesHeldNotesAtBothEndsAndStartsNoneAfterIt(t *testing.T) {
	later := plain(20, 30)
	later.Channel = 1
	b := NewBank(songOf(100, []timeline.Sample{flatLoop(10)}, plain(0, 100), later))
	out := renderCut(b, Selection{From: 10 * tickTime, To: 20 * tickTime})
	wantSmooth(t, append(out, 0, 0), 0.5/rampFrames)
	wantLeft(t, out, map[Frame]float64{0: 0.5 / rampFrames, rampFrames: 0.5, 10*tickFrames - 1: 0.5})
}

func TestPassageMayReachOutsideTheSong(t *testing.T) {
	b := solo(flatLoop(10), plain(0, 100)).Bank
	out := renderCut(b, Selection{From: -time.Second, To: 3 * time.Second})
	wantLeft(t, out, map[Frame]float64{47999: 0, 48000 + riseFrames: 0.5, 3*48000 - 1: 0.5, 3*48000 - 1 + tailFrames/2: 0.25, 3*48000 + tailFrames: 0})
	if got := renderCut(b, Selection{From: time.Second}); len(got) != 2*rampFrames || rms(got) != 0 {
		t.Error("a passage that ends before it starts is not empty")
	}
}

func TestOnlyPitchedVoicesAreTransposed(t *testing.T) {
	b := solo(sine(100), plain(0, 100)).Bank
	for treatment, want := range map[Treatment]int{Pitched: 960, Unpitched: 480, Recut: 480, Omitted: 0} {
		out := renderCut(b, Selection{To: time.Second, Transpose: 12, Treatment: func(timeline.VoiceID) Treatment { return treatment }})
		if got := len(onsets(out[:2*testRate], 0.1)); got != want {
			t.Errorf("treatment %d is at %d Hz, want %d", treatment, got, want)
		}
	}
}

func TestRecutLoopStrikesOnceOnEachRowAtAnySpeed(t *testing.T) {
	const rows, rowFrames = 12, rowTicks * tickFrames
	row := slices.Concat(flat(200).PCM, make([]int16, rowFrames-200))
	for _, loop := range []timeline.Sample{
		{PCM: slices.Repeat(row, rows)},
		{PCM: slices.Repeat(row, 4), Loop: timeline.Loop{End: 4 * rowFrames}},
	} {
		b := solo(loop, plain(0, rows*rowTicks)).Bank
		for _, speed := range []float64{0.4, 0.5, 0.75, 0.95, 1.05, 1.25, 1.5} {
			out := renderCut(b, Selection{To: rows * rowTicks * tickTime, Speed: speed, Treatment: func(timeline.VoiceID) Treatment { return Recut }})
			got := onsets(out, 0.05)
			if len(got) != rows {
				t.Fatalf("speed %v: strokes at %v, want %d", speed, got, rows)
			}
			for i, frame := range got {
				if late := frame - testRate.Frames(time.Duration(i)*rowTicks*tickTime, speed); late < 0 || late > 5 {
					t.Errorf("speed %v: stroke %d is %d frames late", speed, i, late)
				}
			}
		}
	}
}

func TestRecutLoopKeepsItsStrokesBetweenRowsInTime(t *testing.T) {
	const ms = time.Millisecond
	times := []time.Duration{0, 170 * ms, 255 * ms, 430 * ms}
	loop := timeline.Sample{PCM: make([]int16, 30*tickFrames)}
	for _, at := range times {
		copy(loop.PCM[testRate.Frames(at, 1):], flat(200).PCM)
	}
	b := solo(loop, plain(0, 30)).Bank
	for _, speed := range []float64{0.4, 0.75, 0.99, 1.5} {
		cut := Selection{
			To: 30 * tickTime, Speed: speed,
			Treatment: func(timeline.VoiceID) Treatment { return Recut },
			Onsets:    func(timeline.VoiceID) []time.Duration { return times },
		}
		whole := renderCut(b, cut)
		got := onsets(whole, 0.05)
		if len(got) != len(times) {
			t.Fatalf("speed %v: strokes at %v, want %d", speed, got, len(times))
		}
		for i, frame := range got {
			if late := frame - testRate.Frames(times[i], speed); late < 0 || late > 5 {
				t.Errorf("speed %v: stroke %d is %d frames late", speed, i, late)
			}
		}

		// The second slice, struck by itself, fills the hole that it leaves in the rest.
		cut.Pieces = map[timeline.VoiceID][]timeline.Piece{0: {{To: times[1]}, {From: times[2]}}}
		rest := renderCut(b, cut)
		struck := Sound{Bank: b, From: times[1], To: times[2], Recut: true, Speed: speed}.Stream(testRate)
		struck.add(rest[2*testRate.Frames(times[1], speed):], 1)
		if !slices.Equal(rest, whole) {
			t.Errorf("speed %v: the pieces do not add up to the loop", speed)
		}
	}
}

func TestTicksShorterThanAFadeCostNoAllocation(t *testing.T) {
	var voices []timeline.Voice
	for i := range 800 {
		voices = append(voices, plain(timeline.Tick(i/8), timeline.Tick(i/8+1)))
		voices[i].Channel = i % 8
	}
	b := NewBank(songOf(100, []timeline.Sample{sine(50)}, voices...))
	stream, out := backing(b, Selection{To: 2 * time.Second, Speed: 16}).Stream(testRate), make([]float32, 2*1000)
	if n := testing.AllocsPerRun(allocRuns, func() { stream.Render(out) }); n != 0 || rms(out) == 0 {
		t.Errorf("made %v allocations and a level of %v", n, rms(out))
	}
}

func TestOverlappingVoicesAreAllHeard(t *testing.T) {
	const overlapping = 300
	var voices []timeline.Voice
	for i := range overlapping {
		voices = append(voices, plain(timeline.Tick(i/10), 50))
	}
	song := songOf(100, []timeline.Sample{flatLoop(50)}, voices...)
	if got := song.Polyphony(); got != overlapping {
		t.Errorf("the polyphony is %d", got)
	}
	out := renderCut(NewBank(song), Selection{To: song.Duration()})
	if got := out[2*40*tickFrames] * 2; got < overlapping-0.1 || got > overlapping+0.1 {
		t.Errorf("%v voices of %d are heard", got, overlapping)
	}
}

func TestThePiecesOfVoicesAddUpToTheSong(t *testing.T) {
	eachRandomBank(t, func(r *rand.Rand, b *Bank, whole Selection) {
		want := renderCut(b, whole)
		halves := [2]map[timeline.VoiceID][]timeline.Piece{{}, {}}
		for i, v := range b.song.Voices {
			id, length := timeline.VoiceID(i), b.song.Times[v.Cut]-b.song.Times[v.Start]
			halves[0][id], halves[1][id] = nil, nil
			for piece := (timeline.Piece{Voice: id}); ; piece.From = piece.To {
				// Some pieces meet on a tick, where the voice's pitch and gain change.
				piece.To = piece.From + tickTime + time.Duration(r.IntN(2))*time.Duration(r.Int64N(int64(tickTime)))
				if piece.To >= length {
					piece.To = 0
				}
				half := halves[r.IntN(2)]
				half[id] = append(half[id], piece)
				if piece.To == 0 {
					break
				}
			}
		}
		whole.Pieces = halves[0]
		got := renderCut(b, whole)
		whole.Pieces = halves[1]
		for i, sample := range renderCut(b, whole) {
			got[i] += sample
		}
		wantSame(t, got, want, 1e-5)
	})
}
