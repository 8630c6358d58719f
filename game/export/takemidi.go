package export

import (
	"cmp"
	"io"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
)

// TakeMIDI writes what a take played, on its song's tempo map at full speed. A loop's passes follow one another.
func TakeMIDI(w io.Writer, s *song.Song, t *take.Take, _ work.Progress) error {
	if err := t.Fits(s); err != nil {
		return err
	}
	span := spanOf(s, t)
	file, part := MIDI{Title: s.Title, Grid: looped(s.Grid(), span)}, s.Chart(round.ChartOptions(t.Header))
	rules := judge.Rules{Span: span, Speed: cmp.Or(t.Speed, 1), Strictness: t.Strictness, JudgeOpen: t.JudgeOpen, Free: t.Mode == take.Jam}
	switch {
	case part.Keyed:
		file.Keys = t.Events
	case part.Part == chart.Drums:
		for _, s := range sounded(t.Events, judge.New(part, rules)) {
			file.Drums = append(file.Drums, s.Event)
		}
	default:
		file.Keys = melodyOf(sounded(t.Events, judge.New(part, rules)), part)
	}
	return file.Write(w)
}

// A played is a gesture with the note that it took, if any.
type played struct {
	take.Event
	note *chart.Note
}

// sounded leaves out the strokes that the judge dropped, took back or let a better one replace.
func sounded(events []take.Event, j *judge.Judge) []played {
	var kept []played
	takeBack := func(gone func(played) bool) {
		for i, p := range slices.Backward(kept) {
			if p.Action == kit.Press && gone(p) {
				kept = slices.Delete(kept, i, i+1)
				return
			}
		}
	}
	for _, e := range events {
		p, outcome := played{Event: e}, j.Play(e.Time, e.Gesture)
		if outcome.Landed && outcome.Target.Duty != judge.Pulse {
			p.note = outcome.Target.Note
		}
		if outcome.Retaken || e.Action == kit.Withdraw && outcome.Dropped {
			takeBack(func(old played) bool { return old.Lane == e.Lane })
		}
		if !outcome.Dropped {
			kept = append(kept, p)
		}
	}
	return kept
}

// melodyOf returns the keys that strokes on pads played: their notes', or for a stray the lane's usual one.
func melodyOf(strokes []played, part *chart.Chart) (keys []take.Event) {
	var usual [chart.NumLanes]*chart.Note
	for i, n := range part.Notes {
		if usual[n.Lane] == nil || slices.Contains(n.Pieces, part.Usual[n.Lane].Piece) {
			usual[n.Lane] = &part.Notes[i]
		}
	}
	var until [chart.NumKeys]int // the index, from 1, of each key's latest release
	for _, s := range strokes {
		if s.Action != kit.Press || s.Lane >= chart.NumLanes {
			continue
		}
		if note := cmp.Or(s.note, usual[s.Lane]); note != nil {
			if i := until[note.Key] - 1; i >= 0 {
				keys[i].Time = min(keys[i].Time, s.Time)
			}
			s.Key = note.Key
			keys = append(keys, s.Event, take.Event{Time: s.Time + max(note.Length, moment), Gesture: kit.Gesture{Action: kit.Release, Key: s.Key}})
			until[note.Key] = len(keys)
		}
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
