//go:build e2e

package stage

import (
	"image"
	"math"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"drumhero/game/chart"
)

// needWindow reports whether the test can go on. With no display, it has been run again under Xvfb.
func needWindow(t *testing.T) bool {
	if testWindow != nil {
		return true
	}
	if runtime.GOOS != "linux" || os.Getenv("DRUMHERO_UNDER_XVFB") != "" {
		t.Fatal("there is no display")
	}
	again := exec.Command("xvfb-run", "-a", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), "DRUMHERO_UNDER_XVFB=1")
	output, err := again.CombinedOutput()
	t.Logf("%s", output)
	if err != nil {
		t.Error(err)
	}
	return false
}

// A flashMeter counts the rises of one measure that WCAG 2 takes for half a flash.
type flashMeter struct {
	extreme float64
	high    bool
	rises   []int // frames
}

// see returns the number of flashes in the last second.
func (m *flashMeter) see(frame int, light, threshold float64) int {
	switch {
	case frame == 0, m.high && light > m.extreme, !m.high && light < m.extreme:
		m.extreme = light
	case math.Abs(light-m.extreme) >= threshold:
		m.high, m.extreme = !m.high, light
		if m.high {
			m.rises = append(m.rises, frame)
		}
	}
	for len(m.rises) > 0 && m.rises[0] <= frame-60 {
		m.rises = m.rises[1:]
	}
	return len(m.rises)
}

// mostFlashes returns the most in any second of a rehearsal, in any area as large as WCAG's: a sixth of the screen
// each way.
func mostFlashes(r *rehearsal, frames int) (most int) {
	const width, height, step = 192, 108, 6
	var linear [256]float64
	for i := range linear {
		linear[i] = math.Pow((float64(i)/255+0.055)/1.055, 2.4)
	}
	meters := map[image.Point]*[2]flashMeter{}
	film(image.Pt(width, height), func(shoot func(*Show) *image.RGBA) {
		for frame := range frames {
			r.step()
			shot := shoot(r.show)
			for y := 0; y+height/6 <= height; y += step {
				for x := 0; x+width/6 <= width; x += step {
					var luminance, red float64
					const area = width * height / 36
					for i := range area {
						c := shot.RGBAAt(x+i%(width/6), y+i/(width/6))
						luminance += (0.2126*linear[c.R] + 0.7152*linear[c.G] + 0.0722*linear[c.B]) / area
						if rest := linear[c.G] + linear[c.B]; linear[c.R] >= 4*rest { // four fifths of it is red
							red += (linear[c.R] - rest) / area
						}
					}
					if frame == 0 {
						meters[image.Pt(x, y)] = new([2]flashMeter)
					}
					m := meters[image.Pt(x, y)]
					most = max(most, m[0].see(frame, luminance, 0.1), m[1].see(frame, red, 20.0/320))
				}
			}
		}
	})
	return most
}

func ownStage(t *testing.T, r *rehearsal, source string) {
	shader, err := compile([]byte(source), nil)
	if err != nil {
		t.Fatal(err)
	}
	r.cue.Choice = r.show.catalog.Apply(Change{name: "own.kage", shader: shader}).Name
}

// skipFade shows the chosen stage in full from its first frame.
func skipFade(r *rehearsal) {
	r.step()
	r.show.fade = 1
}

func TestE2ETheFastestDrummingDoesNotFlash(t *testing.T) {
	if !needWindow(t) {
		return
	}
	song := firstLight(t)
	for _, s := range NewCatalog().Stages() {
		for _, perSecond := range []time.Duration{5, 25} {
			r := newRehearsal(t, song, 56*time.Second)
			r.notes, r.cue.Choice = nil, s.Name
			for i := range 4 * perSecond {
				for lane := range chart.NumLanes {
					r.notes = append(r.notes, chart.Note{Time: r.from + i*time.Second/perSecond, Lane: lane, Velocity: 127})
				}
			}
			skipFade(r)
			flashes := mostFlashes(r, 150)
			t.Logf("%s, every drum %d times a second: %d flashes", s.Name, perSecond, flashes)
			if flashes > 3 {
				t.Fail()
			}
		}
	}
}

