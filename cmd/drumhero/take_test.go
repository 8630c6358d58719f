package main

import (
	"fmt"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"

	"drumhero/game/chart"
	"drumhero/game/library"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/xmtools/drums"
	"drumhero/xmtools/timeline"
)

// keep SONG ID saves a perfect take that was played while the song's first instrument was taken to be melodic.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	s, err := library.OpenUncorrected(nil, ts.MkAbs(args[0]), nil)
	ts.Check(err)
	var corrections song.Corrections
	corrections.SetRole(s, timeline.SoundID{}, drums.Melodic)
	s = s.Corrected(corrections)
	options := chart.Options{Level: chart.Expert, AsWritten: true}
	seat := round.Seat{Options: options, Script: round.Perfect(s.Chart(options), 0, s.Seq.Duration())}
	played := round.Score(round.Config{Song: s, Seats: []round.Seat{seat}}, 0)[0]
	played.ID = args[1]
	ts.Check(take.OpenHistory(store.At(ts.Getenv("DRUMHERO_HOME"))).Save(played))
}

// tear N saves so many takes that cannot be read.
func tear(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	for i := range count {
		ts.Check(store.At(ts.Getenv("DRUMHERO_HOME")).Write(fmt.Sprintf("takes/torn%d.take", i), []byte("torn")))
	}
}
