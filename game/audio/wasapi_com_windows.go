package audio

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// This file follows mmdeviceapi.h, audioclient.h and mmreg.h, for 64-bit Windows.

// comObject is a COM interface, which starts with a pointer to its table of methods.
type comObject struct{ methods *[21]uintptr }

// The places of methods in their interfaces' tables.
const (
	unknownQueryInterface = 0
	unknownRelease        = 2

	enumeratorEnumAudioEndpoints      = 3
	enumeratorGetDefaultAudioEndpoint = 4
	collectionGetCount                = 3
	collectionItem                    = 4
	deviceActivate                    = 3
	deviceOpenPropertyStore           = 4
	deviceGetID                       = 5
	propertiesGetValue                = 5

	clientInitialize                  = 3
	clientGetBufferSize               = 4
	clientGetStreamLatency            = 5
	clientGetCurrentPadding           = 6
	clientIsFormatSupported           = 7
	clientGetMixFormat                = 8
	clientGetDevicePeriod             = 9
	clientStart                       = 10
	clientStop                        = 11
	clientSetEventHandle              = 13
	clientGetService                  = 14
	clientGetSharedModeEnginePeriod   = 18
	clientInitializeSharedAudioStream = 20

	rendererGetBuffer     = 3
	rendererReleaseBuffer = 4
	clockGetFrequency     = 3
	clockGetPosition      = 4
)

const (
	eRender, eConsole       = 0, 0
	deviceStateActive       = 1
	storageRead             = 0
	allClassContexts        = 0x17
	shareModeShared         = 0
	shareModeExclusive      = 1
	streamFlagEventCallback = 0x40000
	variantString           = 31
	propertyFriendlyName    = 14
	propertyEnumeratorName  = 24
	tagFloat, tagExtensible = 3, 0xFFFE
)

var (
	classEnumerator      = guid("{BCDE0395-E52F-467C-8E3D-C4579291692E}")
	iidEnumerator        = guid("{A95664D2-9614-4F35-A746-DE8DB63617E6}")
	iidAudioClient       = guid("{1CB9AD4C-DBFA-4C32-B178-C2F568A703B2}")
	iidAudioClient3      = guid("{7ED4EE07-8E67-4CD4-8C1A-2B7A5987AD42}")
	iidRenderClient      = guid("{F294ACFC-3146-4483-A7BF-ADDCA7C260E2}")
	iidAudioClock        = guid("{CD63314F-3FBA-4A1B-812C-EF96358728E7}")
	deviceProperties     = guid("{A45C254E-DF1C-4EFD-8020-67D146A850E0}")
	subtypePCM           = guid("{00000001-0000-0010-8000-00AA00389B71}")
	subtypeFloat         = guid("{00000003-0000-0010-8000-00AA00389B71}")
	ole32                = windows.NewLazySystemDLL("ole32.dll")
	coCreateInstance     = ole32.NewProc("CoCreateInstance")
	propVariantClear     = ole32.NewProc("PropVariantClear")
	avrt                 = windows.NewLazySystemDLL("avrt.dll")
	setThreadTask        = avrt.NewProc("AvSetMmThreadCharacteristicsW")
	revertThreadTask     = avrt.NewProc("AvRevertMmThreadCharacteristics")
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	performanceCounter   = kernel32.NewProc("QueryPerformanceCounter")
	performanceFrequency = kernel32.NewProc("QueryPerformanceFrequency")
)

func guid(text string) windows.GUID {
	id, err := windows.GUIDFromString(text)
	if err != nil {
		panic(err)
	}
	return id
}

// hresult is a COM error.
type hresult uint32

const (
	errUnsupportedFormat   hresult = 0x88890008
	errDeviceInUse         hresult = 0x8889000A
	errExclusiveNotAllowed hresult = 0x8889000E
	errBufferNotAligned    hresult = 0x88890019
)

func (h hresult) Error() string {
	switch h {
	case errUnsupportedFormat:
		return "it takes no sample format that the game can give"
	case errDeviceInUse:
		return "another program has it to itself"
	case errExclusiveNotAllowed:
		return "Windows does not allow exclusive mode on it"
	}
	return fmt.Sprintf("error %#08x", uint32(h))
}

// call calls a method. The directive keeps what the arguments point to alive and in place until it returns.
//
//go:uintptrescapes
func (o *comObject) call(method int, args ...uintptr) error {
	var all [7]uintptr
	all[0] = uintptr(unsafe.Pointer(o))
	n := copy(all[1:], args)
	result, _, _ := syscall.SyscallN(o.methods[method], all[:1+n]...)
	if int32(result) < 0 {
		return hresult(result)
	}
	return nil
}

func (o *comObject) release() {
	if o != nil {
		_ = o.call(unknownRelease) // It returns a count, not an error.
	}
}

// get calls a method that takes an interface's identifier, and gives that interface.
func (o *comObject) get(method int, iid *windows.GUID) (*comObject, error) {
	var result *comObject
	err := o.call(method, uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&result)))
	return result, err
}

// withCOM runs f on a thread of its own, with COM set up and the enumerator of devices at hand.
// The caller's thread will not do, as the window may have set COM up on it in another way.
func withCOM(f func(enumerator *comObject) error) error {
	done := make(chan error)
	run := func() error {
		const alreadySetUp = syscall.Errno(windows.S_FALSE)
		err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED)
		if err != nil && !errors.Is(err, alreadySetUp) {
			return fmt.Errorf("%w (%w)", errNoDriver, err)
		}
		defer windows.CoUninitialize()
		var enumerator *comObject
		result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(&classEnumerator)), 0, allClassContexts,
			uintptr(unsafe.Pointer(&iidEnumerator)), uintptr(unsafe.Pointer(&enumerator)))
		if int32(result) < 0 {
			return fmt.Errorf("%w (%w)", errNoDriver, hresult(result))
		}
		defer enumerator.release()
		return f(enumerator)
	}
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		done <- run()
	}()
	return <-done
}

