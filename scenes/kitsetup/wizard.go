package kitsetup

import (
	"sync"
	"time"

	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/rig"
	"drumhero/game/voicer"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// wizardScreen asks for each pad of a kit in turn. Nothing is saved before the last step.
type wizardScreen struct {
	device string
	// anyKit lets the first stroke say which of the connected kits is meant.
	anyKit bool

	wizard  *kit.Wizard
	began   time.Time
	preset  string
	travel  kit.Travel
	feed    kitFeed
	picture kitPicture
	pedal   uint8
	// lost says that the kit has been unplugged. The wizard's time stands still until it is back.
	lost bool

	// mu guards what the input's thread needs to give a stroke its sound.
	mu    sync.Mutex
	sound *voicer.Audition
	notes kit.Notes
	asked kit.Pad
}

func (s *wizardScreen) Enter(a *shell.App) {
	s.sound = voicer.NewAudition(a.Rig.Output())
	s.begin(a)
}

func (s *wizardScreen) begin(a *shell.App) {
	base, preset := a.Rig.Profile(s.device), kit.PresetFor(s.device)
	base.Notes = preset.Notes // so that a pad that was skipped last time has its zones
	s.wizard = kit.NewWizard(base, 0)
	s.began = a.Now()
	s.preset = preset.Preset
	s.travel = base.Travel
}

func (s *wizardScreen) Leave(*shell.App) { s.feed.close() }

func (s *wizardScreen) Notice(a *shell.App, n rig.Notice) (told bool) {
	if n.Event == rig.OutputBack {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sound = voicer.NewAudition(a.Rig.Output())
	}
	told = n.Device == s.device && (n.Event == rig.KitLost || n.Event == rig.KitCame)
	if told {
		s.lost = n.Event == rig.KitLost
	}
	return told
}

// TakesPause keeps the pause pad from closing the wizard, as it may be the pad that is asked for.
func (*wizardScreen) TakesPause() bool { return true }

// Input sounds a stroke as the pad that it has been learned to be, or else as the one asked for.
func (s *wizardScreen) Input(in kit.Input) {
	if !in.FromKit() || in.Action != kit.Press {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	pad := s.notes[in.Key]
	if pad == kit.Unmapped || pieceOf(pad) == pieceOf(s.asked) {
		pad = s.asked
	}
	in.Lane, in.Open = pad.Lane(), pad == kit.OpenHat
	if pad == kit.HatPedal {
		in.Action, in.Lane = kit.Pedal, kit.ClosedHat.Lane()
	}
	s.sound.Input(in)
}

func (s *wizardScreen) hear(a *shell.App) {
	for seen, ok := s.feed.next(a); ok; seen, ok = s.feed.next(a) {
		m := seen.Message
		if s.anyKit && m.Kind() == midi.NoteOn && !seen.Echo {
			s.anyKit = false
			if seen.Device != s.device {
				s.device, s.lost = seen.Device, false
				s.begin(a)
			}
		}
		if seen.Device != s.device {
			continue
		}
		s.wizard.Hear(m, seen.At.Sub(s.began))
		switch {
		case m.Kind() == midi.NoteOn:
			s.picture.strike(s.wizard.Notes()[m.Data1], m.Data2, seen.At)
		case m.Kind() == midi.Control && m.Data1 == kit.PedalControl:
			s.pedal = m.Data2
		}
	}
}

func (s *wizardScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	a.Capture(s)
	u.Pads = ui.PadMap{}
	u.Hint(ui.Back, "leave without saving")
	s.hear(a)
	if s.lost {
		s.began = s.began.Add(u.Elapsed)
	}
	w, now := s.wizard, u.Now.Sub(s.began)
	if !w.Advance(now) {
		u.Toast("Set-up was left, and nothing has changed", ui.Blue)
		a.Pop()
	}
	index := min(w.Index(), len(kit.Steps)-1)
	s.mu.Lock()
	s.notes, s.asked = *w.Notes(), kit.Steps[index].Pad
	s.mu.Unlock()

	progress := u.Join("Step ", u.Int(index+1), " of ", u.Int(len(kit.Steps)))
	u.Header(&area, u.Join("Set up ", s.device), u.Facts(progress, u.Join("starting from the ", wording.Preset(s.preset))))
	s.drawSteps(u, area.CutTop(6))
	area.CutTop(ui.Gap)
	stage, side := halves(area)
	s.drawKit(a, u.Card(stage, ""))
	s.drawAsk(u, u.Card(side, ""), kit.Steps[index], now)
	if w.Done() {
		s.finish(a)
	}
}

func (s *wizardScreen) drawSteps(u *ui.UI, r ui.Rect) {
	for i, step := range kit.Steps {
		col := ui.Edge
		if i == s.wizard.Index() {
			col = ui.White
		} else if s.wizard.Answered(i) {
			col = padColor(step.Pad)
		}
		u.Pill(r.Column(i, len(kit.Steps), 6), col)
	}
}

func (s *wizardScreen) drawKit(a *shell.App, r ui.Rect) {
	u := a.UI
	s.picture.asked, s.picture.pedal = s.asked, float32(s.travel.Share(s.pedal))
	s.picture.showNotes(u, s.wizard.Notes())
	if s.lost {
		u.Banner(&r, u.Join(s.device, " is disconnected; plug it back in to go on"), ui.Red)
	}
	if clashes := s.wizard.Clashes(); len(clashes) > 0 {
		u.Banner(&r, clashes[len(clashes)-1].String(), ui.Accent)
	}
	s.picture.draw(a, r)
}

var orderLabels = [...]string{
	kit.GoOn: "Got it. Going on when you stop", kit.SkipStep: "Not on your kit? Wait, and it is skipped",
	kit.GoBack: "Going back", kit.AskAgain: "Starting this step again", kit.Leave: "Leaving set-up",
}

func (s *wizardScreen) drawAsk(u *ui.UI, r ui.Rect, step kit.Step, now time.Duration) {
	w := s.wizard
	buttons := r.CutBottom(44)
	r.CutBottom(ui.Gap)
	u.Text(r.CutTop(52), step.Title(), ui.Figure.In(padColor(step.Pad).Mix(ui.White, 0.15)))
	ask := ui.Body.Sized(ui.Clamp(float32(int(r.H/13)), 17, 25))
	u.Paragraph(r.NextRow(3*ask.LineHeight()), step.Ask, ask)

	part, next := w.Waiting(now)
	label, col := orderLabels[next], ui.Muted
	switch {
	case next == kit.GoOn:
		col = ui.Green
	case next == kit.Leave && *w.Notes() == (kit.Notes{}):
		label = "Nothing heard yet. Wait to leave set-up"
	case next != kit.SkipStep:
		col = ui.Accent
	}
	u.Text(r.CutTop(28), label, ui.Body.In(col))
	u.Progress(r.NextRow(8), float32(part), col)
	if w.Answered(0) && w.Index() > 0 {
		drawOrders(u, r.CutBottom(min(r.H, 84)))
	}

	u.Disable(w.Index() == 0)
	if u.Button(buttons.Column(0, 3, ui.RowGap), "Back") {
		w.Back(now)
	}
	u.Disable(false)
	if u.Button(buttons.Column(1, 3, ui.RowGap), "Skip") {
		w.Skip(now)
	}
	if u.Button(buttons.Column(2, 3, ui.RowGap), "Next") {
		w.Next(now)
	}
	u.Prefer()
}

// drawOrders stands in for the hint bar's pads, which cannot be trusted yet.
func drawOrders(u *ui.UI, r ui.Rect) {
	orders := [...]struct {
		how, what string
		snare     bool
	}{{"Kick once", "skip", false}, {"Kick and snare together", "back", true}, {"Both, three times", "leave", true}}
	for i, order := range orders {
		row := r.Row(i, len(orders), 0)
		dots := row.CutLeft(40)
		u.Circle(dots.At(0.18, 0.5), 7, padColor(kit.Kick))
		if order.snare {
			u.Circle(dots.At(0.58, 0.5), 7, padColor(kit.Snare))
		}
		row.CutLeft(u.Text(row, order.how, ui.Small.Sized(16)) + 8)
		u.Text(row, order.what, ui.Body.Sized(16))
	}
}

// finish applies what was learned at once, so that the pads can steer the screen that follows.
func (s *wizardScreen) finish(a *shell.App) {
	if *s.wizard.Notes() == (kit.Notes{}) {
		a.UI.Toast("No pad was struck, so nothing has changed", ui.Blue)
		a.Pop()
		return
	}
	review := &reviewScreen{
		device: s.device, profile: s.wizard.Profile(), clashes: s.wizard.Clashes(),
		before: a.Rig.Profile(s.device), wasKnown: a.Rig.Known(s.device),
	}
	a.SaveProfile(s.device, review.profile)
	a.Replace(review)
}
