package rig

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"drumhero/game/kit"
	"drumhero/game/midi"
)

// GameKitState is what the window sees of one console game's drum kit.
type GameKitState struct {
	// ID tells it from other controllers while it is plugged in.
	ID int
	// Name is kit.RockBand or kit.GuitarHero.
	Name    string
	Buttons kit.Buttons
}

// UpdateGameKits takes the game kits that are plugged in, and plays the strokes that they have made.
// Only the window can read controllers, so it calls this in every frame.
func (r *Rig) UpdateGameKits(states []GameKitState, at time.Time) {
	r.ports.gameKits.update(states, at)
}

// gameKits offers the game kits as MIDI ports.
type gameKits struct {
	mu      sync.Mutex
	plugged []*gameKit
}

// A gameKit is one such port, and the connection to it.
type gameKit struct {
	all     *gameKits
	id      int
	port    midi.Port
	buttons kit.GameKit
	receive midi.Receiver
}

const gameKitPrefix = "game kit "

func isGameKit(port midi.Port) bool { return strings.HasPrefix(port.ID, gameKitPrefix) }

func (g *gameKits) update(states []GameKitState, at time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.plugged = slices.DeleteFunc(g.plugged, func(k *gameKit) bool {
		return !slices.ContainsFunc(states, func(s GameKitState) bool { return s.ID == k.id })
	})
	for _, state := range states {
		i := slices.IndexFunc(g.plugged, func(k *gameKit) bool { return k.id == state.ID })
		if i < 0 {
			i = len(g.plugged)
			port := midi.Port{ID: gameKitPrefix + strconv.Itoa(state.ID), Name: state.Name}
			g.plugged = append(g.plugged, &gameKit{all: g, id: state.ID, port: port})
		}
		k := g.plugged[i]
		k.buttons.Update(state.Buttons, func(m midi.Message) {
			if k.receive != nil {
				k.receive(m, at)
			}
		})
	}
}

func (g *gameKits) ports() (ports []midi.Port) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, k := range g.plugged {
		ports = append(ports, k.port)
	}
	return ports
}

func (g *gameKits) open(port midi.Port, receive midi.Receiver) (midi.Connection, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, k := range g.plugged {
		if k.port == port {
			k.receive = receive
			return k, nil
		}
	}
	return nil, fs.ErrNotExist
}

func (k *gameKit) Alive() bool {
	k.all.mu.Lock()
	defer k.all.mu.Unlock()
	return slices.Contains(k.all.plugged, k)
}

func (k *gameKit) Close() error {
	k.all.mu.Lock()
	defer k.all.mu.Unlock()
	k.receive = nil
	return nil
}
