package stage

import (
	"slices"
	"time"
)

// Detail is a step on the ladder of resolutions that a stage is drawn at. Zero is off.
type Detail int

// detailLines holds the number of lines across the screen's short side at each Detail.
var detailLines = [...]int{0, 180, 270, 360, 540, 720, 1080}

// FullDetail is the top of the ladder.
const FullDetail = Detail(len(detailLines) - 1)

// Lines returns the resolution of a step.
func (d Detail) Lines() int { return detailLines[d] }

const (
	// paceFrames are timed with no stage, to learn how quickly the screen takes frames.
	paceFrames = 12
	// trialFrames must keep pace before the next step is tried.
	trialFrames = 12
	// quickestPace is the shortest frame worth keeping to where nothing waits for the screen.
	quickestPace = time.Second / 240
	// slowestPace is slower than any screen, so a machine that keeps to it is losing frames with no stage at all.
	slowestPace = time.Second / 23
)

// A governor finds the most detail that costs no frames. It climbs only while a late frame harms nothing,
// comes down at any time, and never returns to a step that has failed.
type governor struct {
	// detail is the present step. It stays between floor and ceiling.
	detail, floor, ceiling Detail
	// proven is the highest step that has kept pace.
	proven Detail

	unstaged []time.Duration
	// pace is the length of a frame with no stage. It is zero until that is known.
	pace time.Duration
	// lateness rises with each late frame and drains with each other.
	lateness  int
	leastLate time.Duration
	onTime    int
	// excused counts the coming frames that may be slow for another reason.
	excused int
}

// newGovernor starts from a step that has been proven before, or else tries the lowest.
func newGovernor(floor, proven Detail) *governor {
	proven = min(max(proven, floor), FullDetail)
	return &governor{
		floor: floor, proven: proven, detail: max(proven, 1), ceiling: FullDetail,
		unstaged: make([]time.Duration, 0, paceFrames),
	}
}

// restart times the screen's pace again, as the window may have moved or grown since the last show.
func (g *governor) restart() {
	g.pace, g.unstaged = 0, g.unstaged[:0]
	g.move(max(g.proven, min(g.ceiling, 1)))
}

// step returns the detail at which to draw this frame.
func (g *governor) step() Detail {
	switch {
	case g.pace == 0:
		return 0
	case g.pace > slowestPace:
		return g.floor
	}
	return g.detail
}

// trying reports that the present step has yet to prove itself.
func (g *governor) trying() bool { return g.detail > g.proven }

// excuse overlooks the next frames, as when a shader is first drawn. A graphics card works a frame or two behind.
func (g *governor) excuse() { g.excused = 3 }

// observe takes the length of the last frame. urgent reports that notes are being read.
func (g *governor) observe(frame time.Duration, urgent bool) {
	if urgent && g.trying() {
		g.move(g.proven)
	}
	switch {
	case g.excused > 0:
		g.excused--
	case g.pace == 0:
		g.unstaged = append(g.unstaged, frame)
		if len(g.unstaged) == paceFrames {
			slices.Sort(g.unstaged)
			g.pace = max(g.unstaged[paceFrames/2], quickestPace)
		}
	case g.pace > slowestPace: // nothing is learned
	case g.detail > 0 && frame > g.pace*13/10:
		// One stall is the machine's doing. Three close together, or a steady one frame in five, are the stage's.
		if g.lateness == 0 || frame < g.leastLate {
			g.leastLate = frame
		}
		g.lateness += 5
		if g.lateness > 10 && g.detail > g.floor {
			g.comeDown()
		}
	default:
		g.lateness = min(max(g.lateness-1, 0), 10)
		g.onTime++
		if g.onTime >= trialFrames && g.lateness == 0 {
			g.proven = g.detail
			if !urgent && g.detail < g.ceiling {
				g.move(g.detail + 1)
			}
		}
	}
}

// comeDown leaves a step for good, and goes straight past those that would be too slow as well.
func (g *governor) comeDown() {
	pixels := func(d Detail) float64 { return float64(d.Lines() * d.Lines()) }
	// A frame that misses the screen's refresh by a hair takes twice as long.
	affordable := pixels(g.detail) * 2 * float64(g.pace) / float64(g.leastLate)
	g.ceiling = g.detail - 1
	for g.ceiling > g.floor && pixels(g.ceiling) > affordable {
		g.ceiling--
	}
	g.proven = min(g.proven, g.ceiling)
	g.move(g.ceiling)
}

func (g *governor) move(to Detail) {
	g.detail = to
	g.lateness = 0
	g.onTime = 0
	g.excused = 2
}
