//go:build !js

package pick

import (
	"drumhero/scenes/shell"
)

// AddSongs lets the player pick folders of songs, or a backup.
func AddSongs(a *shell.App) { a.Push(new(foldersScreen)) }

// askText has nothing to add on a desktop, where any typing reaches the search.
func askText(_, text string) string { return text }
