package player

import (
	"cmp"
	"errors"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/library"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/session"
)

// A profile is what one player has chosen. The first player's choices are in the documents
// of the settings, the rig and practice instead, where they were before there were other players.
type profile struct {
	Playing    playing        `json:"playing"`
	LeftHanded bool           `json:"left_handed"`
	Practice   practice.Plans `json:"practice"`
}

// playing is the part of session.Settings that each player has for themselves.
type playing struct {
	ScrollSpeed float64          `json:"scroll_speed"`
	Strictness  judge.Strictness `json:"timing_windows"`
	JudgeOpen   bool             `json:"judge_open_hihat"`
	Click       round.ClickWhen  `json:"click"`
	AsWritten   bool             `json:"as_written"`
	FreeFills   bool             `json:"free_fills"`
	SheetMusic  bool             `json:"sheet_music"`
	Level       chart.Level      `json:"level"`
	SongOrder   library.Order    `json:"song_order"`
	LastSong    string           `json:"last_song"`
}

func playingOf(s *session.Settings) playing {
	return playing{
		s.ScrollSpeed, s.Strictness, s.JudgeOpen, s.Click, s.AsWritten, s.FreeFills, s.SheetMusic,
		s.Level, s.SongOrder, s.LastSong,
	}
}

func (p playing) applyTo(s *session.Settings) {
	s.ScrollSpeed = cmp.Or(p.ScrollSpeed, session.DefaultSettings().ScrollSpeed)
	s.Strictness, s.JudgeOpen, s.Click = p.Strictness, p.JudgeOpen, p.Click
	s.AsWritten, s.FreeFills, s.SheetMusic = p.AsWritten, p.FreeFills, p.SheetMusic
	s.Level, s.SongOrder, s.LastSong = p.Level, p.SongOrder, p.LastSong
}

func newProfile() profile {
	return profile{Playing: playingOf(new(session.DefaultSettings())), Practice: practice.DefaultPlans()}
}

func (d document) profileOf(name string) profile {
	p, known := d.Players[name]
	if !known {
		return newProfile()
	}
	return p
}

func (r *Roster) changeProfile(name string, change func(*profile)) error {
	return r.doc.Update(func(d *document) {
		p := d.profileOf(name)
		change(&p)
		d.Players[name] = p
	})
}

// Settings returns the shared settings, with a player's own playing settings.
func (r *Roster) Settings(name string) session.Settings {
	settings := r.settings.Get()
	if !r.IsFirst(name) {
		r.doc.Get().profileOf(name).Playing.applyTo(&settings)
		settings.Repair()
	}
	return settings
}

// ChangeSettings saves a change that a player has made: to their own playing settings, and to the shared rest.
// It may call change twice.
func (r *Roster) ChangeSettings(name string, change func(*session.Settings)) error {
	if r.IsFirst(name) {
		return r.settings.Update(change)
	}
	own := r.changeProfile(name, func(p *profile) {
		var settings session.Settings
		p.Playing.applyTo(&settings)
		change(&settings)
		p.Playing = playingOf(&settings)
	})
	return errors.Join(own, r.settings.Update(func(shared *session.Settings) {
		firstPlayers := playingOf(shared)
		change(shared)
		firstPlayers.applyTo(shared)
	}))
}

// LeftHanded reports whether a player other than the first wants the lanes mirrored.
func (r *Roster) LeftHanded(name string) bool { return r.doc.Get().Players[name].LeftHanded }

// SetLeftHanded saves that choice.
func (r *Roster) SetLeftHanded(name string, left bool) error {
	return r.changeProfile(name, func(p *profile) { p.LeftHanded = left })
}

// Plans returns a player's choices for practice.
func (r *Roster) Plans(name string) practice.Plans {
	if r.IsFirst(name) {
		return practice.Open(r.store).Get()
	}
	plans := r.doc.Get().profileOf(name).Practice
	plans.Repair()
	return plans
}

// ChangePlans saves a change to them.
func (r *Roster) ChangePlans(name string, change func(*practice.Plans)) error {
	if r.IsFirst(name) {
		return practice.Open(r.store).Update(change)
	}
	return r.changeProfile(name, func(p *profile) { change(&p.Practice) })
}
