//go:build !js

package lights

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A receiver is a display on loopback.
type receiver struct {
	net.PacketConn
	t *testing.T
}

func listen(t *testing.T) receiver {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return receiver{conn, t}
}

// frame puts packets together until one is pushed.
func (r receiver) frame() (leds []byte) {
	r.t.Helper()
	for packet := make([]byte, 1500); ; {
		_ = r.SetReadDeadline(time.Now().Add(30 * time.Second))
		n, _, err := r.ReadFrom(packet)
		if err != nil {
			r.t.Fatal(err)
		}
		if int(binary.BigEndian.Uint32(packet[4:])) != len(leds) || int(binary.BigEndian.Uint16(packet[8:])) != n-10 {
			r.t.Fatalf("a packet of %d bytes starts % x", n, packet[:10])
		}
		leds = append(leds, packet[10:n]...)
		if packet[0]&1 != 0 {
			return leds
		}
	}
}

func TestFramesReachAReceiverAndEndDark(t *testing.T) {
	r, settings := listen(t), DefaultSettings()
	settings.Address, settings.Layout.Shape, settings.Brightness = r.LocalAddr().String(), Cube, 20
	var s Sender
	s.Set(settings, Pattern{})
	if frame := r.frame(); len(frame) != 3*512 || slices.Max(frame) == 0 || slices.Max(frame) > 51 {
		t.Errorf("a frame has %d bytes, up to %d", len(frame), slices.Max(frame))
	}
	s.Close()
	for frame := r.frame(); slices.Max(frame) > 0; {
		frame = r.frame()
	}
}

func TestAReceiverThatDiesDisturbsNothing(t *testing.T) {
	dead, live, settings := listen(t), listen(t), DefaultSettings()
	var s Sender
	defer s.Close()
	settings.Address = dead.LocalAddr().String()
	s.Set(settings, Pattern{})
	dead.frame()
	dead.Close()
	time.Sleep(5 * time.Second / FrameRate)
	settings.Address = live.LocalAddr().String()
	s.Set(settings, Pattern{})
	if frame := live.frame(); len(frame) != 3*60 || s.Problem() != "" {
		t.Errorf("the next receiver gets %d bytes, with the problem %q", len(frame), s.Problem())
	}
}

// A wire stands in for the network.
type wire struct {
	dials, packets atomic.Int64
	unknown, dead  atomic.Bool
}

func (w *wire) dial(context.Context, string) (io.WriteCloser, error) {
	if w.dials.Add(1); w.unknown.Load() {
		return nil, &net.DNSError{IsNotFound: true}
	}
	return w, nil
}

func (w *wire) Write(packet []byte) (int, error) {
	if w.packets.Add(1)%2 == 0 && w.dead.Load() {
		return 0, &net.OpError{Op: "write", Err: io.ErrClosedPipe}
	}
	return len(packet), nil
}

func (*wire) Close() error { return nil }

func TestSenderKeepsItsOwnClockAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var w wire
		var asked atomic.Int64
		s, settings := Sender{dial: w.dial}, DefaultSettings()
		defer s.Close()
		s.Follow(func(time.Time) Pulse { asked.Add(1); return Pulse{} })
		s.Set(settings, Pattern{})
		if time.Sleep(time.Minute); w.dials.Load() > 0 {
			t.Fatal("it dialed with no address")
		}
		settings.Address = "lights"
		s.Set(settings, Pattern{})
		if time.Sleep(10*time.Second + time.Millisecond); w.packets.Load() != 400 || asked.Load() != 400 {
			t.Errorf("%d frames of %d pulses went in ten seconds", w.packets.Load(), asked.Load())
		}
		for _, c := range []struct {
			dead, unknown bool
			problem       string
		}{{true, false, "Nothing takes lights"}, {true, true, "That name was not found"}, {false, false, ""}} {
			w.dead.Store(c.dead)
			w.unknown.Store(c.unknown)
			if time.Sleep(10 * time.Second); !strings.HasPrefix(s.Problem(), c.problem) || c.problem == "" && s.Problem() != "" {
				t.Errorf("%+v has the problem %q", c, s.Problem())
			}
		}
		if w.dials.Load() > 10 {
			t.Errorf("it dialed %d times", w.dials.Load())
		}
	})
}

func TestAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"192.0.2.7": "192.0.2.7:4048", "192.0.2.7:5000": "192.0.2.7:5000", "wled.local:": "wled.local:4048",
		"http://wled.local:80/#Colors": "wled.local:4048", "ddp://wled.local:5000": "wled.local:5000",
		"2001:db8::7": "[2001:db8::7]:4048", "[2001:db8::7]": "[2001:db8::7]:4048", "http://": "", ":5000": "",
	} {
		if got := hostAndPort(typed); got != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
}
