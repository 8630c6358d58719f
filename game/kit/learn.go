package kit

import (
	"cmp"
	"slices"
	"time"

	"drumhero/game/chart"
)

const (
	// maxHits is more than a step needs, and keeps a flood from growing the wizard.
	maxHits = 64
	// leastTravel is the least range of CC4 that is a pedal's whole travel.
	leastTravel = 30
	// leastContrast is how far soft and loud must be from the usual stroke to be believed.
	leastContrast = 8
)

// hit is a note-on, with the pedal's position at the time.
type hit struct {
	key, sent, pedal uint8
	at               time.Duration
}

// answer is what was heard in one step of the wizard.
type answer struct {
	// asked is when the step began.
	asked     time.Duration
	hits      []hit
	low, high uint8 // the range of the pedal, if moved
	moved     bool
	// meant holds the hits that the step learns from. given is true once the step has learned something.
	meant []hit
	given bool
	// instruction is what the hits ask for, if they are no answer.
	instruction Instruction
}

func (a *answer) move(position uint8) {
	if !a.moved {
		a.low, a.moved = position, true
	}
	a.low, a.high = min(a.low, position), max(a.high, position)
}

// strokes returns the deliberate hits. It leaves out those that came with a stamp of the pedal, and the crosstalk and
// bounces of a harder hit.
func (a *answer) strokes(notes *Notes) []hit {
	return slices.DeleteFunc(slices.Clone(a.hits), func(h hit) bool {
		return slices.ContainsFunc(a.hits, func(other hit) bool {
			apart := (other.at - h.at).Abs()
			return notes[other.key] == HatPedal && apart <= stampWindow || other.sent > h.sent && apart <= beaterBounce
		})
	})
}

// count returns how many of the hits are of one note.
func count(hits []hit, key uint8) (n int) {
	for _, h := range hits {
		if h.key == key {
			n++
		}
	}
	return n
}

// stamps returns the hits that came from the hi-hat pedal. A stamp can also send a hi-hat note that is just as loud. So
// it prefers General MIDI's pedal notes, and otherwise takes any hits but General MIDI's hi-hat notes.
func (a *answer) stamps(notes *Notes) []hit {
	known := preset("gm").Notes
	if hits := slices.DeleteFunc(slices.Clone(a.hits), func(h hit) bool { return known[h.key] != HatPedal }); len(hits) > 0 {
		return hits
	}
	return slices.DeleteFunc(a.strokes(notes), func(h hit) bool { return known[h.key].Lane() == chart.HiHat })
}

// learn works out the notes, the clashes and the pedal's travel afresh.
func (w *Wizard) learn() {
	w.notes, w.clashes, w.travel = Notes{}, nil, Travel{}
	for i := range min(len(w.answers), len(Steps)) {
		step, a := Steps[i], &w.answers[i]
		a.meant, a.given = nil, false
		a.instruction = a.instructionIn(step, &w.notes)
		if a.instruction != GoOn {
			continue
		}
		if step.Pad.Lane() == chart.HiHat {
			w.reclaimFromPedal(a, step.Pad)
		}
		a.meant = a.strokes(&w.notes)
		if step.Pad == HatPedal {
			a.meant = a.stamps(&w.notes)
			if a.high-a.low >= leastTravel {
				w.travel, a.given = Travel{Open: a.low, Closed: a.high}, true
			}
		}
		if step.task == learnNotes {
			a.meant = w.withoutSlips(a.meant, step.Pad)
		}
		for _, h := range a.meant {
			a.given = step.task != learnNotes || w.claim(h.key, step.Pad) || a.given
		}
	}
	closed, open := w.meant(ClosedHat, learnNotes), w.meant(OpenHat, learnNotes)
	if len(closed) > 0 && len(open) > 0 && int(open[0].pedal)-int(closed[0].pedal) >= leastTravel {
		w.travel.Open, w.travel.Closed = w.travel.Closed, w.travel.Open
	}
}

