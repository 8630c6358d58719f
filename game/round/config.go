package round

import (
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/song"
	"drumhero/game/take"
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
	// FreeFills leaves the last bar of each section to a drummer's own fill.
	FreeFills bool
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

	// A replay has a take's changes in place of Effects, and ends at until if the take was quit.
	changes changes
	until   time.Duration
}

// Seat is one player's place in a round.
type Seat struct {
	// Options choose the chart.
	Options chart.Options
	// Device is the name of the player's device. A seat with none takes every device that no other seat names.
	Device string
	// Player goes into the take. Without one, a second seat is a guest's.
	Player string
	// Autoplay plays every note perfectly, and Script, if not nil, is played and judged.
	// Neither listens to a device.
	Autoplay bool
	Script   []take.Event
	// Take, if not nil, is the one that Script comes from. It is then played back as it was judged. Replay sets it.
	Take *take.Take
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

func (c Config) jam() bool { return c.Mode == take.Jam }

// start returns the run-on time at which the round begins.
func (c Config) start() time.Duration { return max(c.Span.From, c.changes[0].Time) }

func (c Config) rules() judge.Rules {
	return judge.Rules{
		Span: c.Span, Grid: c.Song.Grid(), Speed: c.Speed,
		Strictness: c.Strictness, JudgeOpen: c.JudgeOpen, FreeFills: c.FreeFills, Jam: c.jam(),
	}
}

// end returns the run-on time at which the last pass ends.
func (c Config) end() time.Duration {
	if c.until > 0 {
		return c.until
	}
	if c.Span.Passes == chart.Endless {
		return never
	}
	return c.Span.From + c.Span.Shift(c.Span.Passes)
}

// window returns the most song time by which a stroke may miss its note and still take it.
func (c Config) window() time.Duration { return c.inSong(c.Strictness.Windows().OK) }

// closes returns the run-on time after which no stroke can count.
func (c Config) closes() time.Duration {
	if c.until > 0 {
		return c.until
	}
	return c.end() + c.window()
}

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
