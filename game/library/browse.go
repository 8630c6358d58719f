package library

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"drumhero/game/source"
	"drumhero/internal/printable"
	"drumhero/internal/userdirs"
)

// Place is a folder or a file that a picker offers.
type Place struct {
	// Name is fit to show.
	Name, Path string
	Folder     bool
}

// Matches reports whether the name holds text, whatever the case and accents.
func (p Place) Matches(text string) bool { return strings.Contains(fold(p.Name), fold(text)) }

// Browse lists the folders in a folder, and then the files that are named as songs or archives, or that
// have one of some more extensions. The empty name lists the usual places to start from.
func Browse(folder string, more ...string) ([]Place, error) {
	if folder == "" {
		return startingPlaces(), nil
	}
	children, err := os.ReadDir(folder)
	if err != nil {
		return nil, source.About(folder, err)
	}
	var folders, files []Place
	for _, child := range children {
		name := child.Name()
		p := Place{Name: printable.Text(name), Path: filepath.Join(folder, name)}
		p.Folder = child.IsDir() || !child.Type().IsRegular() && source.IsFolder(p.Path)
		switch {
		case source.Hidden(name):
		case p.Folder:
			folders = append(folders, p)
		case source.NamedAsSong(name), strings.EqualFold(filepath.Ext(name), ".sf2"), source.NamedAsArchive(name),
			slices.Contains(more, strings.ToLower(filepath.Ext(name))):
			files = append(files, p)
		}
	}
	for _, places := range [][]Place{folders, files} {
		slices.SortStableFunc(places, func(a, b Place) int {
			return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
		})
	}
	return append(folders, files...), nil
}

// Parent returns the folder above one, or the empty name from the top of a drive.
func Parent(folder string) string {
	if parent := filepath.Dir(folder); parent != folder {
		return parent
	}
	return ""
}

func startingPlaces() (places []Place) {
	offer := func(name, folder string) {
		if source.IsFolder(folder) {
			places = append(places, Place{name, folder, true})
		}
	}
	own := userdirs.Find()
	for _, folder := range []string{own.Music, own.Downloads, own.Desktop, own.Documents} {
		if folder != own.Home { // A folder that the user has turned off is set to their home.
			offer(filepath.Base(folder), folder)
		}
	}
	offer("Home", own.Home)
	if runtime.GOOS == "windows" {
		for letter := 'C'; letter <= 'Z'; letter++ {
			offer(fmt.Sprintf("Drive %c:", letter), fmt.Sprintf(`%c:\`, letter))
		}
		return places
	}
	for _, drives := range []string{"/Volumes", "/run/media", "/media"} {
		offer("Drives in "+drives, drives)
	}
	offer("Computer", "/")
	return places
}
