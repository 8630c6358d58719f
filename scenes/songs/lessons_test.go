package songs

import (
	"testing"

	"drumhero/game/take"
	"drumhero/scenes/play"
	"drumhero/scenes/shell/shelltest"
	"drumhero/scenes/ui"
	"drumhero/tracks"
)

func TestEveryLessonsCardFits(t *testing.T) {
	d := newDriver(t)
	s := d.ShowTab(LessonsTab).(*songsScreen)
	d.Settle()
	for i, lesson := range tracks.Lessons() {
		s.list.Selected, s.onCard = i, true
		d.Until("the pattern is engraved", func() bool { return s.card.opened.track == lesson.Name })
		d.Step()
		if lesson.Tests(tracks.Ghost) && !d.Shows("Keys cannot show soft and loud") {
			t.Errorf("%s does not say what keys cannot show", lesson.Name)
		}
		d.Shots("lesson-" + lesson.Name)
	}
}

func TestANewLessonIsHeardThenPlayedSlowlyThenAtTempo(t *testing.T) {
	d := newDriver(t)
	d.ShowTab(LessonsTab)
	d.Settle()
	d.Press(ui.Choose, ui.Choose)
	heard := shelltest.Top[*play.Screen](d)
	if !heard.Config().Seats[0].Autoplay {
		t.Fatal("it is not played to the pupil first")
	}
	d.Shots("lesson-listening")
	d.Wait(heard.Config().Span.Period() * 3 / 2)
	d.Settle()
	slow := shelltest.Top[*play.Screen](d).Config()
	if slow.Seats[0].Autoplay || slow.Speed >= 1 {
		t.Fatalf("it goes on at speed %g with %+v", slow.Speed, slow.Seats[0])
	}
	d.Press(ui.Back)
	d.Shots("lesson-paused")
	d.Choose("Go on: play it at tempo")
	d.Settle()
	last := shelltest.Top[*play.Screen](d).Config()
	if last.Speed != 1 || last.Mode != take.Play || last.Guide != 0 {
		t.Errorf("it ends at speed %g in mode %v", last.Speed, last.Mode)
	}
}
