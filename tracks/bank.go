package tracks

import (
	"drumhero/tracks/internal/synth"
	"drumhero/xmtools/gm"
)

// Bank returns our own General MIDI bank, which the synthesizer of the bundled songs makes as it is needed.
func Bank() gm.Bank { return synth.Bank{} }
