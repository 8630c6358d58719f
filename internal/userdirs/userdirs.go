// Package userdirs finds the user's own folders, which may have been moved or have names in another language.
package userdirs

import (
	"sync"

	"github.com/adrg/xdg"
)

// Folders are paths, of folders that need not exist.
type Folders struct{ Home, Music, Downloads, Desktop, Documents string }

// reading guards package xdg's variables.
var reading sync.Mutex

// Find returns the folders as they are set now.
func Find() Folders {
	reading.Lock()
	defer reading.Unlock()
	xdg.Reload()
	dirs := xdg.UserDirs
	return Folders{xdg.Home, dirs.Music, dirs.Download, dirs.Desktop, dirs.Documents}
}
