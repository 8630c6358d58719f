package songs

import (
	"slices"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/game/voicer"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// partsScreen chooses a melodic part of a song, and plays the selected one by itself meanwhile.
type partsScreen struct {
	song    *song.Song
	parts   []shownPart
	records map[chart.Options]take.Record
	list    ui.List
	preview preview
	// heard is the index of the part that is being previewed, or -1.
	heard int
	// device is what the part will be played on if it is keyed.
	device string
	keyed  bool
}

type shownPart struct {
	song.Instrument
	chart *chart.Chart
}

func openParts(a *shell.App, s *song.Song, _ chart.Level) {
	shell.Work(a, "Finding the parts", func(job *shell.Job) (shell.Screen, error) {
		const finding = 0.6
		if err := s.FindParts(job.Progress.Between(0, finding)); err != nil {
			return nil, err
		}
		screen, instruments := &partsScreen{song: s}, s.Instruments()
		for _, m := range s.Parts() {
			i := slices.IndexFunc(instruments, func(i song.Instrument) bool { return i.Part == m.Part })
			screen.parts = append(screen.parts, shownPart{instruments[i], s.Chart(voicer.JamOptions(m.Part))})
			if err := job.Progress.Between(finding, 1).Step(len(screen.parts), len(s.Parts())); err != nil {
				return nil, err
			}
		}
		return screen, nil
	}, a.Push)
}

func (s *partsScreen) Enter(a *shell.App) {
	s.heard = -1
	a.AfterSaves(func() {
		records := melodyRecords(s.song, take.RecordsOf(a.History.Summaries()))
		a.Later(func() { s.records = records })
	})
}

func (s *partsScreen) Leave(*shell.App) { s.preview.stop() }

func (s *partsScreen) Frame(a *shell.App, area ui.Rect) {
	const rowHeight = 62
	u := a.UI
	u.Header(&area, "Play a part", s.song.Title)
	if len(s.parts) == 0 {
		u.Empty(area, "This song has no melody to play",
			"A part needs an instrument that plays at least three different notes.")
		return
	}
	if device := a.Rig.DeviceFor(s.parts[0].Part); device != s.device {
		s.device, s.keyed = device, a.Rig.PlaysKeys(device)
	}
	list, card := area.Halves(0.42, 2*ui.Gap)
	drawRow := func(i int, r ui.Rect) { s.drawRow(u, r.Inset(0, 10), &s.parts[i]) }
	chosen := u.List(&s.list, list, len(s.parts), rowHeight, drawRow)
	if s.heard != s.list.Selected {
		s.heard = s.list.Selected
		s.preview.play(a, s.excerpt(a, s.parts[s.heard].chart), chart.Grid{})
	}
	s.drawCard(a, u.Card(card.CutTop(640), ""), &s.parts[s.heard], chosen)
}

// excerpt returns a part by itself, from its first note.
func (s *partsScreen) excerpt(a *shell.App, c *chart.Chart) *audio.Excerpt {
	return newExcerpt(a, s.song, c.Notes[0].Time, func(id timeline.VoiceID) mix.Treatment {
		if s.song.Seq.Voices[id].Sound.Instrument != c.Part.Instrument() {
			return mix.Omitted
		}
		return mix.Pitched
	})
}

func (s *partsScreen) drawRow(u *ui.UI, r ui.Rect, p *shownPart) {
	u.Difficulty(r.CutRight(44), p.chart.Difficulty)
	u.Text(r.CutTop(23), p.Label, ui.Heading.Sized(18))
	u.Text(r, u.Facts(u.Counted(len(p.chart.Notes), "note"), p.Name), ui.Small)
}

func (s *partsScreen) drawCard(a *shell.App, area ui.Rect, p *shownPart, chosen bool) {
	u := a.UI
	buttons := area.CutBottom(56)
	area.CutBottom(ui.Gap)
	hands, levels := area.CutBottom(88), area.CutBottom(88)
	if area.H > 110 {
		low, high := p.chart.Range()
		u.Header(&area, p.Label, u.Facts(u.Join(wording.Pitch(u, low), " to ", wording.Pitch(u, high)), p.Name))
	}
	s.drawRoll(u, area, p.chart)

	drawLevels(a, levels, func(level chart.Level) take.Record {
		return s.records[chart.Options{Part: p.Part, Level: level, Keyed: s.keyed}]
	})
	s.drawHands(a, hands)

	watch, practice := buttons.CutRight(buttons.W*0.22), buttons.CutRight(buttons.W*0.4).Inset(12, 0)
	if u.Primary(buttons, "Play") {
		play.Start(a, play.NewSetup(a, s.song, s.seat(a, p.Part)))
	} else if chosen {
		u.FocusLast()
	}
	if u.Button(practice, "Practice") {
		play.OpenPractice(a, s.song, s.seat(a, p.Part))
	}
	if u.Button(watch, "Watch") {
		seat := session.PartSeat(a.Rig, p.Part, a.Settings.Level, s.keyed)
		seat.Autoplay = true
		play.Start(a, play.NewSetup(a, s.song, seat))
	}
}

func (s *partsScreen) drawHands(a *shell.App, area ui.Rect) {
	u, possible := a.UI, session.MayPlayKeys(a.Rig, s.device)
	u.Text(area.CutTop(38).Moved(0, 3), "Play it on", ui.Caption)
	keys := s.device
	if !possible {
		keys = "Needs a MIDI keyboard"
	} else if !a.Rig.Piano(s.device) {
		keys = u.Join("If ", s.device, " is a keyboard")
	}
	u.Disable(!possible)
	s.keyed = u.Option(area.Column(0, 2, ui.RowGap), "Keys", keys, s.keyed) || s.keyed
	u.Disable(false)
	s.keyed = !u.Option(area.Column(1, 2, ui.RowGap), "Pads", wording.Device(session.PadsDevice(a.Rig)), !s.keyed) && s.keyed
}

// seat returns the seat for a part, and remembers a device that is played by key as a keyboard.
func (s *partsScreen) seat(a *shell.App, part chart.Part) round.Seat {
	if s.keyed && !a.Rig.Piano(s.device) {
		a.SetPiano(s.device, true)
		a.UI.Toast(s.device+" is now a keyboard. Settings can change that back.", ui.Blue)
	}
	return session.PartSeat(a.Rig, part, a.Settings.Level, s.keyed)
}

// drawRoll draws the notes around the place that is being heard.
func (s *partsScreen) drawRoll(u *ui.UI, r ui.Rect, c *chart.Chart) {
	const shown, behind = 8 * time.Second, 2 * time.Second
	u.Box(r, ui.Radius, ui.Night)
	r = r.Inset(10, 10)
	if r.H <= 0 {
		return
	}
	now, playing := s.preview.position(u.Now)
	if !playing {
		now = c.Notes[0].Time
	}
	left := now - behind
	if u.Calm { // It turns pages instead of scrolling.
		left = now - (now-c.Notes[0].Time)%shown
	}
	x := func(t time.Duration) float32 { return r.X + r.W*ui.Clamp(float32(t-left)/float32(shown), 0, 1) }
	low, high := c.Range()
	height := ui.Clamp(r.H/float32(high-low+1), 3, 10)
	for i := range c.Notes {
		if n := &c.Notes[i]; n.Time+n.Length > left && n.Time < left+shown {
			col := ui.Violet
			if playing && n.Time <= now && now < n.Time+n.Length {
				col = ui.White
			}
			y := r.Bottom() - height - (r.H-height)*float32(n.Key-low)/float32(max(high-low, 1))
			u.Pill(ui.Rect{X: x(n.Time), Y: y, W: max(x(n.Time+n.Length)-x(n.Time)-2, 3), H: height}, col)
		}
	}
	u.Fill(ui.Rect{X: x(now), Y: r.Y - 4, W: 2, H: r.H + 8}, ui.Accent)
}
