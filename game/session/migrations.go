package session

import "drumhero/game/store"

// settingsMigrations lead from each stored version of the settings to the next.
var settingsMigrations = []store.Migration{
	// Release 0.1.0 saved every setting. These were its defaults.
	store.DropDefaults(`{
		"scroll_speed": 1, "timing_windows": "standard", "judge_open_hihat": false, "click": "in-rests",
		"sheet_music": false, "level": "easy", "song_order": "built-in-first", "last_song": "",
		"jam_tempo": 100, "loop_bars": 0, "loop_pad": "tom3", "loop_sustain_pedal": true,
		"full_screen": false, "reduced_motion": false, "reduced_flashing": false,
		"stage.choice": "rotate", "stage.full_detail": false,
		"lights.address": "", "lights.color_order": "RGB", "lights.brightness": 50,
		"lights.layout.shape": "strip", "lights.layout.length": 60, "lights.layout.width": 16,
		"lights.layout.height": 16, "lights.layout.side": 8, "lights.layout.first": "top-left",
		"lights.layout.columns": false, "lights.layout.zigzag": false,
		"jukebox.shuffle": false, "jukebox.repeat": true, "jukebox.rotation": "section"
	}`),
}
