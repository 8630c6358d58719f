package shell

import (
	"reflect"
	"slices"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/judge"
	"drumhero/game/jukebox"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/lights"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/scenes/highway"
	"drumhero/scenes/stage"
	"drumhero/scenes/ui"
)

// The values of Settings.LoopBars that are no number of bars.
const (
	LooperOff = -1
	FreeTime  = 0
)

var LoopBars = []int{LooperOff, FreeTime, 1, 2, 4, 8, 16, 32}

// Settings are the player's choices about the picture and the rules. Those about sound and controls are the rig's.
type Settings struct {
	// ScrollSpeed is 1 where a note is in sight for usualAhead.
	ScrollSpeed float64          `json:"scroll_speed"`
	Strictness  judge.Strictness `json:"timing_windows"`
	JudgeOpen   bool             `json:"judge_open_hihat"`
	Click       round.ClickWhen  `json:"click"`
	// SheetMusic scrolls a drum part as notation, in place of the highway.
	SheetMusic bool `json:"sheet_music"`

	// Level, SongOrder and LastSong are as the list of songs was left.
	Level     chart.Level   `json:"level"`
	SongOrder library.Order `json:"song_order"`
	LastSong  string        `json:"last_song"`

	// JamTempo is that of a jam with no song. LoopBars is a loop's length, or freeTime or looperOff.
	JamTempo int `json:"jam_tempo"`
	LoopBars int `json:"loop_bars"`
	// LoopPad and LoopSustain are what works the looper.
	LoopPad     kit.Pad `json:"loop_pad"`
	LoopSustain bool    `json:"loop_sustain_pedal"`

	FullScreen      bool `json:"full_screen"`
	ReducedMotion   bool `json:"reduced_motion"`
	ReducedFlashing bool `json:"reduced_flashing"`

	Stage   StageSettings    `json:"stage"`
	Lights  lights.Settings  `json:"lights"`
	Jukebox jukebox.Settings `json:"jukebox"`
}

const usualAhead = 2 * time.Second

var ScrollSpeeds = ui.Range{Low: 0.5, High: 3, Step: 0.1}

func defaultSettings() Settings {
	return Settings{
		ScrollSpeed: 1, JamTempo: 100, LoopPad: jam.Pads[0], LoopSustain: true,
		Stage: StageSettings{Choice: stage.Rotate}, Lights: lights.DefaultSettings(), Jukebox: jukebox.Settings{Repeat: true},
	}
}

// Repair brings edited values back into range.
func (s *Settings) Repair() {
	s.ScrollSpeed = ui.Clamp(s.ScrollSpeed, ScrollSpeeds.Low, ScrollSpeeds.High)
	s.JamTempo = ui.Clamp(s.JamTempo, song.SlowestMetronome, song.FastestMetronome)
	s.LoopBars = ui.Clamp(s.LoopBars, LooperOff, LoopBars[len(LoopBars)-1])
	if s.LoopPad != kit.Unmapped && !slices.Contains(jam.Pads, s.LoopPad) {
		s.LoopPad = jam.Pads[0]
	}
	s.Stage.repair()
	s.Lights.Repair()
}

// Ahead is how long a note is in sight before it is due.
func (s *Settings) Ahead() time.Duration { return time.Duration(float64(usualAhead) / s.ScrollSpeed) }

func (a *App) HighwayLook() highway.Look {
	return highway.Look{LeftHanded: a.Rig.Settings().LeftHanded, Calm: a.Settings.ReducedMotion, Dim: a.Settings.ReducedFlashing}
}

// ReloadSettings takes in settings that have changed in the store, as by importing a backup.
func (a *App) ReloadSettings() {
	a.Settings = a.settingsDoc.Get()
	a.savedSettings = a.Settings
}

func (a *App) saveSettings() {
	if a.Settings != a.savedSettings {
		a.saveChanges(a.savedSettings, a.Settings)
		a.savedSettings = a.Settings
	}
}

// saveChanges writes only the fields that differ, so that it keeps what another running copy has saved.
func (a *App) saveChanges(before, after Settings) {
	a.Save(func() error {
		return a.settingsDoc.Update(func(saved *Settings) {
			for field, value := range reflect.ValueOf(after).Fields() {
				if !value.Equal(reflect.ValueOf(before).FieldByIndex(field.Index)) {
					reflect.ValueOf(saved).Elem().FieldByIndex(field.Index).Set(value)
				}
			}
		})
	})
}
