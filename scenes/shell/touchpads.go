package shell

import (
	"sync"
	"time"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/scenes/ui"
)

// touchPads are where the on-screen pads were last drawn, in pixels, and the fingers on them.
type touchPads struct {
	mu      sync.Mutex
	places  [chart.NumLanes]ui.Rect
	struck  [chart.NumLanes]time.Time
	fingers map[int]chart.Lane
	// next is where this frame draws them.
	next [chart.NumLanes]ui.Rect
}

// TouchPads draws pads in r for fingers to play while the screen captures: the lanes side by side, over a wide kick.
func (a *App) TouchPads(r ui.Rect, lanes []chart.Lane, kick bool) {
	if kick && len(lanes) == 0 {
		a.touchPad(r, chart.Kick)
	} else if kick {
		a.touchPad(r.CutBottom(r.H*0.4), chart.Kick)
	}
	for i, lane := range lanes {
		a.touchPad(r.Column(i, len(lanes), 0), lane)
	}
}

func (a *App) touchPad(r ui.Rect, lane chart.Lane) {
	const glowTime = 150 * time.Millisecond
	u, t, scale := a.UI, &a.touchPads, a.UI.Scale()
	t.next[lane] = ui.Rect{X: r.X * scale, Y: r.Y * scale, W: r.W * scale, H: r.H * scale}
	t.mu.Lock()
	lit := ui.Clamp(1-float32(u.Now.Sub(t.struck[lane]))/float32(glowTime), 0, 1)
	t.mu.Unlock()
	col := ui.LaneColor(lane)
	r = r.Inset(4, 4) // the gaps play too
	u.Box(r, 16, ui.Night.Mix(col, 0.16+0.5*lit))
	u.Outline(r, 16, 2, col.Fade(0.7))
	style := ui.Heading.In(col).Centered()
	u.Text(r.Inset(2, 0), u.LaneName(lane, style, r.W-ui.RowGap), style)
}

func (t *touchPads) endFrame() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.places, t.next = t.next, [chart.NumLanes]ui.Rect{}
}

// TouchDown plays the pad under a finger, at a place in pixels, if there is one. Any goroutine may call it.
func (a *App) TouchDown(finger int, place ui.Point, at time.Time) {
	if lane, ok := a.touchPads.press(finger, place, at); ok {
		a.Rig.Send(kit.Input{Gesture: kit.Strike(lane, false), At: at, Source: kit.Touch})
	}
}

func (t *touchPads) press(finger int, place ui.Point, at time.Time) (chart.Lane, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for lane := range chart.NumLanes {
		if t.places[lane].Contains(place) {
			t.struck[lane], t.fingers[finger] = at, lane
			return lane, true
		}
	}
	return 0, false
}

func (a *App) touchUp(finger int, at time.Time) {
	t := &a.touchPads
	t.mu.Lock()
	lane, down := t.fingers[finger]
	delete(t.fingers, finger)
	t.mu.Unlock()
	if down {
		a.Rig.Send(kit.Input{Gesture: kit.Gesture{Action: kit.Release, Lane: lane}, At: at, Source: kit.Touch})
	}
}