func TestE2EAStrobeIsHeldToThreeFlashes(t *testing.T) {
	if !needWindow(t) {
		return
	}
	song := firstLight(t)
	slow := newRehearsal(t, song, time.Hour)
	ownStage(t, slow, "package main\nfunc Fragment(dst vec4) vec4 { return vec4(step(0.5, fract(Time*1.1))) }")
	skipFade(slow)
	if mostFlashes(slow, 180) != 2 {
		t.Error("a slow blink must get through, and be counted")
	}
	for name, color := range map[string]string{
		"white at 4 Hz":           "vec3(step(0.5, fract(Time*4)))",
		"white at 10 Hz":          "vec3(step(0.5, fract(Time*10)))",
		"white at 30 Hz":          "vec3(step(0.5, fract(Time*30+0.2)))",
		"a sine at 5 Hz":          "vec3(0.5 + 0.5*sin(Time*31))",
		"bright on bright":        "vec3(0.7 + 0.3*step(0.5, fract(Time*8)))",
		"red and green":           "mix(vec3(1, 0, 0), vec3(0, 0.58, 0), step(0.5, fract(Time*8)))",
		"halves in turn":          "vec3(step(0.5, fract(Time*8+0.5*step(0.13, p.x))))",
		"a patch beside white":    "vec3(max(step(0.3, length(p-0.1)), step(0.5, fract(Time*8))))",
		"a swapping checkerboard": "vec3(step(0.5, fract(Time*8+0.5*(floor(p.x*4.3)+floor(p.y*4.3)))))",
		"sweeping bars":           "vec3(step(0.5, fract(Time*6+p.x*0.5)))",
	} {
		r := newRehearsal(t, song, time.Hour)
		ownStage(t, r, "package main\nfunc Fragment(dst vec4) vec4 { p := place(dst); _ = p; return vec4("+color+", 0) }")
		skipFade(r)
		flashes := mostFlashes(r, 240)
		t.Logf("%s: %d flashes", name, flashes)
		if flashes > 3 {
			t.Fail()
		}
	}
}

func TestE2ETheGuardLeavesMusicAlone(t *testing.T) {
	if !needWindow(t) {
		return
	}
	song := firstLight(t)
	for _, s := range NewCatalog().Stages() {
		r := newRehearsal(t, song, 56*time.Second)
		r.run(4 * time.Second)
		r.show.current, r.show.previous, r.cue.Choice = r.show.catalog.Find(s.Name), nil, s.Name
		var cells [4 * guardLong * guardShort]byte
		var lost byte
		film(image.Pt(320, 180), func(shoot func(*Show) *image.RGBA) {
			for range 150 {
				r.step()
				shoot(r.show)
				r.show.painter.guard.ReadPixels(cells[:])
				for i := 0; i < len(cells); i += 4 {
					lost = max(lost, cells[i])
				}
			}
		})
		t.Logf("%s loses at most %d/255 of a cell's light", s.Name, lost)
		if lost > 64 {
			t.Fail()
		}
	}
}

func TestE2ESoundStagesDraw(t *testing.T) {
	if !needWindow(t) {
		return
	}
	song := firstLight(t)
	for name, source := range soundStages(t) {
		r := newRehearsal(t, song, 56*time.Second)
		ownStage(t, r, source)
		r.run(FadeTime + time.Second/10)
		brightest := func() (most byte) {
			film(image.Pt(320, 180), func(shoot func(*Show) *image.RGBA) {
				for i, value := range shoot(r.show).Pix {
					if i%4 != 3 {
						most = max(most, value)
					}
				}
			})
			return most
		}
		alone := brightest()
		r.show.behind, r.cue.Urgent = true, true
		if behind := brightest(); alone < 128 || behind > 128 {
			t.Errorf("%s reaches %d alone, and %d behind the highway", name, alone, behind)
		}
	}
}
