package stage

import (
	"math"
	"time"

	"drumhero/game/chart"
	"drumhero/game/lights"
	"drumhero/scenes/ui"
	"drumhero/xmtools/mix"
)

// Source is the game's output, or whatever else is listened to.
type Source interface {
	Rate() mix.Rate
	// Heard fills mono with the latest frames.
	Heard(mono []float32)
}

// Moment is what is being heard at one instant.
type Moment struct {
	Now time.Time
	// Sound is listened to, and Volume is that of its music, which the stages make up for.
	Sound  Source
	Volume float32
	// Program is the song that is playing, if one is, and Place the time in it.
	Program *Program
	Place   time.Duration
	Pulse   lights.Pulse
	// Own holds the player's patterns for the cube.
	Own lights.Bindings
	// Calm asks for reduced motion, and Dim for reduced flashing.
	Calm, Dim bool
}

// Pattern returns how drumming looks on the cube and on real lights, in the colors of the highway.
func Pattern(calm, dim bool) lights.Pattern {
	p := lights.Pattern{Calm: calm, Dim: dim}
	for lane := range chart.NumLanes {
		c := ui.LaneColor(lane)
		p.Drums[lane] = lights.Color{c.R, c.G, c.B}
	}
	return p
}

const (
	cubeSide = lights.Side
	// longAgo is the age in seconds of a drum that has not been struck.
	longAgo = 60
)

// inputs are what a shader is given. The uniforms are arrays, so that the map can hold slices of them once and for all.
type inputs struct {
	time, scroll, beat, streak, loudness, calm, behind, strandCount [1]float32

	drums        [chart.NumLanes][3]float32
	strandColors [4 * numStrands]float32
	uniforms     map[string]any
	texture      texture

	seconds  float64
	analyzer analyzer
	strands  [numStrands]strand
	places   []lights.Place
	leds     [cubeSide * cubeSide * cubeSide]lights.Color
}

func newInputs(behind bool) *inputs {
	in := &inputs{places: lights.Layout{Shape: lights.Cube, Side: cubeSide, First: lights.BottomLeft}.Places()}
	in.uniforms = map[string]any{
		"Time": in.time[:], "Scroll": in.scroll[:], "Beat": in.beat[:], "Streak": in.streak[:], "Loudness": in.loudness[:],
		"Calm": in.calm[:], "Behind": in.behind[:], "Strands": in.strandColors[:], "StrandCount": in.strandCount[:],
	}
	for lane, name := range [...]string{"Kick", "Snare", "HiHat", "Tom1", "Tom2", "Tom3", "Crash", "Ride"} {
		in.drums[lane][1], in.uniforms[name] = longAgo, in.drums[lane][:]
	}
	for i := range in.strands {
		in.strands[i].color = ui.Violet.Mix(ui.Blue, float32(i)/numStrands)
	}
	in.strandCount[0] = numStrands
	if behind {
		in.behind[0] = 1
	}
	return in
}

// take brings the inputs up to a moment, dt seconds after the last.
func (in *inputs) take(m *Moment, dt float32) {
	pace, inertia := 1.0, float32(0.008)
	in.calm[0] = 0
	if m.Calm {
		pace, inertia, in.calm[0] = 0.25, 0.25, 1
	}
	rowsBefore := int(in.seconds * historyRate)
	in.seconds += float64(dt) * pace
	rows, scroll := math.Modf(in.seconds * historyRate)
	in.scroll[0] = float32(scroll)
	in.beat[0], in.streak[0] = float32(m.Pulse.Beat), float32(m.Pulse.Streak)

	in.analyzer.listen(m.Sound, 1/max(m.Volume, 0.05), dt)
	in.loudness[0] = in.analyzer.loudness
	for band, sharp := range in.analyzer.sharp {
		if m.Calm || m.Dim {
			sharp = in.analyzer.soft[band]
		}
		in.texture[4*band], in.texture[4*band+1] = toByte(sharp), toByte(in.analyzer.soft[band])
	}
	for range int(rows) - rowsBefore {
		in.texture.age()
	}
	in.texture.setWave(waveRow, &in.analyzer.wave)
	in.takeStrands(m, dt, inertia)
	in.takeDrums(m, dt)

	pattern, pixels := Pattern(m.Calm, m.Dim), in.texture.from(cubeRow)
	pattern.Own = m.Own
	pattern.Paint(in.leds[:], in.places, m.Now, &m.Pulse)
	for i, c := range in.leds {
		pixels[4*i], pixels[4*i+1], pixels[4*i+2] = toByte(c[0]), toByte(c[1]), toByte(c[2])
	}
}

func (in *inputs) takeStrands(m *Moment, dt, inertia float32) {
	if m.Program != nil {
		// The count glides, so that a new song spreads its strands out instead of jumping.
		in.strandCount[0] = follow(in.strandCount[0], float32(min(max(len(m.Program.channels), 1), numStrands)), dt, 0.4, 0.4)
	}
	for i := range in.strands {
		s := &in.strands[i]
		s.follow(m.Program, i, m.Place, dt, inertia)
		in.texture.setWave(waveRow+1+i, &s.wave)
		*(*[4]float32)(in.strandColors[4*i:]) = [4]float32{s.color.R, s.color.G, s.color.B, s.level}
	}
}

// takeDrums sets each drum's glow, the age of its latest stroke, and that stroke's force.
func (in *inputs) takeDrums(m *Moment, dt float32) {
	const glowTime = 0.22
	var seen chart.Lanes
	for lane := range in.drums {
		in.drums[lane][1] = min(in.drums[lane][1]+dt, longAgo)
	}
	for _, s := range m.Pulse.Strokes() {
		if !seen.Has(s.Lane) {
			seen = seen.With(s.Lane)
			in.drums[s.Lane][1], in.drums[s.Lane][2] = min(s.Age, longAgo), s.Force
		}
	}
	for lane := range in.drums {
		drum := &in.drums[lane]
		glow := drum[2] * float32(math.Exp(float64(-drum[1]/glowTime)))
		if m.Dim {
			glow, drum[2] = follow(drum[0], glow, dt, 0.6, 0.6), min(drum[2], 0.2)
		}
		drum[0] = glow
	}
}
