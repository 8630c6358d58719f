package main

import (
	"os"
	"path/filepath"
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
	memory := store.Memory()
	ts.Check(take.OpenHistory(memory).Save(played))
	file, err := memory.Read("takes/" + played.ID + ".take")
	ts.Check(err)
	putTake(ts, played.ID, file)
}

func putTake(ts *testscript.TestScript, id string, file []byte) {
	folder := filepath.Join(ts.Getenv("DRUMHERO_HOME"), "takes")
	ts.Check(os.MkdirAll(folder, 0o700))
	ts.Check(os.WriteFile(filepath.Join(folder, id+".take"), file, 0o600))
}

// tear N saves so many takes that cannot be read.
func tear(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	for i := range count {
		putTake(ts, "torn"+strconv.Itoa(i), []byte("torn"))
	}
}
