package settings

import (
	"cmp"
	"slices"
	"strings"

	"drumhero/game/lights"
	"drumhero/game/session"
	"drumhero/scenes/patterns"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// StagePage is the label of the page for the stage and the lights.
const StagePage = "Stage"

// stageSettings is the page for the stage and the lights.
type stageSettings struct {
	names, labels []string
	// address is being typed, and is not used until it is entered: half of one is someone else's.
	address, addressInUse string
	// suggested is the address from a backup that has been put in the field.
	suggested string
}

func (s *stageSettings) rows(a *shell.App, area *ui.Rect) {
	u, settings, catalog := a.UI, &a.Settings.Stage, a.Visuals.Catalog
	s.names, s.labels = append(s.names[:0], session.RotateStages), append(s.labels[:0], "Each in turn")
	for _, one := range catalog.Stages() {
		s.names, s.labels = append(s.names, one.Name), append(s.labels, one.Label)
	}
	s.names, s.labels = append(s.names, session.NoStage), append(s.labels, "Off")
	name := settings.Choice
	if one := catalog.Chosen(name); one != nil {
		name = one.Name
	}
	chosen := max(slices.Index(s.names, name), 0)
	if u.Choice(ui.SettingRow(area), "Stage\nWhat the music paints behind the highway", &chosen, s.labels...) {
		settings.Choice = s.names[chosen]
		a.Visuals.Behind.Recall(a.Visuals.Behind.Learned()) // another stage has another cost
	}
	detail := "Without it this computer shows no stage, to keep the notes smooth"
	switch show := a.Visuals.Behind; {
	case settings.FullDetail:
		detail = "Even where that makes the notes stutter"
	case show.Learned() > 0:
		detail = u.Join("Without it the stage has ", u.Int(show.Learned().Lines()), " lines, to keep the notes smooth")
	case !show.GaveUp():
		detail = "Without it the stage is only as sharp as keeps the notes smooth"
	}
	u.Toggle(ui.SettingRow(area), u.Join("Always full detail\n", detail), &settings.FullDetail)
	if folder := a.Visuals.Folder; folder != "" {
		u.Text(area.CutTop(24), "A .kage file in this folder is a stage of your own:", ui.Small)
		wording.DrawPath(u, area.NextRow(24), folder, ui.Small.In(ui.White))
	}
	for _, one := range catalog.Stages() {
		shell.DrawStageProblem(u, area, one)
	}
	if u.Action(ui.SettingRow(area), "Light patterns\nPaint your own, for the cube and for real lights", "") {
		patterns.Show(a)
	}
	if lights.Available {
		u.Group(area, "Lights")
		s.addressRows(a, area)
		if a.Settings.Lights.Address != "" {
			layoutRows(u, area, &a.Settings.Lights)
		}
	}
}

func (s *stageSettings) addressRows(a *shell.App, area *ui.Rect) {
	u, inUse := a.UI, &a.Settings.Lights.Address
	if *inUse != s.addressInUse {
		s.address, s.addressInUse = *inUse, *inUse
	}
	if suggested := a.Settings.Lights.Suggested; suggested != s.suggested {
		s.address, s.suggested = cmp.Or(*inUse, suggested), suggested
	}
	row := area.NextRow(ui.RowHeight)
	button := row.CutRight(150)
	row.CutRight(ui.RowGap)
	_, entered := u.Field(row, &s.address, "The address of your WLED lights")
	switch typed := strings.TrimSpace(s.address); {
	case typed == *inUse && typed != "":
		if u.Button(button, "Disconnect") {
			*inUse = ""
		}
	case u.Button(button, "Connect") || entered:
		*inUse = typed
	}
	status, style := "Nothing is sent until you connect. The lights follow the drums, over DDP.", ui.Small
	if problem := a.Visuals.Lights.Problem(); problem != "" {
		status, style = problem, style.In(ui.Red)
	} else if *inUse != "" {
		status = u.Join("Sending ", u.Int(lights.FrameRate), " frames a second. A slow wave shows while nothing plays.")
		style = style.In(ui.Green)
	}
	u.Paragraph(area.NextRow(u.ParagraphHeight(area.W, status, style)+4), status, style)
}

func layoutRows(u *ui.UI, area *ui.Rect, s *lights.Settings) {
	l := &s.Layout
	size := func(label string, value *int, low, high int) {
		u.Number(ui.SettingRow(area), label, value, low, high, 1, u.Int(*value))
	}
	u.Number(ui.SettingRow(area), "Brightness cap\nNo LED is driven harder than this",
		&s.Brightness, 0, 100, 5, u.Percent(float64(s.Brightness)/100, 0))
	ui.EnumChoice(u, ui.SettingRow(area), "Shape", &l.Shape, "Strip", "Matrix", "Cube")
	switch l.Shape {
	case lights.Strip:
		size("LEDs", &l.Length, 1, lights.MaxLength)
	case lights.Matrix:
		size("LEDs across", &l.Width, 1, lights.MaxSide)
		size("LEDs down", &l.Height, 1, lights.MaxSide)
	case lights.Cube:
		size("LEDs along an edge\nIts layers are wired from front to back", &l.Side, 2, lights.MaxCubeSide)
	}
	if l.Shape == lights.Strip {
		end := l.First % 2
		ui.EnumChoice(u, ui.SettingRow(area), "First LED", &end, "Left", "Right")
		l.First += end - l.First%2
	} else {
		ui.EnumChoice(u, ui.SettingRow(area), "First LED", &l.First, "Top left", "Top right", "Bottom left", "Bottom right")
		u.Toggle(ui.SettingRow(area), "Wired in columns\nOtherwise in rows", &l.Columns)
		u.Toggle(ui.SettingRow(area), "Zigzag\nLeave it off if WLED's own 2D set-up has the wiring", &l.Zigzag)
	}
	ui.EnumChoice(u, ui.SettingRow(area), "Color order\nRGB for WLED, which has its own setting", &s.Colors, lights.ColorOrders...)
}
