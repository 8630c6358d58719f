//go:build e2e && (unix || js)

package scenes

import (
	"testing"

	"drumhero/e2e/workload"
	"drumhero/game/chart"
)

// BenchmarkPainted is BenchmarkWaits for the usual song and profile, with the frames that end each wait painted
// at 1280x720 and read back. So it counts the first use of every glyph and shader.
func BenchmarkPainted(b *testing.B) {
	if easel == nil {
		b.Skip("it needs a display, and to be asked for by name")
	}
	emptyHome(b)
	w := startStopwatch(b, "painted")
	w.paint = func() { easel.paint(w.driver) }
	w.time("the first frame", func() {}, nil)
	w.history(workload.Profiles()[1])
	s, usual := w.addSong(workload.Songs()[1].File()), w.Settings.Stage
	for _, stage := range w.stages.catalog.Stages() {
		w.Settings.Stage = StageSettings{Choice: stage.Name, FullDetail: true}
		w.show("the stage "+stage.Label, func() { watchSong(w.App, s, chart.Expert) })
	}
	w.Settings.Stage = usual
	w.songScreens(s)
	w.playing(s)
	w.takeScreens(s)
	w.jamScreens(s)
}
