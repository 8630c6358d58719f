//go:build !js

package scenes

import (
	"bytes"
	"errors"
	"testing"
	"testing/fstest"

	"drumhero/game/session"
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
