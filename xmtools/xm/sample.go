package xm

import (
	"drumhero/internal/turn"
	"drumhero/xmtools/internal/raw"
)

// The bits of an XM sample's flags. Stereo is ModPlug Tracker's addition.
const (
	sampleForward  = 0x01
	samplePingPong = 0x02
	sampleSixteen  = 0x10
	sampleStereo   = 0x20
)

// adpcmMark, in place of the length of a sample's name, says that ModPlug Tracker has packed it.
const adpcmMark = 0xAD

// storedSample says how a file holds a sample's PCM.
type storedSample struct {
	*Sample
	size          int // in bytes, once unpacked
	stereo, adpcm bool
}

func readSampleHeader(header block, s *Sample) storedSample {
	flags := header.U8(14)
	*s = Sample{
		Name:      header.Name(18, 22),
		EightBit:  flags&sampleSixteen == 0,
		Volume:    min(header.U8(12), 64),
		Finetune:  int8(header.U8(13)),
		Pan:       header.U8(15),
		Transpose: int8(header.U8(16)),
	}
	stored := storedSample{Sample: s, size: header.Size(0), stereo: flags&sampleStereo != 0}
	stored.adpcm = header.U8(17) == adpcmMark && s.EightBit && !stored.stereo
	frame := s.frameSize()
	if stored.stereo {
		frame *= 2
	}
	s.LoopStart = header.Size(4) / frame
	s.LoopEnd = s.LoopStart + header.Size(8)/frame
	switch {
	case flags&samplePingPong != 0:
		s.Loop = PingPong
	case flags&sampleForward != 0:
		s.Loop = Forward
	}
	return stored
}

// samples reads the PCM of every sample that is waiting.
func (r *xmReader) samples() {
	for _, s := range r.waiting {
		turn.Give()
		if r.rest.Has(4, "OggS") {
			r.refuse(errOgg)
			return
		}
		switch {
		case s.adpcm:
			r.room -= min(s.size/2, len(r.rest))
			if r.room < 0 {
				r.refuse(raw.ErrTooLarge)
				return
			}
			s.PCM = raw.ADPCM(&r.rest, s.size)
		case s.stereo:
			data := r.rest.Take(s.size)
			side := s.size / 2 / s.frameSize() * s.frameSize()
			s.Left = raw.Deltas(data.Take(side), s.EightBit)
			s.Right = raw.Deltas(data.Take(side), s.EightBit)
			s.Right = append(s.Right, s.Left[len(s.Right):]...) // The file may end within the second side.
			s.PCM = raw.Mean(s.Left, s.Right)
			s.EightBit = false
		default:
			s.PCM = raw.Deltas(r.rest.Take(s.size), s.EightBit)
		}
		s.fitLoop()
	}
	r.waiting = r.waiting[:0]
}

func (s *Sample) frameSize() int {
	if s.EightBit {
		return 1
	}
	return 2
}

// fitLoop holds the loop within the PCM, and drops it if nothing is left.
func (s *Sample) fitLoop() {
	s.LoopEnd = min(s.LoopEnd, len(s.PCM))
	if s.Loop == NoLoop || s.LoopStart >= s.LoopEnd {
		s.Loop, s.LoopStart, s.LoopEnd = NoLoop, 0, 0
	}
}
