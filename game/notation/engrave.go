package notation

import (
	"strconv"

	"drumhero/game/chart"
)

// Where stems end, and how beams stack toward the heads. Flat beams at one height are usual in drum parts.
const (
	upperTip, lowerTip = -4.2, 7
	beamWidth, beamGap = 0.48, 0.74
	hookLength         = 1
	// slotRoom is the least width that a chord or rest needs.
	slotRoom = 2.15
)

// Room returns the least width, in spaces, at which a beat is easy to read.
func (b Beat) Room() float32 {
	shortest, crowded := b.ticks(), float32(1)
	for _, voice := range [...]limbs{hands, feet} {
		for _, v := range b.figure(voice).values {
			shortest = min(shortest, v.length)
			for i, note := range v.chord {
				if note.Dynamic == chart.Ghost || v.chord.displaced(i) {
					crowded = max(crowded, 1.3)
				}
				if note.Grace > 0 {
					crowded = max(crowded, 1.3+0.45*float32(note.Grace))
				}
			}
		}
	}
	return 0.9 + slotRoom*crowded*max(float32(b.ticks())/float32(shortest), 1.6)
}

// Engrave returns the marks of a bar's notes and rests, without its lines. Beat i runs from
// x[i] to x[i+1], and each head's middle is at its true share of that, so that a sheet can scroll in time.
func (b Bar) Engrave(x []float32) []Mark {
	var k ink
	if b.Empty() {
		middle := (x[0] + x[len(x)-1]) / 2
		k.box(middle-1.6, 1, middle-0.4, 1.5)
		return k.marks
	}
	for _, voice := range [...]limbs{hands, feet} {
		if b.silent(voice) {
			continue
		}
		for i, beat := range b.Beats {
			k.figure(beat.figure(voice), voice, x[i], (x[i+1]-x[i])/float32(beat.ticks()))
		}
	}
	return k.marks
}

// displaced reports whether a head must go on the far side of its stem, as the one below is a step away.
func (c Chord) displaced(i int) bool {
	return i > 0 && drums[c[i-1].Lane].step-drums[c[i].Lane].step == 1 && !c.displaced(i-1)
}

func (k *ink) figure(f figure, voice limbs, left, tickWidth float32) {
	// sense is 1 for stems that point up and -1 for stems that point down. A stem that points up is right of its heads.
	sense, tip, restAt := float32(1), float32(upperTip), float32(1)
	if voice == feet {
		sense, tip, restAt = -1, lowerTip, 4.5
	}
	headX := func(i int) float32 { return left + tickWidth*float32(f.values[i].start) }
	stemX := func(i int) float32 { return headX(i) + sense*(headReach-stemWidth/3) }
	marked := false
	for i, v := range f.values {
		if len(v.chord) == 0 {
			k.rest(Point{headX(i), restAt}, v.beams)
			if v.dotted {
				k.dot(Point{headX(i) + 1.05, float32(int(restAt+0.5)) - 0.5})
			}
			continue
		}
		k.chord(v, headX(i), Point{stemX(i), tip})
		marked = k.articulate(v.chord, Point{headX(i) + sense*0.3, tip - sense*0.95}, -sense) || marked

		before, after := f.joined(i)
		for level := range v.beams {
			y := tip + sense*beamGap*float32(level)
			end := stemX(i) - hookLength
			switch {
			case before+after == 0:
				k.flag(Point{stemX(i), y}, sense)
				continue
			case level < after:
				end = stemX(i+1) + stemWidth/2
			case level < before:
				continue
			case before == 0:
				end = stemX(i) + hookLength
			}
			k.box(stemX(i)-stemWidth/2, y, end, y+sense*beamWidth)
		}
	}
	if f.tuplet != 0 {
		y := tip - sense*1.05
		if marked {
			y -= sense * 1.3
		}
		k.tuplet(f, headX(0)-headReach, headX(len(f.values)-1)+headReach, y, sense)
	}
}

