package main

import (
	"errors"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/midi/miditest"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/check"
	"drumhero/xmtools/xm/xmtest"
)

func TestHeadlessPlayWaitsForAllThatIsMissing(t *testing.T) {
	s, err := song.FromModule("test", xmtest.Module(xmtest.Beat("x...x...x...x..."), xmtest.Kick()))
	check.OK(t, err)
	notice := func(e rig.Event) func(*headless) {
		return func(h *headless) { h.heed(rig.Notice{Event: e, Err: errors.New("unplugged")}) }
	}
	kitLost, kitCame, outputLost, outputBack := notice(rig.KitLost), notice(rig.KitCame), notice(rig.OutputLost), notice(rig.OutputBack)
	pad, sleep := (*headless).togglePause, func(h *headless) { h.session.Pause(time.Now()) }
	for name, c := range map[string]struct {
		steps  []func(*headless)
		paused bool
	}{
		"a sleep":                           {[]func(*headless){sleep}, false},
		"a sleep that loses the output":     {[]func(*headless){sleep, outputLost}, true},
		"the kit back, but not the output":  {[]func(*headless){kitLost, outputLost, kitCame}, true},
		"the output back, but not the kit":  {[]func(*headless){kitLost, outputLost, outputBack}, true},
		"both back":                         {[]func(*headless){kitLost, outputLost, outputBack, kitCame}, false},
		"a new output in the player's rest": {[]func(*headless){pad, outputBack}, true},
		"another kit's pause pad":           {[]func(*headless){kitLost, pad}, false},
	} {
		t.Run(name, func(t *testing.T) {
			equipment := rig.Open(store.Memory(), rig.Options{Output: audio.NewVirtual(48000), MIDI: new(miditest.Driver)})
			defer equipment.Close()
			home := store.Memory()
			services := session.Services{Store: home, Rig: equipment, History: take.OpenHistory(home)}
			opened, err := session.New(services, round.Config{Song: s, Seats: []round.Seat{{}}})
			check.OK(t, err)
			h := headless{rig: equipment, session: opened}
			opened.Resume(time.Now())
			for _, step := range c.steps {
				step(&h)
			}
			h.steer()
			if (opened.Round.State(time.Now()) == round.Paused) != c.paused {
				t.Errorf("paused is %v, want %v", !c.paused, c.paused)
			}
		})
	}
}
