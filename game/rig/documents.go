package rig

import "drumhero/game/store"

// settingsMigrations lead from each stored version of the settings to the next.
var settingsMigrations = []store.Migration{
	// Release 0.1.0 saved every setting. These were its defaults.
	store.DropDefaults(`{
		"output": "", "buffer_ms": 10, "exclusive": false, "volumes.music": 1, "volumes.drums": 1, "volumes.click": 1,
		"drums_off": false, "listening": "unasked", "left_handed": false,
		"keys": {
			"kick": ["Space", "B"], "snare": ["F", "J"], "hihat": ["D", "K"], "openhat": ["C", "Comma"],
			"tom1": ["R", "U"], "tom2": ["E", "I"], "tom3": ["W", "O"], "crash": ["S", "L"], "ride": ["A", "Semicolon"]
		},
		"buttons": {
			"kick": ["LB", "RB"], "snare": ["A", "Down"], "hihat": ["X", "Right"], "openhat": [],
			"tom1": ["Y"], "tom2": ["Up"], "tom3": ["LT", "RT"], "crash": ["B"], "ride": ["Left"]
		}
	}`),
}

// OpenSettings returns the document of the settings. A Rig applies only the changes that are made through it.
func OpenSettings(s *store.Store) *store.Doc[Settings] {
	return store.NewDoc(s, "rig", DefaultSettings(), settingsMigrations...)
}

func openKits(s *store.Store) *store.Doc[savedKits] { return store.NewDoc(s, "kits", savedKits{}) }

// OpenDocuments makes the rig's documents known to a store without opening any device, as a restore needs.
func OpenDocuments(s *store.Store) {
	OpenSettings(s)
	openKits(s)
}