// reclaimFromPedal frees a note that the pedal was given by mistake, because a stamp sent it too or a stick
// touched the hi-hat in the pedal's step. Such a note comes again and again when the hi-hat is asked for.
func (w *Wizard) reclaimFromPedal(a *answer, hat Pad) {
	const repeats = 2 // The foot going down accounts for one.
	known := preset("gm").Notes
	answered := len(a.strokes(&w.notes)) > 0
	for _, key := range w.notes.Of(HatPedal) {
		switch heard := count(a.hits, key); {
		case heard < repeats:
		case known[key] != HatPedal && (!answered || len(w.notes.Of(HatPedal)) > 1):
			w.notes[key] = Unmapped
			answered = true
		case heard > repeats && !answered:
			w.claim(key, hat) // fails, and warns of the clash
		}
	}
}

// withoutSlips drops a lone stroke on a pad that is already learned, such as a late one on the pad before.
func (w *Wizard) withoutSlips(hits []hit, asked Pad) (kept []hit) {
	anyNew := slices.ContainsFunc(hits, func(h hit) bool { return w.notes[h.key] == Unmapped })
	for i, h := range hits {
		owner := w.notes[h.key]
		slip := owner != Unmapped && count(hits, h.key) == 1
		if owner == ClosedHat && asked == OpenHat {
			// A hi-hat with one note for each zone rightly sends the closed step's notes again, once each.
			slip = slip && i == 0 && anyNew
		}
		if !slip {
			kept = append(kept, h)
		}
	}
	return kept
}

// claim gives a note to a pad, and reports false if another has it.
func (w *Wizard) claim(key uint8, pad Pad) bool {
	switch owner := w.notes[key]; {
	case owner == Unmapped || owner == pad:
		w.notes[key] = pad
	case owner == ClosedHat && pad == OpenHat && w.travel == (Travel{}) && len(w.notes.Of(ClosedHat)) > 1:
		w.notes[key] = OpenHat // It was struck before the foot was down, and no CC4 will ever say otherwise.
	case owner.Lane() == chart.HiHat && pad == OpenHat:
		w.notes[key] = EitherHat
	default:
		if clash := (Clash{key, owner, pad}); !slices.Contains(w.clashes, clash) {
			w.clashes = append(w.clashes, clash)
		}
		return false
	}
	return true
}

func (w *Wizard) meant(pad Pad, t task) (hits []hit) {
	for i, a := range w.answers[:min(len(w.answers), len(Steps))] {
		if Steps[i].task == t && (pad == Unmapped || Steps[i].Pad == pad) {
			hits = append(hits, a.meant...)
		}
	}
	return hits
}

// Profile returns what has been learned. It is the base if nothing has.
func (w *Wizard) Profile() Profile {
	p := w.base
	if w.notes == (Notes{}) {
		return p
	}
	p.Preset = ""
	p.Notes = w.notes
	p.Travel = cmp.Or(w.travel, p.Travel)
	p.Dynamics = w.dynamics()
	// If a pad sent one of the notes that its preset lists, it is given the preset's other notes too. So a rim that was
	// not struck during set-up still plays.
	var agrees [numPads]bool
	for key, pad := range w.notes {
		expected := w.base.Notes[key]
		agrees[pad] = agrees[pad] || pad == expected
		if pad.Lane() == chart.HiHat && expected.Lane() == chart.HiHat {
			agrees[ClosedHat], agrees[OpenHat], agrees[EitherHat], agrees[HatPedal] = true, true, true, true
		}
	}
	for key, expected := range w.base.Notes {
		if p.Notes[key] == Unmapped && agrees[expected] {
			p.Notes[key] = expected
		}
	}
	return p
}

// dynamics takes the usual stroke from the steps that asked for pads. Soft or loud
// strokes that are missing, or no different, are assumed to be in proportion to it.
func (w *Wizard) dynamics() Dynamics {
	usual := quartile(w.meant(Unmapped, learnNotes), 2)
	soft, loud := quartile(w.meant(Snare, learnSoft), 3), quartile(w.meant(Snare, learnLoud), 2)
	if soft == 0 || soft > usual-leastContrast {
		soft = usual * softVelocity / usualVelocity
	}
	if loud < usual+leastContrast {
		loud = min(127, usual*loudVelocity/usualVelocity)
	}
	return Dynamics{Soft: uint8(soft), Usual: uint8(usual), Loud: uint8(loud)}
}

// quartile returns the nth quartile of the hits' velocities, or 0 if there are none.
func quartile(hits []hit, n int) int {
	if len(hits) == 0 {
		return 0
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.sent, b.sent) })
	return int(hits[len(hits)*n/4].sent)
}
