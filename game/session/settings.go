package session

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/jam"
	"drumhero/game/judge"
	"drumhero/game/jukebox"
	"drumhero/game/kit"
	"drumhero/game/library"
	"drumhero/game/lights"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
)

// Settings are the player's choices about the picture and the rules. Those about sound and controls are the rig's.
type Settings struct {
	// ScrollSpeed is 1 where a note is in sight for usualAhead.
	ScrollSpeed float64          `json:"scroll_speed"`
	Strictness  judge.Strictness `json:"timing_windows"`
	JudgeOpen   bool             `json:"judge_open_hihat"`
	Click       round.ClickWhen  `json:"click"`
	// AsWritten plays a song's drums with no added notes. FreeFills leaves each section's last bar to the player.
	AsWritten bool `json:"as_written"`
	FreeFills bool `json:"free_fills"`
	// SheetMusic scrolls a drum part as notation, in place of the highway.
	SheetMusic bool `json:"sheet_music"`

	// Level, SongOrder and LastSong are as the list of songs was left.
	Level     chart.Level   `json:"level"`
	SongOrder library.Order `json:"song_order"`
	LastSong  string        `json:"last_song"`

	// JamTempo is that of a jam with no song. LoopBars is a loop's length, or jam.FreeTime or jam.LooperOff.
	JamTempo int `json:"jam_tempo"`
	LoopBars int `json:"loop_bars"`
	// LoopPad and LoopSustain are what works the looper.
	LoopPad     kit.Pad `json:"loop_pad"`
	LoopSustain bool    `json:"loop_sustain_pedal"`

	TextSize        TextSize `json:"text_size"`
	FullScreen      bool     `json:"full_screen"`
	ReducedMotion   bool     `json:"reduced_motion"`
	ReducedFlashing bool     `json:"reduced_flashing"`

	Stage   StageSettings    `json:"stage"`
	Lights  lights.Settings  `json:"lights"`
	Jukebox jukebox.Settings `json:"jukebox"`
}

// StageSettings choose what is shown behind the highway.
type StageSettings struct {
	// Choice is a stage's name, RotateStages or NoStage.
	Choice string `json:"choice"`
	// FullDetail keeps the resolution up even where it costs frames.
	FullDetail bool `json:"full_detail"`
}

// The choices of stage that name no one stage.
const (
	RotateStages = "rotate"
	NoStage      = "off"
)

// The range of Settings.ScrollSpeed.
const (
	SlowestScroll = 0.5
	FastestScroll = 3
)

const usualAhead = 2 * time.Second

// DefaultSettings returns those of a player who has chosen nothing.
func DefaultSettings() Settings {
	return Settings{
		ScrollSpeed: 1,
		JamTempo:    100,
		LoopPad:     jam.Pads[0],
		LoopSustain: true,
		Stage:       StageSettings{Choice: RotateStages},
		Lights:      lights.DefaultSettings(),
		Jukebox:     jukebox.Settings{Repeat: true},
	}
}

// OpenSettings returns the document of a store's settings.
func OpenSettings(s *store.Store) *store.Doc[Settings] {
	return store.NewDoc(s, "settings", DefaultSettings(), settingsMigrations...)
}

// Repair brings edited values back into range.
func (s *Settings) Repair() {
	s.ScrollSpeed = min(max(s.ScrollSpeed, SlowestScroll), FastestScroll)
	s.JamTempo = min(max(s.JamTempo, song.SlowestMetronome), song.FastestMetronome)
	s.LoopBars = min(max(s.LoopBars, jam.LooperOff), slices.Max(jam.LoopLengths))
	if s.LoopPad != kit.Unmapped && !slices.Contains(jam.Pads, s.LoopPad) {
		s.LoopPad = jam.Pads[0]
	}
	s.Stage.Choice = cmp.Or(strings.TrimSpace(s.Stage.Choice), RotateStages)
	lower := strings.ToLower(s.Stage.Choice)
	if lower == RotateStages || lower == NoStage {
		s.Stage.Choice = lower
	}
	s.Lights.Repair()
}

// Ahead is how long a note is in sight before it is due.
func (s *Settings) Ahead() time.Duration { return time.Duration(float64(usualAhead) / s.ScrollSpeed) }

// Style returns the one in which songs are played. A lesson has none: it is played as it stands.
func (s *Settings) Style() take.Style {
	return take.Style{AsWritten: s.AsWritten, FreeFills: s.FreeFills}
}

// Config returns a round of a whole song, under the player's rules.
func (s *Settings) Config(played *song.Song, seats ...round.Seat) round.Config {
	seats = slices.Clone(seats)
	for i := range seats {
		options := &seats[i].Options
		options.AsWritten = (options.AsWritten || s.AsWritten) && options.Part == chart.Drums
	}
	return practice.LessonRules(round.Config{
		Song:       played,
		Seats:      seats,
		Strictness: s.Strictness,
		JudgeOpen:  s.JudgeOpen,
		FreeFills:  s.FreeFills,
		Click:      round.Click{When: s.Click},
	})
}
