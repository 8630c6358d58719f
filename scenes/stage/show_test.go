package stage

import (
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/scenes/ui"
	"drumhero/xmtools/mix"
)

func TestStagesFadeOverTwoSecondsAtEachTurn(t *testing.T) {
	r := newRehearsal(t, firstLight(t), time.Hour)
	r.run(3 * time.Second)
	var names []string
	for range numBuiltIn + 1 {
		before := r.show.Current()
		names = append(names, before.Name)
		r.cue.Turn++
		r.step()
		r.run(time.Second)
		if s := r.show; s.previous != before || s.current == before || math.Abs(float64(s.fade-0.5)) > 0.02 {
			t.Fatalf("a second after a turn the fade is at %v", s.fade)
		}
		r.run(1100 * time.Millisecond)
		if r.show.previous != nil {
			t.Fatal("the fade goes on after two seconds")
		}
	}
	if want := []string{"skyline", "aurora", "strands", "eclipse", "cube", "skyline"}; !slices.Equal(names, want) {
		t.Errorf("the rotation is %q", names)
	}
	r.cue.Choice = "cube"
	r.run(3 * time.Second)
	r.cue.Turn++
	r.step()
	if r.show.Current().Name != "cube" {
		t.Error("a chosen stage rotates")
	}
}

func TestTimeStartsAgainUnderACrossFade(t *testing.T) {
	r := newRehearsal(t, firstLight(t), time.Hour)
	r.cue.Choice = "Skyline"
	r.run(3 * time.Second)
	s := r.show
	s.inputs.seconds = longestTime - 0.5
	r.run(1500 * time.Millisecond)
	old, fresh := s.inputs.seconds-s.previousBegan, s.inputs.seconds-s.began
	if s.previous != s.current || s.current.Name != "skyline" || math.Abs(old-longestTime-1) > 0.05 || math.Abs(fresh-1) > 0.05 {
		t.Fatalf("%+v at %v fades into %+v at %v", s.previous, old, s.current, fresh)
	}
	r.run(2 * time.Second)
	if s.previous != nil {
		t.Error("the fade goes on")
	}
}

func TestNoShaderIsFirstDrawnWhileNotesFall(t *testing.T) {
	r := newRehearsal(t, firstLight(t), time.Hour)
	r.show.catalog.Find("eclipse").drawn = true
	r.cue.Urgent = true
	for range 3 {
		r.cue.Turn++
		r.run(3 * time.Second)
		if r.show.Current().Name != "eclipse" {
			t.Fatalf("%s is shown", r.show.Current().Name)
		}
	}
}

func TestStagesChangeWithSectionsAndAreSpreadOut(t *testing.T) {
	g := firstLight(t).Grid()
	sections := findSections(g)
	if len(sections) < 2 {
		t.Fatalf("the sections are %v", sections)
	}
	for i, start := range sections {
		if !slices.ContainsFunc(g.Sections, func(s chart.Section) bool { return g.BarTime(s.First) == start }) {
			t.Errorf("no section starts at %v", start)
		}
		if i > 0 && start-sections[i-1] < shortestSection {
			t.Errorf("the sections are %v", sections)
		}
	}
}

// tone is an output that has been playing a sine.
type tone struct {
	*audio.Virtual
	hz float64
}

func (o tone) Heard(mono []float32) {
	for i := range mono {
		mono[i] = float32(0.05 * math.Sin(2*math.Pi*o.hz*float64(i)/float64(o.Rate())))
	}
}

func TestSpectrumPlacesATone(t *testing.T) {
	for _, rate := range []mix.Rate{44100, 48000, 96000} {
		for _, hz := range []float64{220, 1000, 3000} {
			var e analyzer
			e.listen(tone{audio.NewVirtual(rate), hz}, 0.2, 1)
			want := textureWidth * math.Log(hz/lowestHz) / math.Log(highestHz/lowestHz)
			if got := slices.Index(e.sharp[:], slices.Max(e.sharp[:])); math.Abs(float64(got)-want) > 4 {
				t.Errorf("%v Hz at %v is in band %d, want %.0f", hz, rate, got, want)
			}
		}
	}
}

func TestInputsKeepStepWithTheSound(t *testing.T) {
	s := firstLight(t)
	r := newRehearsal(t, s, 56*time.Second)
	kick := r.notes[slices.IndexFunc(r.notes, func(n chart.Note) bool { return n.Lane == chart.Kick && n.Time > 57*time.Second })]
	for r.moment.Place < kick.Time+frameTime {
		r.step()
	}
	in := r.show.inputs
	if age := in.drums[chart.Kick][1]; age != float32((r.moment.Place - kick.Time).Seconds()) {
		t.Errorf("the kick is %v s old", age)
	}
	if in.beat[0] != float32(s.Grid().BeatAt(r.moment.Place)) || in.analyzer.sharp[30] < 0.5 {
		t.Errorf("the beat is %v, and the bass %v", in.beat, in.analyzer.sharp[30])
	}
	kickStrand := func() bool {
		r.moment.Place = kick.Time + frameTime
		in.takeStrands(&r.moment, 10, 0)
		return slices.ContainsFunc(in.strands[:], func(s strand) bool {
			return s.level > 0.3 && math.Abs(float64(s.color.G-ui.LaneColor(chart.Kick).G)) < 0.01
		})
	}
	if !kickStrand() {
		t.Error("no strand shows the kick")
	}
	r.moment.Program.Follow(&round.View{Notes: []round.Note{{Note: &kick, Grade: judge.Miss}}})
	if kickStrand() {
		t.Error("a strand shows a kick that was missed")
	}
}

func TestAMomentAllocatesNothing(t *testing.T) {
	r := newRehearsal(t, firstLight(t), 56*time.Second)
	r.run(time.Second)
	if n := testing.AllocsPerRun(50, r.step); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func BenchmarkAdvance(b *testing.B) {
	r := newRehearsal(b, firstLight(b), 56*time.Second)
	r.run(time.Second)
	for b.Loop() {
		r.moment.Now = r.moment.Now.Add(frameTime)
		r.show.Advance(&r.moment, r.cue)
	}
}
