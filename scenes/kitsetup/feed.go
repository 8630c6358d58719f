package kitsetup

import (
	"drumhero/game/rig"
	"drumhero/scenes/shell"
)

// A kitFeed is the messages of every kit, for one screen at a time.
type kitFeed struct {
	sightings <-chan rig.Sighting
	stop      func()
}

// next returns a message that has arrived, if there is one. The first call starts the feed.
func (f *kitFeed) next(a *shell.App) (s rig.Sighting, ok bool) {
	if f.stop == nil {
		f.sightings, f.stop = a.Rig.Watch()
	}
	select {
	case s = <-f.sightings:
		return s, true
	default:
		return s, false
	}
}

func (f *kitFeed) close() {
	if f.stop != nil {
		f.stop()
	}
	*f = kitFeed{}
}