// chord draws a value's heads, dots and stem.
func (k *ink) chord(v value, x float32, tip Point) {
	dotsAt := x + 1.15
	for i, note := range v.chord {
		if v.chord.displaced(i) {
			dotsAt = x + 1.15 + 2*headReach
		} else if note.Dynamic == chart.Ghost {
			dotsAt = max(dotsAt, x+1.5)
		}
	}
	for i, note := range v.chord {
		step := drums[note.Lane].step
		at := Point{x, HeightOf(note.Lane)}
		if v.chord.displaced(i) {
			at.X += 2*headReach - stemWidth/2
		}
		k.head(at, note)
		k.graces(Point{x, at.Y}, int(note.Grace))
		if v.dotted {
			k.dot(Point{dotsAt, float32((step-1)|1) / 2}) // in the space, or the one above a line
		}
	}
	// The stem starts at the head that is furthest from its tip.
	furthest, root := v.chord[0], float32(0.12)
	if tip.Y > 0 {
		furthest = v.chord[len(v.chord)-1]
	}
	if crossed(furthest.Lane) {
		root = 0.44
	}
	if tip.Y > 0 {
		root = -root
	}
	k.stroke(stemWidth, Point{tip.X, HeightOf(furthest.Lane) - root}, Point{tip.X, tip.Y + root/8})
}

// articulate stacks the open hi-hat's ring and an accent beyond a stem, and reports whether there was either.
func (k *ink) articulate(c Chord, at Point, away float32) bool {
	if c.has(open) {
		k.stroke(0.12, arc(at, 0.36, 0.36, 0, 1, 0)...)
		at.Y += away * 1.05
	}
	if c.has(accented) {
		k.accent(at)
	}
	return c.has(open) || c.has(accented)
}

// tuplet numbers a figure, with a bracket unless one beam spans it.
func (k *ink) tuplet(f figure, left, right, y, sense float32) {
	middle := (left + right) / 2
	k.number(Point{middle, y}, 1.6, strconv.Itoa(f.tuplet))
	for i := 1; i < len(f.values); i++ {
		if before, _ := f.joined(i); before == 0 {
			k.stroke(LineWidth, Point{left, y + sense/2}, Point{left, y}, Point{middle - 0.85, y})
			k.stroke(LineWidth, Point{right, y + sense/2}, Point{right, y}, Point{middle + 0.85, y})
			return
		}
	}
}

// Meter returns a bar's time signature, centered on x.
func (b Bar) Meter(x float32) []Mark {
	var k ink
	k.number(Point{x, 1}, 2.8, strconv.Itoa(b.Count))
	k.number(Point{x, 3}, 2.8, strconv.Itoa(b.Unit))
	return k.marks
}

// repeatSign returns the mark for "the bar before, again", centered on x.
func repeatSign(x float32) []Mark {
	var k ink
	k.fill(from(Point{x, 2}, 0.55, -1, 1.25, -1, -0.55, 1, -1.25, 1)...)
	k.oval(Point{x - 0.85, 1.5}, 0.24, 0.24, 0)
	k.oval(Point{x + 0.85, 2.5}, 0.24, 0.24, 0)
	return k.marks
}

// longRest returns a rest of several bars.
func longRest(left, right float32, bars int) []Mark {
	var k ink
	k.box(left, 1.6, right, 2.4)
	k.stroke(0.16, Point{left, 1}, Point{left, 3})
	k.stroke(0.16, Point{right, 1}, Point{right, 3})
	k.number(Point{(left + right) / 2, -1.5}, 2.8, strconv.Itoa(bars))
	return k.marks
}

// quarterNote returns the small note of a tempo mark, with its head at a point.
func quarterNote(at Point, dotted bool) []Mark {
	var k ink
	k.oval(at, 0.48, 0.34, 0.06)
	k.stroke(0.1, from(at, 0.42, -0.1, 0.42, -2.2)...)
	if dotted {
		k.dot(Point{at.X + 0.9, at.Y})
	}
	return k.marks
}
