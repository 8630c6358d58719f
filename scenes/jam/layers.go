package jam

import (
	"cmp"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/song"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

func (p *loopPicture) drawLayers(a *shell.App, area ui.Rect, s *jamScreen) {
	const nameWidth, shortestSpan, gap = 124, 4 * time.Second, 4
	u, v := a.UI, &p.view
	p.span = v.Length
	if v.Length == 0 {
		p.span = max(v.Place+v.Place/8, shortestSpan)
	}
	track := area
	track.CutLeft(nameWidth)
	track = track.Inset(10, 0)
	height := ui.Clamp(area.H/float32(len(v.Layers))-gap, 30, 150)
	u.Scrolled(&p.scroll, area, func(rows *ui.Rect) {
		// The newest is on top, so that what is being recorded is always in sight.
		for i := range slices.Backward(v.Layers) {
			row, layer := rows.CutTop(height), &v.Layers[i]
			rows.CutTop(gap)
			state := u.Widget(row, u.Join("Layer ", u.Int(i+1)))
			if state.Focused && s.paused {
				u.Hint(ui.Choose, "mute")
			}
			if state.Chosen || i < 9 && u.Key(ebiten.KeyDigit1+ebiten.Key(i)) {
				s.jam.Looper.Mute(a.Now(), i, !layer.Muted)
			}
			u.Box(row, 8, ui.Night)
			if state.Focused {
				u.Outline(row, 8, 2, ui.Accent)
			} else if layer.Recording {
				u.Outline(row, 8, 1.5, ui.Red.Fade(0.8))
			}
			drawLayerName(u, row.CutLeft(nameWidth).Inset(10, 0), i, layer, s.parts)
			p.drawNotes(u, ui.Rect{X: track.X, Y: row.Y, W: track.W, H: row.H}, layer)
		}
	})
	line := ui.Rect{X: p.x(track, v.Place) - 1, Y: area.Y - 2, W: 2, H: min(area.H, float32(len(v.Layers))*(height+gap))}
	u.Glow(line, 1, 10, states[v.State].color.Fade(0.35).Light())
	u.Pill(line, states[v.State].color)
}

func drawLayerName(u *ui.UI, r ui.Rect, index int, layer *jam.LayerView, parts []song.Instrument) {
	name, detail, style := "Part", layer.Kit.Title, ui.Body.Sized(16)
	if i := slices.IndexFunc(parts, func(i song.Instrument) bool { return i.Part == layer.Part }); i >= 0 {
		name = parts[i].Label
	}
	if _, builtIn := song.MetronomeTempo(layer.Kit.Track); builtIn {
		detail = pick.BuiltInKit
	}
	if layer.Muted {
		detail, style = "Muted", style.In(ui.Muted)
	}
	u.Text(r.CutLeft(22), u.Int(index+1), ui.Caption)
	if detail != "" && r.H >= 40 {
		r = r.Centered(r.W, 36)
		u.Text(r.CutBottom(16), detail, ui.Small)
	}
	u.Text(r, name, style)
}

func (p *loopPicture) x(track ui.Rect, t time.Duration) float32 {
	return track.X + track.W*ui.Clamp(float32(t)/float32(p.span), 0, 1)
}

func (p *loopPicture) drawBeats(u *ui.UI, r ui.Rect) {
	const closest = 6
	beats, bar := p.view.Beats, jam.BeatsInBar(p.view.Beats)
	apart := r.W / float32(max(beats, 1))
	for beat := 0; beat <= beats && p.view.Length > 0 && apart*float32(bar) >= closest; beat++ {
		if line := (ui.Rect{X: r.X + apart*float32(beat), Y: r.Y, W: 1, H: r.H}); beat%bar == 0 {
			u.Fill(line, ui.White.Fade(0.2))
		} else if apart >= closest {
			u.Fill(line, ui.White.Fade(0.06))
		}
	}
}

// laneHeights put cymbals over drums and the kick lowest, as a stave does.
var laneHeights = [chart.NumLanes + 1]float32{
	chart.Crash: 0, chart.Ride: 0.1, chart.HiHat: 0.2, chart.Tom1: 0.38, chart.Tom2: 0.5,
	chart.Snare: 0.62, chart.Tom3: 0.78, chart.Kick: 1, chart.Pedal: 1,
}

func (p *loopPicture) drawNotes(u *ui.UI, r ui.Rect, layer *jam.LayerView) {
	const (
		flash = 160 * time.Millisecond
		// mostMarks thins the picture of a layer whose notes would be less than a pixel apart.
		mostMarks = 1500
	)
	p.drawBeats(u, r)
	size := ui.Clamp(r.H/9, 4, 9)
	r = r.Inset(0, size+2)
	for i := 0; i < len(layer.Marks); i += 1 + len(layer.Marks)/mostMarks {
		m, col := &layer.Marks[i], ui.Blue
		since, down := p.view.Place-m.At, 1-(float32(m.Key-layer.Low)+0.5)/float32(layer.High-layer.Low+1)
		if layer.Part == chart.Drums {
			col, down = ui.LaneColor(m.Lane), laneHeights[m.Lane]
		}
		switch {
		case layer.Muted:
			col = ui.Edge.Mix(ui.Muted, 0.25)
		case since >= 0 && since < max(flash, m.Held) && !u.Calm:
			col = col.Mix(ui.White, 0.75)
		}
		at := ui.Pt(p.x(r, m.At), r.Y+r.H*down)
		if layer.Part == chart.Drums {
			u.Circle(at, size*(0.35+0.4*float32(cmp.Or(m.Velocity, chart.PlainVelocity))/127), col)
			continue
		}
		held := m.Held
		if held == 0 { // The key is still down.
			held = max(since, 0)
		}
		u.Pill(ui.Rect{X: at.X, Y: at.Y - size/2, W: max(p.x(r, m.At+held)-at.X, size), H: size}, col)
		if over := m.At + held - p.view.Length; over > 0 && p.view.Length > 0 {
			u.Pill(ui.Rect{X: r.X, Y: at.Y - size/2, W: p.x(r, over) - r.X, H: size}, col)
		}
	}
}
