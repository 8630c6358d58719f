package chart

import (
	"sort"
	"strings"
	"time"
)

// Section is a run of bars that belong together, such as an intro or a chorus.
type Section struct {
	// Name is for a screen or a sheet. Sections with the same music have the same name.
	Name string
	// First is the index in Grid.Bars of its first bar, and Bars the number of them.
	First, Bars int
	// Silent marks a section of a lesson in which the player keeps time with nothing to hear or to see.
	Silent bool
}

// SectionName returns a name that a file gives to a section, cut to a length that screens have room for.
func SectionName(given string) string {
	const longest = 24 // letters
	name := []rune(strings.TrimSpace(given))
	return string(name[:min(len(name), longest)])
}

// Theme starts the name of a section that is known only by a letter.
const Theme = "Theme "

// Letter returns a theme's letter, for where its name does not fit. It is empty for any other section.
func (s Section) Letter() string {
	if letter, ok := strings.CutPrefix(s.Name, Theme); ok {
		return letter
	}
	return ""
}

// Last returns the index of the section's last bar.
func (s Section) Last() int { return s.First + s.Bars - 1 }

// SectionOf returns the section that holds a bar, or the zero Section if none does.
func (g Grid) SectionOf(bar int) Section {
	i := sort.Search(len(g.Sections), func(i int) bool { return g.Sections[i].Last() >= bar })
	if bar < 0 || i == len(g.Sections) {
		return Section{}
	}
	return g.Sections[i]
}

// SilentAt reports whether a time is in a silent section.
func (g Grid) SilentAt(t time.Duration) bool { return g.SectionOf(g.BarAt(t)).Silent }

// NameAt returns the name of the section that starts with a bar. It is empty if none does, or if the song has only one.
func (g Grid) NameAt(bar int) string {
	if section := g.SectionOf(bar); section.First == bar && len(g.Sections) > 1 {
		return section.Name
	}
	return ""
}

// BarTimes returns the time of each bar, and then the end of the last.
func (g Grid) BarTimes() []time.Duration {
	times := make([]time.Duration, len(g.Bars)+1)
	for i := range times {
		times[i] = g.BarTime(i)
	}
	return times
}

// EndsSection reports whether a bar is the last of its section.
func (g Grid) EndsSection(bar int) bool {
	section := g.SectionOf(bar)
	return section.Bars > 0 && section.Last() == bar
}
