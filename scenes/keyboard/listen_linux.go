package keyboard

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"drumhero/game/midi"
)

const (
	// X numbers each key eight above its Linux code.
	keycodeOffset = 8
	// repeatWait is how long a release waits for the press that would make it part of an automatic repeat.
	repeatWait = 2 * time.Millisecond
)

// listen asks for the key events of the game's window on a second connection to the X server.
// The server sends them only while that window has the focus.
func listen(hear func(Event), done <-chan struct{}) error {
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConn()
	if err != nil {
		return err
	}
	defer conn.Close()
	window, err := awaitOwnWindow(conn, done)
	if err != nil {
		return err
	}
	mask := []uint32{xproto.EventMaskKeyPress | xproto.EventMaskKeyRelease}
	if err := xproto.ChangeWindowAttributesChecked(conn, window, xproto.CwEventMask, mask).Check(); err != nil {
		return err
	}
	events := make(chan xgb.Event, 64)
	go func() {
		defer close(events)
		for {
			event, err := conn.WaitForEvent()
			if event == nil && err == nil { // The connection is closed.
				return
			}
			events <- event
		}
	}()
	translate(events, hear, done)
	return nil
}

// awaitOwnWindow returns the game's window once it has the focus. Ebitengine does not tell us which it is.
func awaitOwnWindow(conn *xgb.Conn, done <-chan struct{}) (xproto.Window, error) {
	const name = "_NET_WM_PID"
	pid, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return 0, err
	}
	for {
		focus, err := xproto.GetInputFocus(conn).Reply()
		if err != nil {
			return 0, err
		}
		owner, err := xproto.GetProperty(conn, false, focus.Focus, pid.Atom, xproto.AtomCardinal, 0, 1).Reply()
		if err == nil && len(owner.Value) == 4 && int(xgb.Get32(owner.Value)) == os.Getpid() {
			return focus.Focus, nil
		}
		select {
		case <-done:
			return 0, errors.New("the window never had the focus")
		case <-time.After(time.Second / 4):
		}
	}
}

// translate passes on the key events.
// X repeats a held key as a release and a press with the same time, which it drops.
func translate(events <-chan xgb.Event, hear func(Event), done <-chan struct{}) {
	names, stamps := namesByCode(scanCodes), midi.Stamps{Grain: time.Millisecond}
	var held [256]bool
	pass := func(key xproto.Keycode, down bool, stamp xproto.Timestamp) {
		held[key] = down
		at := stamps.Instant(time.Duration(stamp)*time.Millisecond, time.Now())
		hear(Event{Key: names[int(key)-keycodeOffset], Down: down, At: at})
	}
	var release xproto.KeyReleaseEvent
	var releaseDue <-chan time.Time // nil unless a release is waiting
	passRelease := func() {
		if releaseDue != nil {
			pass(release.Detail, false, release.Time)
		}
		releaseDue = nil
	}
	for {
		select {
		case <-done:
			return
		case <-releaseDue:
			passRelease()
		case event, open := <-events:
			switch e := event.(type) {
			case xproto.KeyPressEvent:
				// The server can also put a release just before a first press, which is no repeat.
				if held[e.Detail] && e.Detail == release.Detail && e.Time == release.Time {
					releaseDue = nil
					continue
				}
				passRelease()
				pass(e.Detail, true, e.Time)
			case xproto.KeyReleaseEvent:
				passRelease()
				release, releaseDue = e, time.After(repeatWait)
			}
			if !open {
				return
			}
		}
	}
}
