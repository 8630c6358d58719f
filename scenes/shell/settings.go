package shell

import (
	"reflect"

	"drumhero/game/session"
	"drumhero/scenes/highway"
	"drumhero/scenes/ui"
)

// ScrollSpeeds are the values that the setting offers.
var ScrollSpeeds = ui.Range{Low: session.SlowestScroll, High: session.FastestScroll, Step: 0.1}

// HighwayLook is how the settings want a highway drawn.
func (a *App) HighwayLook() highway.Look {
	return highway.Look{
		Order: a.Rig.Settings().LaneOrder, LeftHanded: a.LeftHanded(),
		Calm: a.Settings.ReducedMotion, Dim: a.Settings.ReducedFlashing,
	}
}

// ReloadSettings takes in settings that have changed in the store, as by importing a backup.
func (a *App) ReloadSettings() {
	name, err := a.Players.Find(a.PlayerName())
	if err != nil { // A backup has given the first player their name.
		name = a.History.FirstPlayer()
	}
	a.History.Choose(name)
	a.Settings = a.Players.Settings(name)
	a.savedSettings = a.Settings
}

func (a *App) saveSettings() {
	if a.Settings != a.savedSettings {
		a.saveChanges(a.savedSettings, a.Settings)
		a.savedSettings = a.Settings
	}
}

// saveChanges writes only the fields that differ, so that it keeps what another running copy has saved.
func (a *App) saveChanges(before, after session.Settings) {
	name := a.PlayerName()
	a.Save(func() error {
		return a.Players.ChangeSettings(name, func(saved *session.Settings) {
			for field, value := range reflect.ValueOf(after).Fields() {
				if !value.Equal(reflect.ValueOf(before).FieldByIndex(field.Index)) {
					reflect.ValueOf(saved).Elem().FieldByIndex(field.Index).Set(value)
				}
			}
		})
	})
}
