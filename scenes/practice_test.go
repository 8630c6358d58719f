package scenes

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/ui"
)

func (d *driver) practice(s *song.Song) *practiceScreen {
	practiceSong(d.App, s, chart.Expert)
	d.settle()
	return top[*practiceScreen](d)
}

func TestPracticeChoicesReachTheRoundAndAreRemembered(t *testing.T) {
	home := store.Memory()
	d, s := newDriverOn(t, home), beatSong(t, "Beat", 2, 14)
	p := d.practice(s)
	if p.spot.First != 3 || p.spot.Last != 6 {
		t.Errorf("the bars are at first %+v, want the four from the first note", p.spot)
	}
	d.focus("Bars")
	d.press(ui.Right)
	d.focus("Last bar")
	d.press(ui.Left)
	d.focus("Speed")
	d.press(ui.Left, ui.Left)
	d.choose("Click")
	d.choose("Guide")
	d.choose("Kick")
	d.choose("Start")
	c := top[*playScreen](d).round.Config()
	want := chart.Span{From: s.Grid().BarTime(6), To: s.Grid().BarTime(9), Passes: chart.Endless}
	if c.Span != want || c.Speed != 0.7 || c.Guide != 0.1 || c.Mode != take.Practice ||
		c.Click != (round.Click{When: round.Always, HeardBars: 3, SilentBars: 1}) || c.Seats[0].Options.Resting != 1<<chart.Kick {
		t.Errorf("the round is %+v", c)
	}
	d.press(ui.Back)
	if d.choose("Change the bars or the speed"); d.Top() != Screen(p) {
		t.Errorf("the screen is %T", d.Top())
	}
	if again := newDriverOn(t, home).practice(s); again.spot != p.spot || again.aids != p.aids {
		t.Errorf("%+v and %+v came back as %+v and %+v", p.spot, p.aids, again.spot, again.aids)
	}
}

func TestBarsAreDraggedOutOnTheWave(t *testing.T) {
	d := newDriver(t)
	d.plug("TD-17")
	p := d.practice(d.song("first-light"))
	d.in.Held = true
	for _, x := range [...]float32{930, 700, 360} {
		d.in.Pointer = ui.Pt(x, 230)
		d.step()
	}
	d.in.Held = false
	d.settle()
	if bars := len(p.bars) - 1; ui.Clamp(p.spot.First, bars/4-1, bars/4+2) != p.spot.First || ui.Clamp(p.spot.Last, bars*3/4-1, bars*3/4+2) != p.spot.Last {
		t.Errorf("the middle half of %d bars is %+v", bars, p.spot)
	}
	d.choose("Kick")
	d.shots("practice")
	if n := testing.AllocsPerRun(10, func() { d.frame(d.in) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestTheTrainerRaisesTheSpeedOnlyAfterCleanPasses(t *testing.T) {
	d := newDriver(t)
	d.plug("TD-17")
	p := d.practice(beatSong(t, "Beat", 0, 4))
	p.spot.Last, p.spot.Speed = 1, 0.95
	d.choose("Trainer")
	d.choose("Start")
	first := top[*playScreen](d)
	d.drum(first, 9*time.Second, func(chart.Note) time.Duration { return 50 * time.Millisecond })
	d.drum(first, 3500*time.Millisecond, onTime)
	if d.shots("practice-passes"); first.ended {
		t.Fatal("the speed rose after one clean pass")
	}
	d.drum(first, time.Minute, onTime)
	d.settle()
	second := top[*playScreen](d)
	if d.drum(second, 10*time.Second, onTime); second.round.Config().Speed != 1 || second.ended || p.spot.Speed != 1 {
		t.Errorf("the speed is %v, and the round has ended: %v", second.round.Config().Speed, second.ended)
	}
	d.press(ui.Back)
	d.choose("Quit")
	d.shots("results-loop")
	if r := top[*resultsScreen](d).reviews[0]; r.Ranked() || r.stretch != "bar 1, 5 passes" {
		t.Errorf("the take is of %q, and ranked: %v", r.stretch, r.Ranked())
	}
}
