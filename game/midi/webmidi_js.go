package midi

import (
	"errors"
	"strings"
	"sync"
	"syscall/js"

	"drumhero/web/host"
)

// ErrAsking is the driver's error until the player has answered the browser.
var ErrAsking = errors.New("the browser is asking whether the game may use MIDI: allow it to play from a kit")

var (
	errNoWebMIDI = errors.New("this browser has no Web MIDI: for a kit, use Chrome or Edge; keys and touch pads work here")
	errRefused   = errors.New("the browser refused MIDI: allow it in the site's settings and reload, " +
		"or use Chrome or Edge; keys and touch pads work here")
	errFramed = errors.New("Firefox refuses MIDI to a game inside another site's page: " + //nolint:staticcheck // a name
		"for a kit, use Chrome or Edge; keys and touch pads work here")
	errNoHotPlug = errors.New("plug the kit in, then restart Firefox and allow MIDI: " +
		"it finds a kit only as it starts; keys and touch pads work here")
	errForbidden = errors.New("the page around the game does not allow MIDI: " +
		"open the game by itself in Chrome or Edge; keys and touch pads work here")
	errNoSystem = errors.New("the browser cannot reach this system's MIDI: " +
		"restart it with the kit plugged in; keys and touch pads work here")
)

// System returns the Web MIDI driver, and asks the player's leave to use it.
func System() Driver {
	navigator := js.Global().Get("navigator")
	if !navigator.Get("requestMIDIAccess").Truthy() {
		return &webMIDI{err: errNoWebMIDI}
	}
	d, request := &webMIDI{err: ErrAsking}, navigator.Call("requestMIDIAccess")
	go func() {
		access, err := host.Await(request)
		d.mu.Lock()
		defer d.mu.Unlock()
		d.access, d.err = access, explain(err)
	}()
	return d
}

// explain says why a request for access failed, if it did.
func explain(err error) error {
	page := js.Global()
	policy := page.Get("document").Get("featurePolicy")
	switch {
	case err == nil:
		return nil
	case strings.HasPrefix(err.Error(), "InvalidStateError"):
		return errNoSystem
	case policy.Truthy() && !policy.Call("allowsFeature", "midi").Bool():
		return errForbidden
	case inFirefox() && !page.Get("top").Equal(page.Get("self")):
		return errFramed
	case inFirefox(): // With no kit plugged in, it refuses without asking.
		return errNoHotPlug
	}
	return errRefused
}

func inFirefox() bool {
	return strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Firefox")
}

type webMIDI struct {
	mu     sync.Mutex
	access js.Value
	err    error
}

func (d *webMIDI) Ports() ([]Port, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err != nil {
		return nil, d.err
	}
	inputs := js.Global().Get("Array").Call("from", d.access.Get("inputs").Call("values"))
	var ports []Port
	for i := range inputs.Length() {
		if input := inputs.Index(i); connected(input) {
			name := "MIDI device"
			if given := input.Get("name"); given.Truthy() {
				name = given.String()
			}
			ports = append(ports, Port{ID: input.Get("id").String(), Name: name, Loop: IsLoop(name)})
		}
	}
	if len(ports) == 0 && inFirefox() {
		return nil, errNoHotPlug
	}
	return ports, nil
}

func connected(input js.Value) bool { return input.Get("state").String() == "connected" }

// relay passes a message on as numbers. It stops clock and active sensing, which some kits send dozens of times a second.
const relay = `return (receive) => ({ data, timeStamp }) => {
	if (data[0] < 0xF0) receive(timeStamp, data[0], data[1] ?? 0, data[2] ?? 0);
}`

func (d *webMIDI) Open(port Port, receive Receiver) (Connection, error) {
	input := d.access.Get("inputs").Call("get", port.ID)
	if !input.Truthy() {
		return nil, errors.New("it has been unplugged")
	}
	if _, err := host.Await(input.Call("open")); err != nil {
		return nil, ErrBusy
	}
	c := &webConnection{input, host.NewHandler(func(stamp, status, data1, data2 float64) {
		receive(Message{Status: byte(status), Data1: byte(data1), Data2: byte(data2)}, host.Instant(stamp))
	})}
	input.Set("onmidimessage", host.Script(relay).Invoke(c.handler.Value))
	return c, nil
}

type webConnection struct {
	input   js.Value
	handler host.Handler
}

// Alive need not notice a port that went and came back: the browser opens it again by itself.
func (c *webConnection) Alive() bool { return connected(c.input) }

func (c *webConnection) Close() error {
	c.input.Set("onmidimessage", nil)
	c.handler.Release()
	_, err := host.Await(c.input.Call("close"))
	return err
}
