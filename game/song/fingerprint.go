package song

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"drumhero/internal/turn"
	"drumhero/xmtools/timeline"
)

// Fingerprint describes one version of a song by its music, so that another version can be known for the same song.
type Fingerprint struct {
	// ID is the song's identity unless it is a version of a song that is known.
	ID string `json:"id"`
	// Title is the module's own, in lower case.
	Title string `json:"title,omitempty"`
	// Figures is the number of different figures in the song, and Sketch a MinHash of them:
	// two songs agree in about as many of its slots as the share of figures that they have in common.
	Figures int    `json:"figures,omitempty"`
	Sketch  []byte `json:"sketch,omitempty"`
}

const (
	// figureNotes is the number of notes, in a row on one instrument and channel, that make a figure.
	figureNotes = 5
	slots       = 48
	slotBytes   = 2
)

func fingerprintOf(seq *timeline.Song) Fingerprint {
	figures := figuresOf(seq)
	f := Fingerprint{Title: strings.ToLower(strings.TrimSpace(seq.Title)), Figures: len(figures)}
	whole := sha256.New()
	_ = binary.Write(whole, binary.LittleEndian, figures) // A hash accepts every write.
	if len(figures) < richFigures {
		// So little music could be anyone's: the title and samples must tell such songs apart.
		whole.Write([]byte(f.Title))
		writeSounds(whole, seq)
	}
	f.ID = hex.EncodeToString(whole.Sum(nil)[:8])
	if len(figures) == 0 {
		return f
	}
	for slot := range uint64(slots) {
		turn.Give()
		least := uint64(math.MaxUint64)
		for _, figure := range figures {
			least = min(least, scramble(figure, slot))
		}
		f.Sketch = binary.LittleEndian.AppendUint16(f.Sketch, uint16(least))
	}
	return f
}

// writeSounds writes the hashes of a song's samples. Those of a MIDI file are a bank's, so it writes that song's notes.
func writeSounds(w io.Writer, seq *timeline.Song) {
	for i := 0; seq.Score != nil && i < len(seq.Voices); i++ {
		if v := &seq.Voices[i]; !isFurtherLayer(seq, i) {
			_, _ = fmt.Fprintln(w, seq.Times[v.Start], v.Sound.Instrument, v.Key, v.Velocity)
		}
	}
	for i := 0; seq.Score == nil && i < len(seq.Instruments); i++ {
		for _, sample := range seq.Instruments[i].Samples {
			_, _ = io.WriteString(w, string(hashOf(sample.PCM)))
		}
	}
}

// isFurtherLayer reports whether a voice of a MIDI file plays the same note as the one before it.
func isFurtherLayer(seq *timeline.Song, i int) bool {
	if seq.Score == nil || i == 0 {
		return false
	}
	a, b := &seq.Voices[i-1], &seq.Voices[i]
	return a.Start == b.Start && a.Channel == b.Channel && a.Key == b.Key
}

// figuresOf returns a sorted hash for each different figure. A figure is made of rows and intervals, which
// stay the same when a song is transposed, sped up, reordered or given other samples, instrument numbers or channels.
func figuresOf(seq *timeline.Song) []uint64 {
	type line struct{ channel, instrument int }
	type recent struct {
		last  *timeline.Voice
		steps [figureNotes - 1]uint64
	}
	lines := map[line]*recent{}
	figures := map[uint64]bool{}
	for i := range seq.Voices {
		turn.GiveAt(i)
		v := &seq.Voices[i]
		if v.Retriggered || isFurtherLayer(seq, i) {
			continue
		}
		key := line{v.Channel, v.Sound.Instrument}
		r := lines[key]
		if r == nil {
			lines[key] = &recent{last: v}
			continue
		}
		copy(r.steps[:], r.steps[1:])
		r.steps[len(r.steps)-1] = uint64(v.Row-r.last.Row)<<8 | uint64(v.Key-r.last.Key)
		r.last = v
		// A drum's steady pulse is in every song, so it counts once and not at every row.
		var figure uint64
		if slices.ContainsFunc(r.steps[:], func(step uint64) bool { return step != r.steps[0] }) {
			figure = uint64(seq.Rows[v.Row].Row)
		}
		for _, step := range r.steps {
			figure = scramble(figure, step)
		}
		figures[figure] = true
	}
	return slices.Sorted(maps.Keys(figures))
}

// scramble hashes two numbers into one, with the finalizer of the SplitMix64 generator.
// Stored fingerprints depend on it.
func scramble(a, b uint64) uint64 {
	x := a ^ (b+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
