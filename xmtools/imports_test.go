package xmtools_test

import (
	"go/build"
	"path"
	"slices"
	"testing"
)

// These packages work on any song, so a new format must cost them nothing.
func TestTheEngineKnowsNoFormat(t *testing.T) {
	frontEnds := []string{"formats", "ft2", "gm", "it", "itplay", "sf2", "smf", "xm"}
	for _, folder := range []string{
		"timeline", "mix", "drums", "drums/internal/measure",
		"../game/chart", "../game/beat", "../game/arrange", "../game/round", "../game/voicer", "../scenes/stage",
	} {
		pkg, err := build.ImportDir(folder, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range pkg.Imports {
			if path.Dir(imported) == "drumhero/xmtools" && slices.Contains(frontEnds, path.Base(imported)) {
				t.Errorf("%s imports %s", folder, imported)
			}
		}
	}
}
