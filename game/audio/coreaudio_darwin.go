package audio

import (
	"fmt"
	"sync"
	"time"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = false

const advice = "connect speakers or headphones, or choose another output in Settings"

// Devices lists the outputs. It is empty where only the driver with no choice of output can be used.
func Devices() ([]Device, error) {
	h, err := usableHAL()
	if err != nil {
		return nil, nil
	}
	_, devices := h.outputs()
	return devices, nil
}

func openNative(o Options) (*engine, error) {
	h, err := usableHAL()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", errNoDriver, err)
	}
	return h.open(o)
}

func usableHAL() (*hal, error) {
	if err := failedTrial.Load(); err != nil {
		return nil, *err
	}
	return loadHAL()
}

var loadHAL = sync.OnceValues(func() (*hal, error) {
	var (
		h        hal
		cString  func(s uintptr, buffer *byte, size int, encoding uint32) bool
		release  func(uintptr)
		hostTime func() uint64
		toNanos  func(hostTime uint64) uint64
	)
	for framework, functions := range map[string]map[string]any{
		"CoreFoundation": {"CFStringGetCString": &cString, "CFRelease": &release},
		"CoreAudio": {
			"AudioObjectGetPropertyDataSize": &h.propertySize,
			"AudioObjectGetPropertyData":     &h.getProperty,
			"AudioObjectSetPropertyData":     &h.setProperty,
			"AudioGetCurrentHostTime":        &hostTime,
			"AudioConvertHostTimeToNanos":    &toNanos,
		},
		"AudioToolbox": {
			"AudioComponentFindNext":        &h.findComponent,
			"AudioComponentInstanceNew":     &h.newUnit,
			"AudioComponentInstanceDispose": &h.disposeUnit,
			"AudioUnitSetProperty":          &h.setUnitProperty,
			"AudioUnitInitialize":           &h.initializeUnit,
			"AudioOutputUnitStart":          &h.startUnit,
			"AudioOutputUnitStop":           &h.stopUnit,
		},
	} {
		path := fmt.Sprintf("/System/Library/Frameworks/%s.framework/%[1]s", framework)
		library, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
		if err != nil {
			return nil, err
		}
		for name, function := range functions {
			address, err := purego.Dlsym(library, name)
			if err != nil {
				return nil, err
			}
			purego.RegisterFunc(function, address)
		}
	}
	h.takeString = func(s uintptr) string {
		const utf8Encoding = 0x08000100
		defer release(s)
		var text [512]byte
		cString(s, &text[0], len(text), utf8Encoding)
		return unix.ByteSliceToString(text[:])
	}
	const manyTicks = 1 << 32
	tick := float64(toNanos(manyTicks)) / manyTicks
	h.until = func(then uint64) time.Duration { return time.Duration(float64(int64(then-hostTime())) * tick) }
	h.renderCallback = purego.NewCallback(renderForUnit)
	return &h, nil
})
