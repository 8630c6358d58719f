package score

import (
	"drumhero/tracks/internal/synth"
	"drumhero/xmtools/xm"
)

// BuiltInKit builds the module that tracks.Kit describes.
func BuiltInKit() *xm.Module {
	const gap = 4 // rows from one sound to the next
	kit := synth.Kits()["studio"]
	var instruments []xm.Instrument
	for _, p := range pads {
		in := kit.Instrument(p.piece)
		in.Samples[0].Transpose += int8(p.note) - int8(xm.C4)
		if p.pan != 0 {
			in.Samples[0].Pan = p.pan
		}
		instruments = append(instruments, in)
	}
	for _, piece := range []synth.Piece{synth.OpenHat, synth.Downbeat, synth.Beat} {
		instruments = append(instruments, kit.Instrument(piece))
	}
	sh := &sheet{
		Module: &xm.Module{
			Title: "Built-in kit", Tracker: tracker, Channels: len(instruments), Linear: true, Speed: 6, Tempo: 125,
		},
		rows: gap * len(instruments),
	}
	for i, in := range instruments {
		sh.addChannel()[gap*i] = xm.Cell{Note: xm.C4, Instrument: sh.addInstrument(in)}
	}
	sh.addPattern(0, sh.rows)
	return sh.Module
}
