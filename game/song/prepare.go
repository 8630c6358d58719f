package song

import (
	"drumhero/game/chart"
	"drumhero/internal/work"
)

// Prepare works out, stage by stage, all that is needed to play the given charts. The song keeps it, so asking
// afterwards costs nothing. Whoever may want to stop waiting calls this first, as the other methods run to their end.
func (s *Song) Prepare(progress work.Progress, charts ...chart.Options) error {
	stages := []func(){
		func() { s.Sounds() },
		func() { s.Grid() },
		func() { s.ID() },
		func() { s.Bank.Level() },
	}
	for _, options := range charts {
		stages = append(stages, func() { s.Chart(options) })
	}
	for done, stage := range stages {
		if err := progress.Step(done, len(stages)); err != nil {
			return err
		}
		stage()
	}
	return progress.Step(len(stages), len(stages))
}
