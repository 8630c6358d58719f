package kitsetup

import (
	"slices"
	"strconv"
	"time"

	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/rig"
	"drumhero/game/voicer"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// kitTestScreen shows and sounds what a kit sends. Its pads either play or steer the adjustments, never both.
type kitTestScreen struct {
	device    string
	profile   kit.Profile
	sound     *voicer.Audition
	feed      kitFeed
	picture   kitPicture
	log       []logLine // the latest is last
	heard     time.Time
	adjusting bool
	entering  bool // the adjustments, whose first row is owed the focus
	scroll    ui.Scroll
	asking    bool // whether to forget the kit
}

// A logLine is one note, or one choke.
type logLine struct {
	pad       kit.Pad
	key, sent uint8
	// remark is what was special about it, and dropped says that it made no stroke.
	remark  string
	dropped bool
}

func (s *kitTestScreen) Enter(a *shell.App) {
	s.sound = voicer.NewAudition(a.Rig.Output())
	s.show(a, a.ChosenKit(s.device))
}

func (s *kitTestScreen) show(a *shell.App, device string) {
	s.device = device
	s.profile = a.Rig.Profile(device)
	s.log = nil
	s.picture = kitPicture{}
	s.heard = a.Now()
}

func (s *kitTestScreen) Leave(*shell.App) { s.feed.close() }

func (s *kitTestScreen) Notice(a *shell.App, n rig.Notice) (told bool) {
	if n.Event == rig.OutputBack {
		s.sound = voicer.NewAudition(a.Rig.Output())
	}
	return false
}

func (s *kitTestScreen) hear(seen rig.Sighting) {
	const mostLines = 24
	m := seen.Message
	if m.Kind() == midi.Control && m.Data1 == kit.PedalControl {
		s.picture.pedal = float32(s.profile.Travel.Share(m.Data2))
		s.picture.pieces[kit.HatPedal].note = "at " + strconv.Itoa(int(m.Data2))
	}
	if s.adjusting {
		return
	}
	line := logLine{pad: s.profile.Notes[m.Data1&127], key: m.Data1, sent: m.Data2}
	for _, g := range seen.Gestures {
		switch {
		case g.Action == kit.Withdraw:
			s.withdraw(g)
		case g.Action == kit.Choke:
			line.remark = "choked"
		case g.Doubt != kit.None:
			line.remark, line.dropped = "Filtered: "+g.Doubt.Reason(), true
		case g.Open:
			line.pad = kit.OpenHat
		}
	}
	switch {
	case m.Kind() == midi.KeyPressure && line.remark != "":
	case m.Kind() != midi.NoteOn:
		return
	case seen.Echo:
		line.remark, line.dropped = "Filtered: the same note came from another port", true
	case line.pad == kit.Unmapped:
		line.remark, line.dropped = "No pad has this note. Set-up can learn it", true
	case !line.dropped:
		s.picture.strike(line.pad, line.sent, seen.At)
		s.picture.pieces[pieceOf(line.pad)].note = strconv.Itoa(int(line.sent))
	}
	s.log, s.heard = append(slices.Delete(s.log, 0, max(0, len(s.log)-mostLines)), line), seen.At
}

func (s *kitTestScreen) withdraw(g kit.Gesture) {
	for i, line := range slices.Backward(s.log) {
		if line.key == g.Key {
			s.log[i].remark, s.log[i].dropped = "Withdrawn: "+g.Doubt.Reason(), true
			s.picture.pieces[pieceOf(line.pad)] = pieceLook{}
			return
		}
	}
}

func (s *kitTestScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	for seen, ok := s.feed.next(a); ok; seen, ok = s.feed.next(a) {
		if seen.Device == s.device {
			s.hear(seen)
		}
	}
	filters := "filters on"
	if s.profile.KeepFaint {
		filters = "filters off"
	}
	u.Header(&area, u.Join("Test ", s.device), u.Facts(wording.Preset(s.profile.Preset), filters))
	stage, side := area.Halves(0.54, ui.Gap)
	stage = u.Card(stage, "")
	if a.ChosenKit(s.device) != s.device {
		u.Banner(&stage, u.Join(s.device, " is disconnected"), ui.Red)
	}
	for i := range s.picture.pieces {
		playsIt := func(p kit.Pad) bool { return pieceOf(p) == kit.Pad(i) }
		s.picture.pieces[i].dim = !slices.ContainsFunc(s.profile.Notes[:], playsIt)
	}
	s.picture.draw(a, stage)
	if s.adjusting {
		u.Scrolled(&s.scroll, side, func(rows *ui.Rect) { s.adjustments(a, rows) })
		s.askToForget(a)
	} else {
		s.play(a, u.Card(side, "What the kit sent"))
	}
}

func (s *kitTestScreen) play(a *shell.App, r ui.Rect) {
	const restTime = 6 * time.Second
	u := a.UI
	a.Capture(s.sound)
	u.Pads = ui.PadMap{}
	u.Hint(ui.Back, "adjust")
	adjust := u.Button(r.CutBottom(44), "Floors and filters") || u.Pressed(ui.Back)
	way := u.Join("From the stool: ", kit.PauseHint)
	if !s.picture.pieces[kit.Spare].dim {
		way = "From the stool: Strike your pause pad"
	} else if !s.profile.CanPause() {
		way, adjust = "From the stool: Stop playing for six seconds", adjust || u.Now.Sub(s.heard) > restTime
	}
	r.CutBottom(ui.RowGap)
	u.Paragraph(r.CutBottom(u.ParagraphHeight(r.W, way, ui.Small)+1), way, ui.Small)
	r.CutBottom(ui.RowGap)
	if adjust {
		s.adjusting, s.scroll, s.entering = true, ui.Scroll{}, true
	}
	if len(s.log) == 0 {
		u.Empty(r, "Strike any pad", "Each note is listed with its velocity, and with the reason if it was filtered.")
	}
	for _, line := range slices.Backward(s.log) {
		if !s.drawLine(u, &r, line) {
			break
		}
	}
}

// drawLine cuts a line of the log from r, and reports false if there is no room.
func (s *kitTestScreen) drawLine(u *ui.UI, r *ui.Rect, line logLine) bool {
	height, ink, col := float32(32), ui.Body, padColor(line.pad)
	if line.dropped {
		height, ink, col = 30+u.ParagraphHeight(r.W-22, line.remark, ui.Small), ink.In(ui.Muted), ui.Muted
	}
	if r.H < height {
		return false
	}
	place := r.CutTop(height)
	row := place.CutTop(30)
	u.Circle(row.CutLeft(22).At(0.3, 0.5), 6, col)
	u.Text(row.CutLeft(130), line.pad.Label(), ink)
	u.Text(row.CutLeft(76), u.Join("note ", u.Int(int(line.key))), ui.Small)
	if line.remark != "" && !line.dropped {
		u.Text(row, line.remark, ink)
		return true
	}
	u.Text(row.CutRight(44), u.Int(int(line.sent)), ink.Right())
	meter := row.Centered(row.W, 8)
	u.Progress(meter, float32(line.sent)/127, col)
	if lane := line.pad.Lane(); lane != kit.NoLane && s.profile.Floors[lane] > 0 {
		u.Fill(ui.Around(meter.At(float32(s.profile.Floors[lane])/127, 0.5), 2, 16), ui.White)
	}
	place.CutLeft(22)
	u.Paragraph(place.Moved(0, -3), line.remark, ui.Small.In(ui.Accent))
	return true
}
