// Command duet takes the game's place in its page. It gives every kind of command to both Web Audio
// and the desktop's mixer, and publishes how far apart their outputs are.
package main

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"drumhero/game/audio"
	"drumhero/web/host"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

const length = 5 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func script(bank *mix.Bank, rate mix.Rate) []mix.Command {
	ms := func(n time.Duration) mix.Frame { return rate.Frames(n*time.Millisecond, 1) }
	backing := mix.Sound{Kind: mix.Backing, Passage: bank.Passage(mix.Selection{To: bank.Song().Duration()}, rate)}
	return []mix.Command{
		{At: ms(3), ID: 1, Gain: 0.2, Sound: backing},
		{At: ms(101), ID: 2, Bus: mix.PlayerBus, Gain: 0.2, Sound: mix.Sound{Kind: mix.Held, Bank: bank, Key: timeline.MiddleC + 7}},
		{At: ms(303), Op: mix.SetGain, ID: 1, Gain: 0.05, Fade: 400 * time.Millisecond},
		{At: ms(507), Op: mix.SetGain, ID: 1, Gain: 0.15},
		{At: ms(733), Op: mix.Release, ID: 2},
		{At: ms(900), Op: mix.SetReverb, Gain: 0.8},
		{At: ms(1009), Bus: mix.PlayerBus, Gain: 0.5, Sound: mix.Sound{Kind: mix.Uncut, Bank: bank, Voice: 1}},
		{At: ms(1100), ID: 3, Bus: mix.ClickBus, Gain: 0.2, Sound: mix.Sound{Bank: bank, Transpose: 5}},
		{At: ms(2011), Op: mix.SetBus, Bus: mix.ClickBus, Gain: 0.5},
		{At: ms(4501), Op: mix.Choke, ID: 3, Fade: 70 * time.Millisecond},
	}
}

// recorded waits for a stretch of the page's output, and returns it interleaved.
func recorded(probe js.Value, from mix.Frame, frames int) []float32 {
	for probe.Call("recordedTo").Int() < int(from)+frames {
		time.Sleep(20 * time.Millisecond)
	}
	got := make([]float32, 2*frames)
	must(binary.Decode(must(base64.StdEncoding.DecodeString(probe.Call("recorded", int(from), frames).String())), binary.LittleEndian, got))
	return got
}

func main() {
	page, probe := js.Global(), js.Global().Get("probe")
	must(host.Await(page.Get("drumhero").Call("click")))
	out := audio.Open(audio.Options{})
	must(host.Await(probe.Call("record")))
	rate := out.Rate()
	bank := mix.NewBank(must(ft2.Play(xmtest.Module(xmtest.Beat("x"+strings.Repeat(".", 47), "..x"), xmtest.Tone(), xmtest.Snare()), nil)))

	want, mixer := make([]float32, 2*rate.Frames(length, 1)), mix.New(rate)
	for _, c := range script(bank, rate) {
		mixer.Do(c)
	}
	mixer.Render(want)

	start := out.Clock(time.Now()) + out.Lead() + time.Second
	origin := rate.Frames(start, 1)
	for _, c := range script(bank, rate) {
		c.At += origin
		out.Do(c)
	}
	time.Sleep(start + length/2 - out.Clock(time.Now()))
	drawn := make([]float32, 1024)
	out.Heard(drawn)
	got := recorded(probe, origin, len(want)/2)

	var worst float32
	for i := range got {
		worst = max(worst, got[i]-want[i], want[i]-got[i])
	}

	out.Do(mix.Command{Op: mix.Silence})
	out.Do(mix.Command{Op: mix.SetReverb})
	time.Sleep(time.Second)

	out.Do(mix.Command{Gain: 6, Sound: mix.Sound{Kind: mix.Held, Bank: bank, Key: timeline.MiddleC}})
	time.Sleep(time.Second)
	page.Set("duet", map[string]any{"Worst": worst, "Peak": slices.Max(want), "Drawn": slices.Max(drawn), "Limited": probe.Call("peak", 0.5)})
	select {}
}
