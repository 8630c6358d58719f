package song

import (
	"math"
	"slices"
	"testing"
	"time"

	"drumhero/game/chart"
	"drumhero/game/source"
	"drumhero/internal/check"
	"drumhero/tracks"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// pieces are the bundled tracks' drums, by their instruments' names. Every other instrument is melodic.
var pieces = map[string]struct {
	role drums.Role
	lane chart.Lane
}{
	"Kick": {drums.Kick, chart.Kick}, "Snare": {drums.Snare, chart.Snare}, "Tom": {drums.Tom, chart.Tom2},
	"Hi-hat": {drums.HiHat, chart.HiHat}, "Open hat": {drums.OpenHat, chart.HiHat},
	"Crash": {drums.Crash, chart.Crash}, "Ride": {drums.Ride, chart.Ride}, "Hi-hat pedal": {drums.Perc, chart.Pedal},
}

func openBundled(t *testing.T, track tracks.Track) *Song {
	t.Helper()
	s, err := Load(track.Name, source.Read(nil, track.Name, nil).Data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func withoutNames(t *testing.T, s *Song) *Song {
	t.Helper()
	m := ft2.ModuleOf(s.Seq).Clone()
	m.Title = ""
	for i := range m.Instruments {
		m.Instruments[i].Name = ""
	}
	return load(t, "nameless.xm", m)
}

func TestBundledTracksAreHeardAsWritten(t *testing.T) {
	for _, track := range tracks.All() {
		named := openBundled(t, track)
		variants := map[string]*Song{"named": named}
		if track.Kind == tracks.Song { // A lesson states its drums and its beat.
			variants["nameless"] = withoutNames(t, named)
		}
		for variant, s := range variants {
			t.Run(track.Name+"/"+variant, func(t *testing.T) {
				t.Parallel()
				checkGrid(t, s.Grid(), track, ft2.ModuleOf(named.Seq))
				if checkRoles(t, s, ft2.ModuleOf(named.Seq)); !t.Failed() {
					checkExpert(t, s, ft2.ModuleOf(named.Seq))
				}
			})
		}
	}
}

func checkRoles(t *testing.T, s *Song, named *xm.Module) {
	t.Helper()
	for _, sound := range s.Sounds() {
		name := named.Instruments[sound.ID.Instrument].Name
		if want := pieces[name].role; sound.Role != want {
			t.Errorf("%s is taken for %v, want %v", name, sound.Role, want)
		}
	}
}

func checkGrid(t *testing.T, g chart.Grid, track tracks.Track, m *xm.Module) {
	t.Helper()
	const tripletSpeed = 8
	swing := 0.5
	if m.Speed == tripletSpeed {
		swing = 2.0 / 3
	}
	if math.Abs(g.BPM-track.BPM) > 0.2 || g.Meter != track.Beats || math.Abs(g.Swing-swing) > 0.01 || g.SwingUnit != 2 {
		t.Errorf("%.1f BPM in %d, swing %.2f by %d; want %g in %d, swing %.2f by 2", g.BPM, g.Meter, g.Swing, g.SwingUnit, track.BPM, track.Beats, swing)
	}
	for i, bar := range g.Bars {
		if bar.Beats != track.Beats {
			t.Errorf("bar %d has %d beats, want %d", i+1, bar.Beats, track.Beats)
			return
		}
	}
}

// stroke is what a score says of a drum note.
type stroke struct {
	Lane    chart.Lane
	Dynamic chart.Dynamic
	Open    bool
}

// written reads a voice's stroke from its cell: an accent is at its sample's own volume, and a ghost note under half of it.
func written(seq *timeline.Song, v timeline.Voice, name string) stroke {
	st := stroke{Lane: pieces[name].lane, Open: pieces[name].role == drums.OpenHat}
	switch {
	case v.Key > timeline.MiddleC:
		st.Lane = chart.Tom1
	case v.Key < timeline.MiddleC:
		st.Lane = chart.Tom3
	}
	row := seq.Rows[v.Row]
	switch volume := ft2.CellAt(ft2.ModuleOf(seq), &row, v.Channel).Volume; {
	case volume == 0:
		st.Dynamic = chart.Accent
	case volume-xm.ColumnSilent < ft2.ModuleOf(seq).Instruments[v.Sound.Instrument].Samples[v.Sound.Sample].Volume/2:
		st.Dynamic = chart.Ghost
	}
	return st
}

func checkExpert(t *testing.T, s *Song, named *xm.Module) {
	t.Helper()
	charted := map[timeline.VoiceID]stroke{}
	notes := s.Chart(chart.Options{Level: chart.Expert, AsWritten: true}).Notes
	if s.IsExercise() || s.Seq.Duration() > 2*time.Minute {
		// Neither a lesson nor a song with a whole kit gains a note.
		check.Same(t, s.Chart(chart.Options{Level: chart.Expert}).Notes, notes)
	}
	for _, n := range notes {
		charted[n.Pieces[0].Voice] = stroke{n.Lane, n.Dynamic, n.Open}
	}
	strokes, graces := 0, 0
	for id, v := range s.Seq.Voices {
		name := named.Instruments[v.Sound.Instrument].Name
		if pieces[name].role == drums.Melodic {
			continue
		}
		if ft2.CellAt(named, &s.Seq.Rows[v.Row], v.Channel).Effect == xm.Extended { // Only a grace note is delayed.
			graces++
			continue
		}
		strokes++
		got, ok := charted[timeline.VoiceID(id)]
		if want := written(s.Seq, v, name); !ok || got != want {
			t.Fatalf("%s in bar %d: charted %t as %+v, want %+v", name, 1+s.Grid().BarAt(s.Seq.Times[v.Start]), ok, got, want)
		}
	}
	for _, n := range notes {
		graces -= int(n.Grace)
	}
	if len(notes) != strokes || graces != 0 {
		t.Errorf("%d notes for %d strokes, and %d grace notes are not charted", len(notes), strokes, graces)
	}
}

func TestBundledSongsRiseInDifficulty(t *testing.T) {
	var last, lastPace float64
	var onEasy []int
	for i, track := range tracks.All() {
		if track.Kind != tracks.Song {
			continue
		}
		s := openBundled(t, track)
		expert := s.Chart(chart.Options{Level: chart.Expert})
		difficulty, pace := float64(expert.Difficulty), float64(len(expert.Notes))/track.Seconds
		if difficulty < last || pace <= lastPace || i == 0 && difficulty > 2 {
			t.Errorf("%s has difficulty %g and %.1f notes a second, after %g and %.1f", track.Name, difficulty, pace, last, lastPace)
		}
		last, lastPace = difficulty, pace
		easy := s.Chart(chart.Options{Level: chart.Easy})
		moments := slices.CompactFunc(slices.Clone(easy.Notes), func(a, b chart.Note) bool { return a.Time == b.Time })
		if float64(len(moments)) > 3.2*track.Seconds || moments[0].Time != 0 {
			t.Errorf("%s on Easy has notes at %d times, from %v", track.Name, len(moments), moments[0].Time)
		}
		onEasy = append(onEasy, easy.Difficulty)
	}
	if want := []int{1, 2, 2, 2, 2, 4, 2, 3}; !slices.Equal(onEasy, want) {
		t.Errorf("on Easy the difficulties are %v, want %v", onEasy, want)
	}
	if last != 5 {
		t.Errorf("the last song has difficulty %g, want 5", last)
	}
}
