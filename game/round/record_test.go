package round_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

// stored returns a take as it comes back from a history.
func stored(t *testing.T, played *take.Take) *take.Take {
	t.Helper()
	history := take.OpenHistory(store.Memory())
	check.OK(t, history.Save(played))
	loaded, err := history.Load(played.ID)
	check.OK(t, err)
	return loaded
}

func rendered(s *song.Song, played *take.Take) []float32 {
	offline := round.NewOffline(round.Replay(s, played), rate)
	sound := make([]float32, 2*offline.Frames())
	offline.Render(sound)
	return sound
}

// watched plays a take back to its end, and returns its last view and the grades that its notes were shown with.
func watched(s *song.Song, played *take.Take) (round.View, map[judge.Verdict]bool) {
	replay, shown := start(round.Replay(s, played)), map[judge.Verdict]bool{}
	for {
		v := replay.view()
		for _, n := range v.Notes {
			shown[judge.Verdict{Time: n.At, Lane: n.Lane, Grade: n.Grade}] = true
		}
		if v.State == round.Finished {
			return v, shown
		}
		replay.wait(2400)
	}
}

func expectReplayed(t *testing.T, s *song.Song, played *take.Take) {
	t.Helper()
	last, shown := watched(s, played)
	check.Same(t, last.Tally, played.Tally)
	for _, v := range played.Verdicts {
		if v.OfNote() && !shown[judge.Verdict{Time: v.Time, Lane: v.Lane, Grade: v.Grade}] {
			t.Errorf("the replay never shows %+v", v)
		}
	}
}

// noHats is a beat whose hi-hat the arranger has to add.
var noHats = xmtest.Beat("x.......x.x.....x.......x.x.....", "....x.......x.......x.......x...", tacet, "o.......o.......o.......o.......")

func TestATakeSoundsAndScoresAsItDidWhateverBecomesOfTheChart(t *testing.T) {
	for name, c := range map[string]struct {
		pattern xm.Pattern
		level   chart.Level
		speed   float64
	}{"left-out notes": {groove, chart.Easy, 1}, "added notes": {noHats, chart.Medium, 1}, "slowed": {groove, chart.Expert, 0.7}} {
		t.Run(name, func(t *testing.T) {
			s, options := band(t, c.pattern, c.pattern, c.pattern), chart.Options{Level: c.level}
			live := start(round.Config{Song: s, Speed: c.speed, Seats: []round.Seat{{Options: options}}, Click: noClick})
			live.perform(sloppy(perfect(s, chart.Options{Level: chart.Expert}), rand.New(rand.NewPCG(5, 6))))
			played := stored(t, live.finish())
			if n := played.Tally; n.Hits()*n.Missed*n.Strays == 0 {
				t.Fatalf("the take is too tidy to prove anything: %+v", n)
			}
			want := rendered(s, played)
			if off := difference(live.heard(0, s.Seq.Duration()), want); off > rounding {
				t.Errorf("the replay is %g off what was heard", off)
			}

			recast := cast(s, drums.Melodic, drums.Tom, drums.Kick, drums.Loop)
			if take.ChartIDOf(recast, options) == played.Chart || take.ChartIDOf(s, options) != played.Chart {
				t.Error("the chart's identity does not follow its notes")
			}
			if off := difference(rendered(recast, played), want); off > rounding {
				t.Errorf("with other roles the replay is %g off", off)
			}
			expectReplayed(t, recast, played)
			check.Same(t, round.JudgeAgain(s, played).Verdicts, played.Verdicts)
			if round.JudgeAgain(recast, played).Tally == played.Tally {
				t.Error("judged anew with other roles, the take scores the same")
			}
		})
	}
}

func TestATakeFindsItsSoundsWhenVoicesAreNumberedAnew(t *testing.T) {
	s := band(t, groove)
	live := start(round.Config{Song: s, Click: noClick})
	live.perform(sloppy(perfect(s, expert), rand.New(rand.NewPCG(7, 8))))
	played := stored(t, live.finish())

	mirrored := xm.NewPattern(len(groove.Rows), len(groove.Rows[0]))
	for i, cells := range groove.Rows {
		copy(mirrored.Rows[i], cells)
		slices.Reverse(mirrored.Rows[i])
	}
	if off := difference(rendered(band(t, mirrored), played), rendered(s, played)); off > 10*rounding {
		t.Errorf("with its channels in another order the replay is %g off", off)
	}
}

