package kitsetup

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/midi"
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// A Greeter offers set-up to a kit that is new.
type Greeter struct {
	// answered holds the kits that need no greeting in this run.
	answered []string
	feed     kitFeed
	picture  kitPicture
	// unknown is the latest note that means no pad, and repeats how often in a row it has come.
	unknown uint8
	repeats int
}

// Notice takes the news of a kit that is about to be greeted, so that no toast repeats it.
func (g *Greeter) Notice(a *shell.App, n rig.Notice) (told bool) {
	return n.Event == rig.KitCame && g.isNew(a, n.Device) && a.AtTabs() && !a.Captured()
}

func (g *Greeter) isNew(a *shell.App, name string) bool {
	return a.Rig.IsNewKit(name) && !slices.Contains(g.answered, name)
}

// Frame shows the greeting over a main screen that is at rest, if a kit is new.
func (g *Greeter) Frame(a *shell.App, _ ui.Rect) {
	kits := a.Rig.Kits()
	for _, k := range kits {
		// A known kit that the player forgets is greeted at the next start, and not at once.
		if !a.Rig.IsNewKit(k.Name) && !slices.Contains(g.answered, k.Name) {
			g.answered = append(g.answered, k.Name)
		}
	}
	i := slices.IndexFunc(kits, func(k rig.Kit) bool { return k.Err == nil && g.isNew(a, k.Name) })
	if i < 0 || !a.AtTabs() || a.Occupied() {
		g.feed.close()
		return
	}
	setUp, declined := g.ask(a, kits[i].Name)
	if !setUp && !declined {
		return
	}
	// One answer does for every port of a module, which often has several.
	names := slices.DeleteFunc(a.AppendKitNames(nil), func(name string) bool { return !kit.SameModule(name, kits[i].Name) })
	g.feed.close()
	g.answered, g.repeats = append(g.answered, names...), 0
	a.Save(func() error { return a.Rig.Greet(names...) })
	if setUp {
		a.Push(&wizardScreen{device: kits[i].Name, anyKit: true})
	}
}

func (g *Greeter) ask(a *shell.App, name string) (setUp, declined bool) {
	const startingStrokes = 3
	g.hear(a)
	u := a.UI
	body := u.Dialog("Hello, drummer", u.Join(name, " is connected."), 600, min(400, u.Bounds().H-250))
	buttons := body.CutBottom(ui.RowHeight)
	body.CutBottom(ui.Gap)
	advice := u.Join("The ", wording.Preset(a.Rig.Profile(name).Preset), " is ready to play. "+
		"Set-up takes under a minute, and fits the game to your pads and your touch. It is in Settings too.")
	col := ui.Muted
	if g.repeats > 0 {
		advice, col = "The game does not know that pad yet. Strike it three times to start set-up.", ui.Accent
	}
	u.Paragraph(body.CutBottom(66), advice, ui.Body.Sized(16).In(col))
	g.picture.pieces[kit.Spare].dim = true
	g.picture.draw(a, body.Inset(0, 4))

	u.Hint(ui.Back, "not now")
	declined = u.Primary(buttons.Column(0, 3, 12), "Just play") || u.Pressed(ui.Back)
	setUp = u.Button(buttons.Column(1, 3, 12), "Set it up")
	if u.Button(buttons.Column(2, 3, 12), "It's a keyboard") {
		a.SetPiano(name, true)
		declined = true
	}
	return u.Shortcut(chart.Kick, ebiten.KeyS, "set it up") || setUp || g.repeats >= startingStrokes, declined
}

// hear lights the pads, and counts strokes that cannot steer because their note means nothing yet.
func (g *Greeter) hear(a *shell.App) {
	for s, ok := g.feed.next(a); ok; s, ok = g.feed.next(a) {
		if s.Message.Kind() != midi.NoteOn || s.Echo {
			continue
		}
		switch pad := a.Rig.Profile(s.Device).Notes[s.Message.Data1]; {
		case pad != kit.Unmapped:
			g.picture.strike(pad, s.Message.Data2, s.At)
		case s.Message.Data1 == g.unknown:
			g.repeats++
		default:
			g.unknown, g.repeats = s.Message.Data1, 1
		}
	}
}
