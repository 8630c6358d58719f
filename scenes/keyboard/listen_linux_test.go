package keyboard

import (
	"fmt"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func TestAHeldKeyIsOnePressAndOneRelease(t *testing.T) {
	const f, space = 41, 65
	events := make(chan xgb.Event, 8)
	events <- xproto.KeyPressEvent{Detail: f, Time: 1000}
	events <- xproto.KeyReleaseEvent{Detail: f, Time: 1500}
	events <- xproto.KeyPressEvent{Detail: f, Time: 1500}
	events <- xproto.KeyReleaseEvent{Detail: f, Time: 1520}
	events <- xproto.KeyReleaseEvent{Detail: space, Time: 1520}
	events <- xproto.KeyPressEvent{Detail: space, Time: 1520}
	close(events)
	var got string
	translate(events, func(e Event) { got += fmt.Sprintln(e.Key, e.Down) }, nil)
	if want := "F true\nF false\nSpace false\nSpace true\n"; got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
}
