package main

import (
	"fmt"
	"io"

	"drumhero/game/song"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/xmtools/drums"
)

type inspectCmd struct {
	trackArg
	jsonFlag
}

type inspectReport struct {
	Title   string        `json:"title"`
	Seconds float64       `json:"seconds"`
	BPM     float64       `json:"bpm"`
	Sounds  []soundReport `json:"sounds"`
	Remarks []string      `json:"remarks,omitempty"`
	// songs counts those in the same module.
	songs int
}

type soundReport struct {
	Instrument int        `json:"instrument"`
	Sample     int        `json:"sample"`
	Name       string     `json:"name"`
	Role       drums.Role `json:"role"`
	Confidence float64    `json:"confidence"`
	Notes      int        `json:"notes"`
	// Uses counts those of its notes that play other roles.
	Uses   map[drums.Role]int `json:"uses,omitempty"`
	Slices []sliceReport      `json:"slices,omitempty"`
}

type sliceReport struct {
	Frame int32                  `json:"frame"`
	Drums map[drums.Role]float64 `json:"drums"`
}

func reportSlices(slices []drums.Slice) []sliceReport {
	reports := make([]sliceReport, len(slices))
	for i, slice := range slices {
		reports[i] = sliceReport{slice.Frame, map[drums.Role]float64{}}
		for role, strength := range slice.Drums {
			if strength > 0 {
				reports[i].Drums[drums.Role(role)] = rounded(float64(strength), 2)
			}
		}
	}
	return reports
}

func (c inspectCmd) Run() error {
	s, home, err := openSong(c.Track)
	if err != nil {
		return err
	}
	r := inspectReport{
		Title: s.Title, Seconds: rounded(s.Seq.Duration().Seconds(), 6), BPM: rounded(s.Grid().BPM, 2),
		Sounds: []soundReport{}, Remarks: s.Seq.Remarks,
	}
	if !c.JSON {
		r.songs = songsInModule(home, s)
	}
	for _, sound := range s.Sounds() {
		r.Sounds = append(r.Sounds, soundReport{
			sound.ID.Instrument + 1, sound.ID.Sample + 1, sound.Name, sound.Role, rounded(sound.Confidence, 3),
			s.NotesOf(&sound), sound.OtherRoles(), reportSlices(sound.Slices),
		})
	}
	return c.print(r)
}

// songsInModule counts the songs in a song's module. It is zero for MIDI, and for a pipe, which cannot be read again.
func songsInModule(home *store.Store, s *song.Song) int {
	if _, regular := source.FileOf(s.Track); !regular || s.Seq.Score != nil {
		return 0
	}
	file, err := source.Read(home, s.Track, nil).Parse()
	if err != nil {
		return 0
	}
	songs, _ := song.Timelines(file, nil) // One that cannot be played leaves none to tell of.
	return len(songs)
}

func (r inspectReport) text(w io.Writer) {
	fmt.Fprintf(w, "%s, %s, %.0f BPM\n", r.Title, minutes(r.Seconds), r.BPM)
	for _, remark := range r.Remarks {
		fmt.Fprintln(w, remark)
	}
	if r.songs > 1 {
		fmt.Fprintf(w, "The file holds %d songs: --song N chooses one.\n", r.songs)
	}
	fmt.Fprintln(w)
	fmt.Fprintln(w, "INSTRUMENT\tSAMPLE\tROLE\tCONFIDENCE\tNOTES\tNAME")
	for _, s := range r.Sounds {
		fmt.Fprintf(w, "%d\t%d\t%s\t%.0f%%\t%d\t%s\n", s.Instrument, s.Sample, s.Role, 100*s.Confidence, s.Notes, s.Name)
	}
}
