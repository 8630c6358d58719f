package settings

import (
	"io"
	"time"

	"drumhero/game/library"
	"drumhero/scenes/pick"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// dataSettings is the page of the settings for the player's songs and backups.
func dataSettings(a *shell.App, area *ui.Rect) {
	u := a.UI
	const backUp = "Back up\nOne file with your takes, settings, kits and imported songs, for desktop or browser"
	if u.Action(ui.SettingRow(area), backUp, "") {
		name := "drumhero-backup-" + a.Now().Format(time.DateOnly) + ".zip"
		a.SaveFile("Backing up", name, func(job *shell.Job, w io.Writer) error {
			leftOut, err := a.Store.Backup(w, job.Progress)
			for _, why := range leftOut {
				a.Later(func() { a.Report(why) })
			}
			return err
		})
	}
	if u.Action(ui.SettingRow(area), "Restore a backup\nAdds what is missing here, and deletes nothing", "") {
		pick.AddSongs(a)
	}
	if library.HasFolders {
		if u.Action(ui.SettingRow(area), "Song folders\nNew files in them appear by themselves", "") {
			pick.AddSongs(a)
		}
		u.Group(area, "Your data is in")
		wording.DrawPath(u, area.CutTop(24), a.DataFolder, ui.Small)
	}
}
