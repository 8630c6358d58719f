package midi

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// coreMIDI follows <CoreMIDI/MIDIServices.h>. Its objects are 32-bit references, and an OSStatus of 0 is success.
type coreMIDI struct {
	sourceCount    func() uint
	source         func(index uint) uint32
	stringProperty func(object uint32, property uintptr, value *uintptr) int32
	connect        func(port, source uint32, number uintptr) int32
	disconnect     func(port, source uint32) int32
	cString        func(s uintptr, buffer *byte, size int, encoding uint32) bool
	release        func(uintptr)
	hostTime       func() uint64

	timebase    struct{ numerator, denominator uint32 }
	displayName uintptr
	port        uint32
	// connections holds each by its source.
	connections sync.Map
	err         error
}

const utf8Encoding = 0x08000100

// System returns the platform's driver: CoreMIDI.
func System() Driver { return loadCoreMIDI() }

var loadCoreMIDI = sync.OnceValue(func() *coreMIDI {
	c := &coreMIDI{}
	ready := make(chan struct{})
	go func() {
		// CoreMIDI updates its list of sources from the run loop of the thread that made the first client.
		runtime.LockOSThread()
		runLoop, err := c.load()
		c.err = err
		close(ready)
		for err == nil {
			runLoop()
			time.Sleep(100 * time.Millisecond) // A run loop with nothing to wait for returns at once.
		}
	}()
	<-ready
	return c
})

func (c *coreMIDI) load() (runLoop func(), err error) {
	// A library's handle also finds the symbols of those that it links: CoreFoundation and libSystem.
	lib, err := purego.Dlopen("/System/Library/Frameworks/CoreMIDI.framework/CoreMIDI", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, err
	}
	var (
		newString func(allocator uintptr, s string, encoding uint32) uintptr
		newClient func(name, notify, context uintptr, client *uint32) int32
		newPort   func(client uint32, name, read, context uintptr, port *uint32) int32
		timebase  func(unsafe.Pointer) int32
	)
	purego.RegisterLibFunc(&newClient, lib, "MIDIClientCreate")
	purego.RegisterLibFunc(&newPort, lib, "MIDIInputPortCreate")
	purego.RegisterLibFunc(&c.sourceCount, lib, "MIDIGetNumberOfSources")
	purego.RegisterLibFunc(&c.source, lib, "MIDIGetSource")
	purego.RegisterLibFunc(&c.stringProperty, lib, "MIDIObjectGetStringProperty")
	purego.RegisterLibFunc(&c.connect, lib, "MIDIPortConnectSource")
	purego.RegisterLibFunc(&c.disconnect, lib, "MIDIPortDisconnectSource")
	purego.RegisterLibFunc(&newString, lib, "CFStringCreateWithCString")
	purego.RegisterLibFunc(&c.cString, lib, "CFStringGetCString")
	purego.RegisterLibFunc(&c.release, lib, "CFRelease")
	purego.RegisterLibFunc(&runLoop, lib, "CFRunLoopRun")
	purego.RegisterLibFunc(&c.hostTime, lib, "mach_absolute_time")
	purego.RegisterLibFunc(&timebase, lib, "mach_timebase_info")
	property, err := purego.Dlsym(lib, "kMIDIPropertyDisplayName")
	if err != nil {
		return nil, err
	}
	c.displayName = **(**uintptr)(unsafe.Pointer(&property))
	timebase(unsafe.Pointer(&c.timebase))

	name := newString(0, "Drum Hero", utf8Encoding)
	defer c.release(name)
	var client uint32
	status := newClient(name, purego.NewCallback(func(_, _ uintptr) {}), 0, &client)
	if status == 0 {
		status = newPort(client, name, purego.NewCallback(c.read), 0, &c.port)
	}
	if status != 0 {
		return nil, fmt.Errorf("CoreMIDI would not start (error %d); restart the game", status)
	}
	return runLoop, nil
}

func (c *coreMIDI) Ports() (ports []Port, _ error) {
	if c.err != nil {
		return nil, c.err
	}
	for i := range c.sourceCount() {
		var name uintptr
		if source := c.source(i); source != 0 && c.stringProperty(source, c.displayName, &name) == 0 {
			var text [256]byte
			c.cString(name, &text[0], len(text), utf8Encoding)
			c.release(name)
			ports = append(ports, Port{ID: strconv.FormatUint(uint64(source), 10), Name: unix.ByteSliceToString(text[:])})
		}
	}
	return ports, nil
}

type coreConnection struct {
	driver  *coreMIDI
	source  uint32
	parser  Parser
	receive Receiver
}

func (c *coreMIDI) Open(port Port, receive Receiver) (Connection, error) {
	source, err := strconv.ParseUint(port.ID, 10, 32)
	if err != nil {
		return nil, err
	}
	connection := &coreConnection{driver: c, source: uint32(source), receive: receive}
	c.connections.Store(uintptr(source), connection)
	if status := c.connect(c.port, uint32(source), uintptr(source)); status != 0 {
		c.connections.Delete(uintptr(source))
		return nil, fmt.Errorf("would not open (CoreMIDI error %d); unplug it and plug it in again", status)
	}
	return connection, nil
}

// read takes a MIDIPacketList: a 32-bit count, then packets of a 64-bit host time, a 16-bit length
// and the bytes. On ARM each packet starts on a multiple of four.
func (c *coreMIDI) read(list unsafe.Pointer, _, source uintptr) {
	found, ok := c.connections.Load(source)
	if !ok {
		return
	}
	connection, now, hostNow := found.(*coreConnection), time.Now(), c.hostTime()
	offset := 4
	for range *(*uint32)(list) {
		head := unsafe.Slice((*byte)(unsafe.Add(list, offset)), 10)
		stamp, length := binary.LittleEndian.Uint64(head), int(binary.LittleEndian.Uint16(head[8:]))
		at := now
		if stamp != 0 && stamp < hostNow { // Zero means now.
			at = now.Add(-time.Duration((hostNow - stamp) * uint64(c.timebase.numerator) / uint64(c.timebase.denominator)))
		}
		for _, b := range unsafe.Slice((*byte)(unsafe.Add(list, offset+10)), length) {
			if m, ok := connection.parser.Feed(b); ok {
				connection.receive(m, at)
			}
		}
		offset += 10 + length
		if runtime.GOARCH == "arm64" {
			offset += int(-(uintptr(list) + uintptr(offset)) & 3)
		}
	}
}

// Alive is always true: an unplugged source leaves the list of ports for longer than one poll.
func (*coreConnection) Alive() bool { return true }

func (c *coreConnection) Close() error {
	c.driver.connections.Delete(uintptr(c.source))
	c.driver.disconnect(c.driver.port, c.source) // It fails only if the source has gone.
	return nil
}
