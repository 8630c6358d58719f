// Package editor holds the rules by which a player fixes a song's bars, or writes an exercise: the grid,
// the tools, which bars are alike, and undo. Package edit holds what is stored.
package editor

import (
	"time"

	"drumhero/game/chart"
	"drumhero/game/edit"
	"drumhero/game/song"
)

// Editor shows one bar at a time. It stores nothing itself, and is not safe for concurrent use.
type Editor struct {
	// EveryLevel makes Apply write a bar on all four levels, and not only on the one that is shown.
	EveryLevel bool

	level chart.Level
	// arranged holds the arranger's notes, with no edit over them.
	arranged []chart.Note
	state
	history []state
}

// state is what Undo brings back. Nothing in it is changed in place.
type state struct {
	grid  chart.Grid
	ruler edit.Ruler
	edits edit.Edits
	// exercise is nil while a song is being fixed.
	exercise *edit.Exercise

	index int
	// bar is the one shown, and applied that bar as the chart has it.
	bar, applied Bar
	// reset reports that bar is the arranger's, so that to apply it is to remove the edit.
	reset bool
	// fixed reports that the chart's bar is an edit.
	fixed bool
	// alike lists the bars that had this one's rhythm when it was opened, itself among them.
	alike []int
}

// Open starts on one bar, from 0, of the drum chart that some options choose. The song must be Editable.
// It may have to arrange the song, which is slow.
func Open(s *song.Song, options chart.Options, bar int) *Editor {
	if x := s.Exercise(); x != nil {
		return OpenExercise(*x, max(bar, 0)%len(x.Bars))
	}
	e := &Editor{level: options.Level, state: state{grid: s.Grid(), ruler: edit.RulerOf(s.Seq), edits: s.Edits()}}
	if len(e.edits) > 0 {
		s = s.WithEdits(nil)
	}
	e.arranged = s.Chart(chart.Options{Level: options.Level, AsWritten: options.AsWritten}).Notes
	e.Show(bar)
	return e
}

// Level returns the level that is shown.
func (e *Editor) Level() chart.Level { return e.level }

// Grid returns the beat of the song or the exercise.
func (e *Editor) Grid() chart.Grid { return e.grid }

// Bar returns the bar that is shown, which the caller must not change.
func (e *Editor) Bar() Bar { return e.bar }

// Index returns that bar's place in the grid.
func (e *Editor) Index() int { return e.index }

// Alike returns the number of bars that ApplyToAlike writes.
func (e *Editor) Alike() int { return len(e.alike) }

// Fixed reports whether the chart has an edit in this bar.
func (e *Editor) Fixed() bool { return e.fixed }

// Edits returns all of the song's edits, as they have been applied.
func (e *Editor) Edits() edit.Edits { return e.edits }

// Unapplied reports whether the bar has changes that the chart lacks.
func (e *Editor) Unapplied() bool { return e.reset && e.fixed || !e.bar.matches(e.applied, sameMarks) }

// Show goes to another bar. Changes that have not been applied are dropped.
func (e *Editor) Show(index int) {
	e.index = min(max(index, 0), len(e.grid.Bars)-1)
	notes := e.notes()
	e.bar = e.barAt(e.index, notes)
	e.applied, e.reset, e.fixed, e.alike = e.bar, false, e.hasEdit(), nil
	for i := range e.grid.Bars {
		if e.barAt(i, notes).matches(e.bar, sameRhythm) {
			e.alike = append(e.alike, i)
		}
	}
}

func timeOf(n chart.Note) time.Duration { return n.Time }

// notes returns the level's notes with the edits in place.
func (e *Editor) notes() (notes []chart.Note) {
	rest := e.arranged
	for _, span := range e.ruler.Spans(e.edits, e.level) {
		first, end := edit.Bounds(span, rest, timeOf)
		notes = append(append(notes, rest[:first]...), span.Notes...)
		rest = rest[end:]
	}
	return append(notes, rest...)
}

func (e *Editor) barAt(index int, notes []chart.Note) Bar {
	first, end := edit.Bounds(edit.Span{From: e.grid.BarTime(index), To: e.grid.BarTime(index + 1)}, notes, timeOf)
	return barOf(e.grid, index, notes[first:end])
}

func (e *Editor) hasEdit() bool {
	return !e.ruler.Cleared(e.edits, e.level, []edit.Span{e.bar.Span()}).Equal(e.edits)
}

// remember begins a step that can be undone.
func (e *Editor) remember() { e.history = append(e.history, e.state) }

// CanUndo reports whether there is a step to undo.
func (e *Editor) CanUndo() bool { return len(e.history) > 0 }

// Undo takes back the latest step, and shows the bar that it was made in.
func (e *Editor) Undo() {
	if last := len(e.history) - 1; last >= 0 {
		e.state, e.history = e.history[last], e.history[:last]
	}
}

// change makes a step of a change to the bar that is shown. An exercise takes it at once.
func (e *Editor) change(bar Bar, reset bool) {
	e.remember()
	e.bar, e.reset = bar, reset
	if e.exercise != nil {
		e.write([]int{e.index})
	}
}

// Use uses a tool on one cell, and returns the cell as it then is. A tool that does not suit the lane does nothing.
func (e *Editor) Use(tool Tool, beat, step int, lane chart.Lane) Cell {
	if tool.Suits(lane) {
		bar := e.bar.clone()
		cell := &bar.Beats[beat].Steps[step].Cells[lane]
		*cell, bar.Beats[beat].before = tool.use(*cell), nil
		e.change(bar, false)
	}
	return e.bar.Beats[beat].Steps[step].Cells[lane]
}

// Redivide cuts a beat in the next way, as from sixteenths to triplets. Its notes move to the nearest steps.
func (e *Editor) Redivide(beat int) {
	bar := e.bar.clone()
	bar.Beats[beat] = bar.Beats[beat].redivided(e.grid)
	e.change(bar, false)
}

// Reset shows the bar as the arranger has it, which in an exercise is empty. To apply that removes the edit.
func (e *Editor) Reset() { e.change(e.barAt(e.index, e.arranged), true) }

// Discard drops the changes that have not been applied.
func (e *Editor) Discard() {
	e.remember()
	e.bar, e.reset = e.applied, false
}

// Apply makes the bar that is shown the chart's.
func (e *Editor) Apply() {
	e.remember()
	e.write([]int{e.index})
}

// ApplyToAlike is Apply for every bar that was like this one when it was opened.
func (e *Editor) ApplyToAlike() {
	e.remember()
	e.write(e.alike)
}

func (e *Editor) write(bars []int) {
	notes := e.notes()
	spans := make([]edit.Span, len(bars))
	for i, index := range bars {
		spans[i] = e.bar.Span()
		if index != e.index {
			spans[i] = e.bar.over(e.barAt(index, notes), e.grid).Span()
		}
	}
	if e.exercise != nil {
		x := *e.exercise
		for i, index := range bars {
			x = x.WithBar(index, spans[i])
		}
		e.adopt(x)
	} else {
		e.writeEdits(spans)
	}
	e.applied, e.fixed = e.bar, e.hasEdit()
}

func (e *Editor) writeEdits(spans []edit.Span) {
	levels := []chart.Level{e.level}
	if e.EveryLevel {
		levels = []chart.Level{chart.Easy, chart.Medium, chart.Hard, chart.Expert}
	}
	for _, level := range levels {
		if e.reset {
			e.edits = e.ruler.Cleared(e.edits, level, spans)
		} else {
			e.edits = e.ruler.Written(e.edits, level, spans)
		}
	}
}
