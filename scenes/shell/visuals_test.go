package shell_test

import (
	"testing"

	"drumhero/game/session"
	"drumhero/scenes/shell/shelltest"
)

func TestAStageIsChosenAsAPlayerWouldWriteIt(t *testing.T) {
	for written, want := range map[string]string{"Skyline": "skyline", "CUBE": "cube", "Off": session.NoStage, "": session.RotateStages, "skylight": "unknown"} {
		d := shelltest.New(t)
		d.Settings.Stage.Choice = written
		d.Settings.Repair()
		got := d.Settings.Stage.Choice
		if one := d.Visuals.Catalog.Chosen(got); one != nil {
			got = one.Name
		} else if d.UnknownStage() != nil {
			got = "unknown"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", written, got, want)
		}
	}
}
