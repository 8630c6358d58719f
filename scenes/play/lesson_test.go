package play

import (
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/internal/check"
	"drumhero/scenes/shell/shelltest"
)

func TestTheResultsNameTheSkillThatFellShort(t *testing.T) {
	d := shelltest.New(t)
	setup := NewSetup(d.App, d.Song("ghost-notes"), d.Seat(chart.Drums, chart.Expert))
	flat := setup.Config
	script := round.Perfect(setup.Song.Chart(flat.Seats[0].Options), 0, setup.Song.Seq.Duration())
	for i := range script {
		script[i].Velocity = chart.PlainVelocity
	}
	flat.Seats = []round.Seat{{Options: flat.Seats[0].Options, Script: script}}
	r := showResults(d, setup, round.Score(flat, 0)[0]).reviews[0]
	d.Shots("results-skill")
	if r.nextLesson != "" || judge.Stars(r.merit) > 0 || !d.Shows("Soft ghost notes: 0%") {
		t.Errorf("flat strokes give %q, %q and %d stars", r.headline, r.detail, judge.Stars(r.merit))
	}
}

func TestThePedalHasALaneAndStickingScrollsWithTheMusic(t *testing.T) {
	for name, sheetMusic := range map[string]bool{"play-pedal": false, "play-sticking": true} {
		d := shelltest.New(t)
		d.Settings.SheetMusic = sheetMusic
		p := play(d, d.Song("jazz-ride"), chart.Expert)
		d.Drum(p, 12*time.Second, shelltest.OnTime)
		d.Shots(name)
		if tally := p.View(0).Tally; tally.Accuracy() != 1 || !d.Shows("Pedal") {
			t.Errorf("%s: the tally is %+v", name, tally)
		}
	}
}

func TestNothingOnTheScreenGivesTheBeatAwayInASilentBar(t *testing.T) {
	d := shelltest.New(t)
	s := d.Song("one-silent-bar")
	p := play(d, s, chart.Expert)
	for !p.View(0).Blind {
		d.Drum(p, shelltest.FrameTime, shelltest.OnTime)
	}
	beat := p.View(0).Beat
	d.Strike(chart.HiHat, chart.Kick, chart.Snare)
	d.Shots("play-silent")
	for _, text := range []string{"early", "late", "PERFECT", "GOOD", "EXTRA", "MISS", "STREAK", "%"} {
		if d.Shows(text) {
			t.Errorf("a silent bar shows %q", text)
		}
	}
	check.Same(t, p.View(0).Beat, beat)
	d.Wait(s.Grid().BarTime(1))
	check.Same(t, d.Shows("early") && p.View(0).Tally.Hits() > 0, true)
}
