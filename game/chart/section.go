package chart

import "sort"

// Section is a run of bars that belong together, such as an intro or a chorus.
type Section struct {
	// Name is for a screen or a sheet. Sections with the same music have the same name.
	Name string
	// First is the index in Grid.Bars of its first bar, and Bars the number of them.
	First, Bars int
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

// EndsSection reports whether a bar is the last of its section.
func (g Grid) EndsSection(bar int) bool {
	section := g.SectionOf(bar)
	return section.Bars > 0 && section.Last() == bar
}
