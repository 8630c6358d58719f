package stage

import (
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/lights"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/xmtools/mix"
)

const frameTime = time.Second / 60

// A rehearsal plays a song to a show on a virtual output.
type rehearsal struct {
	show   *Show
	cue    Cue
	moment Moment
	song   *song.Song
	notes  []chart.Note
	out    *audio.Virtual
	from   time.Duration
	sound  [2 * 48000 / 60]float32
}

func firstLight(t testing.TB) *song.Song {
	s, err := library.OpenUncorrected(nil, "first-light", nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newRehearsal(t testing.TB, s *song.Song, from time.Duration) *rehearsal {
	t.Helper()
	r := &rehearsal{show: NewShow(NewCatalog(), false), cue: Cue{Choice: session.RotateStages, Fixed: true}, song: s, out: audio.NewVirtual(48000), from: from}
	r.notes, r.moment = s.Chart(chart.Options{Level: chart.Expert}).Notes, Moment{Sound: r.out, Volume: 1, Program: Prepare(s)}
	if from < s.Seq.Duration() {
		passage := s.Bank.Passage(mix.Selection{From: from, To: s.Seq.Duration()}, 48000)
		r.out.Do(mix.Command{Gain: s.Bank.Level(), Sound: mix.Sound{Kind: mix.Backing, Passage: passage}})
	}
	return r
}

func (r *rehearsal) step() {
	r.out.Render(r.sound[:])
	m := &r.moment
	m.Now = r.out.Now()
	m.Place = r.from + r.out.Clock(m.Now)
	m.Pulse = lights.Written(r.notes, r.song.Grid(), m.Place)
	r.show.Advance(m, r.cue)
}

func (r *rehearsal) run(d time.Duration) {
	for range d / frameTime {
		r.step()
	}
}
