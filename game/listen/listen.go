// Package listen follows whatever the computer is playing, for the stages and the lights.
// It keeps the last twentieth of a second in memory, and stores nothing.
package listen

import (
	"context"
	"math"
	"sync"
	"time"

	"drumhero/game/audio"
	"drumhero/game/kit"
	"drumhero/game/lights"
	"drumhero/xmtools/mix"
)

// A Monitor passes sound at audio.MonitorRate to hear, as audio.Monitor does. It returns nil if it should be opened again.
type Monitor func(ctx context.Context, hear func(stereo []float32)) error

const (
	keptFrames = 2048
	// silentLevel is the peak below which nothing counts as heard: -66 dB.
	silentLevel = 0.0005
	// gapTime is the silence that parts two songs.
	gapTime = 1200 * time.Millisecond
	// staleTime is how long a source may pass nothing before that counts as silence.
	staleTime = 200 * time.Millisecond
	// usualLevel is the root mean square, at its height, of a song as the game plays it.
	usualLevel = 0.17
)

// Listener turns sound and a kit's strokes into a pulse. Any goroutine may call its methods.
// The zero Listener is ready.
type Listener struct {
	mutex  sync.Mutex
	latest [keptFrames]float32
	// level is the root mean square at the music's recent height.
	level float32
	// sounded is when something was last heard, and struck when the kit was last played.
	sounded, struck time.Time
	songs           int
	problem         error

	detector detector
	beat     beat
	strokes  lights.Strokes
}

// Run listens to a source until the context ends, opening it again whenever it stops.
func (l *Listener) Run(ctx context.Context, source Monitor, now func() time.Time) {
	for ctx.Err() == nil {
		err := source(ctx, func(stereo []float32) { l.Hear(stereo, now()) })
		l.mutex.Lock()
		l.problem = err
		l.mutex.Unlock()
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// Hear takes in the frames that were played up to an instant.
func (l *Listener) Hear(stereo []float32, now time.Time) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.problem = nil
	for len(stereo) >= 2 {
		frames := min(len(stereo)/2, hopFrames)
		block := l.latest[copy(l.latest[:], l.latest[frames:]):]
		for i := range block {
			block[i] = (stereo[2*i] + stereo[2*i+1]) / 2
			if !(block[i] > -16 && block[i] < 16) { // Another program may play NaN or infinite samples.
				block[i] = 0
			}
		}
		stereo = stereo[2*frames:]
		l.follow(block, now.Add(-audio.MonitorRate.Duration(mix.Frame(len(stereo)/2))))
	}
}

func (l *Listener) follow(block []float32, now time.Time) {
	const riseTime, fallTime = 0.4, 8
	var power, peak float32
	for _, v := range block {
		power, peak = power+v*v/float32(len(block)), max(peak, v, -v)
	}
	if peak > silentLevel {
		level, seconds := float32(math.Sqrt(float64(power))), float32(len(block))/float32(audio.MonitorRate)
		switch {
		case now.Sub(l.sounded) > gapTime:
			l.songs++
			l.level = level
		case level > l.level:
			l.level += (level - l.level) * seconds / riseTime
		default:
			l.level += (level - l.level) * seconds / fallTime
		}
		l.sounded = now
	}
	for lane, velocity := range l.detector.strokes(block, max(l.level, silentLevel)) {
		l.beat.mark(lane, now)
		// A drummer's own strokes are truer than those guessed from the sound, which may hold them too.
		if now.Sub(l.struck) > gapTime {
			l.strokes.Add(lane, velocity, now)
		}
	}
}

// Input takes a kit's strokes.
func (l *Listener) Input(in kit.Input) {
	if in.Action != kit.Press || in.Doubt != kit.None {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.struck = in.At
	l.strokes.Add(in.Lane, in.Velocity, in.At)
}

// View is what is being heard at one instant.
type View struct {
	// Silent reports that nothing has been heard for as long as a gap between songs.
	Silent bool
	// Songs counts the times that sound has started after such a silence.
	Songs int
	// Volume is the music's level beside that of the game's own songs.
	Volume float32
	Pulse  lights.Pulse
	// Problem is why nothing can be heard.
	Problem error

	latest [keptFrames]float32
}

// View returns what is being heard at an instant.
func (l *Listener) View(now time.Time) View {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	v := View{Silent: now.Sub(l.sounded) > gapTime, Songs: l.songs, Volume: l.level / usualLevel, Problem: l.problem}
	if now.Sub(l.sounded) < staleTime {
		v.latest = l.latest
	}
	v.Pulse = l.strokes.Pulse(now)
	if !v.Silent {
		v.Pulse.Beat = l.beat.at(now)
	}
	return v
}

// Rate is the sample rate of the frames that Heard gives.
func (v *View) Rate() mix.Rate { return audio.MonitorRate }

// Heard fills the end of mono with the latest frames.
func (v *View) Heard(mono []float32) {
	n := min(len(mono), keptFrames)
	copy(mono[len(mono)-n:], v.latest[keptFrames-n:])
}
