// Package wording is how every screen names the game's things: takes, songs, devices and keys.
// A string that is made with a UI lasts only for that frame.
package wording

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/rig"
	"drumhero/game/stats"
	"drumhero/game/take"
	"drumhero/internal/printable"
	"drumhero/scenes/ui"
)

// Pitch names a MIDI key for this frame, with middle C as C4.
func Pitch(u *ui.UI, key uint8) string {
	names := [...]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}
	return u.Join(names[key%12], u.Int(int(key)/12-1))
}

// Accuracy is that of a tally: "96.4%".
func Accuracy(u *ui.UI, t judge.Tally) string { return u.Accuracy(t.Accuracy(), 1) }

// Spread is how steady some strokes were: "±14 ms".
func Spread(u *ui.UI, s stats.Spread) string { return u.Join("±", u.Millis(s.SD)) }

// Best is a record in brief: "best 90%".
func Best(u *ui.UI, record take.Record) string {
	switch {
	case record.Best != nil:
		return u.Join("best ", u.Accuracy(record.Accuracy(), 0))
	case record.Earlier != nil:
		return u.Join("was ", u.Accuracy(record.Earlier.Tally.Accuracy(), 0))
	}
	return "not played"
}

// Instrument names a melodic part where its song is not at hand. It is empty for the drums.
func Instrument(u *ui.UI, part chart.Part) string {
	if part == chart.Drums {
		return ""
	}
	return u.Join("Instrument ", u.Int(int(part)))
}

// TakeFacts says what was played and how: "Hard · 80% speed · practice".
func TakeFacts(u *ui.UI, t *take.Header) string {
	var speed, mode string
	if t.Speed != 1 {
		speed = u.Join(u.Percent(t.Speed, 0), " speed")
	}
	switch {
	case t.Mode == take.Jam:
		return "Jam"
	case t.Mode != take.Play:
		mode = t.Mode.String()
	case !t.Finished:
		mode = "quit early"
	}
	if t.Guest {
		mode = u.Facts(mode, "guest")
	}
	var written, fills string
	if t.AsWritten {
		written = "as written"
	}
	if t.FreeFills {
		fills = "free fills"
	}
	level := t.Level.Label()
	if practice.IsLesson(t.Track) && t.Level == practice.LessonLevel {
		level = "Lesson"
	}
	return u.Facts(Instrument(u, t.Part), level, written, fills, speed, mode)
}

// EntryFacts is the line under a song's title in a list.
func EntryFacts(u *ui.UI, e *library.Entry) string {
	var tempo, length string
	if e.Length > 0 {
		tempo, length = u.BPM(e.BPM), u.Clock(e.Length)
	}
	if e.Bundled != nil {
		return u.Facts(tempo, length, e.Bundled.Style)
	}
	if e.Folder == "" {
		return u.Facts(tempo, length, "your song")
	}
	return u.Facts(tempo, length, e.Folder)
}

// DrawPath keeps the end of a path that is too long.
func DrawPath(u *ui.UI, r ui.Rect, path string, style ui.Style) {
	path = printable.Text(path)
	if u.Width(path, style) > r.W {
		for i := range path {
			if u.Width(path[i:], style) <= r.W-style.Size*1.2 {
				path = u.Join("…", path[i:])
				break
			}
		}
	}
	u.Text(r, path, style)
}

// Preset says where a profile's notes came from.
func Preset(preset string) string {
	switch strings.ToLower(preset) {
	case "":
		return "Your own set-up"
	case "roland":
		return "Roland preset"
	case "alesis":
		return "Alesis preset"
	case "yamaha":
		return "Yamaha preset"
	case "rockband":
		return "Rock Band preset"
	case "guitarhero":
		return "Guitar Hero preset"
	}
	return "General MIDI preset"
}

// Device names a device on a screen.
func Device(device string) string {
	switch device {
	case kit.Keyboard.String():
		return "Computer keys"
	case kit.Controller.String():
		return "Game controller"
	case kit.Touch.String():
		return "Touch pads"
	}
	return device
}

// LaneKeys returns what is printed on each lane's keys.
func LaneKeys(keys rig.Bindings) (names [chart.NumLanes]string) {
	for lane := range chart.NumLanes {
		names[lane] = Keys(keys.Of(lane))
	}
	return names
}

// Keys returns what is printed on the keys that bindings name.
func Keys(names []string) string {
	var labels []string
	for _, name := range names {
		var key ebiten.Key
		if key.UnmarshalText([]byte(name)) == nil {
			labels = append(labels, ui.KeyLabel(key))
		}
	}
	return strings.Join(labels, " · ")
}
