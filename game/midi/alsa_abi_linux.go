package midi

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// These mirror the kernel's <sound/asequencer.h>.

type seqAddress struct{ client, port uint8 }

type seqTime struct{ seconds, nanoseconds uint32 }

type seqEvent struct {
	kind, flags, _, queue uint8
	time                  seqTime
	source, dest          seqAddress
	// A note has its channel, note and velocity in head. A controller has its channel there, and then param and value.
	head         [4]uint8
	param, value int32
}

type seqClientInfo struct {
	client, _   int32
	name        [64]byte
	filter      uint32
	_           [8]byte
	eventFilter [8]uint32
	_           [72]byte
}

type seqPortInfo struct {
	address          seqAddress
	name             [64]byte
	capability, kind uint32
	_                [5]int32
	_                uintptr
	_                [64]byte
}

type seqClientPool struct {
	client, _, inputPool int32
	_                    [76]byte
}

type seqQueueInfo struct {
	queue, owner int32
	_            [132]byte
}

type seqQueueStatus struct {
	queue, _, _ int32
	time        seqTime
	_           [72]byte
}

type seqSubscription struct {
	sender, dest seqAddress
	_, flags     uint32
	queue        uint8
	_            [67]byte
}

const (
	seqNoteOn, seqNoteOff, seqKeyPressure                    = 6, 7, 8
	seqControl, seqProgram, seqChannelPressure, seqPitchBend = 10, 11, 12, 13
	seqStart                                                 = 30

	seqSystemClient   = 0
	seqQueueDirect    = 253
	seqUseEventFilter = 1 << 31

	seqCanRead, seqCanWrite                   = 1 << 0, 1 << 1
	seqCanSubscribeRead, seqNoExport          = 1 << 5, 1 << 7
	seqGenericPort, seqApplicationPort        = 1 << 1, 1 << 20
	seqStampEvents, seqStampRealTime   uint32 = 1 << 1, 1 << 2
)

// The requests, without their argument's size.
const (
	seqIn, seqOut = 1<<30 | 'S'<<8, 2<<30 | 'S'<<8

	seqClientID        = seqOut | 0x01
	seqGetClientInfo   = seqIn | seqOut | 0x10
	seqSetClientInfo   = seqIn | 0x11
	seqCreatePort      = seqIn | seqOut | 0x20
	seqSubscribe       = seqIn | 0x30
	seqCreateQueue     = seqIn | seqOut | 0x32
	seqGetQueueStatus  = seqIn | seqOut | 0x40
	seqSetClientPool   = seqIn | 0x4c
	seqGetSubscription = seqIn | seqOut | 0x50
	seqNextClient      = seqIn | seqOut | 0x51
	seqNextPort        = seqIn | seqOut | 0x52
)

func ioctl[T any](fd, request uintptr, argument *T) error {
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, fd, request|unsafe.Sizeof(*argument)<<16, uintptr(unsafe.Pointer(argument)))
	if errno != 0 {
		return errno
	}
	return nil
}

func eventBytes(events []seqEvent) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&events[0])), len(events)*seqEventSize)
}

const seqEventSize = int(unsafe.Sizeof(seqEvent{}))

func (e *seqEvent) message() (Message, bool) {
	channel, value := e.head[0]&0x0F, byte(e.value&0x7F)
	switch e.kind {
	case seqNoteOn:
		return Message{Status: NoteOn | channel, Data1: e.head[1] & 0x7F, Data2: e.head[2] & 0x7F}, true
	case seqNoteOff:
		return Message{Status: NoteOff | channel, Data1: e.head[1] & 0x7F, Data2: e.head[2] & 0x7F}, true
	case seqKeyPressure:
		return Message{Status: KeyPressure | channel, Data1: e.head[1] & 0x7F, Data2: e.head[2] & 0x7F}, true
	case seqControl:
		return Message{Status: Control | channel, Data1: byte(e.param & 0x7F), Data2: value}, true
	case seqProgram:
		return Message{Status: Program | channel, Data1: value, Data2: 0}, true
	case seqChannelPressure:
		return Message{Status: ChannelPressure | channel, Data1: value, Data2: 0}, true
	case seqPitchBend:
		return Message{Status: PitchBend | channel, Data1: value, Data2: byte((e.value + 8192) >> 7 & 0x7F)}, true
	}
	return Message{}, false
}
