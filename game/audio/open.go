//go:build !js

package audio

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
	"unsafe"
)

// errNoDriver means that the platform's own driver cannot be used, whichever device is asked for.
var errNoDriver = errors.New("no sound server")

// nativeWorked is set once the platform's own driver has played. From then on oto is never tried,
// as it would take the device for good from a server that is only restarting.
var nativeWorked atomic.Bool

// Open opens an output. It never fails: without a device it returns a silent clock whose Status says what to do.
func Open(o Options) Output {
	// With drawing and the collector on the only two processors that Go may use, the callback and
	// the MIDI thread would wait their turn. With spare ones the system schedules them at once.
	if runtime.GOMAXPROCS(0) < 4 {
		runtime.GOMAXPROCS(4)
	}
	native := o
	native.Buffer = min(max(cmp.Or(o.Buffer, DefaultBuffer), MinBuffer), MaxBuffer)
	e, err := openNative(native)
	if err == nil {
		nativeWorked.Store(true)
		return e
	}
	if errors.Is(err, errNoDriver) && !nativeWorked.Load() {
		e, otoErr := openOto(o.Buffer)
		if otoErr == nil {
			e.fixed.WhyFallback = err
			return e
		}
		err = fmt.Errorf("%w, and %w", err, otoErr)
	}
	return Silent(fmt.Errorf("no sound: %w; %s", err, advice))
}

// keepWhile gives up the engine's device once it no longer suits, as when headphones have become the default.
// The rig then opens what does. It is for systems that do not move a stream by themselves.
func (e *engine) keepWhile(suits func() bool) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-e.stop:
			return
		case <-ticker.C:
		}
		if !suits() {
			e.fail(errLost)
			return
		}
	}
}

// samples views a driver's buffer of native-endian floats.
func samples(buffer []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(buffer))), len(buffer)/4)
}

// frameBytes is the size of a stereo frame of floats.
const frameBytes = 8

// choose returns the index of the named device, or of the default one if the name is empty.
func choose(devices []Device, name string) (int, error) {
	i := slices.IndexFunc(devices, func(d Device) bool { return d.Name == name || name == "" && d.Default })
	switch {
	case i < 0 && name != "":
		return 0, fmt.Errorf("%q is not connected", name)
	case len(devices) == 0:
		return 0, errors.New("there is no output")
	}
	return max(i, 0), nil
}

// ranDry counts a dropout that the driver has seen.
func (e *engine) ranDry() {
	e.dropouts.Add(1)
	e.disturbed.Store(e.now())
}
