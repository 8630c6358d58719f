package tracks

import (
	"bytes"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"drumhero/tracks/internal/samples"
	"drumhero/tracks/internal/synth"
	"drumhero/xmtools/xm"
)

// Plan is what a lesson teaches, and what passes it.
type Plan struct {
	// Unit is the part of the course that the lesson belongs to.
	Unit string
	// Teaching is a sentence or two of advice.
	Teaching string
	// PassMark is the accuracy over all the notes, from 0 to 1, that a pass needs besides the Skills.
	PassMark float64
	Skills   []Skill
	// Steps is the number of steps in a beat, each of which is one row of the module.
	Steps int
	// Eighths reports that the beats are eighth notes, and not quarters.
	Eighths  bool
	Sections []Section
	// Shown holds the numbers, from 1, of the bars that best show the pattern.
	Shown []int
	// Sticking has a character for each step of the lesson: R or L for the hand of the first of
	// snare, hi-hat, toms, crash and ride that is struck there, or a dot. A second stroke takes the other hand.
	Sticking string
}

// Section is a run of a lesson's bars.
type Section struct {
	Name string
	Bars int
	// Silent reports that the band rests, so that the player must keep time alone.
	Silent bool
}

// Skill is one thing that a lesson tests: some of its notes, and how they are to be played.
type Skill struct {
	Name    string
	Quality Quality
	// Drums are the names of the lanes that it is about.
	Drums []string
	// Steps repeats through the lesson, with an x on each step that it is about and a dot on the others.
	Steps string
	// Mark is the score on those notes, from 0 to 1, that passes.
	Mark float64
}

// Quality is what a skill asks of its notes, besides being on time and on their own drum.
// Each but Timing also chooses among them: Ghost, for example, is about the ghost notes alone.
type Quality string

// The qualities.
const (
	Timing Quality = "timing"
	// Open and Closed are the hi-hat's.
	Open   Quality = "open"
	Closed Quality = "closed"
	// Ghost is far softer than the player's plain strokes on the drum, Accent louder, and Even neither.
	Ghost  Quality = "ghost"
	Accent Quality = "accent"
	Even   Quality = "even"
	// Grace is the grace note of a flam, or the two of a drag.
	Grace Quality = "grace"
	// Silence is time kept through the silent sections.
	Silence Quality = "silence"
)

// Lessons lists the course in its order.
func Lessons() []Track {
	return slices.DeleteFunc(All(), func(t Track) bool { return t.Kind != Lesson })
}

// FindLesson is Find for lessons alone.
func FindLesson(name string) (Track, bool) {
	track, ok := Find(name)
	if !ok || track.Kind != Lesson {
		return Track{}, false
	}
	return track, true
}

// Tests reports whether one of a lesson's skills is of a quality.
func (p *Plan) Tests(q Quality) bool {
	return slices.ContainsFunc(p.Skills, func(s Skill) bool { return s.Quality == q })
}

// StepAt returns the step of a lesson, from 0, that is nearest to a time in it.
func (t *Track) StepAt(at time.Duration) int {
	step := int(math.Round(at.Seconds() / t.Seconds * float64(len(t.Sticking))))
	return min(max(step, 0), len(t.Sticking)-1)
}

// SilentAt reports whether a step of a lesson is in a silent section.
func (t *Track) SilentAt(step int) bool {
	bar := step / (t.Beats * t.Steps)
	for _, section := range t.Sections {
		if bar < section.Bars {
			return section.Silent
		}
		bar -= section.Bars
	}
	return false
}

// drumKeys holds the General MIDI note of each piece of a kit.
var drumKeys = map[string]uint8{
	synth.Kick.String(): 36, synth.Snare.String(): 38, synth.HiHat.String(): 42, synth.Pedal.String(): 44,
	synth.Tom.String(): 45, synth.OpenHat.String(): 46, synth.Crash.String(): 49, synth.Ride.String(): 51,
}

// DrumKey returns the General MIDI note of a bundled track's instrument, or zero if it is no drum.
func DrumKey(instrument string) uint8 { return drumKeys[instrument] }

// sharedSamples holds the samples of all the lessons, once they have been read.
var sharedSamples atomic.Pointer[xm.Module]

// readLesson joins a lesson's patterns with its samples.
func readLesson(name string) ([]byte, error) {
	if sharedSamples.Load() == nil {
		pool, err := readModule("lessons/samples.xm")
		if err != nil {
			return nil, err
		}
		sharedSamples.Store(pool)
	}
	m, err := readModule("lessons/" + name + ".xm")
	if err != nil {
		return nil, err
	}
	if err := samples.Restore(m, sharedSamples.Load()); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = xm.Write(&file, m)
	return file.Bytes(), err
}

func readModule(path string) (*xm.Module, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return xm.Read(data)
}
