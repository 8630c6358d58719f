package export

import (
	"cmp"
	"io"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/timeline"
)

// TakeMIDI writes what a take played, on its song's tempo map at full speed. A loop's passes follow one another.
func TakeMIDI(w io.Writer, s *song.Song, t *take.Take, progress work.Progress) error {
	if err := t.Fits(s); err != nil {
		return err
	}
	t = t.Retimed(s)
	if !t.Judged() {
		t = round.JudgeAgain(s, t)
	}
	file, played := MIDI{Title: creditedTitle(s.Title, &t.Header), Grid: looped(s.Grid(), spanOf(s, t))}, t.Restore(s)
	switch {
	case t.Keyed:
		file.Keys = played.Events
	case t.Part == chart.Drums:
		file.Drums = played.Sounded()
	default:
		file.Keys = melodyOf(played)
	}
	return file.Write(w, progress)
}

// melodyOf returns the keys that strokes on pads played: their notes', or for a stray the lane's usual one.
func melodyOf(played take.Restored) (keys []take.Event) {
	var usual [chart.NumLanes]*chart.Note
	for i, n := range played.Chart.Notes {
		sound := played.Kit[n.Lane].Sound
		isUsual := slices.ContainsFunc(n.Pieces, func(p timeline.Piece) bool {
			return p.Voice == sound.Voice && p.From == sound.From
		})
		if usual[n.Lane] == nil || isUsual {
			usual[n.Lane] = &played.Chart.Notes[i]
		}
	}
	var releases [chart.NumKeys]int // the index, from 1, of each key's latest release
	for _, press := range played.Sounded() {
		if press.Action != kit.Press || press.Lane >= chart.NumLanes {
			continue
		}
		note := cmp.Or(played.NoteOf(press), usual[press.Lane])
		if note == nil {
			continue
		}
		if i := releases[note.Key] - 1; i >= 0 {
			keys[i].Time = min(keys[i].Time, press.Time)
		}
		press.Key = note.Key
		release := kit.Gesture{Action: kit.Release, Key: note.Key}
		keys = append(keys, press, take.Event{Time: press.Time + max(note.Length, moment), Gesture: release})
		releases[note.Key] = len(keys)
	}
	return keys
}

// looped returns a grid whose bars run on through the passes of a span.
func looped(grid chart.Grid, span chart.Span) chart.Grid {
	if span.Passes < 2 || len(grid.Bars) == 0 {
		return grid
	}
	var out chart.Grid
	for pass := range span.Passes {
		shift := time.Duration(pass) * span.Period()
		for _, bar := range grid.Bars {
			first := len(out.Beats)
			for _, at := range grid.Beats[bar.First:][:bar.Beats] {
				if at < span.To && (pass == 0 || at >= span.From) {
					out.Beats = append(out.Beats, at+shift)
				}
			}
			if beats := len(out.Beats) - first; beats > 0 {
				out.Bars = append(out.Bars, chart.Bar{First: first, Beats: beats, Eighths: bar.Eighths})
			}
		}
	}
	out.Beats = append(out.Beats, span.From+time.Duration(span.Passes)*span.Period())
	return out
}
