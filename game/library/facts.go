package library

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/internal/work"
)

// Facts are what charting a song tells of it.
type Facts struct {
	// Charted reports that the rest are known.
	Charted bool
	// ID is the song's identity.
	ID         string
	Length     time.Duration
	BPM        float64
	Difficulty [chart.NumLevels]int
	ownDrums   bool
	// charts and writtenCharts identify the drum part at each level, arranged and as written.
	charts, writtenCharts [chart.NumLevels]take.ChartID

	fingerprint song.Fingerprint
	// samples holds the start of each sample's hash, and corrected the corrections that applied to
	// them. Together they tell, without opening the song, whether it must be charted again.
	samples, corrected string
	// outdated reports that another build of the game charted it.
	outdated bool
}

// HasDrums reports that the song is known to have drums of its own, and not only added ones.
func (f *Facts) HasDrums() bool { return f.ownDrums }

// Contest returns the contest for the song's drums at a level and in a style.
func (f *Facts) Contest(level chart.Level, style take.Style) take.Contest {
	contest := take.Contest{Song: f.ID, Level: level, Style: style, Chart: f.charts[level]}
	if style.AsWritten {
		contest.Chart = f.writtenCharts[level]
	}
	return contest
}

const hashStart = 6

// correcting is the player's corrections, in the form that checks many entries quickly.
type correcting struct {
	song.Corrections
	index song.Index
	// roles holds, by the start of a sample's hash, the roles given to such samples.
	roles map[string][]string
}

func newCorrecting(c song.Corrections) *correcting {
	roles := map[string][]string{}
	for hash, role := range c.Roles {
		start := string(hash[:min(len(hash), hashStart)])
		roles[start] = append(roles[start], role.String())
		slices.Sort(roles[start])
	}
	return &correcting{c, c.Index(), roles}
}

// applying describes the corrections that bear on a song. It is empty if there are none.
func (c *correcting) applying(f *Facts) string {
	var all []byte
	for at := 0; at+hashStart <= len(f.samples); at += hashStart {
		if roles := c.roles[f.samples[at:at+hashStart]]; roles != nil {
			all = fmt.Append(all, at, roles)
		}
	}
	if beat, ok := c.Beats[f.ID]; ok {
		all = fmt.Append(all, beat)
	}
	if len(c.Edits[f.ID])+len(c.Received[f.ID]) > 0 {
		hash := fnv.New64()
		_, _ = fmt.Fprint(hash, c.Edits[f.ID], c.Received[f.ID]) // A hash accepts every write.
		all = hash.Sum(all)
	}
	return string(all)
}

// current reports whether charting an entry's module again would give the same facts.
func (c *correcting) current(e *Entry) bool {
	f := &e.Facts
	return f.Charted && !f.outdated && f.ID == c.index.Identify(f.fingerprint) && f.corrected == c.applying(f) &&
		!slices.ContainsFunc(e.further, func(further *Entry) bool { return !c.current(further) })
}

func (c *correcting) factsOf(s *song.Song, progress work.Progress) (Facts, error) {
	s = s.Corrected(c.Corrections)
	s.Sounds()
	if err := progress.Check(); err != nil {
		return Facts{}, err
	}
	f := Facts{Charted: true, Length: s.Seq.Duration(), BPM: s.Grid().BPM, fingerprint: s.Fingerprint()}
	f.ID = c.index.Identify(f.fingerprint)
	for level := range chart.NumLevels {
		if err := progress.Check(); err != nil {
			return Facts{}, err
		}
		f.Difficulty[level] = s.Chart(chart.Options{Level: level}).Difficulty
		f.charts[level] = take.ChartIDOf(s, chart.Options{Level: level})
		f.writtenCharts[level] = take.ChartIDOf(s, chart.Options{Level: level, AsWritten: true})
	}
	notes := s.Chart(chart.Options{Level: chart.Expert}).Notes
	f.ownDrums = slices.ContainsFunc(notes, func(n chart.Note) bool { return !n.Added })
	var samples strings.Builder
	for _, sound := range s.Sounds() {
		samples.WriteString(string(s.SampleHash(sound.ID)[:hashStart]))
	}
	f.samples = samples.String()
	f.corrected = c.applying(&f)
	return f, nil
}