// endpoint is an output, as an IMMDevice.
type endpoint struct{ *comObject }

// listEndpoints returns the outputs, which the caller must release, and a Device for each.
func listEndpoints(enumerator *comObject) (endpoints []endpoint, devices []Device, err error) {
	var list *comObject
	err = enumerator.call(enumeratorEnumAudioEndpoints, eRender, deviceStateActive, uintptr(unsafe.Pointer(&list)))
	if err != nil {
		return nil, nil, fmt.Errorf("the outputs cannot be listed: %w", err)
	}
	defer list.release()
	var count uint32
	_ = list.call(collectionGetCount, uintptr(unsafe.Pointer(&count))) // A failure lists nothing.
	defaultID := defaultEndpointID(enumerator)
	for i := range uintptr(count) {
		var e endpoint
		if list.call(collectionItem, i, uintptr(unsafe.Pointer(&e.comObject))) == nil {
			endpoints = append(endpoints, e)
			devices = append(devices, Device{Name: e.property(propertyFriendlyName), Default: e.id() == defaultID})
		}
	}
	return endpoints, devices, nil
}

// defaultEndpointID returns the identifier of the default output, or "" if there is none.
func defaultEndpointID(enumerator *comObject) string {
	var e endpoint
	err := enumerator.call(enumeratorGetDefaultAudioEndpoint, eRender, eConsole, uintptr(unsafe.Pointer(&e.comObject)))
	if err != nil {
		return ""
	}
	defer e.release()
	return e.id()
}

func (e endpoint) id() string {
	var text *uint16
	if e.call(deviceGetID, uintptr(unsafe.Pointer(&text))) != nil {
		return ""
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(text))
	return windows.UTF16PtrToString(text)
}

// property returns one of the text properties of a device, or "".
func (e endpoint) property(id uint32) string {
	var store *comObject
	if e.call(deviceOpenPropertyStore, storageRead, uintptr(unsafe.Pointer(&store))) != nil {
		return ""
	}
	defer store.release()
	key := struct {
		set windows.GUID
		id  uint32
	}{deviceProperties, id}
	var value struct { // a PROPVARIANT
		kind uint16
		text *uint16
		_    uintptr
	}
	if store.call(propertiesGetValue, uintptr(unsafe.Pointer(&key)), uintptr(unsafe.Pointer(&value))) != nil {
		return ""
	}
	text := ""
	if value.kind == variantString {
		text = windows.UTF16PtrToString(value.text)
	}
	_, _, _ = propVariantClear.Call(uintptr(unsafe.Pointer(&value)))
	return text
}

// wireless goes by the bus that found the device: BTHENUM, BTHHFENUM or BTHLEENUM for Bluetooth.
func (e endpoint) wireless() bool {
	return strings.HasPrefix(strings.ToUpper(e.property(propertyEnumeratorName)), "BTH")
}

// activate returns a new IAudioClient.
func (e endpoint) activate() (*comObject, error) {
	var client *comObject
	err := e.call(deviceActivate, uintptr(unsafe.Pointer(&iidAudioClient)), allClassContexts, 0,
		uintptr(unsafe.Pointer(&client)))
	return client, err
}

// waveFormat is a WAVEFORMATEXTENSIBLE. What follows extraSize counts only if the tag is tagExtensible.
type waveFormat struct {
	tag, channels        uint16
	rate, bytesPerSecond uint32
	frameSize, bits      uint16
	extraSize            uint16
	validBits            uint16
	channelMask          uint32
	subtype              windows.GUID
}

// waveHeaderSize is the size of a plain WAVEFORMATEX.
const waveHeaderSize = 18

// mixFormat returns the format in which Windows mixes for a client's device.
func mixFormat(client *comObject) (waveFormat, error) {
	var format waveFormat
	var given *byte
	if err := client.call(clientGetMixFormat, uintptr(unsafe.Pointer(&given))); err != nil {
		return format, err
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(given))
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&format)), unsafe.Sizeof(format))
	copy(bytes, unsafe.Slice(given, waveHeaderSize))
	format.extraSize = min(format.extraSize, uint16(len(bytes)-waveHeaderSize))
	copy(bytes, unsafe.Slice(given, waveHeaderSize+format.extraSize))
	return format, nil
}

func (w waveFormat) pcm() pcmFormat {
	f := pcmFormat{channels: int(w.channels), size: int(w.bits / 8), validBits: int(w.bits), float: w.tag == tagFloat}
	if w.tag == tagExtensible {
		f.float = w.subtype == subtypeFloat
		if w.validBits > 0 {
			f.validBits = int(w.validBits)
		}
	}
	return f
}

// with returns the format with other samples, at the same rate.
func (w waveFormat) with(f pcmFormat) waveFormat {
	const frontLeftAndRight = 3
	if int(w.channels) != f.channels {
		w.channelMask = frontLeftAndRight
	}
	w.tag, w.extraSize = tagExtensible, uint16(unsafe.Sizeof(w)-waveHeaderSize)
	w.channels, w.frameSize = uint16(f.channels), uint16(f.frameSize())
	w.bits, w.validBits = uint16(8*f.size), uint16(f.validBits)
	w.bytesPerSecond = w.rate * uint32(w.frameSize)
	w.subtype = subtypePCM
	if f.float {
		w.subtype = subtypeFloat
	}
	return w
}
