//go:build !js

package audio

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// otoBuffer returns the device buffer to ask oto for, when the player has asked for one or, with zero, has not.
func otoBuffer(asked time.Duration) time.Duration {
	if runtime.GOOS == "darwin" {
		// There oto cuts its buffer in four, and each part must hold the 512 frames that a device usually takes at once.
		return max(asked, 50*time.Millisecond)
	}
	return max(cmp.Or(asked, 20*time.Millisecond), 10*time.Millisecond)
}

// otoDevice is opened once: oto allows a process one context.
var otoDevice struct {
	once    sync.Once
	context *oto.Context
	buffer  time.Duration
	err     error
}

func openOto(buffer time.Duration) (*engine, error) {
	// With no card, ALSA's library would fill the terminal with complaints and spend our one try.
	if _, err := os.Stat("/dev/snd"); err != nil && runtime.GOOS == "linux" {
		return nil, errors.New("no sound card")
	}
	d := &otoDevice
	d.once.Do(func() {
		var ready chan struct{}
		d.buffer = otoBuffer(buffer)
		d.context, ready, d.err = oto.NewContext(&oto.NewContextOptions{
			SampleRate: int(defaultRate), ChannelCount: 2, Format: oto.FormatFloat32LE,
			BufferSize: d.buffer, ApplicationName: "Drum Hero",
		})
		if d.err == nil {
			<-ready
		}
	})
	if d.err != nil {
		return nil, d.err
	}
	if err := d.context.Err(); err != nil {
		return nil, err
	}
	e := newEngine(defaultRate, Status{Driver: "oto", Device: "System default", Fallback: true})
	// The player must hold all that the device can ask for at once, or oto pads it with silence.
	player := d.context.NewPlayer(otoSource{e, int(defaultRate.Frames(d.buffer/4, 1)) * frameBytes})
	player.SetBufferSize(int(defaultRate.Frames(d.buffer, 1)) * frameBytes)
	e.buffer.Store(d.buffer)
	e.latency.Store(2 * d.buffer)
	player.Play()
	return e.start(otoStream{player}), nil
}

type otoStream struct{ player *oto.Player }

// resize does nothing, as oto's buffer belongs to its one context.
func (otoStream) resize(time.Duration) {}

func (s otoStream) close() error {
	s.player.PauseAndStopReading()
	return nil
}

// otoSource gives oto a little at a time: it asks for a whole buffer whenever its own is not quite full.
type otoSource struct {
	*engine
	most int
}

func (s otoSource) Read(buffer []byte) (int, error) {
	n := min(len(buffer)/frameBytes*frameBytes, s.most)
	s.fill(samples(buffer[:n]))
	return n, nil
}
