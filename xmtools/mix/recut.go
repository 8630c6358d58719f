package mix

import "drumhero/xmtools/timeline"

// slicer plays a drum loop as one voice for each row. Each starts on its row at
// any speed, from the place that the loop has reached on that row as written.
type slicer struct {
	written *timeline.Voice
	// The next slice starts on tick, in row, from offset, under the first of controls.
	tick     timeline.Tick
	row      int
	offset   float64
	controls []timeline.Control
}

func newSlicer(v *timeline.Voice) slicer {
	return slicer{written: v, tick: v.Start, row: int(v.Row), offset: float64(v.Offset), controls: v.Controls}
}

func (s *slicer) done() bool { return s.tick >= s.written.End }

// end returns the tick on which the next slice ends.
func (s *slicer) end(song *timeline.Song) timeline.Tick {
	if s.row+1 < len(song.Rows) {
		return min(s.written.End, song.Rows[s.row+1].Start)
	}
	return s.written.End
}

// next returns the next slice and moves past it.
func (s *slicer) next(b *Bank, p pace) voice {
	song := b.song
	end := s.end(song)
	// A stroke may fall on any row, so a slice rises quickly whatever the song's ramps.
	p.rise, p.fall = p.seam()/5, p.seam()
	cut := p.frame(song, end)
	if p.speed < 1 {
		// Slowed down, a slice must have faded before it reaches the next row's stroke, which would be heard twice.
		cut = min(cut, p.frame(song, s.tick)+p.rate.Frames(song.Times[end]-song.Times[s.tick], 1)-p.fall)
	}
	v := b.voiceFrom(s.written, s.controls, s.tick, position(s.offset*float64(oneFrame)), cut, p)
	s.skip(song)
	return v
}

// skip moves past the next slice.
func (s *slicer) skip(song *timeline.Song) {
	for end := s.end(song); s.tick < end; {
		rate, until := s.controls[0].Rate, end
		if len(s.controls) > 1 && s.written.Start+s.controls[1].After <= end {
			s.controls = s.controls[1:]
			until = s.written.Start + s.controls[0].After
		}
		s.offset += float64(rate) * (song.Times[until] - song.Times[s.tick]).Seconds()
		s.tick = until
	}
	s.row++
}
