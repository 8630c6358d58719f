package scenes

import (
	"fmt"
	"slices"

	"drumhero/game/library"
	"drumhero/game/setlist"
	"drumhero/scenes/shell"
	"drumhero/scenes/today"
	"drumhero/scenes/ui"
)

// tellShared says what came of a shared file, and asks before any of the player's own changes gives way to it.
func tellShared(a *shell.App, shared library.Shared) {
	a.Refresh()
	receiveLists(a, shared)
	differing := slices.DeleteFunc(slices.Clone(shared.Songs), func(s library.SharedSong) bool { return !s.Differs })
	if len(differing) == 0 {
		a.UI.Toast("You now have the same chart as the sender.", ui.Green)
		return
	}
	which := "“" + differing[0].Title + "”"
	if len(differing) > 1 {
		which = fmt.Sprint(len(differing), " of these songs")
	}
	message := "You have your own edits or corrections for " + which + ", and they have been kept. " +
		"If you take the sender's, yours are set aside, and the song's More menu swaps them back."
	a.Offer("Take the sender's chart?", message, "Take theirs", func() {
		shell.Work(a, "Taking the chart", func(job *shell.Job) (struct{}, error) {
			for _, s := range differing {
				err := s.TakeTheirs(a.Store, job.Progress)
				if err != nil {
					return struct{}{}, err
				}
			}
			return struct{}{}, nil
		}, func(struct{}) {
			a.Refresh()
			a.UI.Toast("You now have the same chart as the sender.", ui.Green)
		})
	})
}

// receiveLists keeps the set lists of a shared file, and shows the first unless the player is in a song.
func receiveLists(a *shell.App, shared library.Shared) {
	now := a.Now()
	a.InOrder(func() {
		names, err := setlist.Receive(a.Store, shared, now)
		a.Later(func() {
			a.Report(err)
			if len(names) == 0 {
				return
			}
			a.UI.Toast("“"+names[0]+"” is under Today, in Set lists and homework.", ui.Green)
			today.ShowReceived(a, names[0])
		})
	})
}
