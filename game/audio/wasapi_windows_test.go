package audio

import (
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"drumhero/internal/check"
	"drumhero/xmtools/mix"
)

// fakeCard is a device of the kinds that Wine has not: with short periods, or with exclusive mode.
// It keeps the rules of IAudioClient's documentation, and spells out the places of its methods.
type fakeCard struct {
	// leastPeriod is the shortest shared period, in frames. With locked, another program holds the usual one.
	leastPeriod uint32
	locked      bool

	// tried reports that the latest client has had its one chance to be initialized.
	tried, started bool
	bits           uint16
	size           uint32
	data           [1 << 15]byte
}

const alreadyInitialized, unsupported, notAligned, periodLocked = 0x88890002, 0x88890008, 0x88890019, 0x88890028

// fakeObject returns a COM object with some methods. Its others do nothing, and succeed.
func fakeObject(methods map[int]any) *comObject {
	o := &comObject{methods: new([21]uintptr)}
	for i := range o.methods {
		o.methods[i] = syscall.NewCallback(func(uintptr) uintptr { return 0 })
		if method, ok := methods[i]; ok {
			o.methods[i] = syscall.NewCallback(method)
		}
	}
	return o
}

func (f *fakeCard) initialize(format *waveFormat, size uint32, refusal uintptr) uintptr {
	if f.tried {
		return alreadyInitialized
	}
	f.tried, f.bits, f.size = true, format.bits, size
	return refusal
}

func (f *fakeCard) endpoint() endpoint {
	renderer := fakeObject(map[int]any{3: func(_, _ uintptr, data **byte) uintptr {
		*data = &f.data[0]
		return 0
	}})
	clock := fakeObject(map[int]any{
		3: func(_ uintptr, frequency *uint64) uintptr {
			*frequency = 48000 * 8
			return 0
		},
		4: func(_ uintptr, position *uint64, at *int64) uintptr {
			*position, *at = 48000*8, 1<<55 // A second has played, and the reading is fresh.
			return 0
		},
	})
	var client *comObject
	client = fakeObject(map[int]any{
		0: func(_, _ uintptr, result **comObject) uintptr {
			*result = client
			return 0
		},
		3: func(_, mode, _, buffer, period uintptr, format *waveFormat, _ uintptr) uintptr {
			frames := uint32((buffer*48000 + 5_000_000) / 10_000_000)
			if aligned := (frames + 31) / 32 * 32; mode == 1 && (aligned != frames || period != buffer) {
				return f.initialize(format, aligned, notAligned)
			}
			return f.initialize(format, frames, 0)
		},
		4: func(_ uintptr, size *uint32) uintptr {
			*size = f.size
			return 0
		},
		7: func(_, _ uintptr, format *waveFormat, _ uintptr) uintptr {
			if format.bits != 24 || format.frameSize != 6 || format.extraSize != 22 || format.subtype.Data1 != 1 {
				return unsupported
			}
			return 0
		},
		8: func(_ uintptr, format **waveFormat) uintptr {
			address, _, _ := ole32.NewProc("CoTaskMemAlloc").Call(40)
			*format = *(**waveFormat)(unsafe.Pointer(&address))
			**format = waveFormat{0xFFFE, 6, 48000, 48000 * 24, 24, 32, 22, 32, 0x3F, subtypeFloat}
			return 0
		},
		9: func(_ uintptr, usual, least *int64) uintptr {
			*usual, *least = 100_000, 30_000
			return 0
		},
		10: func(uintptr) uintptr {
			f.started = true
			return 0
		},
		14: func(_ uintptr, iid *windows.GUID, result **comObject) uintptr {
			*result = map[uint32]*comObject{0xF294ACFC: renderer, 0xCD63314F: clock}[iid.Data1]
			return 0
		},
		18: func(_, _ uintptr, usual, step, least, most *uint32) uintptr {
			*usual, *step, *least, *most = 480, 32, f.leastPeriod, 480
			return 0
		},
		20: func(_, _, period uintptr, format *waveFormat, _ uintptr) uintptr {
			if f.locked {
				return f.initialize(format, 0, periodLocked)
			}
			return f.initialize(format, 2*uint32(period), 0)
		},
	})
	return endpoint{fakeObject(map[int]any{3: func(_, _, _, _ uintptr, result **comObject) uintptr {
		*result, f.tried = client, false
		return 0
	}})}
}

func TestWASAPIGetsTheShortestBufferThatTheDeviceAllows(t *testing.T) {
	for name, c := range map[string]struct {
		leastPeriod       uint32
		locked, exclusive bool
		buffer            time.Duration
		period, queue     mix.Frame
		bits              uint16
	}{
		"a short period":        {128, false, false, 5 * ms, 128, 128, 32},
		"a longer one":          {128, false, false, 10 * ms, 256, 256, 32},
		"only the usual period": {480, false, false, 5 * ms, 480, 480, 32},
		"held by another":       {128, true, false, 5 * ms, 480, 480, 32},
		"a long buffer":         {128, false, false, 30 * ms, 480, 960, 32},
		"exclusive, realigned":  {480, false, true, 5 * ms, 160, 160, 24},
		"exclusive":             {480, false, true, 20 * ms, 480, 480, 24},
	} {
		t.Run(name, func(t *testing.T) {
			card := &fakeCard{leastPeriod: c.leastPeriod, locked: c.locked}
			client, err := startClient(card.endpoint(), c.exclusive, c.buffer, 0)
			check.OK(t, err)
			defer client.release()
			check.Same(t, []mix.Frame{client.period, client.queue, client.written}, []mix.Frame{c.period, c.queue, c.queue})
			check.Same(t, card.bits, c.bits)
			check.Same(t, card.started, true)

			client.written = 48000 + 4800
			check.Same(t, client.latencyAfter(480), 110*ms)
			client.written = 0 // The position has run on through a dropout.
			check.Same(t, client.latencyAfter(480), client.rate().Duration(c.queue)+client.rate().Duration(c.period))
		})
	}
}
