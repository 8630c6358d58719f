package main

import (
	"fmt"
	"os"
	"time"

	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/store"
	"drumhero/game/take"
	"drumhero/internal/collector"
	"drumhero/internal/printable"
)

// headless is a round with sound and a score line, but no window.
type headless struct {
	rig   *rig.Rig
	round *round.Round
	view  round.View
	// The round is paused while any of these holds.
	resting, kitLost, outputLost bool
	// silent means that there was no output from the start, so there is none to wait for.
	silent    bool
	loggedBar int
}

const scoreLineEvery = 250 * time.Millisecond

// playHeadless plays a round until its end or Ctrl-C, then saves the take and prints its score.
func playHeadless(home *store.Store, equipment *rig.Rig, config round.Config) error {
	config.Output = equipment.Output()
	config.Correction = equipment.Correction
	h := headless{rig: equipment, round: round.New(config), silent: config.Output.Status().Err != nil}
	if err := equipment.NoKit(); err != nil && !config.Seats[0].Autoplay {
		complain(err)
	}
	if len(config.Song.Chart(config.Seats[0].Options).Notes) == 0 {
		complain(noDrums(config.Song))
	}
	activity.end()
	tellProblems(home)
	h.play()

	t := h.round.Stop(time.Now())[0]
	if t.Empty() {
		fmt.Println("No stroke was heard, so no take was saved.")
		return nil
	}
	saving := take.OpenHistory(home).Save(t)
	if saving == nil {
		// The take is safe without this, and the store reports each trouble of its own once.
		_ = config.Song.Remember(song.OpenCorrections(home))
		tellProblems(home)
	}
	if err := (jsonFlag{}).print(scoreOf(t)); err != nil {
		return err
	}
	if saving == nil {
		fmt.Println("Saved as take", t.ID)
	}
	return saving
}

func (h *headless) play() {
	pauses := make(chan struct{}, 1)
	h.rig.Listen(func(in kit.Input) {
		h.round.Input(in)
		if in.Action == kit.Pause && !h.round.Keyed(in.Device) {
			select {
			case pauses <- struct{}{}:
			default:
			}
		}
	})
	defer h.rig.Listen(nil)
	ctx, stop := untilInterrupted()
	defer stop()
	ticker := time.NewTicker(scoreLineEvery)
	defer ticker.Stop()
	defer lastLine.show("")

	defer collector.Hold()()
	h.round.Start(time.Now())
	go h.round.Run()
	for h.view.State != round.Finished {
		select {
		case <-ctx.Done():
			return
		case notice := <-h.rig.Notices():
			h.heed(notice)
		case <-pauses:
			h.togglePause()
		case <-ticker.C:
			h.steer()
			h.round.View(time.Now(), 0, &h.view)
			h.showScore()
		}
	}
}

// heed tells of a device, pauses when one is lost, and resumes when it returns.
func (h *headless) heed(notice rig.Notice) {
	lastLine.show("")
	fmt.Fprintln(os.Stderr, printable.Text(notice.String()))
	switch notice.Event {
	case rig.KitLost, rig.KitCame:
		h.kitLost = notice.Event == rig.KitLost
	case rig.OutputLost:
		h.outputLost = !h.silent
	case rig.OutputBack:
		h.round.Pause(time.Now()) // to move it to the new output
		h.outputLost, h.silent = false, false
	case rig.PortBusy:
	}
	h.steer()
}

// togglePause pauses, or else goes on, even if a device is still missing.
func (h *headless) togglePause() {
	h.resting, h.kitLost, h.outputLost = !h.held(), false, false
	h.steer()
}

func (h *headless) held() bool { return h.resting || h.kitLost || h.outputLost }

// steer pauses the round or resumes it. One that has paused for the computer's sleep goes on, as there is no menu to go on from.
func (h *headless) steer() {
	if h.held() {
		h.round.Pause(time.Now())
	} else {
		h.round.Resume(time.Now(), h.rig.Output())
	}
}

// showScore rewrites the score line on a terminal. Elsewhere it writes one for every fourth bar.
func (h *headless) showScore() {
	v := &h.view
	line := fmt.Sprintf("bar %d  score %d  streak %d  accuracy %.1f%%", v.Bar+1, v.Tally.Score, v.Tally.Streak, 100*judge.RoundDown(v.Tally.Accuracy(), 1))
	if v.State == round.Paused {
		line += "  paused"
	}
	if isTerminal(os.Stderr) {
		lastLine.show(line)
	} else if v.Bar >= h.loggedBar {
		h.loggedBar = v.Bar + 4
		fmt.Fprintln(os.Stderr, line)
	}
}
