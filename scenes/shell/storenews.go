package shell

import (
	"fmt"

	"drumhero/scenes/ui"
)

// showStoreNews tells the player of the store's troubles, and of their end.
func (a *App) showStoreNews() {
	const mostToasts = 3
	problems := a.Store.Problems()
	if len(problems) > mostToasts {
		problems = []error{fmt.Errorf("%d stored files have problems. The first: %w", len(problems), problems[0])}
	}
	for _, problem := range problems {
		a.Report(problem)
	}
	holding := a.Store.Holding()
	if a.news.holding && !holding {
		a.UI.Toast("Saving works again, and nothing was lost.", ui.Green)
	}
	a.news.holding = holding
}
