package play

import (
	"cmp"
	"slices"

	"drumhero/game/chart"
	"drumhero/game/practice"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// A listPlace is the item of a set list that a round plays.
type listPlace struct {
	list  setlist.List
	index int
}

// SetList plays a list through from one of its items. The results of each lead to the next.
func SetList(a *shell.App, list setlist.List, from int) { listPlace{list, from}.start(a, Start) }

func (p listPlace) start(a *shell.App, start func(*shell.App, Setup)) {
	item, isNew := p.list.Items[p.index], false
	attempted := func(s take.Summary) bool { return s.Song == item.Song && s.Ranked() }
	var failure error
	shell.Work(a, "Opening the song", func(job *shell.Job) (s *song.Song, _ error) {
		isNew = item.TakesAPass() && !slices.ContainsFunc(a.History.Summaries(), attempted)
		s, failure = a.SongOf(job, item.Header())
		return s, nil
	}, func(s *song.Song) {
		if a.Report(failure) {
			if !p.isLast() { // A song that is gone does not hold up the rest.
				listPlace{p.list, p.index + 1}.start(a, start)
			}
			return
		}
		setup := NewSetup(a, s, a.Seat(chart.Drums, item.LevelFor(a.Settings.Level)))
		setup.Config = item.Config(setup.Config)
		if isNew && item.Speed == 1 {
			setup = LessonSetup(a, s, practice.Listening)
		}
		setup.place = &p
		start(a, setup)
	})
}

// tell says on the results how a take did against its item, and what comes next.
func (p listPlace) tell(r *review) {
	alone := setlist.List{Items: p.list.Items[p.index:][:1]}
	mark := alone.Marks([]take.Summary{r.Summary()}, func(string) (*take.Take, error) { return r.Take, nil })[0]
	switch item := alone.Items[0]; {
	case item.TakesAPass() && !mark.Reached:
		return // The lesson's own words say what is missing.
	case mark.Reached:
		r.headline, r.mood = "Ticked off", ui.Green
	case mark.Played:
		r.headline, r.mood = "Not yet: the target is "+percent(item.Target), ui.White
	}
	r.detail = "That was the last one on the list."
	if !p.isLast() {
		next := p.list.Items[p.index+1]
		r.detail = "Next: " + next.Title + ". " + cmp.Or(next.Note, next.Facts())
	}
}

func (p listPlace) isLast() bool { return p.index == len(p.list.Items)-1 }

// drawOnward is the button that leads from the results to the next item, or back to the list.
func (p listPlace) drawOnward(a *shell.App, r ui.Rect) {
	switch {
	case p.isLast() && a.UI.Primary(r, "Back to the list"):
		a.Pop()
	case !p.isLast() && a.UI.Primary(r, "Next on the list"):
		listPlace{p.list, p.index + 1}.start(a, StartInstead)
	}
}
