package settings

import (
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"drumhero/game/audio"
	"drumhero/game/rig"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
)

// soundSettings is the page for volumes and the output.
type soundSettings struct {
	outputs   []audio.Device
	listed    time.Time
	soundFont soundFontRow
}

func (p *soundSettings) rows(a *shell.App, area *ui.Rect) {
	u, s := a.UI, a.RigSettings()
	status := a.Rig.Output().Status()
	if status.Err != nil {
		u.Banner(area, status.Err.Error(), ui.Red)
	} else if warning := a.Rig.SlowOutput(a.Rig.Active()); warning != "" {
		u.Banner(area, warning, ui.Accent)
	}
	if status.Fallback {
		const limits = "It has no choice of output, and takes a new buffer after a restart."
		u.Banner(area, "This is the slower sound driver. "+limits, ui.Blue)
	}
	shell.VolumeRows(a, area, ui.RowHeight)
	if u.Toggle(ui.SettingRow(area), "Drums off\nFor listening to your module's own sounds", &s.DrumsOff) {
		shell.ChangeRig(a, s.DrumsOff, func(s *rig.Settings, off bool) { s.DrumsOff = off })
	}
	p.soundFont.draw(a, area)
	if runtime.GOOS != "js" { // A browser chooses the output and its buffer.
		p.deviceRows(a, area, status)
	}
	if u.Action(ui.SettingRow(area), "Save a device report\nA text to attach to a bug report. Nothing is sent", "") {
		a.SaveFile("Saving the report", "Drum Hero devices.txt", func(_ *shell.Job, w io.Writer) error {
			_, err := io.WriteString(w, a.Rig.Report())
			return err
		})
	}
}

func (p *soundSettings) deviceRows(a *shell.App, area *ui.Rect, status audio.Status) {
	u, s := a.UI, a.RigSettings()
	p.output(a, ui.SettingRow(area), s.Output, status)
	bufferRow(a, ui.SettingRow(area), s.Buffer(), status)
	const exclusive = "Exclusive mode\nQuicker, but silences other programs"
	if audio.CanBeExclusive && u.Toggle(ui.SettingRow(area), exclusive, &s.Exclusive) {
		shell.ChangeRig(a, s.Exclusive, func(s *rig.Settings, on bool) { s.Exclusive = on })
	}
}

func bufferRow(a *shell.App, r ui.Rect, fixed time.Duration, status audio.Status) {
	u := a.UI
	length := func(d time.Duration) string {
		return u.Join(strings.TrimSuffix(u.Fixed(d.Seconds()*1000, 1), ".0"), " ms")
	}
	value, detail := length(fixed), "Shorter answers sooner, but may crackle"
	if fixed == 0 {
		value = "Automatic"
		if status.Err == nil && !status.Fallback {
			detail = u.Join(length(status.Buffer), " now, and grows if it crackles")
		}
	}
	label := u.Join("Buffer\n", detail, ". Dropouts so far: ", u.Int(status.Dropouts))
	if step := u.Stepper(r, label, value); step != 0 {
		a.SetBuffer(stepBuffer(fixed, step))
	}
}

// bufferChoices begin with zero, for a buffer that sizes itself.
var bufferChoices = append([]time.Duration{0}, audio.Buffers...)

// stepBuffer returns the choice that is next to a buffer, going round at the ends.
func stepBuffer(buffer time.Duration, step int) time.Duration {
	sizes := bufferChoices
	i, exact := slices.BinarySearch(sizes, buffer)
	if !exact && step > 0 {
		i--
	}
	return sizes[(i+step+len(sizes))%len(sizes)]
}

func (p *soundSettings) output(a *shell.App, r ui.Rect, chosen string, status audio.Status) {
	const listEvery = 3 * time.Second
	u := a.UI
	if u.Now.Sub(p.listed) > listEvery {
		p.listed = u.Now
		p.list(a)
	}
	// Place 0 is the system's default, which also stands for an output that has gone.
	place, label := 1+slices.IndexFunc(p.outputs, func(d audio.Device) bool { return d.Name == chosen }), "System default"
	if chosen != "" {
		label = chosen
	}
	detail := u.Facts(status.Driver, status.Device, u.Join(u.Millis(status.Latency), " to the ear"))
	if step := u.Stepper(r, u.Join("Output\n", detail), label); step != 0 {
		name, n := "", len(p.outputs)+1
		place = (place + step + n) % n
		if place > 0 {
			name = p.outputs[place-1].Name
		}
		shell.ChangeRig(a, name, func(s *rig.Settings, name string) { s.Output = name })
	}
}

func (p *soundSettings) list(a *shell.App) {
	a.Go(func() {
		outputs, _ := a.Rig.Outputs() // With none to list, the banner says why.
		a.Later(func() { p.outputs = outputs })
	})
}
