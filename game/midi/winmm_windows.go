package midi

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"drumhero/xmtools/smf"
)

// These are from <mmsystem.h>.
const (
	callbackFunction       = 0x00030000
	mimClose, mimData      = 0x3C2, 0x3C3
	errAllocated, errNoMem = 4, 7
)

type midiInCaps struct {
	_, _ uint16
	_    uint32
	name [32]uint16
	_    uint32
}

type winMM struct {
	count, caps, open, start, stop, close *windows.LazyProc
	// callback is made once: a process can make only so many. It finds its connection by a number.
	callback    uintptr
	connections sync.Map
	lastNumber  atomic.Uintptr
}

// System returns the platform's driver: WinMM.
func System() Driver { return loadWinMM() }

var loadWinMM = sync.OnceValue(func() *winMM {
	dll := windows.NewLazySystemDLL("winmm.dll")
	// By default both WinMM's timestamps and Go's clock move in steps of 15.6 ms.
	_ = windows.TimeBeginPeriod(1)
	w := &winMM{
		count: dll.NewProc("midiInGetNumDevs"), caps: dll.NewProc("midiInGetDevCapsW"),
		open: dll.NewProc("midiInOpen"), start: dll.NewProc("midiInStart"),
		stop: dll.NewProc("midiInStop"), close: dll.NewProc("midiInClose"),
	}
	w.callback = windows.NewCallback(func(_, message, number, packed, milliseconds uintptr) uintptr {
		if c, ok := w.connections.Load(number); ok {
			c.(*winConnection).hear(uint32(message), uint32(packed), uint32(milliseconds))
		}
		return 0
	})
	return w
})

// devices returns a port for each device number, and the zero Port for one that does not answer.
// The numbers shift as others are unplugged, so they are no part of an ID.
func (w *winMM) devices() []Port {
	count, _, _ := w.count.Call()
	ports := make([]Port, uint32(count))
	seen := map[string]int{}
	for i := range ports {
		var caps midiInCaps
		result, _, _ := w.caps.Call(uintptr(i), uintptr(unsafe.Pointer(&caps)), unsafe.Sizeof(caps))
		if uint32(result) == 0 {
			name := windows.UTF16ToString(caps.name[:])
			seen[name]++
			ports[i] = Port{ID: fmt.Sprintf("%s/%d", name, seen[name]), Name: name, Loop: IsLoop(name)}
		}
	}
	return ports
}

func (w *winMM) Ports() ([]Port, error) {
	return slices.DeleteFunc(w.devices(), func(p Port) bool { return p.ID == "" }), nil
}

type winConnection struct {
	*winMM
	handle, number uintptr
	receive        Receiver
	stamps         Stamps
	closed         atomic.Bool
}

func (w *winMM) Open(port Port, receive Receiver) (Connection, error) {
	device := slices.Index(w.devices(), port)
	if device < 0 {
		return nil, fs.ErrNotExist
	}
	c := &winConnection{winMM: w, number: w.lastNumber.Add(1), receive: receive, stamps: Stamps{Grain: time.Millisecond}}
	result, _, _ := w.open.Call(uintptr(unsafe.Pointer(&c.handle)), uintptr(device), w.callback, c.number, callbackFunction)
	if uint32(result) != 0 {
		return nil, winError(uint32(result))
	}
	w.connections.Store(c.number, c)
	if result, _, _ := w.start.Call(c.handle); uint32(result) != 0 {
		c.Close()
		return nil, winError(uint32(result))
	}
	return c, nil
}

func winError(result uint32) error {
	// The USB class driver reports a port that is in use as a lack of memory.
	if result == errAllocated || result == errNoMem {
		return ErrBusy
	}
	return fmt.Errorf("would not open (Windows MIDI error %d); unplug it and plug it in again", result)
}

// hear takes a callback. WinMM has already undone running status.
func (c *winConnection) hear(message, packed, milliseconds uint32) {
	switch status := byte(packed); message {
	case mimClose:
		c.closed.Store(true)
	case mimData:
		at := c.stamps.Instant(time.Duration(milliseconds)*time.Millisecond, time.Now())
		if status >= NoteOff && status < 0xF0 {
			m := Message{Status: status, Data1: byte(packed>>8) & 0x7F}
			if smf.DataBytes(status) == 2 {
				m.Data2 = byte(packed>>16) & 0x7F
			}
			c.receive(m, at)
		}
	}
}

// Alive starts the input again, which does nothing to one that is running and fails once its device has gone.
// midiInGetID would not tell: under Windows MIDI Services it never reaches the driver.
func (c *winConnection) Alive() bool {
	result, _, _ := c.start.Call(c.handle)
	return uint32(result) == 0 && !c.closed.Load()
}

func (c *winConnection) Close() error {
	c.connections.Delete(c.number)
	_, _, _ = c.stop.Call(c.handle)
	if result, _, _ := c.close.Call(c.handle); uint32(result) != 0 {
		return fmt.Errorf("would not close (Windows MIDI error %d)", uint32(result))
	}
	return nil
}
