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

// A profile is what one player has chosen. What they have not chosen is nil, so that it follows the default, and gives
// way in a restore. The first player's choices are in the documents of the settings, the rig and practice instead,
// where they were before there were other players.
type profile struct {
	Playing    playing `json:"playing,omitzero"`
	LeftHanded *bool   `json:"left_handed,omitempty"`
	Practice   plans   `json:"practice,omitzero"`
}

// playing is the part of session.Settings that each player has for themselves.
type playing struct {
	ScrollSpeed *float64          `json:"scroll_speed,omitempty"`
	Strictness  *judge.Strictness `json:"timing_windows,omitempty"`
	JudgeOpen   *bool             `json:"judge_open_hihat,omitempty"`
	Click       *round.ClickWhen  `json:"click,omitempty"`
	AsWritten   *bool             `json:"as_written,omitempty"`
	FreeFills   *bool             `json:"free_fills,omitempty"`
	SheetMusic  *bool             `json:"sheet_music,omitempty"`
	Level       *chart.Level      `json:"level,omitempty"`
	SongOrder   *library.Order    `json:"song_order,omitempty"`
	LastSong    *string           `json:"last_song,omitempty"`
}

// plans is the stored form of practice.Plans.
type plans struct {
	Aids  aids                     `json:"aids,omitzero"`
	Songs map[string]practice.Spot `json:"songs,omitempty"`
}

type aids struct {
	Loop       *bool    `json:"loop,omitempty"`
	TrainTo    *float64 `json:"train_to,omitempty"`
	ClickBars  *int     `json:"click_bars,omitempty"`
	SilentBars *int     `json:"silent_bars,omitempty"`
	Guide      *float64 `json:"guide,omitempty"`
}

// A binding records a setting as chosen, if it has changed since it was bound.
type binding func()

// bind gives a setting its chosen value, or the usual one if none is chosen.
func bind[T comparable](chosen **T, setting *T, usual T) binding {
	before := *cmp.Or(*chosen, &usual)
	*setting = before
	return func() {
		if *setting != before {
			*chosen = new(*setting)
		}
	}
}

func recordChanges(bindings []binding) {
	for _, record := range bindings {
		record()
	}
}

func (p *playing) bind(s *session.Settings, usual session.Settings) []binding {
	return []binding{
		bind(&p.ScrollSpeed, &s.ScrollSpeed, usual.ScrollSpeed),
		bind(&p.Strictness, &s.Strictness, usual.Strictness),
		bind(&p.JudgeOpen, &s.JudgeOpen, usual.JudgeOpen),
		bind(&p.Click, &s.Click, usual.Click),
		bind(&p.AsWritten, &s.AsWritten, usual.AsWritten),
		bind(&p.FreeFills, &s.FreeFills, usual.FreeFills),
		bind(&p.SheetMusic, &s.SheetMusic, usual.SheetMusic),
		bind(&p.Level, &s.Level, usual.Level),
		bind(&p.SongOrder, &s.SongOrder, usual.SongOrder),
		bind(&p.LastSong, &s.LastSong, usual.LastSong),
	}
}

func (a *aids) bind(to *practice.Aids) []binding {
	usual := practice.DefaultPlans().Aids
	return []binding{
		bind(&a.Loop, &to.Loop, usual.Loop),
		bind(&a.TrainTo, &to.TrainTo, usual.TrainTo),
		bind(&a.ClickBars, &to.ClickBars, usual.ClickBars),
		bind(&a.SilentBars, &to.SilentBars, usual.SilentBars),
		bind(&a.Guide, &to.Guide, usual.Guide),
	}
}

func (r *Roster) changeProfile(name string, change func(*profile)) error {
	return r.doc.Update(func(d *document) {
		p := d.Players[name]
		change(&p)
		d.Players[name] = p
	})
}

// Settings returns the shared settings, with a player's own playing settings.
func (r *Roster) Settings(name string) session.Settings {
	settings := r.settings.Get()
	if !r.IsFirst(name) {
		own := r.doc.Get().Players[name].Playing
		own.bind(&settings, session.DefaultSettings())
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
		bindings := p.Playing.bind(&settings, session.DefaultSettings())
		change(&settings)
		recordChanges(bindings)
	})
	return errors.Join(own, r.settings.Update(func(shared *session.Settings) {
		firstPlayers := *shared
		change(shared)
		new(playing).bind(shared, firstPlayers) // This puts the first player's own settings back.
	}))
}

// LeftHanded reports whether a player other than the first wants the lanes mirrored.
func (r *Roster) LeftHanded(name string) bool {
	chosen := r.doc.Get().Players[name].LeftHanded
	return chosen != nil && *chosen
}

// SetLeftHanded saves that choice.
func (r *Roster) SetLeftHanded(name string, left bool) error {
	return r.changeProfile(name, func(p *profile) { p.LeftHanded = &left })
}

// Plans returns a player's choices for practice.
func (r *Roster) Plans(name string) practice.Plans {
	if r.IsFirst(name) {
		return practice.Open(r.store).Get()
	}
	own := r.doc.Get().Players[name].Practice
	plans := practice.Plans{Songs: own.Songs}
	own.Aids.bind(&plans.Aids)
	plans.Repair()
	return plans
}

// ChangePlans saves a change to them.
func (r *Roster) ChangePlans(name string, change func(*practice.Plans)) error {
	if r.IsFirst(name) {
		return practice.Open(r.store).Update(change)
	}
	return r.changeProfile(name, func(p *profile) {
		plans := practice.Plans{Songs: p.Practice.Songs}
		bindings := p.Practice.Aids.bind(&plans.Aids)
		change(&plans)
		recordChanges(bindings)
		p.Practice.Songs = plans.Songs
	})
}
