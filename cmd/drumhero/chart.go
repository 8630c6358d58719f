package main

import (
	"fmt"
	"io"

	"drumhero/game/chart"
)

type chartCmd struct {
	trackArg
	partFlags
	jsonFlag
}

type chartReport struct {
	Seconds float64      `json:"seconds"`
	Notes   []noteReport `json:"notes"`
	Bars    []barReport  `json:"bars"`
	Doubts  []string     `json:"doubts"`
}

type barReport struct {
	Time    float64 `json:"time"`
	Beats   int     `json:"beats"`
	Section string  `json:"section"`
}

type noteReport struct {
	Time     float64    `json:"time"`
	Lane     chart.Lane `json:"lane"`
	Velocity float64    `json:"velocity"`
	Open     bool       `json:"open"`
	Added    bool       `json:"added"`
	Optional bool       `json:"optional"`
	Grace    uint8      `json:"grace"`
	Edited   bool       `json:"edited,omitempty"`
	Hand     chart.Hand `json:"hand,omitempty"`
	// Key and Length belong to the notes of a melodic part.
	Key    *uint8   `json:"key,omitempty"`
	Length *float64 `json:"length,omitempty"`
}

func (c chartCmd) Run() error {
	s, _, err := openSong(c.Track)
	if err != nil {
		return err
	}
	options, err := c.options(s)
	if err != nil {
		return err
	}
	r := chartReport{rounded(s.Seq.Duration().Seconds(), 6), []noteReport{}, []barReport{}, []string{}}
	grid := s.Grid()
	for i, bar := range grid.Bars {
		r.Bars = append(r.Bars, barReport{rounded(grid.BarTime(i).Seconds(), 9), bar.Beats, grid.SectionOf(i).Name})
	}
	for _, doubt := range s.Doubts() {
		r.Doubts = append(r.Doubts, doubt.Text)
	}
	for _, n := range s.Chart(options).Notes {
		note := noteReport{
			Time: rounded(n.Time.Seconds(), 9), Lane: n.Lane, Velocity: float64(n.Velocity) / 127,
			Open: n.Open, Added: n.Added, Optional: n.Optional, Grace: n.Grace, Edited: n.Edited, Hand: n.Hand,
		}
		if options.Part != chart.Drums {
			note.Key, note.Length = new(n.Key), new(rounded(n.Length.Seconds(), 9))
		}
		r.Notes = append(r.Notes, note)
	}
	return c.print(r)
}

func (r chartReport) text(w io.Writer) {
	if len(r.Notes) == 0 {
		fmt.Fprintln(w,
			`The song has no notes for this part. "drumhero inspect" lists its sounds; --instrument N charts one.`)
		return
	}
	fmt.Fprintln(w, "SECONDS\tLANE\tVELOCITY")
	for _, n := range r.Notes {
		fmt.Fprintf(w, "%.3f\t%s\t%.2f", n.Time, n.Lane, n.Velocity)
		if n.Open {
			fmt.Fprint(w, " open")
		}
		if n.Added {
			fmt.Fprint(w, " added")
		}
		if n.Optional {
			fmt.Fprint(w, " optional")
		}
		fmt.Fprint(w, [...]string{"", " flam", " drag"}[n.Grace])
		if n.Edited {
			fmt.Fprint(w, " edited")
		}
		if n.Hand != chart.EitherHand {
			fmt.Fprint(w, " ", n.Hand)
		}
		if n.Key != nil {
			fmt.Fprintf(w, " key %d for %.3f s", *n.Key, *n.Length)
		}
		fmt.Fprintln(w)
	}
}
