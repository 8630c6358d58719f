package highway

import (
	"math"
	"slices"
	"time"

	"drumhero/game/judge"
	"drumhero/game/round"
	"drumhero/scenes/ui"
)

// drawMeter marks how early or late the latest hits were, against the perfect window.
func (h *Highway) drawMeter() {
	const memory = 5 * time.Second
	if h.Windows.OK == 0 || h.v.Blind {
		return
	}
	c := h.c
	track := ui.Around(ui.Pt(h.road.middle, ui.Lerp(h.road.strike, h.area.Bottom(), 0.79)), min(260, h.road.width*0.55), 4)
	share := func(offset time.Duration) float32 { return 0.5 + float32(offset)/float32(2*h.Windows.OK) }
	c.Pill(track, ui.White.Fade(0.16))
	c.Pill(track.Inset(track.W*share(-h.Windows.Perfect), 0), ui.Green)
	c.Label(ui.Pt(track.X-12, track.Y+1), "early", ui.Small.Right())
	c.Label(ui.Pt(track.Right()+12, track.Y+1), "late", ui.Small)
	for _, s := range h.v.Strokes {
		if life := left(s.Age, memory); s.Grade.Hit() && life > 0 {
			c.Pill(ui.Around(track.At(share(s.Offset), 0.5), 2.5, 12+10*life), ui.White.Fade(life*life))
		}
	}
}

// Feedback draws, around the road that was last drawn, the latest verdict, the streak and the count-in.
func (h *Highway) Feedback() {
	// Beside the road, or further up it where there is more room.
	depth, size := float32(0.12), float32(1)
	if h.road.at(0, depth).X-h.area.X < 230 {
		depth, size = 0.62, 0.72
	}
	if h.bare {
		depth /= 10
	}
	const leastMargin = 80 // keeps the words on an upright phone, where the targets fill the width
	edge := h.road.at(0, depth)
	const belowScore, aboveTargets = 205, 70
	edge.Y = max(edge.Y, min(h.area.Y+belowScore, h.road.strike-aboveTargets))
	margin := edge.X - h.area.X
	margin = max(margin-min(margin/2, 175), leastMargin)
	h.drawVerdict(ui.Pt(h.area.X+margin, edge.Y), size)
	h.drawStreak(ui.Pt(h.area.Right()-margin, edge.Y), size)
	if h.v.Blind {
		h.c.Label(h.road.at(0.5, 0.3), "Keep the beat", ui.Title.In(ui.Muted).Centered())
	}
	if h.v.State == round.Counting && h.v.Count > 0 {
		style := ui.Figure.Sized(120 * h.road.unit).In(ui.White.Fade(0.9)).Centered()
		h.c.Label(h.road.at(0.5, 0.3), h.c.Int(h.v.Count), style)
	}
}

// latest returns the newest verdict, as a stroke: a note that went by counts from when it could no longer be hit.
func (h *Highway) latest() (verdict round.Stroke, ok bool) {
	for _, s := range slices.Backward(h.v.Strokes) {
		if s.Grade.Hit() || s.Grade == judge.Stray {
			verdict, ok = s, true
			break
		}
	}
	for _, n := range h.v.Notes {
		if age, gone := h.sinceMiss(n); gone && (!ok || age < verdict.Age) {
			verdict, ok = round.Stroke{Grade: judge.Miss, Age: age}, true
		}
	}
	return verdict, ok
}

// sinceMiss returns the real time since a note could last have been hit, if it was missed.
func (h *Highway) sinceMiss(n round.Note) (age time.Duration, missed bool) {
	age = time.Duration(float64(h.v.Time-n.At)/h.v.Speed) - h.Windows.OK
	return age, n.Grade == judge.Miss && age >= 0
}

var verdictNames = [...]string{
	judge.Perfect: "PERFECT", judge.Good: "GOOD", judge.OK: "OK", judge.Miss: "MISS", judge.Stray: "EXTRA",
}

func (h *Highway) drawVerdict(at ui.Point, size float32) {
	s, ok := h.latest()
	if !ok {
		return
	}
	lasts := 900 * time.Millisecond
	if s.Grade == judge.Miss {
		lasts /= 2 // its note is not listed for longer
	}
	c, opacity := h.c, min(3*left(s.Age, lasts), 1)
	rise := float32(0)
	if !h.Calm {
		rise = 6 * left(s.Age, flashTime/2)
	}
	style := ui.Title.Sized(32 * size).In(ui.GradeColor(s.Grade).Fade(opacity)).Centered()
	c.Label(ui.Pt(at.X, at.Y-rise), verdictNames[s.Grade], style)
	if !s.Grade.Hit() {
		return
	}
	remark := "dead on"
	if offset := s.Offset.Round(time.Millisecond); offset < 0 {
		remark = c.Join(c.Millis(-offset), " early")
	} else if offset > 0 {
		remark = c.Join(c.Millis(offset), " late")
	}
	c.Label(ui.Pt(at.X, at.Y+32*size), remark, ui.Body.Sized(18*size).In(ui.Muted.Fade(opacity)).Centered())
}

func (h *Highway) drawStreak(at ui.Point, size float32) {
	const worthShowing = 3
	c, tally := h.c, h.v.Tally
	if tally.Streak < worthShowing {
		return
	}
	c.Label(ui.Pt(at.X, at.Y-12*size), c.Int(tally.Streak), ui.Figure.Sized(66*size).Centered())
	c.Label(ui.Pt(at.X, at.Y+34*size), c.Join("STREAK  ×", c.Int(tally.Multiplier())),
		ui.Heading.Sized(17*size).In(ui.Accent).Centered())
}

// Rest counts down a long rest, if the view is in one, on the road that was last
// drawn. It adds how, which says how to skip, while that is possible, and returns the area that it covers.
func (h *Highway) Rest(how string) ui.Rect {
	c, v := h.c, h.v
	// It is gone by the time that the next note comes into sight.
	opacity := min(float32((v.Rest-v.Ahead).Seconds()*2), float32((v.RestOf-v.Rest).Seconds()*2), 1)
	if v.State != round.Playing || opacity <= 0 {
		return ui.Rect{}
	}
	at, caption := h.road.at(0.5, 0.26), "Next note in"
	if v.Outro {
		caption = "Song ends in"
	}
	c.Label(ui.Pt(at.X, at.Y-56), caption, ui.Caption.Sized(15).In(ui.Muted.Fade(opacity)).Centered())
	c.Label(at, c.Int(int(math.Ceil(v.Rest.Seconds()))), ui.Figure.Sized(66).In(ui.White.Fade(opacity)).Centered())
	c.Progress(ui.Around(ui.Pt(at.X, at.Y+48), 180, 6), float32(v.Rest)/float32(v.RestOf), ui.Violet.Fade(opacity))
	if v.Skippable {
		c.Label(ui.Pt(at.X, at.Y+80), how, ui.Body.In(ui.Accent.Fade(opacity)).Centered())
	}
	return ui.Around(at, 280, 200)
}

// Score draws the points, the accuracy and the stars down from the top right of r.
func Score(c *ui.Canvas, r ui.Rect, v *round.View) {
	c.Text(r.CutTop(48), c.Int(v.Tally.Score), ui.Figure.Sized(42).Right())
	if accuracy := r.CutTop(24); v.Tally.Notes() > 0 {
		c.Text(accuracy, c.Accuracy(v.Tally.Accuracy(), 1), ui.Body.In(ui.Muted).Right())
	}
	stars := r.CutTop(34)
	c.Stars(stars.CutRight(125), v.Stars)
}
