//go:build !js

package scenes

import (
	"bytes"
	"errors"
	"testing"
	"testing/fstest"

	"drumhero/game/chart"
	"drumhero/game/editor"
	"drumhero/game/session"
	"drumhero/game/share"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/scenes/settings"
	"drumhero/scenes/shell/shelltest"
	"drumhero/xmtools/xm/xmtest"
)

func oneSong() fstest.MapFS {
	module := xmtest.Module(xmtest.Beat("x...x...x...x..."), xmtest.Kick())
	return fstest.MapFS{"tune.xm": {Data: xmtest.Bytes(module)}}
}

func TestAddedIsSaidOnlyOfWhatWasAdded(t *testing.T) {
	disk := shelltest.NewFullDisk()
	d := newDriverOn(t, store.New(disk))
	d.Drop(oneSong())
	d.Settle()
	d.Shots("drop-unsaved")
	check.Same(t, [2]bool{d.Shows("1 song could not be saved"), d.Shows("Added")}, [2]bool{true, false})

	disk.MakeRoom()
	check.OK(t, d.Store.Flush())
	d.Settle()
	check.Same(t, d.Shows("Saving works again"), true)
	d.Drop(oneSong())
	d.Settle()
	check.Same(t, [2]bool{d.Shows("Already here: 1 song"), d.Shows("Added")}, [2]bool{true, false})
}

func TestSeveralBadFilesAreShownWithTheirReasons(t *testing.T) {
	d := newDriver(t)
	d.Library.Start()
	d.Drop(fstest.MapFS{"empty.xm": {}, "pack.rar": {Data: []byte("Rar!")}, "torn.zip": {Data: []byte("PK\x03\x04")}})
	d.Until("the bad files are shown", func() bool { return d.Shows("empty.xm") && d.Shows("pack.rar") && d.Shows("torn.zip") })
	d.Shots("drop-bad-files")
}

func TestRestoredLightsAreOfferedAndNotConnected(t *testing.T) {
	old := store.Memory()
	check.OK(t, session.OpenSettings(old).Update(func(s *session.Settings) { s.Lights.Address = "127.0.0.1:9" }))
	var file bytes.Buffer
	leftOut, err := old.Backup(&file, nil)
	check.OK(t, errors.Join(append(leftOut, err)...))

	d := newDriver(t)
	d.Drop(fstest.MapFS{"backup.zip": {Data: file.Bytes()}})
	d.Settle()
	settings.Show(d.App, settings.StagePage)
	d.Settle()
	check.Same(t, d.Settings.Lights.Address, "")
	check.Same(t, d.Shows("127.0.0.1:9"), true)
}

func TestASharedChartReplacesThePlayersOwnOnlyWhenTheyAgree(t *testing.T) {
	d := newDriver(t)
	fixed := func(lane chart.Lane) *song.Song {
		s := d.Song("first-light")
		e := editor.Open(s, chart.Options{}, 0)
		e.Use(editor.Notes, 0, 1, lane)
		e.Apply()
		return s.WithEdits(e.Edits())
	}
	own, theirs := fixed(chart.Tom1), fixed(chart.Tom2)
	check.OK(t, d.Corrections.Update(func(c *song.Corrections) { c.SetEdits(own, own.Edits()) }))
	var file bytes.Buffer
	check.OK(t, share.Write(&file, d.Store, theirs, nil))
	for _, answer := range []struct {
		label string
		want  *song.Song
	}{{"Not now", own}, {"Take theirs", theirs}} {
		d.Drop(fstest.MapFS{"homework.zip": {Data: file.Bytes()}})
		d.Settle()
		d.Shots("drop-shared")
		d.Choose(answer.label)
		check.Same(t, d.Song("first-light").Edits().Equal(answer.want.Edits()), true)
	}
	d.Library.Start()
	for _, want := range []*song.Song{own, theirs} {
		d.Choose("More")
		d.Choose("Swap charts")
		check.Same(t, d.Song("first-light").Edits().Equal(want.Edits()), true)
	}
}

func TestTheTakesOfAVisitorsBackupCanGoToAPlayerOfTheirOwn(t *testing.T) {
	visitor, home := store.Memory(), store.Memory()
	shelltest.SaveHistory(t, visitor, 3, shelltest.Day)
	shelltest.SaveHistory(t, home, 2, shelltest.Day)
	var file bytes.Buffer
	_, err := visitor.Backup(&file, nil)
	check.OK(t, err)
	d := newDriverOn(t, home)
	d.Drop(fstest.MapFS{"backup.zip": {Data: file.Bytes()}})
	d.Settle()
	d.Shots("drop-whose")
	check.Same(t, d.UI.HasFocus("Keep them"), true)
	d.Choose("Someone else's")
	check.Same(t, []int{len(d.History.Summaries()), len(d.History.SummariesOf("Player 2"))}, []int{2, 3})
}
