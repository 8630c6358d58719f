package play

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
)

func openExpertPractice(d *shelltest.Driver, s *song.Song) *practiceScreen {
	PracticeSong(d.App, s, chart.Expert)
	d.Settle()
	return shelltest.Top[*practiceScreen](d)
}

func TestPracticeChoicesReachTheRoundAndAreRemembered(t *testing.T) {
	home := store.Memory()
	d, s := shelltest.NewOn(t, home), shelltest.BeatSong(t, "Beat", 2, 14)
	p := openExpertPractice(d, s)
	if p.plan.First != 3 || p.plan.Last != 6 {
		t.Errorf("the bars are at first %+v, want the four from the first note", p.plan.Spot)
	}
	d.Focus("Bars")
	d.Press(ui.Right)
	d.Focus("Last bar")
	d.Press(ui.Left)
	d.Focus("Speed")
	d.Press(ui.Left, ui.Left)
	d.Choose("Click")
	d.Choose("Guide")
	d.Choose("Kick")
	d.Choose("Start")
	c := shelltest.Top[*Screen](d).Config()
	want := chart.Span{From: s.Grid().BarTime(6), To: s.Grid().BarTime(9), Passes: chart.Endless}
	if c.Span != want || c.Speed != 0.7 || c.Guide != 0.1 || c.Mode != take.Practice ||
		c.Click != (round.Click{When: round.Always, HeardBars: 3, SilentBars: 1}) || c.Seats[0].Options.Resting != 1<<chart.Kick {
		t.Errorf("the round is %+v", c)
	}
	d.Press(ui.Back)
	if d.Choose("Change the bars or the speed"); d.Top() != shell.Screen(p) {
		t.Errorf("the screen is %T", d.Top())
	}
	if again := openExpertPractice(shelltest.NewOn(t, home), s); again.plan.Spot != p.plan.Spot || again.plan.Aids != p.plan.Aids {
		t.Errorf("%+v and %+v came back as %+v and %+v", p.plan.Spot, p.plan.Aids, again.plan.Spot, again.plan.Aids)
	}
}

func TestBarsAreDraggedOutOnTheWave(t *testing.T) {
	d := shelltest.New(t)
	d.Plug("TD-17")
	p := openExpertPractice(d, d.Song("first-light"))
	d.Input.Held = true
	for _, x := range [...]float32{930, 700, 360} {
		d.Input.Pointer = ui.Pt(x, 230)
		d.Step()
	}
	d.Input.Held = false
	d.Settle()
	if bars := p.bars.Count(); ui.Clamp(p.plan.First, bars/4-1, bars/4+2) != p.plan.First || ui.Clamp(p.plan.Last, bars*3/4-1, bars*3/4+2) != p.plan.Last {
		t.Errorf("the middle half of %d bars is %+v", bars, p.plan.Spot)
	}
	d.Choose("Kick")
	d.Shots("practice")
	d.AllocatesNothing()
}

func TestTheTrainerRaisesTheSpeedOnlyAfterCleanPasses(t *testing.T) {
	d := shelltest.New(t)
	d.Plug("TD-17")
	p := openExpertPractice(d, shelltest.BeatSong(t, "Beat", 0, 4))
	p.plan.Last, p.plan.Speed = 1, 0.95
	d.Choose("Trainer")
	d.Choose("Start")
	first := shelltest.Top[*Screen](d)
	d.Drum(first, 9*time.Second, func(chart.Note) time.Duration { return 50 * time.Millisecond })
	d.Drum(first, 3500*time.Millisecond, shelltest.OnTime)
	if d.Shots("practice-passes"); first.ended {
		t.Fatal("the speed rose after one clean pass")
	}
	d.Drum(first, time.Minute, shelltest.OnTime)
	d.Settle()
	second := shelltest.Top[*Screen](d)
	if d.Drum(second, 10*time.Second, shelltest.OnTime); second.Config().Speed != 1 || second.ended || p.plan.Speed != 1 {
		t.Errorf("the speed is %v, and the round has ended: %v", second.Config().Speed, second.ended)
	}
	d.Press(ui.Back)
	d.Choose("Quit")
	d.Shots("results-loop")
	if r := shelltest.Top[*ResultsScreen](d).reviews[0]; r.Ranked() || r.stretch != "bar 1, 5 passes" {
		t.Errorf("the take is of %q, and ranked: %v", r.stretch, r.Ranked())
	}
}

func TestTwoCleanPassesAreATakeOfTwoPassesAndAreWhatIsPlayedAgain(t *testing.T) {
	for name, playsOn := range map[string]time.Duration{"into the next pass": time.Minute, "to the last note": 0} {
		t.Run(name, func(t *testing.T) {
			d := shelltest.New(t)
			p := openExpertPractice(d, d.Song("backbeat"))
			p.plan.Spot = practice.Spot{First: 3, Last: 3, Speed: 0.7}
			d.Choose("Trainer")
			d.Choose("Start")
			first := shelltest.Top[*Screen](d)
			from, to := p.bars.Times(p.plan.Spot)
			d.Drum(first, time.Minute, func(chart.Note) time.Duration {
				if playsOn == 0 && first.View(0).Time > from+2*(to-from)-50*time.Millisecond {
					return time.Hour
				}
				return 0
			})
			d.Settle()
			played := d.OnlyTake()
			if played.Passes != 2 || played.Tally.Accuracy() != 1 {
				t.Fatalf("the take is %+v", played.Header)
			}

			d.Home()
			OpenTake(d.App, played.ID)
			d.Settle()
			d.Choose("Play again")
			d.Settle()
			if again := shelltest.Top[*Screen](d).Config(); again.Speed != 0.7 || again.Span.From != from || again.Span.To != to {
				t.Errorf("it is played again as %+v", again)
			}
		})
	}
}

func TestPracticePicksBySection(t *testing.T) {
	d := shelltest.New(t)
	p := openExpertPractice(d, d.Song("pocket-change"))
	sections := p.grid.Sections
	want := func(section chart.Section) {
		t.Helper()
		if p.plan.First != section.First+1 || p.plan.Last != section.Last()+1 || !d.Shows(section.Name) {
			t.Errorf("the bars are %+v, want those of %+v", p.plan.Spot, section)
		}
	}
	p.plan.First, p.plan.Last = sections[1].First+2, sections[1].First+2
	d.Focus("Section")
	d.Press(ui.Right)
	want(sections[1])
	d.Press(ui.Right)
	want(sections[2])
	d.Shots("practice-section")
	d.Press(ui.Left, ui.Left, ui.Left)
	want(sections[len(sections)-1])
}
