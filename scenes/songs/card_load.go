package songs

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/song"
	"drumhero/game/stats"
	"drumhero/scenes/shell"
	"drumhero/scenes/staff"
	"drumhero/scenes/ui"
)

// An openedSong is all that the card draws of a song, worked out off the frame.
type openedSong struct {
	track string
	song  *song.Song
	id    string
	bpm   float64
	err   string
	wave  [][]float32
	// channels counts those that sound: a MIDI file's drums alone are one, though it is the tenth.
	channels int
	// notes counts those of each of stats.Drums, at each level. added counts those of them that are added.
	notes, added [chart.NumLevels][len(stats.Drums)]int
	grid         chart.Grid
	bars         []time.Duration
	doubts       []chart.Doubt
	// written holds the drums that the song lacks.
	written chart.Lanes
	excerpt *audio.Excerpt
	// pattern is a lesson's.
	pattern *staff.Pattern
}

func openForCard(a *shell.App, job *shell.Job, track string) openedSong {
	s, err := a.LoadSong(track, job.Progress.Between(0, shell.LoadShare))
	if err == nil {
		err = s.Prepare(job.Progress.Between(shell.LoadShare, 1), chart.Options{Level: chart.Expert})
	}
	if err != nil {
		return openedSong{track: track, err: err.Error()}
	}
	notes := s.Chart(chart.Options{Level: chart.Expert}).Notes
	o := openedSong{track: track, song: s, id: s.ID(), bpm: s.Grid().BPM, channels: s.Seq.SoundingChannels(), wave: s.Wave(ui.WaveColumns)}
	for level := range chart.NumLevels {
		for _, note := range s.Chart(chart.Options{Level: level}).Notes {
			for i, drum := range stats.Drums {
				if drum.Lanes.Has(note.Lane) {
					o.notes[level][i]++
				}
				if drum.Lanes.Has(note.Lane) && note.Added && !note.Edited {
					o.added[level][i]++
				}
			}
		}
	}
	o.grid, o.bars, o.doubts, o.written = s.Grid(), s.Grid().BarTimes(), s.Doubts(), s.Written()
	from := s.Grid().DrumsBegin(notes)
	if lesson, ok := s.Lesson(); ok {
		o.pattern, from = patternOf(s, lesson)
	}
	o.excerpt = newExcerpt(a, s, from, nil)
	return o
}

func (c *songCard) enter() { c.shown, c.fresh, c.opened.excerpt = true, false, nil }

func (c *songCard) leave() {
	c.shown, c.menu = false, songMenu{}
	c.preview.stop()
}

// patience is how long the selected song waits for one that is no longer selected, whose download may hang.
const patience = time.Second

// follow opens the selected song, one at a time, so that holding an arrow opens only those that there is time for.
func (c *songCard) follow(a *shell.App, e *library.Entry) {
	if e == nil || e.Track != c.opened.track {
		c.preview.stop()
		c.fresh = false
	}
	if e != nil && c.loading != nil && c.loadingTrack != e.Track && a.UI.Now.Sub(c.loadingSince) > patience {
		c.loading.Cancel()
		c.loading = nil
	}
	switch {
	case e == nil || e.Problem != "" || c.fresh || c.loading != nil || a.Waiting():
	case c.opened.track == e.Track && c.opened.excerpt != nil:
		c.preview.play(a, c.opened.excerpt, chart.Grid{})
		c.opened.excerpt, c.fresh = nil, true
	default:
		c.load(a, e.Track)
	}
}

func (c *songCard) load(a *shell.App, track string) {
	job := a.NewJob()
	c.loading, c.loadingTrack, c.loadingSince = job, track, a.UI.Now
	a.GoRead(func() {
		defer job.Cancel()
		opened := openForCard(a, job, track)
		a.Later(func() {
			if c.loading != job {
				return
			}
			c.loading = nil
			if c.shown {
				c.opened, c.fresh = opened, opened.err != ""
			}
		})
	})
}
