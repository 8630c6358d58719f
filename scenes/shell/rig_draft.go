package shell

import (
	"time"

	"drumhero/game/rig"
)

// A rigDraft is the rig's settings as they will be when the changes that are being saved are done.
type rigDraft struct {
	settings rig.Settings
	pending  int
}

// RigSettings returns the rig's settings with every change that the player has made.
func (a *App) RigSettings() rig.Settings {
	if a.rigDraft.pending > 0 {
		return a.rigDraft.settings
	}
	return a.Rig.Settings()
}

// ChangeRig gives a setting a value, off the frame: saving waits for the disk, and may reopen the output.
func ChangeRig[T any](a *App, value T, set func(*rig.Settings, T)) {
	change := func(s *rig.Settings) { set(s, value) }
	a.draftRig(change, func() error { return a.Rig.Change(change) })
}

// SetBuffer changes the size of the output's buffer, off the frame.
func (a *App) SetBuffer(buffer time.Duration) {
	apply := func() error { return a.Rig.SetBuffer(buffer) }
	a.draftRig(func(s *rig.Settings) { s.BufferMS = buffer.Seconds() * 1000 }, apply)
}

func (a *App) draftRig(change func(*rig.Settings), save func() error) {
	draft := &a.rigDraft
	draft.settings = a.RigSettings()
	draft.pending++
	change(&draft.settings)
	a.InOrder(func() {
		_ = save() // the store reports a failure itself
		a.Later(func() { draft.pending-- })
	})
}
