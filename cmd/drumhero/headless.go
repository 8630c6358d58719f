package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"drumhero/game/judge"
	"drumhero/game/kit"
	"drumhero/game/rig"
	"drumhero/game/round"
	"drumhero/game/session"
	"drumhero/game/store"
	"drumhero/internal/printable"
)

// headless is a round with sound and a score line, but no window.
type headless struct {
	rig     *rig.Rig
	session *session.Session
	view    round.View
	// paused reports that the player has paused, and not a lost device.
	paused    bool
	loggedBar int
}

const scoreLineEvery = 250 * time.Millisecond

// playHeadless plays a round until its end or Ctrl-C, then saves the take and prints its score.
func playHeadless(services session.Services, config round.Config) error {
	home, equipment := services.Store, services.Rig
	opened, err := session.New(services, config)
	if err != nil {
		return err
	}
	if err := equipment.NoKit(); err != nil && opened.Live() {
		complain(err)
	}
	if len(config.Song.Chart(config.Seats[0].Options).Notes) == 0 {
		complain(noDrums(config.Song))
	}
	activity.end()
	tellProblems(home)

	outliveReaders()
	ctx, stop := untilInterrupted()
	defer stop()
	h := headless{rig: equipment, session: opened}
	h.play(ctx, home)
	played := opened.Stop(time.Now())[0]
	kept, err := opened.Save(time.Now())
	if errors.Is(err, store.ErrHeld) {
		err = home.Close() // Closing tries the save once more.
	}
	tellProblems(home)
	if !kept {
		fmt.Println("No stroke was heard, so no take was saved.")
		return nil
	}
	printing := (jsonFlag{}).print(scoreOf(played))
	if err == nil {
		fmt.Println("Saved as take", played.ID)
	}
	return errors.Join(err, printing)
}

func (h *headless) play(ctx context.Context, home *store.Store) {
	pauses := make(chan struct{}, 1)
	h.rig.Listen(func(in kit.Input) {
		h.session.Input(in)
		if h.session.Pauses(in) {
			select {
			case pauses <- struct{}{}:
			default:
			}
		}
	})
	defer h.rig.Listen(nil)
	ticker := time.NewTicker(scoreLineEvery)
	defer ticker.Stop()
	defer lastLine.show("")

	h.session.Resume(time.Now())
	go h.session.Run()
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
			h.session.Round.View(time.Now(), 0, &h.view)
			tellProblems(home)
			h.showScore()
		}
	}
}

// heed prints a notice about a device. It pauses when a device is lost, and resumes when the device returns.
func (h *headless) heed(notice rig.Notice) {
	lastLine.show("")
	fmt.Fprintln(os.Stderr, printable.Text(notice.String()))
	h.session.Heed(time.Now(), notice)
	h.steer()
}

// togglePause pauses, or else goes on, even if a device is still missing.
func (h *headless) togglePause() {
	h.paused = !h.paused && !h.session.Waiting()
	if h.paused {
		h.session.Pause(time.Now())
	} else {
		h.session.Resume(time.Now())
	}
}

// steer resumes a round that has nothing to wait for, as after the computer's sleep. There is no menu to do it from.
func (h *headless) steer() {
	if !h.paused && !h.session.Waiting() {
		h.session.Resume(time.Now())
	}
}

// showScore rewrites the score line on a terminal. Elsewhere it writes one for every fourth bar.
func (h *headless) showScore() {
	v := &h.view
	if v.Blind {
		return
	}
	accuracy := 100 * judge.RoundDown(v.Tally.Accuracy(), 1)
	line := fmt.Sprintf("bar %d  score %d  streak %d  accuracy %.1f%%", v.Bar+1, v.Tally.Score, v.Tally.Streak, accuracy)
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
