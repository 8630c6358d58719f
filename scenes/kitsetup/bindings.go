package kitsetup

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// bindingsScreen shows the keys or the buttons of each pad, and asks for new ones.
type bindingsScreen struct {
	source  kit.Source
	picture kitPicture
	labels  [kit.Spare]string
	scroll  ui.Scroll
	// binder is set while keys are being asked for: those of one pad only, unless that is Unmapped.
	binder  *rig.Binder
	only    kit.Pad
	pressed shell.Mailbox[string]
	warning string
}

func (s *bindingsScreen) bindings(a *shell.App) rig.Bindings {
	settings := a.RigSettings()
	return *settings.Bindings(s.source)
}

func (s *bindingsScreen) Enter(a *shell.App) { s.label(s.bindings(a)) }

func (s *bindingsScreen) label(b rig.Bindings) {
	for _, pad := range rig.Bindable {
		s.labels[pad] = strings.Join(b[pad], " · ")
		if s.source == kit.Keyboard {
			s.labels[pad] = wording.Keys(b[pad])
		}
		if pad != kit.OpenHat {
			s.picture.pieces[pad].note, s.picture.pieces[pad].dim = s.labels[pad], len(b[pad]) == 0
		}
	}
	s.picture.pieces[kit.Spare].dim = true
}

func (s *bindingsScreen) save(a *shell.App, b rig.Bindings) {
	s.label(b)
	shell.ChangeRig(a, b, func(settings *rig.Settings, b rig.Bindings) { *settings.Bindings(s.source) = b })
}

// Input ignores the pads: keys and buttons come by name, to KeyPressed.
func (*bindingsScreen) Input(kit.Input) {}

// KeyPressed takes a key or a button, unless it is reserved. Any goroutine may call it.
func (s *bindingsScreen) KeyPressed(source kit.Source, name string) {
	// A browser also reports keys that Ebitengine has no name for, such as those for the volume.
	named := source != kit.Keyboard || new(ebiten.Key).UnmarshalText([]byte(name)) == nil
	if source == s.source && named && !rig.Reserved(source, name) {
		s.pressed.Add(name)
	}
}

// word is what is being bound.
func (s *bindingsScreen) word() string {
	if s.source == kit.Controller {
		return "button"
	}
	return "key"
}

func (s *bindingsScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	title, facts := "Keys", "Two keys to a drum, one for each hand, make rolls possible."
	if s.source == kit.Controller {
		title, facts = "Game controller", "Start pauses a song, and Select skips a long rest."
	}
	u.Header(&area, title, facts)
	stage, side := area.Halves(0.58, ui.Gap)
	s.picture.asked = kit.Unmapped
	if s.binder != nil {
		s.ask(a, u.Card(side, ""))
	} else {
		u.Scrolled(&s.scroll, side, func(rows *ui.Rect) { s.list(a, rows) })
	}
	stage = u.Card(stage, "")
	if s.warning != "" {
		u.Banner(&stage, s.warning, ui.Accent)
	}
	s.picture.draw(a, stage)
}

func (s *bindingsScreen) list(a *shell.App, area *ui.Rect) {
	u := a.UI
	area.CutTop(4)
	buttons := area.NextRow(ui.RowHeight).Inset(4, 2)
	if u.Primary(buttons.Column(0, 2, 12), "Rebind all") {
		s.start(a, kit.Unmapped)
	}
	if u.Button(buttons.Column(1, 2, 12), "Use the defaults") {
		defaults := rig.DefaultSettings()
		s.save(a, *defaults.Bindings(s.source))
		s.warning = ""
	}
	for _, pad := range rig.Bindable {
		value := s.labels[pad]
		if value == "" {
			value = "None"
		}
		if u.Action(area.NextRow(42), pad.Label(), value) {
			s.start(a, pad)
		}
		if u.HasFocus(pad.Label()) {
			s.picture.asked = pad
		}
	}
}

func (s *bindingsScreen) start(a *shell.App, only kit.Pad) {
	s.binder, s.only, s.warning = rig.NewBinder(s.bindings(a)), only, ""
	for only != kit.Unmapped && s.binder.Pad() != only {
		s.binder.Next()
	}
	s.pressed.Take()
	a.Capture(s)
	a.UI.ResetFocus()
}

func (s *bindingsScreen) done() bool {
	return s.binder.Pad() == kit.Unmapped || s.only != kit.Unmapped && s.binder.Pad() != s.only
}

func (s *bindingsScreen) hear(a *shell.App) {
	for _, name := range s.pressed.Take() {
		a.UI.Discard() // Space and the arrows are being bound, and must not steer too.
		if s.done() {
			return
		}
		s.picture.strike(s.binder.Pad(), 127, a.UI.Now)
		s.binder.Press(name)
		s.warning = ""
		if s.binder.TakenFrom() != kit.Unmapped {
			s.warning = "That " + s.word() + " no longer plays the " + strings.ToLower(s.binder.TakenFrom().Label())
		}
		s.save(a, s.binder.Bindings())
	}
}

func (s *bindingsScreen) ask(a *shell.App, r ui.Rect) {
	u, pad := a.UI, s.binder.Pad()
	a.Capture(s)
	s.hear(a)
	u.Pads, s.picture.asked = ui.PadMap{}, pad
	ways := "Enter keeps what it has, and Esc stops."
	if s.source == kit.Controller {
		ways = "Select keeps what it has, and Start stops."
		a.HideHints() // they name A and B, which are being bound
	}
	buttons := r.CutBottom(ui.RowHeight)
	u.Text(r.CutTop(52), pad.Label(), ui.Figure.In(padColor(pad)))
	request := u.Join("Press a ", s.word(), " for each hand, or the same one twice")
	r.CutTop(u.Paragraph(r, request, ui.Body.Sized(23)) + ui.RowGap)
	r.CutTop(u.Paragraph(r, ways, ui.Body.In(ui.Muted)))
	u.Text(r, s.labels[pad], ui.Figure.Centered())
	if u.Primary(buttons.Column(0, 2, 12), "Keep") {
		s.binder.Next()
	}
	if s.only == kit.Unmapped && u.Shortcut(kit.NoLane, ebiten.KeyBackspace, "pad before") {
		s.binder.Back()
	}
	u.Hint(ui.Back, "stop")
	if u.Button(buttons.Column(1, 2, 12), "Stop") || u.Pressed(ui.Back) || s.done() {
		s.binder = nil
		u.ResetFocus()
	}
}
