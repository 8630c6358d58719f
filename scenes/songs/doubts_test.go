package songs

import (
	"testing"

	"drumhero/game/chart"
	"drumhero/scenes/shell/shelltest"
	"drumhero/xmtools/timeline"
)

func TestADoubtOnTheCardLeadsToItsSound(t *testing.T) {
	d := newDriver(t)
	d.Library.Start()
	card := &shelltest.Top[*songsScreen](d).card
	d.Until("the first song is open", func() bool { return card.opened.song != nil })
	sound := timeline.SoundID{Instrument: card.opened.song.Sounds()[4].ID.Instrument}
	card.opened.doubts = []chart.Doubt{{Text: "Sound 128 seems to be a drum loop, but no strokes were found.", Sound: &sound}}
	d.Shots("songs-doubt")
	d.Choose("Check…")
	d.Settle()
	s := shelltest.Top[*soundsScreen](d)
	if got := s.rows[s.list.Selected].ID; got != sound {
		t.Errorf("sound %v is selected, want %v", got, sound)
	}
	before := s.grid.BarTime(4)
	d.Choose("Row on")
	d.Settle()
	d.Shots("sounds-row")
	if moved := s.grid.BarTime(5) - before; moved != s.grid.RowTimes[1] {
		t.Errorf("the bar line has moved by %v, want one row", moved)
	}
}
