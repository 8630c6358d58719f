package round

import (
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
)

// View is what a screen needs to draw one seat at one instant. Reuse it, and filling it allocates nothing.
// Its times are song times at full speed that run on through the passes of a loop, unless they say otherwise.
type View struct {
	// Ahead is set by the caller: how much real time of notes and lines to list.
	Ahead time.Duration

	State State
	Chart *chart.Chart
	// Free reports a jam, in which Chart gives only the part and its range.
	Free  bool
	Speed float64
	Time  time.Duration
	// Place is where in the song Time is, and Bar and Beat are that place on the grid, from 0.
	Place time.Duration
	Bar   int
	Beat  float64
	// Blind reports a lesson's silent bars, in which the view holds nothing that gives the time away. Bar and Beat stand
	// still, no stroke has a grade, and the tally is empty.
	Blind bool
	// Count is the number of the count-in's latest click, from 1 to CountOf, or 0.
	Count, CountOf int

	// Notes are the chart's, from a moment ago to Ahead, in order of time.
	Notes []Note
	Lines []Line
	// Strokes are the latest, oldest first.
	Strokes []Stroke
	// Down says which MIDI keys are held.
	Down [chart.NumKeys]bool

	Tally judge.Tally
	// Stars are those earned so far.
	Stars int

	// Rest is the real time left of a long rest, out of RestOf. It is zero outside one.
	Rest, RestOf time.Duration
	// Outro reports that no note follows the rest, and Skippable that SkipRest would act.
	Outro, Skippable bool

	// Pass counts a loop's passes from 0. PassesDone have been judged: the last at
	// LastPass accuracy, and the last CleanPasses of them clean.
	Pass, PassesDone, CleanPasses int
	LastPass                      float64
}

// Note is one playing of a chart's note.
type Note struct {
	*chart.Note
	// At is its run-on time.
	At    time.Duration
	Grade judge.Grade
	// Spared reports that leaving it out is no miss, as it is optional or in a free fill. It then stays Pending.
	Spared bool
}

// Line is a beat.
type Line struct {
	At       time.Duration
	Downbeat bool
	// Section is the name of the section that starts here, or empty.
	Section string
}

// Stroke is a press that sounded.
type Stroke struct {
	// Age is the real time since it.
	Age time.Duration
	// Lane is the lane of the note that the stroke hit, or else of the pad that was struck.
	Lane          chart.Lane
	Key, Velocity uint8
	// Grade is Pending for a stroke that was not judged, as during a count-in.
	Grade  judge.Grade
	Offset time.Duration

	clock time.Duration
}

const (
	// behind is how long, in real time, a note is listed after it has passed.
	behind = 600 * time.Millisecond
	// longestHold is how far back a note that is still held is looked for.
	longestHold = 16 * time.Second
)

// View fills v for a seat, as it is heard at an instant. It takes no lock that a stroke waits for.
func (r *Round) View(now time.Time, seat int, v *View) {
	tr := r.transport.Load()
	p, grid, span := tr.players[seat], r.beats.grid, r.config.Span
	v.State, v.Time = r.stateOf(tr, now)
	v.Chart, v.Speed, v.Free = p.chart, r.config.Speed, r.config.jam()
	v.Pass, v.Place = span.Locate(v.Time)
	v.Bar, v.Beat = min(max(grid.BarAt(v.Place), 0), max(len(grid.Bars)-1, 0)), grid.BeatAt(v.Place)
	v.Count, v.CountOf = 0, len(tr.times.count)
	if v.State == Counting {
		v.Count, _ = slices.BinarySearch(tr.times.count, v.Time)
	}
	from, to := v.Time-r.config.inSong(behind), v.Time+r.config.inSong(v.Ahead)
	v.Lines = r.appendLines(tr, v.Lines[:0], from, to)

	judged := max(v.Time, tr.times.from) // A count-in runs over notes that have been judged already.
	v.Rest = 0
	v.RestOf = 0
	v.Outro = false
	v.Skippable = false
	if rest := r.restAt(tr, judged); r.long(rest) && judged >= rest.from && judged < rest.to {
		v.Rest, v.RestOf, v.Outro = r.config.inReal(rest.to-judged), r.config.inReal(rest.to-rest.from), rest.final
		_, v.Skippable = r.skipTarget(tr, judged)
	}

	p.display.Lock()
	defer p.display.Unlock()
	if p.scripted && tr.running { // Its strokes show on the very frame on which they are heard.
		p.performance.Lock()
		p.catchUp(tr.times, v.Time)
		p.publish(v.Time)
		p.performance.Unlock()
	}
	s := p.display.latest()
	v.Notes = p.appendNotes(v.Notes[:0], &s.board, from, to, judged)
	v.Strokes, v.Down = s.strokes.appendTo(v.Strokes[:0], tr.times.out.Clock(now)), s.down
	v.Tally = s.board.Tally(judged)
	v.Stars = v.Tally.StarsOf(p.required * max(span.Passes, 1))
	v.PassesDone, v.CleanPasses, v.LastPass = s.passes.done, s.passes.clean, s.passes.last
	v.hideSilence(grid, span)
}

// hideSilence takes out what would give the time away in a lesson's silent bars: all that is to come
// and every verdict while they last, and their own notes and beats as they draw near.
func (v *View) hideSilence(grid chart.Grid, span chart.Span) {
	v.Blind = v.State != Counting && v.State != Finished && grid.SilentAt(v.Place)
	if !slices.ContainsFunc(grid.Sections, func(s chart.Section) bool { return s.Silent }) {
		return
	}
	silent := func(t time.Duration) bool {
		_, place := span.Locate(t)
		return grid.SilentAt(place)
	}
	v.Notes = slices.DeleteFunc(v.Notes, func(n Note) bool { return v.Blind || silent(n.At) })
	v.Lines = slices.DeleteFunc(v.Lines, func(l Line) bool { return v.Blind || silent(l.At) && l.Section == "" })
	if !v.Blind {
		return
	}
	v.Bar = grid.SectionOf(v.Bar).First
	v.Beat, v.Tally, v.Stars = grid.BeatAt(grid.BarTime(v.Bar))+0.5, judge.Tally{}, 0
	for i := range v.Strokes {
		v.Strokes[i].Grade, v.Strokes[i].Offset = judge.Pending, 0
	}
}

func (p *player) appendNotes(notes []Note, board *judge.Scoreboard, from, to, judged time.Duration) []Note {
	earliest := from
	if p.chart.Part != chart.Drums {
		earliest -= longestHold
	}
	for i := p.targets.Search(earliest); ; i++ {
		target, ok := p.targets.At(i)
		if !ok || target.Time > to {
			return notes
		}
		if target.Duty == judge.Asked && target.Time+target.Note.Length >= from {
			grade := board.Grade(i, judged)
			notes = append(notes, Note{Note: target.Note, At: target.Time, Grade: grade, Spared: target.Optional})
		}
	}
}

func (r *Round) appendLines(tr *transport, lines []Line, from, to time.Duration) []Line {
	if tr.running {
		for i, t := range tr.times.count {
			if t >= from && t < to {
				lines = append(lines, Line{At: t, Downbeat: i == 0})
			}
		}
		from = max(from, tr.times.from)
	}
	for beat := range r.beats.between(from, to) {
		line, grid := Line{At: beat.time, Downbeat: r.beats.downbeats[beat.index]}, r.beats.grid
		if line.Downbeat {
			line.Section = grid.NameAt(grid.BarAt(grid.Beats[beat.index]))
		}
		lines = append(lines, line)
	}
	return lines
}
