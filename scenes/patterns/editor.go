package patterns

import (
	"cmp"
	"strings"
	"time"

	"drumhero/game/lights"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// editor paints one pattern, which the real lights show meanwhile. Every change is saved.
type editor struct {
	id      string
	pattern *lights.Animation
	// saved is the pattern as last stored, and earlier holds those before it, for Undo.
	saved   *lights.Animation
	earlier []*lights.Animation

	frame int
	// playing is when playback began, or zero.
	playing time.Time
	hue     lights.Hue

	cube    cubeView
	scroll  ui.Scroll
	effects ui.Menu
}

func newEditor(id string, a lights.Animation) *editor {
	return &editor{id: id, pattern: &a, saved: &a, cube: cubeView{turn: 25}}
}

func (e *editor) Leave(a *shell.App) {
	e.save(a)
	a.Visuals.Preview = lights.Preview{}
}

func (e *editor) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Light pattern", "Paint the ringed layer, or drag beside it to turn the cube")
	preview := lights.Preview{Animation: e.pattern, Frame: e.frame, Since: e.playing}
	view, controls := area.Halves(0.45, ui.Gap)
	e.cube.draw(u, u.Card(view, ""), &e.pattern.Frames[preview.FrameAt(u.Now)])
	e.cube.drag(u, func(first bool) { e.paint(a, first) })
	u.Scrolled(&e.scroll, controls, func(area *ui.Rect) {
		e.paintRows(a, area)
		e.frameRows(a, area)
		e.patternRows(a, area)
	})
	e.effectsMenu(a)
	a.Visuals.Preview = preview
	if !u.Pointing() { // A whole drag is one change.
		e.save(a)
	}
}

// paint lights the LED at the cursor. A touch that begins on one of that color darkens instead.
func (e *editor) paint(a *shell.App, first bool) {
	frame, at, lit := e.pattern.Frames[e.frame], e.cube.cursor.Index(), lights.Lit(e.hue, lights.FullLevel)
	if first {
		e.cube.erasing = frame[at] == lit
	}
	if e.cube.erasing {
		lit = 0
	}
	if frame[at] != lit {
		frame[at] = lit
		e.splice(a, e.frame, e.frame+1, frame)
	}
}

// splice puts frames in place of those from one index up to another, and goes to the last of them.
func (e *editor) splice(a *shell.App, from, to int, frames ...lights.Frame) {
	u, changed := a.UI, e.pattern.Spliced(from, to, frames...)
	if len(changed.Frames) > max(lights.MaxFrames, len(e.pattern.Frames)) {
		u.Toast(strings.Clone(u.Join("A pattern has room for ", u.Int(lights.MaxFrames), " frames")), ui.Red)
		return
	}
	e.pattern, e.playing = &changed, time.Time{}
	e.frame = ui.Clamp(from+len(frames)-1, 0, len(changed.Frames)-1)
}

func (e *editor) save(a *shell.App) {
	const mostUndone = 100
	if e.pattern == e.saved {
		return
	}
	e.earlier = append(e.earlier[max(len(e.earlier)-mostUndone, 0):], e.saved)
	e.store(a, e.pattern)
}

func (e *editor) store(a *shell.App, pattern *lights.Animation) {
	e.pattern, e.saved, e.frame = pattern, pattern, min(e.frame, len(pattern.Frames)-1)
	a.Save(func() error {
		return a.Visuals.Animations.Update(func(all *lights.Animations) { all.Put(e.id, *pattern) })
	})
}

func (e *editor) paintRows(a *shell.App, area *ui.Rect) {
	u, buttons := a.UI, area.NextRow(ui.RowHeight)
	if u.Primary(buttons.Column(0, 3, ui.RowGap), "Paint") {
		e.paint(a, true)
	}
	if u.Button(buttons.Column(1, 3, ui.RowGap), "Effects") {
		e.effects.Show()
	}
	u.Disable(len(e.earlier) == 0)
	if last := len(e.earlier) - 1; u.Button(buttons.Column(2, 3, ui.RowGap), "Undo") {
		e.store(a, e.earlier[last])
		e.earlier = e.earlier[:last]
	}
	u.Disable(false)
	ui.EnumChoice(u, area.NextRow(ui.RowHeight), "Color", &e.hue, lights.HueNames...)
	for axis, label := range [...]string{"Across", "Up", "Layer"} {
		at := &e.cube.cursor[axis]
		u.Number(area.NextRow(ui.RowHeight), label, at, 0, lights.Side-1, 1, u.Int(*at+1))
	}
}

func (e *editor) frameRows(a *shell.App, area *ui.Rect) {
	u, count := a.UI, len(e.pattern.Frames)
	if u.Number(area.NextRow(ui.RowHeight), "Frame", &e.frame, 0, count-1, 1, u.Join(u.Int(e.frame+1), " of ", u.Int(count))) {
		e.playing = time.Time{}
	}
	buttons := area.NextRow(ui.RowHeight)
	if u.Button(buttons.Column(0, 3, ui.RowGap), "Add frame") {
		e.splice(a, e.frame+1, e.frame+1, e.pattern.Frames[e.frame])
	}
	if u.Button(buttons.Column(1, 3, ui.RowGap), "Remove") {
		e.splice(a, e.frame, e.frame+1)
	}
	switch play := buttons.Column(2, 3, ui.RowGap); {
	case e.playing.IsZero() && u.Button(play, "Play"):
		e.playing = u.Now
	case !e.playing.IsZero() && u.Button(play, "Stop"):
		e.playing = time.Time{}
	}
}

func (e *editor) patternRows(a *shell.App, area *ui.Rect) {
	u, rate, trigger := a.UI, e.pattern.Rate, e.pattern.Trigger
	changed := u.Number(area.NextRow(ui.RowHeight), "Frames a second", &rate, 1, lights.FrameRate, 1, u.Int(rate))
	ui.EnumChoice(u, area.NextRow(ui.RowHeight), "Plays on", &trigger, lights.TriggerLabels...)
	if changed || trigger != e.pattern.Trigger {
		e.pattern = &lights.Animation{Name: e.pattern.Name, Rate: rate, Trigger: trigger, Frames: e.pattern.Frames}
	}
	if u.Action(area.NextRow(ui.RowHeight), "Name", e.pattern.Name) {
		pick.Text(a, "The pattern's name", e.pattern.Name, e.rename)
	}
	u.Number(area.NextRow(ui.RowHeight), "Turn the view", &e.cube.turn, -180, 180, 15, u.Join(u.Int(e.cube.turn), "°"))
	if u.Button(area.NextRow(ui.RowHeight), "Delete this pattern") {
		a.Confirm("Delete this pattern?", "Only a backup could bring it back.", "Delete", func() { e.delete(a) })
	}
}

func (e *editor) rename(name string) error {
	renamed := *e.pattern
	renamed.Name = cmp.Or(name, renamed.Name)
	e.pattern = &renamed
	return nil
}

func (e *editor) delete(a *shell.App) {
	e.saved = e.pattern
	a.Save(func() error {
		return a.Visuals.Animations.Update(func(all *lights.Animations) { delete(all.ByID, e.id) })
	})
	a.Pop()
}
