// Package stage paints the visuals that the music and the drummer drive: five built-in shaders and the player's own.
// A Show feeds them what is heard, fades between them, keeps them from flashing, and fits their cost to the machine.
package stage

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// FadeTime is the length of a cross-fade.
const FadeTime = 2 * time.Second

// longestTime keeps Time, in seconds, where a shader's floats are fine enough to move smoothly.
// There it starts again under a cross-fade, of a stage with itself if no other is due.
const longestTime = 3600

// Cue says how a frame is to be shown.
type Cue struct {
	// Choice is a stage's name, or session.RotateStages. A name that no stage has rotates too.
	Choice string
	// Turn moves a rotation on whenever it changes.
	Turn int
	// Urgent reports that notes are being read, so that nothing may be tried that could delay a frame.
	Urgent bool
	// Fixed draws at full detail whatever it costs.
	Fixed bool
}

// Show runs stages in one place: behind the highway, or on their own. It is for the game's goroutine.
type Show struct {
	catalog  *Catalog
	behind   bool
	governor *governor
	inputs   *inputs
	painter  painter

	cue  Cue
	now  time.Time
	dim  bool
	owed int // turns of the rotation that wait for a fade to end
	// current fades in over previous, which is nil at first, as fade goes from 0 to 1.
	current, previous *Stage
	fade              float32
	hurried           bool
	// began is where Time is 0 for the current stage, in the inputs' seconds, and previousBegan for the previous one.
	began, previousBegan float64
	// unpainted is the time, in seconds, that the painter has yet to see.
	unpainted float32
}

// NewShow returns a show of a catalog's stages. One that is behind the highway is subdued, and may turn itself off.
func NewShow(c *Catalog, behind bool) *Show {
	s := &Show{catalog: c, behind: behind}
	s.Recall(0)
	return s
}

// Recall starts from a detail that was learned before, and lets the show try again for more.
func (s *Show) Recall(d Detail) {
	floor := Detail(1)
	if s.behind {
		floor = 0
	}
	s.governor = newGovernor(floor, d)
}

// Learned returns the most detail that has been seen to cost no frames.
func (s *Show) Learned() Detail { return s.governor.proven }

// GaveUp reports that even the least detail costs frames, so the show is off.
func (s *Show) GaveUp() bool { return s.governor.ceiling == 0 }

// Current returns the stage that is showing or fading in, or nil.
func (s *Show) Current() *Stage { return s.current }

// Skip moves a rotation on by one stage, or back by one with -1. The player is waiting, so a fade that is under way
// is hurried.
func (s *Show) Skip(by int) { s.owed, s.hurried = by, s.previous != nil }

// End has the next moment open a new show, on the next stage of a rotation.
func (s *Show) End() { s.now = time.Time{} }

// Advance takes in a moment, once for each frame. It needs no display.
func (s *Show) Advance(m *Moment, cue Cue) {
	frame := m.Now.Sub(s.now)
	if s.now.IsZero() {
		frame, s.previous, s.current = 0, nil, nil
		s.governor.restart()
	} else if !cue.Fixed && frame > 0 {
		s.governor.observe(frame, cue.Urgent)
	}
	if cue.Turn != s.cue.Turn && s.current != nil {
		s.owed = 1
	}
	s.now, s.cue, s.dim = m.Now, cue, m.Dim
	if s.detail() == 0 {
		s.previous, s.fade = nil, 0
		return
	}
	if s.inputs == nil {
		s.inputs = newInputs(s.behind)
	}
	dt := float32(min(max(frame, 0), time.Second/4).Seconds())
	s.inputs.take(m, dt)
	s.unpainted += dt
	if s.hurried {
		dt *= 8
	}
	s.fade = min(s.fade+dt/float32(FadeTime.Seconds()), 1)
	s.choose()
}

func (s *Show) detail() Detail {
	if s.cue.Fixed {
		return FullDetail
	}
	return s.governor.step()
}

// choose starts a fade to another stage when one is due. A fade between two stages always runs to its end.
func (s *Show) choose() {
	if s.fade == 1 {
		s.previous, s.hurried = nil, false
	}
	if s.previous != nil {
		return
	}
	next := s.catalog.Chosen(s.cue.Choice)
	if next == nil || !s.ready(next) {
		next = s.catalog.rotation(s.current, s.owed, s.ready)
	}
	late := s.inputs.seconds-s.began >= longestTime
	s.owed = 0
	if next != s.current || late {
		if s.fade > 0.5 {
			s.previous, s.previousBegan = s.current, s.began
		}
		if late {
			s.began = s.inputs.seconds
		}
		s.current, s.fade = next, 0
	}
}

// ready reports that a stage can be drawn. Its first drawing has the driver compile it, which takes many frames' time.
func (s *Show) ready(stage *Stage) bool { return stage.Runs() && (stage.drawn || !s.cue.Urgent) }

// Paint covers dst with the latest moment, unless the show is off. It reports whether it did.
func (s *Show) Paint(dst *ebiten.Image) (covered bool) {
	detail := s.detail()
	if detail == 0 || s.current == nil {
		return false
	}
	p := &s.painter
	first := p.sound == nil
	if p.begin(dst.Bounds().Size(), detail.Lines(), s.inputs) {
		s.governor.excuse()
	}
	// The driver compiles the guard's shaders on a frame of their own, while the stage is still too faint to be missed.
	if share := s.fade * s.fade * (3 - 2*s.fade); !first || share > 0.01 {
		s.drawStages(share)
	}
	p.finish(dst, s.unpainted, s.behind, s.dim)
	s.unpainted = 0
	return true
}

func (s *Show) drawStages(share float32) {
	if s.behind && !s.cue.Urgent && s.current.drawn && (s.governor.proven > 0 || s.cue.Fixed) {
		s.precompile()
	}
	if s.previous != nil {
		s.draw(s.previous, s.previousBegan, 1)
	} else if s.governor.trying() && !s.cue.Fixed {
		s.draw(s.current, s.began, 0) // a step is proven with the load of a cross-fade
	}
	s.draw(s.current, s.began, share)
}

func (s *Show) draw(stage *Stage, began float64, share float32) {
	s.inputs.time[0] = float32(s.inputs.seconds - began)
	if !stage.drawn {
		s.governor.excuse()
	}
	s.painter.draw(stage, share)
}

// precompile draws one new stage of the rotation invisibly, so that the driver has compiled it before notes fall.
func (s *Show) precompile() {
	if s.catalog.Chosen(s.cue.Choice) != nil {
		return
	}
	for _, stage := range s.catalog.Stages() {
		if stage.Runs() && !stage.drawn {
			s.draw(stage, s.began, 0)
			return
		}
	}
}
