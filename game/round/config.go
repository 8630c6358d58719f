package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/enum"
)

// The slowest and fastest speeds at which a song is played.
const (
	MinSpeed = 0.4
	MaxSpeed = 1.5
)

// Config describes a round. Only Song, Output and Seats are needed.
type Config struct {
	Song   *song.Song
	Output audio.Output
	Seats  []Seat
	// Mode goes into the takes. A seat on Autoplay records take.Autoplay regardless.
	// In take.Jam nothing is judged, and each seat's whole part leaves the backing.
	Mode take.Mode
	// Speed stretches time and leaves the pitch alone. Zero means 1.
	Speed      float64
	Strictness judge.Strictness
	JudgeOpen  bool
	// Span is what to play. A zero To means the song's end, and zero Passes means one.
	Span  chart.Span
	Click Click
	// Guide is the gain at which the charted notes still play in the backing. Zero leaves holes.
	Guide float32
	// Correction returns how late a device's strokes arrive, as found by calibration. It may be nil.
	Correction func(device string) time.Duration
	// Effects hold from the start.
	Effects take.Effects
	// Companion may be nil.
	Companion Companion

	// A replay has a take's changes in place of Effects, and a jam's ends at until.
	changes changes
	until   time.Duration
}

// Seat is one player's place in a round.
type Seat struct {
	// Options choose the chart.
	Options chart.Options
	// Device is the name of the player's device. A seat with none takes every device that no other seat names.
	Device string
	// Autoplay plays every note perfectly, and Script, if not nil, plays a take back. Neither listens to a device.
	Autoplay bool
	Script   []take.Event
}

// Click says when a click follows the song.
type Click struct {
	When ClickWhen
	// HeardBars and SilentBars, if both are set, make the click drop out in turns, to test the player's own time.
	HeardBars, SilentBars int
}

// ClickWhen is a choice of where the click plays. The count-in always does.
type ClickWhen uint8

// The choices.
const (
	// InRests keeps the tempo through long stretches with no notes.
	InRests ClickWhen = iota
	Always
	Never
)

var clickNames = []string{InRests: "in-rests", Always: "always", Never: "never"}

// MarshalText returns the choice's name.
func (w ClickWhen) MarshalText() ([]byte, error) { return []byte(clickNames[w]), nil }

// UnmarshalText reads a choice's name.
func (w *ClickWhen) UnmarshalText(name []byte) error { return enum.Parse(w, "click", clickNames, name) }

// ChartOptions returns the choice of chart that a take was played on.
func ChartOptions(h take.Header) chart.Options {
	return chart.Options{Part: h.Part, Level: h.Level, Keyed: h.Keyed, Pads: h.Pads, Resting: h.Resting}
}

// Replay returns the configuration that plays a take back, short of an Output.
func Replay(s *song.Song, t *take.Take) Config {
	c := Config{
		Song: s, Mode: t.Mode, Speed: t.Speed, Strictness: t.Strictness, JudgeOpen: t.JudgeOpen,
		Span:    chart.Span{From: t.From, To: t.To, Passes: t.Passes},
		Click:   Click{When: Never},
		Seats:   []Seat{{Options: ChartOptions(t.Header), Script: append([]take.Event{}, t.Events...)}},
		changes: t.Changes,
	}
	if c.free() {
		c.until = t.Reached
	}
	return c
}

// complete fills in what the zero values mean.
func (c Config) complete() Config {
	if c.Speed == 0 {
		c.Speed = 1
	}
	if end := c.Song.Seq.Duration(); c.Span.To == 0 || c.Span.To > end {
		c.Span.To = end
	}
	c.Span.From = min(c.Span.From, c.Span.To)
	if c.Span.Passes == 0 {
		c.Span.Passes = 1
	}
	if len(c.changes) == 0 {
		c.changes = changes{{Time: c.Span.From, Effects: c.Effects}}
	}
	return c
}

func (c Config) free() bool { return c.Mode == take.Jam }

// start returns the run-on time at which the round begins.
func (c Config) start() time.Duration { return max(c.Span.From, c.changes[0].Time) }

func (c Config) rules() judge.Rules {
	return judge.Rules{Span: c.Span, Speed: c.Speed, Strictness: c.Strictness, JudgeOpen: c.JudgeOpen, Free: c.free()}
}

// end returns the run-on time at which the last pass ends.
func (c Config) end() time.Duration {
	if c.until > 0 {
		return c.until
	}
	if c.Span.Passes == chart.Endless {
		return never
	}
	return c.Span.From + time.Duration(c.Span.Passes)*c.Span.Period()
}

// window returns the most song time by which a stroke may miss its note and still take it.
func (c Config) window() time.Duration { return c.inSong(c.Strictness.Windows().OK) }

// closes returns the run-on time after which no stroke can count.
func (c Config) closes() time.Duration { return c.end() + c.window() }

// never is later than any time in a round, with room to add to it.
const never = 100 * 365 * 24 * time.Hour

// inSong converts a stretch of real time to song time, and inReal converts it back.
func (c Config) inSong(d time.Duration) time.Duration { return time.Duration(float64(d) * c.Speed) }

func (c Config) inReal(d time.Duration) time.Duration { return time.Duration(float64(d) / c.Speed) }

func (c Config) correction(device string) time.Duration {
	if c.Correction == nil {
		return 0
	}
	return c.Correction(device)
}
