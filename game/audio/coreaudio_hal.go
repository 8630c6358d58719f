//go:build unix

package audio

import (
	"encoding/binary"
	"time"
	"unsafe"
)

// This file follows Apple's AudioHardware.h, AudioHardwareBase.h, CoreAudioBaseTypes.h, AudioComponent.h,
// AUComponent.h and AudioUnitProperties.h. It is built on other systems too, so that tests can run it against a fake.

// hal is the part of Core Audio that the driver calls. An OSStatus of 0 is success.
type hal struct {
	propertySize func(object uint32, at *halAddress, _ uint32, _ unsafe.Pointer, size *uint32) int32
	getProperty  func(object uint32, at *halAddress, _ uint32, _ unsafe.Pointer, size *uint32, data unsafe.Pointer) int32
	setProperty  func(object uint32, at *halAddress, _ uint32, _ unsafe.Pointer, size uint32, data unsafe.Pointer) int32

	findComponent   func(after uintptr, description *componentDescription) uintptr
	newUnit         func(component uintptr, unit *uintptr) int32
	setUnitProperty func(unit uintptr, property, scope, element uint32, data unsafe.Pointer, size uint32) int32
	initializeUnit  func(unit uintptr) int32
	startUnit       func(unit uintptr) int32
	stopUnit        func(unit uintptr) int32
	disposeUnit     func(unit uintptr) int32

	// takeString returns the text of a CFString, and releases it.
	takeString func(s uintptr) string
	// until returns how long it is until a host time.
	until func(hostTime uint64) time.Duration
	// renderCallback is the address by which C calls renderForUnit.
	renderCallback uintptr
}

// fourCC is a constant that Apple's headers write as four characters.
type fourCC string

func (c fourCC) number() uint32 { return binary.BigEndian.Uint32([]byte(c)) }

const (
	scopeGlobal fourCC = "glob" // kAudioObjectPropertyScopeGlobal
	scopeOutput fourCC = "outp" // kAudioObjectPropertyScopeOutput

	halDevices       fourCC = "dev#" // kAudioHardwarePropertyDevices
	halDefaultOutput fourCC = "dOut" // kAudioHardwarePropertyDefaultOutputDevice
	halName          fourCC = "lnam" // kAudioObjectPropertyName
	halStreams       fourCC = "stm#" // kAudioDevicePropertyStreams
	halAlive         fourCC = "livn" // kAudioDevicePropertyDeviceIsAlive
	halRate          fourCC = "nsrt" // kAudioDevicePropertyNominalSampleRate
	halLatency       fourCC = "ltnc" // kAudioDevicePropertyLatency and kAudioStreamPropertyLatency
	halSafetyOffset  fourCC = "saft" // kAudioDevicePropertySafetyOffset
	halPeriod        fourCC = "fsiz" // kAudioDevicePropertyBufferFrameSize
	halPeriodRange   fourCC = "fsz#" // kAudioDevicePropertyBufferFrameSizeRange
	halTransport     fourCC = "tran" // kAudioDevicePropertyTransportType

	transportBluetooth   fourCC = "blue" // kAudioDeviceTransportTypeBluetooth
	transportBluetoothLE fourCC = "blea" // kAudioDeviceTransportTypeBluetoothLE
	transportAirPlay     fourCC = "airp" // kAudioDeviceTransportTypeAirPlay

	unitTypeOutput fourCC = "auou" // kAudioUnitType_Output
	unitSubtypeHAL fourCC = "ahal" // kAudioUnitSubType_HALOutput
	unitMakerApple fourCC = "appl" // kAudioUnitManufacturer_Apple
	formatLinear   fourCC = "lpcm" // kAudioFormatLinearPCM
)

const (
	systemObject = 1 // kAudioObjectSystemObject

	unitScopeGlobal = 0 // kAudioUnitScope_Global
	unitScopeInput  = 1 // kAudioUnitScope_Input

	unitStreamFormat   = 8    // kAudioUnitProperty_StreamFormat
	unitMostFrames     = 14   // kAudioUnitProperty_MaximumFramesPerSlice
	unitRenderCallback = 23   // kAudioUnitProperty_SetRenderCallback
	unitCurrentDevice  = 2000 // kAudioOutputUnitProperty_CurrentDevice

	formatIsFloat  = 1 << 0 // kAudioFormatFlagIsFloat
	formatIsPacked = 1 << 3 // kAudioFormatFlagIsPacked

	sampleTimeValid = 1 << 0 // kAudioTimeStampSampleTimeValid
	hostTimeValid   = 1 << 1 // kAudioTimeStampHostTimeValid
)

// halAddress is an AudioObjectPropertyAddress. Element 0 is the object as a whole.
type halAddress struct{ selector, scope, element uint32 }

// componentDescription is an AudioComponentDescription.
type componentDescription struct{ kind, subtype, maker, _, _ uint32 }

// streamDescription is an AudioStreamBasicDescription.
type streamDescription struct {
	rate                                   float64
	format, flags                          uint32
	packetSize, framesPerPacket, frameSize uint32
	channels, bits, _                      uint32
}

// callbackDescription is an AURenderCallbackStruct.
type callbackDescription struct{ function, context uintptr }

// halTimeStamp is an AudioTimeStamp.
type halTimeStamp struct {
	sampleTime float64
	hostTime   uint64
	_          [40]byte // the rate scalar, the word clock's time and the SMPTE time
	flags, _   uint32
}

// halBufferList is an AudioBufferList, as far as the end of its first AudioBuffer.
type halBufferList struct {
	count uint32
	first struct {
		channels, size uint32
		data           *float32
	}
}

// halValue returns a property of an object, or zero if it cannot be read.
func halValue[T uint32 | uintptr | float64 | [2]float64](h *hal, object uint32, property, scope fourCC) T {
	var value, zero T
	size := uint32(unsafe.Sizeof(value))
	at := halAddress{selector: property.number(), scope: scope.number()}
	if h.getProperty(object, &at, 0, nil, &size, unsafe.Pointer(&value)) != 0 {
		return zero
	}
	return value
}

// objects returns a property that is a list of objects.
func (h *hal) objects(object uint32, property, scope fourCC) []uint32 {
	var size uint32
	at := halAddress{selector: property.number(), scope: scope.number()}
	if h.propertySize(object, &at, 0, nil, &size) != 0 || size < 4 {
		return nil
	}
	list := make([]uint32, size/4)
	if h.getProperty(object, &at, 0, nil, &size, unsafe.Pointer(&list[0])) != 0 {
		return nil
	}
	return list[:min(len(list), int(size/4))]
}

func (h *hal) defaultOutput() uint32 {
	return halValue[uint32](h, systemObject, halDefaultOutput, scopeGlobal)
}

// outputs returns the devices that can play, and a Device for each.
func (h *hal) outputs() (ids []uint32, devices []Device) {
	defaultID := h.defaultOutput()
	for _, id := range h.objects(systemObject, halDevices, scopeGlobal) {
		if len(h.objects(id, halStreams, scopeOutput)) == 0 {
			continue
		}
		if name := halValue[uintptr](h, id, halName, scopeGlobal); name != 0 {
			ids = append(ids, id)
			devices = append(devices, Device{Name: h.takeString(name), Default: id == defaultID})
		}
	}
	return ids, devices
}