// Release 0.1.0 recorded these takes from a MIDI kit: one on Expert that drags, and one on Easy that is a row out.
func version1Takes(t *testing.T) (takes []*take.Take) {
	t.Helper()
	home := store.Memory()
	files, err := os.ReadDir("testdata/version1")
	check.OK(t, err)
	for _, file := range files {
		data, err := os.ReadFile("testdata/version1/" + file.Name())
		check.OK(t, err)
		check.OK(t, home.Write("takes/"+file.Name(), data))
	}
	return slices.Collect(take.OpenHistory(home).Takes(nil))
}

func TestATakeOfVersion1KeepsItsScoreAndFindsItsSounds(t *testing.T) {
	s, takes := band(t, groove, groove), version1Takes(t)
	scores := [][4]int{{1595, 39, 15, 5}, {1025, 11, 21, 17}}
	check.Same(t, len(takes), len(scores))
	check.Same(t, takes[0].Chart, take.ChartIDOf(s, expert)) // so its best stands
	for i, played := range takes {
		n := played.Tally
		check.Same(t, [4]int{n.Score, n.Hits(), n.Missed, n.Strays}, scores[i])
		check.OK(t, played.Fits(s))
		expectReplayed(t, s, played)

		restored, hits := played.Restore(s), 0
		for _, e := range restored.Events {
			if !e.Grade.Hit() {
				continue
			}
			hits++
			note := restored.NoteOf(e)
			if voice := s.Seq.Voices[note.Pieces[0].Voice]; voice.Sound.Instrument != int(e.Lane) || s.Seq.Times[voice.Start] != e.Time-e.Offset {
				t.Errorf("%+v sounds %+v", e, voice)
			}
		}
		check.Same(t, hits, n.Hits())

		recast := cast(s, drums.Melodic, drums.Tom, drums.HiHat, drums.Melodic)
		if off := difference(rendered(recast, played), rendered(s, played)); off > rounding {
			t.Errorf("take %d: with other roles the replay is %g off", i, off)
		}
	}
}

func TestATakeOfVersion1FollowsADriftOfTheSong(t *testing.T) {
	// One slow row makes all that follows it 30 ms later, as a tick of difference at a change of tempo does.
	const slowRow = 17
	drifting := xm.NewPattern(len(groove.Rows), len(groove.Rows[0]))
	for i, cells := range groove.Rows {
		copy(drifting.Rows[i], cells)
	}
	drifting.Rows[slowRow][0] = xmtest.Cell("... .. .. F64")
	drifting.Rows[slowRow+1][0] = xmtest.Cell("... .. .. F7D")
	s, played := band(t, drifting, groove), version1Takes(t)[0]
	check.OK(t, played.Fits(s))
	retimed := played.Retimed(s)
	expectReplayed(t, s, retimed)
	restored := retimed.Restore(s)
	for _, e := range restored.Events {
		if note := restored.NoteOf(e); e.Grade.Hit() && s.Seq.StartOf(note.Pieces[0]) != e.Time-e.Offset {
			t.Errorf("%+v is no longer that far from its note at %v", e, note.Time)
		}
	}
	check.Same(t, retimed.Summary().All, played.Summary().All)
}

func TestTakesSinceJoinUpToTheTake(t *testing.T) {
	s := band(t, groove, groove, groove)
	live := start(round.Config{Song: s})
	events := sloppy(perfect(s, expert), rand.New(rand.NewPCG(9, 10)))
	var joined take.Take
	from := take.Beginning
	for part := range slices.Chunk(events, 20) {
		live.perform(part)
		tail := live.TakesSince(live.out.Now(), from)[0]
		if (tail.Snapshot != nil) != (from == take.Beginning) || len(tail.Events) > 30 {
			t.Fatalf("the tail from %v has %d events", from, len(tail.Events))
		}
		joined.Splice(tail, from)
		from = tail.Reached - 500*ms
	}
	check.Same(t, &joined, live.Stop(live.out.Now())[0])
}

func TestALoopStoppedAfterItsPassesIsOfThoseAlone(t *testing.T) {
	s := band(t, groove)
	span := chart.Span{To: s.Seq.Duration(), Passes: chart.Endless}
	live := start(round.Config{Song: s, Mode: take.Practice, Span: span})
	for pass := range 3 {
		for _, e := range perfect(s, expert) {
			e.Time += span.Shift(pass)
			if e.Time < span.Shift(2)+3*row {
				live.perform([]take.Event{e})
			}
		}
	}
	played := live.StopAfter(live.out.Now(), 2)[0]
	if n := played.Tally; played.Passes != 2 || !played.Finished || n.Accuracy() != 1 || n.Notes() != 2*len(s.Chart(expert).Notes) {
		t.Errorf("%d passes, finished %v, %+v", played.Passes, played.Finished, n)
	}
}

