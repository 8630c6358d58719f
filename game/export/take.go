package export

import (
	"cmp"
	"io"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
)

// TakeFormat is a kind of file that a take is written as.
type TakeFormat struct {
	FileType
	// Use is what it is good for.
	Use string
	// NeedsSong is false where Write takes a nil song.
	NeedsSong bool
	Write     takeWriter
}

type takeWriter func(io.Writer, *song.Song, *take.Take, work.Progress) error

// TakeFormats lists the formats of a take.
var TakeFormats = [...]TakeFormat{
	{WAVFile, "The song as you played it", true, Mixdown{}.Take},
	{MIDIFile, "Your playing on the song's tempo map, for a DAW", true, TakeMIDI},
	{XMFile, "The song with your playing in it, for a tracker", true, TakeXM},
	{FileType{Extension: ".csv", Name: "CSV"}, "A row for each stroke, for a spreadsheet", false, strokesAs(stats.CSV)},
	{FileType{Extension: ".json", Name: "JSON"}, "The same rows, for a program", false, strokesAs(stats.JSON)},
}

// Can reports whether a take of a song can be written in the format.
func (f TakeFormat) Can(s *song.Song) bool {
	return f.FileType != XMFile || ft2.ModuleOf(s.Seq) != nil // The XM is made of the song's own cells.
}

// lengthOf returns the real time that a take lasts.
func lengthOf(s *song.Song, t *take.Take) time.Duration {
	span := spanOf(s, t)
	length := time.Duration(span.Passes) * span.Period()
	if t.Reached > 0 {
		length = min(length, t.Reached-span.From)
	}
	return time.Duration(float64(length) / cmp.Or(t.Speed, 1))
}

func spanOf(s *song.Song, t *take.Take) chart.Span {
	end := s.Seq.Duration()
	return chart.Span{From: min(t.From, end), To: min(cmp.Or(t.To, end), end), Passes: max(t.Passes, 1)}
}

func strokesAs(format stats.Format) takeWriter {
	return func(w io.Writer, _ *song.Song, t *take.Take, _ work.Progress) error {
		return stats.WriteStrokes(w, format, slices.Values([]*take.Take{t}))
	}
}
