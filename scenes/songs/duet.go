package songs

import (
	"slices"

	"drumhero/game/arrange"
	"drumhero/game/chart"
	"drumhero/game/kit"
	"drumhero/game/player"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/song"
	"drumhero/scenes/play"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// duetScreen gives each of two players a device, a part and a level.
type duetScreen struct {
	song    *song.Song
	parts   []song.Instrument
	labels  []string
	players [2]duetPlayer
	// names are those who may take the second seat, a guest first.
	names   []string
	second  int
	strokes shell.Mailbox[string]
}

type duetPlayer struct {
	// device is empty until one has been struck.
	device      string
	keyed       bool
	part, level int
}

func openDuet(a *shell.App, s *song.Song, level chart.Level) {
	shell.Work(a, "Finding the parts", func(*shell.Job) (shell.Screen, error) {
		d := &duetScreen{song: s, players: [2]duetPlayer{{level: int(level)}, {level: int(level)}}}
		d.names = slices.DeleteFunc(a.Players.Names(), func(name string) bool { return name == a.PlayerName() })
		d.names = slices.Insert(d.names, 0, player.Guest)
		hasDrums := len(s.Chart(chart.Options{Level: chart.Expert}).Notes) > 0
		d.parts, d.labels = shell.PlayableParts(s, hasDrums, func(i song.Instrument) bool {
			return slices.ContainsFunc(s.Parts(), func(m arrange.Melody) bool { return m.Part == i.Part })
		})
		return d, nil
	}, a.Push)
}

// Input notes which device was struck.
func (d *duetScreen) Input(in kit.Input) {
	if in.Action == kit.Press && in.Doubt == kit.None {
		d.strokes.Add(in.Device)
	}
}

// waiting returns the first player who has no device, or nil.
func (d *duetScreen) waiting() *duetPlayer {
	for i := range d.players {
		if d.players[i].device == "" {
			return &d.players[i]
		}
	}
	return nil
}

// join gives a device to the next player, with the part that suits it best among those that are free.
func (d *duetScreen) join(a *shell.App, device string) {
	p := d.waiting()
	if p == nil || device == d.players[0].device || device == d.players[1].device {
		return
	}
	taken := -1
	for _, other := range d.players {
		if other.device != "" {
			taken = other.part
		}
	}
	p.device, p.keyed = device, a.Rig.PlaysKeys(device)
	p.part = session.PartFor(d.song, d.parts, p.keyed, taken)
	a.UI.ResetFocus()
}

func (d *duetScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	u.Header(&area, "Two players", d.song.Title)
	if len(d.parts) == 0 {
		u.Empty(area, "This song has nothing to play", "Choose its drums under Sounds and beat.")
		return
	}
	for _, device := range d.strokes.Take() {
		d.join(a, device)
	}
	for i := range d.players {
		if p := &d.players[i]; !session.Connected(a.Rig, p.device) {
			u.Toast(u.Join("Player ", u.Int(i+1), " has lost ", p.device, ": plug it in and strike it to join again"), ui.Red)
			p.device = ""
		}
	}
	area = area.CutTop(ui.Clamp(area.H, 0, 900))
	start := area.CutBottom(56)
	area.CutBottom(ui.Gap)
	if len(d.names) > 1 {
		u.Choice(area.CutBottom(ui.RowHeight), "Second player", &d.second, d.names...)
		area.CutBottom(ui.RowGap)
	}
	first, second := area.Halves(0.5, ui.Gap)
	d.drawPlayer(a, u.Card(first, a.PlayerName()), &d.players[0], ui.PlayerColor(0))
	d.drawPlayer(a, u.Card(second, d.names[d.second]), &d.players[1], ui.PlayerColor(1))

	ready := d.waiting() == nil
	if !ready {
		a.Capture(d)
		u.Pads = ui.PadMap{} // They join, and do not steer.
	}
	u.Disable(!ready)
	if u.Primary(start.Centered(420, start.H), "Play") {
		var seats []round.Seat
		for _, p := range d.players {
			options := a.Rig.ChartOptions(p.device, d.parts[p.part].Part, chart.Level(p.level))
			seats = append(seats, round.Seat{Device: p.device, Options: options})
		}
		if d.second > 0 {
			seats[1].Player = d.names[d.second]
		}
		play.Start(a, play.NewSetup(a, d.song, seats...))
	}
	u.Disable(false)
}

func (d *duetScreen) drawPlayer(a *shell.App, area ui.Rect, p *duetPlayer, col ui.Color) {
	u := a.UI
	if p.device == "" {
		if p != d.waiting() {
			u.Empty(area, "Next", "The second player joins on another kit, keyboard or controller.")
			return
		}
		if u.Touching() && u.Button(area.CutBottom(ui.RowHeight), "Use the touch pads") {
			d.join(a, kit.Touch.String())
		}
		u.Outline(area, ui.Radius, 2, col.Fade(0.6))
		u.Empty(area.Inset(ui.Gap, 0), "Strike to join",
			"Strike a pad, play a key of a MIDI keyboard, or press a drum key or a controller's button.")
		return
	}
	rows := area.CutBottom(3*ui.RowHeight + 2*ui.RowGap)
	label, how := wording.Device(p.device), "on pads"
	if part := d.parts[p.part]; part.Part != chart.Drums && p.keyed {
		how = u.Facts("by key", part.Name)
	} else if part.Part != chart.Drums {
		how = u.Facts("folded onto pads", part.Name)
	}
	area.CutBottom(ui.Gap)
	head := area.Centered(area.W, 170)
	if head.H > 130 {
		drawDevice(u, head.NextRow(head.H-84).Centered(308, 76), p.keyed, a.Rig.Pads(p.device))
	}
	head = head.Centered(head.W, 76)
	u.Text(head.CutTop(46), label, ui.Title.Sized(28).In(col).Centered())
	u.Text(head, u.Join(d.labels[p.part], " ", how), ui.Small.Centered())
	u.Box(rows.Inset(-ui.RowGap, -ui.RowGap), ui.Radius, ui.Night)
	u.Choice(rows.NextRow(ui.RowHeight), "Part", &p.part, d.labels...)
	u.Number(rows.NextRow(ui.RowHeight), "Level", &p.level, 0, int(chart.Expert), 1, chart.Level(p.level).Label())
	if u.Button(rows, "Use another device") {
		p.device = ""
	}
}

// drawDevice draws two octaves of keys, or a row of pads.
func drawDevice(u *ui.UI, r ui.Rect, keyed bool, pads chart.Lanes) {
	const whites = 14
	if !keyed {
		i := 0
		for lane := range pads.All() {
			u.Ring(r.Column(i, pads.Count(), 0).At(0.5, 0.7-0.35*float32(i%2)), 21, 4, ui.LaneColor(lane))
			i++
		}
		return
	}
	for i := range whites {
		key := r.Column(i, whites, 2)
		u.Box(key, 3, ui.White.Mix(ui.Muted, 0.3))
		if i%7 != 0 && i%7 != 3 {
			u.Box(ui.Rect{X: key.X - 7, Y: key.Y - 1, W: 12, H: key.H * 0.6}, 2, ui.Night)
		}
	}
}