func TestPausingFromTheKitCostsNothing(t *testing.T) {
	for _, speed := range []float64{round.MinSpeed, 1, round.MaxSpeed} {
		s := band(t, groove, groove, groove, groove)
		events := perfect(s, expert)
		stop := slices.IndexFunc(events, func(e take.Event) bool { return e.Time > 20*row })
		live := start(round.Config{Song: s, Speed: speed})
		live.perform(events[:stop])
		for i := range kit.SignalStrokes / 2 {
			live.wait(rate.Frames([...]time.Duration{1500 * ms, 480 * ms, 480 * ms}[i], 1))
			live.do(stroke(chart.Crash))
			live.do(stroke(chart.HiHat))
		}
		live.do(kit.Gesture{Action: kit.Pause, Lane: kit.NoLane})
		live.wait(800)
		live.Pause(live.out.Now())
		if v := live.view(); v.Tally.Hits() != stop || v.Tally.Accuracy() != 1 || v.Time > events[stop].Time {
			t.Errorf("at speed %v the round pauses at %v with %+v", speed, v.Time, v.Tally)
		}
		live.Resume(live.out.Now(), live.out)
		live.findZero()
		live.perform(events[stop:])
		if played := live.finish(); played.Tally.Longest != len(events) || len(played.Events) != len(events) || !played.Finished {
			t.Errorf("at speed %v: %+v from %d events", speed, played.Tally, len(played.Events))
		}
	}
}

func TestOnlyTheFirstSeatsTakeIsTheOwners(t *testing.T) {
	s := band(t, groove)
	seat := round.Seat{Options: expert, Script: perfect(s, expert)}
	takes := round.Score(round.Config{Song: s, Seats: []round.Seat{seat, seat}}, 0)
	if !takes[0].Ranked() || takes[1].Ranked() || !stored(t, takes[1]).Guest || takes[1].Tally.Accuracy() != 1 {
		t.Errorf("the takes are %+v and %+v", takes[0].Header, takes[1].Header)
	}
}

// asVersion1 returns a take without what release 0.1.0 did not store.
func asVersion1(played *take.Take) *take.Take {
	old := *played
	old.Snapshot, old.Events = nil, slices.Clone(played.Events)
	for i := range old.Events {
		old.Events[i].Ruling = judge.Ruling{}
	}
	return &old
}

func TestATakeOfVersion1IsNotMovedToOtherNotesWhenTheChartHasLostItsOwn(t *testing.T) {
	// Rows last 60 ms, and each stroke of the melody's sample is a row before a hi-hat.
	pattern := xmtest.Beat(strings.Repeat(".", 64), strings.Repeat(".", 64),
		strings.Repeat(".x..", 16), strings.Repeat("x...", 16))
	pattern.Rows[0][0] = xmtest.Cell("... .. .. F03")
	today := band(t, pattern)
	then := cast(today, drums.Kick, drums.Snare, drums.Melodic, drums.Tom)
	played := asVersion1(round.Score(round.Config{Song: then, Seats: []round.Seat{{Options: expert, Autoplay: true}}}, 0)[0])
	check.Same(t, played.Tally.Hits(), 16)
	check.Same(t, played.Retimed(today).Verdicts, played.Verdicts)
}

func TestATakeOfVersion1FindsSoundsThatAreNoLongerTakenForDrums(t *testing.T) {
	pattern := xmtest.Beat("x.......x.......x.......x.......", "....x.......x.......x.......x...",
		"x.x.x.x.x.x.x.x.x.x.x.x.x.x.x.x.", "..o.....o.....o...o.....o.....o.")
	today := band(t, pattern, pattern)
	for _, role := range []drums.Role{drums.Tom, drums.Crash} {
		then := cast(today, drums.Kick, drums.Snare, drums.HiHat, role)
		live := start(round.Config{Song: then, Seats: []round.Seat{{Options: expert}}, Click: noClick})
		var events []take.Event
		for i, e := range perfect(then, expert) {
			e.Time += 10 * time.Millisecond
			if i%5 > 0 {
				events = append(events, e)
			}
		}
		live.perform(events)
		played := live.finish()
		if off := difference(rendered(today, asVersion1(played)), rendered(then, played)); off > rounding {
			t.Errorf("where the melody was a %v the replay is %g off", role, off)
		}
	}
}
