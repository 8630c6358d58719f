package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"drumhero/game/kit"
	"drumhero/game/midi"
)

// Kit is a MIDI port as the player knows it: a kit, or a keyboard.
type Kit struct {
	// Name is the Device of its inputs: the port's name without its numbers. A second of one name ends in "#2".
	Name string
	// Port is the system's name for it.
	Port string
	// Err is why it is not heard, such as midi.ErrBusy.
	Err error
	// Piano reports that it is a keyboard.
	Piano bool
}

// ports keeps every wanted port open.
type ports struct {
	driver   midi.Driver
	gameKits gameKits
	// part is what a port's name must contain, and named is the option that asked for it.
	part, named string
	echoes      echoes
	recent      recentMessages
	view        atomic.Pointer[portsView]

	mu    sync.Mutex
	links []*link
}

// portsView is what the latest scan found. It is never changed, so reading it waits for no scan.
type portsView struct {
	kits []Kit
	err  error
}

// link is a port that is plugged in.
type link struct {
	Kit
	port       midi.Port
	connection midi.Connection
	profile    kit.Profile
	preset     kit.Profile
	reader     atomic.Pointer[kit.Reader]
	// notes counts its note-ons, and twins those that another port sent too. They are guarded by echoes.
	notes, twins int
}

func (p *ports) choose(o Options) {
	p.named = o.Port
	p.view.Store(&portsView{})
	switch {
	case o.MIDI != nil:
		p.driver, p.part = o.MIDI, strings.ToLower(o.Port)
	case isPath(o.Port):
		p.driver = midi.Raw(o.Port)
	default:
		p.driver, p.part = midi.System(), strings.ToLower(o.Port)
	}
}

// isPath tells a path, which need not exist yet, from a name, which may hold a slash.
func isPath(port string) bool {
	info, err := os.Stat(port)
	isDevice := err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeDevice) != 0
	return isDevice || filepath.IsAbs(port) || strings.HasPrefix(port, ".")
}

// wants leaves loops alone unless they are asked for: a kit routed through one would be heard twice.
func (p *ports) wants(port midi.Port) bool {
	if p.part == "" {
		return !port.Loop
	}
	return strings.Contains(strings.ToLower(port.Name), p.part)
}

// Kits lists the ports that are plugged in, in order of arrival. It is cheap enough for every frame.
func (r *Rig) Kits() []Kit { return r.ports.view.Load().kits }

// NoKit says why no kit is heard, and what to do about it. It is nil if one is.
func (r *Rig) NoKit() error {
	view := r.ports.view.Load()
	switch {
	case slices.ContainsFunc(view.kits, func(k Kit) bool { return k.Err == nil }):
		return nil
	case len(view.kits) > 0:
		return fmt.Errorf("%s: %w", view.kits[0].Name, view.kits[0].Err)
	case view.err != nil:
		return view.err
	case r.ports.named != "":
		return fmt.Errorf("no MIDI port matches %q; plug it in, or see `drumhero devices` for the names", r.ports.named)
	}
	return ErrNoKit
}

// ErrNoKit is what NoKit returns when nothing is wrong but that no kit is there.
var ErrNoKit = errors.New("no MIDI kit is connected; plug one in and switch it on")

func (r *Rig) scanPorts() {
	p := &r.ports
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.closed() {
		return
	}
	present, err := p.driver.Ports()
	present = slices.Concat(present, p.gameKits.ports())
	var news []Notice
	p.links = slices.DeleteFunc(p.links, func(l *link) bool {
		there := slices.Contains(present, l.port)
		if l.connection == nil {
			return !there
		} else if there && l.connection.Alive() {
			return false
		}
		l.connection.Close()
		news = append(news, Notice{Event: KitLost, Device: l.Name})
		return true
	})
	for _, port := range present {
		if p.wants(port) && !slices.ContainsFunc(p.links, func(l *link) bool { return l.port == port }) {
			k := Kit{Name: p.freeName(port), Port: port.Name}
			p.links = append(p.links, &link{Kit: k, port: port, preset: kit.PresetFor(port.Name)})
		}
	}
	view := &portsView{err: err}
	for _, l := range p.links {
		if profile := r.profile(l.Name, l.preset); profile != l.profile || l.reader.Load() == nil {
			l.profile, l.Piano = profile, profile.Piano
			l.reader.Store(kit.NewReader(profile))
		}
		if l.connection == nil {
			news = r.connect(l, news)
		}
		view.kits = append(view.kits, l.Kit)
	}
	p.view.Store(view)
	for _, n := range news {
		r.notify(n)
	}
}

func (p *ports) freeName(port midi.Port) string {
	base := kit.Name(port.Name)
	name := base
	for n := 2; slices.ContainsFunc(p.links, func(l *link) bool { return l.Name == name }); n++ {
		name = fmt.Sprintf("%s #%d", base, n)
	}
	return name
}

func (r *Rig) connect(l *link, news []Notice) []Notice {
	open := r.ports.driver.Open
	if isGameKit(l.port) {
		open = r.ports.gameKits.open
	}
	told := l.Err != nil
	connection, err := open(l.port, r.receiver(l))
	l.Err = err
	switch {
	case err == nil:
		l.connection = connection
		warmUp(l.profile)
		return append(news, Notice{Event: KitCame, Device: l.Name})
	case !told:
		return append(news, Notice{Event: PortBusy, Device: l.Name, Err: err})
	}
	return news
}

// receiver returns the path of a port's messages to the listener. It allocates nothing unless someone watches.
func (r *Rig) receiver(l *link) midi.Receiver {
	name, epoch := l.Name, time.Now()
	var gestures []kit.Gesture
	var now time.Time
	emit := func(g kit.Gesture) {
		in := kit.Input{Gesture: g, At: now, Device: name, Source: kit.MIDI, Piano: l.reader.Load().Piano()}
		if isGameKit(l.port) {
			in.Source, in.Velocity = kit.Controller, 0
		}
		r.Send(in)
		gestures = append(gestures, g)
	}
	return func(m midi.Message, at time.Time) {
		now, gestures = at, gestures[:0]
		echo := m.Kind() == midi.NoteOn && r.ports.echoes.repeats(l, m, at)
		if !echo {
			l.reader.Load().Read(m, at.Sub(epoch), emit)
		}
		r.ports.recent.add(name, at, m)
		if watcher := r.watcher.Load(); watcher != nil {
			select {
			case *watcher <- Sighting{Device: name, At: at, Message: m, Gestures: slices.Clone(gestures), Echo: echo}:
			default:
			}
		}
	}
}

// warmUp sends a stroke through a rig that nobody listens to, so that a browser has compiled
// that code before the player's first stroke.
func warmUp(profile kit.Profile) {
	var l link
	l.reader.Store(kit.NewReader(profile))
	const snare = 38
	new(Rig).receiver(&l)(midi.Message{Status: midi.NoteOn, Data1: snare, Data2: 100}, time.Now())
}

func (p *ports) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.links {
		if l.connection != nil {
			l.connection.Close()
		}
	}
	p.links = nil
	p.view.Store(&portsView{})
}
