package judge

import (
	"time"

	"drumhero/internal/enum"
)

// Strictness chooses a set of timing windows.
type Strictness uint8

// The sets of windows.
const (
	Standard Strictness = iota
	Strict
	Relaxed
)

// Windows are the greatest offsets, either way and in real time, that earn each grade.
type Windows struct {
	Perfect, Good, OK time.Duration
}

const ms = time.Millisecond

var (
	windows = [...]Windows{
		Standard: {30 * ms, 60 * ms, 110 * ms},
		Strict:   {15 * ms, 35 * ms, 70 * ms},
		Relaxed:  {45 * ms, 90 * ms, 140 * ms},
	}
	strictnessNames = []string{Standard: "standard", Strict: "strict", Relaxed: "relaxed"}
)

// Windows returns the set's windows.
func (s Strictness) Windows() Windows { return windows[s] }

func (s Strictness) String() string { return strictnessNames[s] }

// MarshalText returns the set's name.
func (s Strictness) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a set's name.
func (s *Strictness) UnmarshalText(name []byte) error {
	return enum.Parse(s, "set of timing windows", strictnessNames, name)
}

// Grade returns the grade of a stroke that is offset from its note, or Miss if it is too far.
func (w Windows) Grade(offset time.Duration) Grade {
	offset = offset.Abs()
	switch {
	case offset <= w.Perfect:
		return Perfect
	case offset <= w.Good:
		return Good
	case offset <= w.OK:
		return OK
	}
	return Miss
}
