// Clock takes the game's place on its page. It beeps, and posts to its server when it believes that each beep was heard.
package main

import (
	"encoding/json"
	"syscall/js"
	"time"

	"drumhero/e2e/beeps"
	"drumhero/game/audio"
)

func main() {
	// A player clicks only once the browser has started. While it is starting its sound may run dry, and
	// libpulse's estimate of the time, which Chromium passes on, then wanders for several seconds.
	time.Sleep(2 * time.Second)
	out := audio.Open(audio.Options{})
	time.Sleep(2500 * time.Millisecond) // The clock has settled by the time that a player could start a song.
	heard := beeps.Play(out, 11)
	status := out.Status()
	report, err := json.Marshal(map[string]any{"Believed": heard, "Latency": status.Latency, "Retimed": status.Retimed})
	if err != nil {
		panic(err)
	}
	js.Global().Get("navigator").Call("sendBeacon", "/report", string(report))
	select {}
}
