package keyboard

import (
	"fmt"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// These are from <winuser.h> and <hidusage.h>.
const (
	hwndMessage                     = ^uintptr(2) // -3
	wmQuit, wmInput                 = 0x0012, 0x00FF
	ridInput                        = 0x10000003
	rimTypeKeyboard                 = 1
	riKeyBreak, riKeyE0, riKeyE1    = 1, 2, 4
	genericDesktopPage, keyboardUse = 0x01, 0x06
)

type rawInputDevice struct {
	usagePage, usage uint16
	flags            uint32
	target           uintptr
}

type rawInputHeader struct {
	kind, _ uint32
	_, _    uintptr
}

// rawKeyboardInput is a RAWINPUT that holds a RAWKEYBOARD.
type rawKeyboardInput struct {
	header                rawInputHeader
	makeCode, flags, _, _ uint16
	_, _                  uint32
}

// message is a MSG.
type message struct {
	_      uintptr
	kind   uint32
	_      uintptr
	lParam uintptr
	_      [4]uint32
}

// listen takes Raw Input in a hidden window with a thread of its own. Windows sends it only while this
// process is in the foreground, and goes on sending the usual key messages to the game's window.
// A message's own time moves in steps of 15 ms, so the time of its arrival is used.
func listen(hear func(Event), done <-chan struct{}) error {
	runtime.LockOSThread() // never unlocked, so that the thread and its window end with the goroutine
	user32 := windows.NewLazySystemDLL("user32.dll")
	getMessage, dispatch := user32.NewProc("GetMessageW"), user32.NewProc("DispatchMessageW")
	getRawInput := user32.NewProc("GetRawInputData")

	class := windows.StringToUTF16Ptr("Message") // the system's own class for windows that only take messages
	window, _, err := user32.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)),
		0, 0, 0, 0, 0, 0, hwndMessage, 0, 0, 0)
	if window == 0 {
		return fmt.Errorf("CreateWindowEx: %w", err)
	}
	device := rawInputDevice{usagePage: genericDesktopPage, usage: keyboardUse, target: window}
	ok, _, err := user32.NewProc("RegisterRawInputDevices").Call(uintptr(unsafe.Pointer(&device)), 1, unsafe.Sizeof(device))
	if uint32(ok) == 0 {
		return fmt.Errorf("RegisterRawInputDevices: %w", err)
	}
	thread := windows.GetCurrentThreadId()
	go func() {
		<-done
		_, _, _ = user32.NewProc("PostThreadMessageW").Call(uintptr(thread), wmQuit, 0, 0)
	}()

	names := namesByCode(scanCodes)
	var m message
	var in rawKeyboardInput
	for {
		if more, _, _ := getMessage.Call(uintptr(unsafe.Pointer(&m)), 0, 0, 0); int32(more) <= 0 {
			return nil
		}
		if m.kind == wmInput {
			size := uint32(unsafe.Sizeof(in))
			read, _, _ := getRawInput.Call(m.lParam, ridInput,
				uintptr(unsafe.Pointer(&in)), uintptr(unsafe.Pointer(&size)), unsafe.Sizeof(in.header))
			if int32(read) > 0 && in.header.kind == rimTypeKeyboard && in.flags&(riKeyE0|riKeyE1) == 0 {
				hear(Event{Key: names[int(in.makeCode)], Down: in.flags&riKeyBreak == 0, At: time.Now()})
			}
		}
		_, _, _ = dispatch.Call(uintptr(unsafe.Pointer(&m))) // which frees the input
	}
}
