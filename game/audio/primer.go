package audio

import (
	"time"

	"drumhero/xmtools/mix"
)

// A Primer is an Output that can start a stroke's sound before the stroke has been judged, having been told ahead what it
// will be. The stroke's own Start then takes that sound over. If it does not come, or is for another, the sound is stopped.
// Pads are numbers that the caller chooses.
type Primer interface {
	// Bind says that the key which is being struck belongs to a pad, until a Silence command.
	Bind(pad int)
	// Prime says what a pad's next stroke will start on the Player bus, or with nil that this is not known. A Silence command undoes it.
	Prime(pad int, p *Primed)
}

// Primed is the sound of a stroke that has yet to come.
type Primed struct {
	Sound mix.Sound
	// Gains are by the velocity that the device sends, which is zero for one that has none.
	Gains [128]float32
	// From and To bound the stroke's timestamp.
	From, To time.Time
}
