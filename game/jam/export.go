package jam

import (
	"io"
	"time"

	"drumhero/game/audio"
	"drumhero/game/chart"
	"drumhero/game/export"
	"drumhero/game/kit"
	"drumhero/game/take"
	"drumhero/internal/work"
	"drumhero/xmtools/mix"
)

// LoopFormat is a kind of file that a loop is written as.
type LoopFormat struct {
	export.FileType
	Write func(*Loop, io.Writer, work.Progress) error
}

// LoopFormats lists the formats of a loop. Each is one pass, quantized, of the layers that are not muted.
// The loop's sounds must have been found.
var LoopFormats = [...]LoopFormat{
	{FileType: export.WAVFile, Write: (*Loop).WriteWAV},
	{FileType: export.MIDIFile, Write: (*Loop).WriteMIDI},
	{FileType: export.XMFile, Write: (*Loop).WriteXM},
}

// exported returns the loop in the frames of exported files.
func (l *Loop) exported() *Loop {
	c := l.clone()
	c.convert(export.Rate)
	return c
}

// heard yields each note that is not muted, as it plays in one pass.
func (l *Loop) heard(yield func(*Note, playing) bool) {
	for _, layer := range l.Layers {
		for i := 0; i < len(layer.Notes) && !layer.Muted; i++ {
			if n := &layer.Notes[i]; !yield(n, l.playingOf(layer, n, l.wrap(l.place(n)))) {
				return
			}
		}
	}
}

// WriteWAV writes a pass as it sounds after others, with what still rings from the one before.
func (l *Loop) WriteWAV(w io.Writer, progress work.Progress) error {
	const ringing = 8 * time.Second
	player, out := &Looper{loop: *l.exported(), state: Playing}, audio.NewVirtual(export.Rate)
	var before mix.Frame
	for _, p := range player.loop.heard {
		before = max(before, p.held)
	}
	before += export.Rate.Frames(ringing, 1)
	player.origin = before - player.loop.passStart(player.loop.passFrom(before)+1)
	for _, layer := range player.loop.Layers {
		for i := range layer.Notes {
			layer.Notes[i].first = 0
		}
	}
	player.Begin(out, 0, 0)
	out.Do(mix.Command{Op: mix.SetReverb, Gain: float32(l.Effects.Reverb)})

	var limiter mix.Limiter
	frames, done := whole(player.loop.Length), 0
	block := make([]float32, 2*export.Rate.Frames(audio.LookAhead/4, 1))
	render := func(sound []float32) {
		for len(sound) > 0 {
			n := min(len(sound), len(block))
			if progress.Step(done, int(before+frames)) != nil {
				return // The next write fails for the same reason.
			}
			done += n / 2
			player.Advance(out.Now())
			out.Mix(sound[:n])
			limiter.Process(sound[:n])
			sound = sound[n:]
		}
	}
	for left := 2 * int(before); left > 0; left -= len(block) {
		render(block[:min(left, len(block))])
	}
	return mix.WriteWAV(progress.Writer(w), export.Rate, frames, mix.PCM16, render)
}

// WriteXM writes a pass as a module with the samples that it needs.
func (l *Loop) WriteXM(w io.Writer, progress work.Progress) error {
	p := export.Performance{Title: "Loop", BPM: l.BPM(), Length: l.Duration()}
	for _, note := range l.exported().heard {
		id := mix.NewID()
		start := mix.Command{At: note.at, ID: id, Bus: mix.PlayerBus, Gain: note.gain, Sound: note.sound}
		p.Commands = append(p.Commands, start)
		if note.held > 0 {
			end := mix.Command{Op: mix.Choke, At: note.at + note.held, ID: id, Fade: note.fade}
			if note.layer.Part != chart.Drums {
				end.Op = mix.Release
			}
			p.Commands = append(p.Commands, end)
		}
	}
	return p.WriteXM(w, progress)
}

// WriteMIDI writes a pass as a standard MIDI file.
func (l *Loop) WriteMIDI(w io.Writer, progress work.Progress) error {
	file := export.MIDI{Title: "Loop", Grid: l.grid()}
	for n, p := range l.heard {
		event := take.Event{Time: l.Rate.Duration(p.at), Gesture: n.Gesture}
		if p.layer.Part == chart.Drums {
			file.Drums = append(file.Drums, event)
		} else {
			lift := kit.Gesture{Action: kit.Release, Key: n.Key}
			release := take.Event{Time: l.Rate.Duration(p.at + p.held), Gesture: lift}
			file.Keys = append(file.Keys, event, release)
		}
	}
	return file.Write(w, progress)
}

// BeatsInBar returns how a number of beats is best barred.
func BeatsInBar(beats int) int {
	if beats%4 != 0 && beats%3 == 0 {
		return 3
	}
	return 4
}

func (l *Loop) grid() (g chart.Grid) {
	for beat := range l.Beats + 1 {
		g.Beats = append(g.Beats, l.Duration()*time.Duration(beat)/time.Duration(l.Beats))
	}
	for first, beats := 0, BeatsInBar(l.Beats); first < l.Beats; first += beats {
		g.Bars = append(g.Bars, chart.Bar{First: first, Beats: min(beats, l.Beats-first)})
	}
	return g
}
