// Package backup knows every kind of file that the game stores, as a restore must: to migrate
// and merge the documents, and to tell a sound take, loop or song from a damaged one.
package backup

import (
	"encoding/json"
	"errors"
	"os"

	"drumhero/game/jam"
	"drumhero/game/library"
	"drumhero/game/lights"
	"drumhero/game/player"
	"drumhero/game/practice"
	"drumhero/game/rig"
	"drumhero/game/session"
	"drumhero/game/setlist"
	"drumhero/game/song"
	"drumhero/game/soundfont"
	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/work"
)

// Rules opens each document of a store, and returns the rest of what Store.Restore needs to know.
func Rules(s *store.Store) store.Rules {
	settings := session.OpenSettings(s)
	rig.OpenDocuments(s)
	practice.Open(s)
	history := take.OpenHistory(s)
	player.Open(s, history)
	setlist.Open(s)
	song.OpenCorrections(s)
	library.OpenDocuments(s)
	soundfont.OpenChoice(s)
	lights.OpenAnimations(s)
	return store.Rules{
		Checks: map[string]func([]byte) error{
			".take":    take.CheckFile,
			".segment": take.CheckSegment,
			".loop":    jam.CheckFile,
			".zip":     source.CheckImported,
		},
		Edits: map[string]store.Migration{
			take.FilingName:     history.SpareTakes(),
			player.DocumentName: func(data *store.Data) { data.Set("current", nil) }, // The chosen player stays.
			"settings":          func(data *store.Data) { disconnectLights(data, settings.Get().Lights.Address) },
		},
	}
}

// disconnectLights turns the address of a backup's lights into a suggestion. On another
// network it may be someone else's, so nothing is sent to it until the player connects.
func disconnectLights(data *store.Data, inUse string) {
	var address string
	_ = json.Unmarshal(data.Get("lights.address"), &address) // It stays empty if there is none.
	if address != "" && address != inUse {
		data.Move("lights.address", "lights.suggested_address")
	}
	data.Set("lights.address", nil)
}

var errNoBackup = errors.New(`this is not a Drum Hero backup: choose a file that "Back up" or "drumhero backup" made`)

// RestoreFile restores the backup at a path, which is a zip or the folder that one unzips to.
func RestoreFile(s *store.Store, path string, progress work.Progress) (store.Restored, error) {
	var archive *store.Archive
	if source.IsFolder(path) {
		folder, _ := source.InnermostFolder(os.DirFS(path))
		archive = store.BackupInFolder(folder)
	} else {
		file, err := source.OpenPath(path)
		if err != nil {
			return store.Restored{}, source.Explain(err)
		}
		defer file.Close()
		if !file.IsZip() {
			return store.Restored{}, errNoBackup
		}
		zipped, _, err := file.InnermostZip(progress)
		if err != nil {
			return store.Restored{}, source.Explain(err)
		}
		archive = store.BackupInZip(zipped, file.Size)
	}
	if archive == nil {
		return store.Restored{}, errNoBackup
	}
	return s.Restore(archive, Rules(s), progress)
}
