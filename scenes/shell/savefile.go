package shell

import (
	"fmt"
	"io"

	"drumhero/internal/printable"
	"drumhero/scenes/ui"
)

// SaveFile writes a file for the player while they wait, and says where it went: into their Downloads
// folder, beside any file of that name, or as a browser's download. name must be a plain file name.
func (a *App) SaveFile(label, name string, write func(*Job, io.Writer) error) {
	// The game waits for a cancelled file to be cleared away.
	workOn(a, a.Go, label, func(job *Job) (string, error) {
		place, err := deliver(name, func(w io.Writer) error { return write(job, job.Progress.Writer(w)) })
		if err != nil {
			return "", fmt.Errorf("%s could not be saved: %w", printable.Text(name), err)
		}
		return place, nil
	}, func(place string) { a.UI.Toast("Saved "+printable.Text(place), ui.Green) })
}
