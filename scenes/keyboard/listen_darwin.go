package keyboard

import (
	"errors"
	"runtime"
	"time"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// listen takes the keys from the Game Controller framework, on a dispatch queue of their own. The
// framework reports them only while the game is the frontmost application, and gives no times.
func listen(hear func(Event), done <-chan struct{}) error {
	runtime.LockOSThread() // An autorelease pool belongs to its thread.
	defer runtime.UnlockOSThread()
	_, err := purego.Dlopen("/System/Library/Frameworks/GameController.framework/GameController", purego.RTLD_LAZY)
	if err != nil {
		return err
	}
	class := objc.ID(objc.GetClass("GCKeyboard"))
	if class == 0 {
		return errors.New("GCKeyboard needs macOS 11")
	}
	var createQueue func(label string, attributes uintptr) uintptr
	purego.RegisterLibFunc(&createQueue, purego.RTLD_DEFAULT, "dispatch_queue_create")
	queue := createQueue("drumhero.keys", 0)

	names, selector := namesByCode(usbUsages), objc.RegisterName
	handler := objc.NewBlock(func(_ objc.Block, _, _ objc.ID, usage int, down bool) {
		hear(Event{Key: names[usage], Down: down, At: time.Now()})
	})
	// One object stands for all keyboards, but only while there is one. So it is looked at again and again.
	for {
		pool := objc.ID(objc.GetClass("NSAutoreleasePool")).Send(selector("new"))
		keyboard := class.Send(selector("coalescedKeyboard"))
		input := keyboard.Send(selector("keyboardInput"))
		if input != 0 && input.Send(selector("keyChangedHandler")) == 0 {
			keyboard.Send(selector("setHandlerQueue:"), queue)
			input.Send(selector("setKeyChangedHandler:"), handler)
		}
		pool.Send(selector("drain"))
		select {
		case <-done:
			return nil
		case <-time.After(time.Second / 4):
		}
	}
}
