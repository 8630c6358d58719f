package midi

import (
	"time"

	"drumhero/xmtools/smf"
)

// Timed is a message at a time from the start of its file.
type Timed struct {
	Time time.Duration
	Message
}

// ReadFile returns the channel messages of a standard MIDI file, in order of time.
// It refuses a file that has lost some, since each would be scored as a miss.
func ReadFile(data []byte) ([]Timed, error) {
	file, err := smf.Read(data)
	if err != nil {
		return nil, err
	}
	if file.Damage != nil {
		return nil, file.Damage
	}
	messages := make([]Timed, 0, len(file.Events))
	for _, e := range file.Events {
		if e.Status < smf.SystemExclusive {
			messages = append(messages, Timed{file.TimeAt(e.Tick), e.Message})
		}
	}
	return messages, nil
}
