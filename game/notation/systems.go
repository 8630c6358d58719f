package notation

// cell is what stands between two bar lines: a bar, its repeat sign, or a rest of several.
type cell struct {
	bar, count int
	repeat     bool
	// lead is the fixed room before the first beat, and room the least that the beats need.
	lead, room float32
}

// The room, in spaces, for what is not a beat.
const (
	clefRoom  = 2.6
	meterRoom = 2.8
	barLead   = 1.7
	signRoom  = 12
	// mostCells keeps a system's bars easy to count.
	mostCells = 4
)

func (s *Sheet) cellAt(index int, startsSystem bool) cell {
	bar := s.Bars[index]
	c := cell{bar: index, count: max(s.restsFrom(index), 1), lead: barLead + bar.GraceRoom(), room: signRoom}
	if bar.NewMeter {
		c.lead += meterRoom
	}
	// A system opens with its notes, so that nobody has to look back a line or a page.
	c.repeat = bar.Repeat && !startsSystem
	if !c.repeat && !bar.Empty() {
		c.room = 0
		for _, beat := range bar.Beats {
			c.room += beat.Room()
		}
	}
	return c
}

// GraceRoom returns the room, in spaces, that grace notes on a bar's downbeat need after its line.
func (b Bar) GraceRoom() (room float32) {
	const perGrace = 0.9
	for _, note := range b.Beats[0].Slots[0] {
		room = max(room, perGrace*float32(note.Grace))
	}
	return room
}

// systems breaks the sheet into lines as wide as the page.
func (s *Sheet) systems() (systems [][]cell) {
	for bar := 0; bar < len(s.Bars); {
		var system []cell
		for used := float32(clefRoom); bar < len(s.Bars) && len(system) < mostCells; {
			c := s.cellAt(bar, len(system) == 0)
			used += c.lead + c.room
			// A section starts a line, unless the line so far is only a rest.
			opens := len(system) > 0 && s.Bars[bar].Section != "" && !s.Bars[system[0].bar].Empty()
			if opens || used > systemWidth && len(system) > 0 {
				break
			}
			system, bar = append(system, c), bar+c.count
		}
		// Two and two keep to the phrases, where three would cross them.
		goesOn := bar < len(s.Bars) && s.Bars[bar].Section == ""
		if len(system) == mostCells-1 && goesOn && system[0].count+system[1].count == 2 {
			system, bar = system[:2], system[2].bar
		}
		systems = append(systems, system)
	}
	return systems
}

// engrave returns a cell's marks, from its left bar line, with its beats stretched by a factor.
func (s *Sheet) engrave(c cell, stretch float32) (marks []Mark) {
	bar, width := s.Bars[c.bar], c.lead+c.room*stretch
	if bar.NewMeter {
		marks = bar.Meter(1.9)
	}
	switch {
	case c.repeat:
		return append(marks, repeatSign(width/2)...)
	case c.count > 1:
		return append(marks, longRest(c.lead+0.5, width-barLead-0.5, c.count)...)
	case bar.Empty():
		return append(marks, bar.Engrave([]float32{c.lead, width})...)
	}
	return append(marks, bar.Engrave(bar.Places(c.lead, stretch))...)
}
