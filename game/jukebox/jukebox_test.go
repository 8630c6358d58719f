package jukebox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/audio"
	"drumhero/game/song"
	"drumhero/tracks"
	"drumhero/xmtools/xm"
	"drumhero/xmtools/xm/xmtest"
)

const (
	bar  = 1920 * time.Millisecond
	tick = 20 * time.Millisecond
)

// module has a bar of kicks for each "x" in a name, and a silent one for each ".".
func module(name string) []byte {
	var patterns []xm.Pattern
	for _, r := range name {
		switch r {
		case 'x':
			patterns = append(patterns, xmtest.Beat("x.x.x.x.x.x.x.x."))
		case '.':
			patterns = append(patterns, xmtest.Beat("................"))
		}
	}
	return xmtest.Bytes(xmtest.Song(patterns, xmtest.Kick()))
}

// A room runs a jukebox on a virtual output.
type room struct {
	*Jukebox
	out *audio.Virtual
	// heard lists the tracks that have played, and skipped the reasons for others.
	heard, skipped []string
	song           *song.Song
	// While offline, tracks whose names begin with "far" fail to download. The track "hanging x" waits for answer.
	offline bool
	answer  chan struct{}
	// longestSilence is the longest stretch without sound.
	silence, longestSilence time.Duration
}

func newRoom(settings Settings, list ...string) *room {
	r := &room{out: audio.NewVirtual(8000)}
	r.Jukebox = New(Config{
		Tracks: list, Settings: settings, Seed: 1,
		Output:  func() audio.Output { return r.out },
		Skipped: func(err error) { r.skipped = append(r.skipped, err.Error()) },
		Open: func(_ context.Context, track string) (*song.Song, error) {
			switch {
			case track == "bad":
				return nil, errors.New("bad: it is damaged")
			case track == "hanging x":
				r.Next()
				<-r.answer
			case strings.HasPrefix(track, "far") && r.offline:
				return nil, fmt.Errorf("%s: %w", track, tracks.ErrDownload)
			}
			return song.Load(track, module(track), nil)
		},
	})
	return r
}

func (r *room) run(d time.Duration) View {
	sound := make([]float32, 2*r.out.Rate().Frames(tick, 1))
	for range d / tick {
		r.Advance(context.Background(), r.out.Now)
		r.out.Render(sound)
		r.silence += tick
		if slices.Max(sound) > 1e-4 {
			r.silence = 0
		}
		r.longestSilence = max(r.longestSilence, r.silence)
		if s := r.View(r.out.Now()).Song; s != nil && s != r.song {
			r.song, r.heard = s, append(r.heard, s.Track)
		}
	}
	return r.View(r.out.Now())
}

func (r *room) expect(t *testing.T, heard string) {
	t.Helper()
	if got := strings.Join(r.heard, " "); got != heard {
		t.Errorf("it played %q, want %q", got, heard)
	}
}

func TestPlaysInOrderThenIdles(t *testing.T) {
	r := newRoom(Settings{}, "1x", "bad", "2xx", "...", "3x", "bad")
	if v := r.run(10 * bar); v.State != Idle || v.Count != 3 || r.silence < 5*bar {
		t.Errorf("at the end it is %+v", v)
	}
	r.expect(t, "1x 2xx 3x")
	if want := []string{"bad: it is damaged", "...: the song is silent from start to end", "bad: it is damaged"}; !slices.Equal(r.skipped, want) {
		t.Errorf("it skipped %q", r.skipped)
	}
	r.Resume()
	r.run(bar / 2)
	r.expect(t, "1x 2xx 3x 1x")
}

func TestIdlesWithNothingGood(t *testing.T) {
	for _, tracks := range [][]string{nil, {"bad", "bad"}} {
		r := newRoom(Settings{Repeat: true, Shuffle: true}, tracks...)
		r.run(bar)
		r.Next()
		r.Previous(r.out.Now())
		r.Set(Settings{})
		if v := r.run(bar); v.State != Idle || len(r.skipped) != len(tracks) {
			t.Errorf("%q: it is %+v, having skipped %q", tracks, v, r.skipped)
		}
	}
}

func TestASongThatNeverOpensCanBeSkipped(t *testing.T) {
	r := newRoom(Settings{}, "hanging x", "x")
	r.answer = make(chan struct{})
	defer close(r.answer)
	r.run(bar / 2)
	r.expect(t, "x")
}

func TestAFailedDownloadIsTriedAgain(t *testing.T) {
	r := newRoom(Settings{Repeat: true}, "far1x", "2x")
	r.offline = true
	r.run(bar / 2)
	r.offline = false
	r.run(3 * bar / 2)
	r.expect(t, "2x far1x")

	r = newRoom(Settings{Repeat: true}, "far1x", "far2x")
	r.offline = true
	if v := r.run(bar); !v.Offline || len(r.skipped) != 2 {
		t.Errorf("with no connection it is %+v, having skipped %q", v, r.skipped)
	}
	r.offline = false
	r.Resume()
	r.run(bar / 2)
	r.expect(t, "far1x")
}

func TestShufflePlaysEachSongOnceARound(t *testing.T) {
	tracks := []string{"1x", "2x", "3x", "4x", "5x"}
	r := newRoom(Settings{Shuffle: true, Repeat: true}, tracks...)
	for range 20 * len(tracks) {
		r.run(tick)
		r.Next()
	}
	orders := map[string]bool{}
	for round := range slices.Chunk(r.heard, len(tracks)) {
		orders[strings.Join(round, "")] = true
		if !slices.Equal(slices.Sorted(slices.Values(round)), tracks) {
			t.Fatalf("a round is %q", round)
		}
	}
	if len(orders) < 10 || len(slices.Compact(slices.Clone(r.heard))) != len(r.heard) {
		t.Errorf("it played %q", r.heard)
	}
	playing := r.run(bar / 2).Song
	r.Set(Settings{})
	if v := r.run(tick); v.Song != playing || tracks[v.Number-1] != playing.Track {
		t.Errorf("in order again, it is at %+v", v)
	}
}

func TestLongSilenceIsSkippedAndAShortOneKept(t *testing.T) {
	r := newRoom(Settings{Repeat: true}, "....x.....x....")
	if r.run(8 * bar); r.longestSilence > 1500*time.Millisecond || len(r.heard) != 3 {
		t.Errorf("it was silent for %v, and played %q", r.longestSilence, r.heard)
	}
	r = newRoom(Settings{}, "x.x")
	if v := r.run(5 * bar / 2); r.longestSilence < bar || (v.Place-5*bar/2).Abs() > 2*tick {
		t.Errorf("a bar's rest lasted %v", r.longestSilence)
	}
}

func TestRemote(t *testing.T) {
	r := newRoom(Settings{Repeat: true}, "1xxxx", "2xxxx", "bad")
	before := r.run(2 * bar)
	if s := before.Pulse.Strokes(); len(s) == 0 || s[0].Age > 0.24 {
		t.Errorf("the pulse is %+v", before.Pulse)
	}
	r.Pause(r.out.Now())
	if v := r.run(10 * bar); v.State != Paused || v.Place != before.Place || r.silence < 9*bar {
		t.Errorf("paused, it is %+v", v)
	}
	r.Resume()
	if v := r.run(bar); (v.Place-3*bar).Abs() > 3*tick || r.silence > bar/4 {
		t.Errorf("resumed, it is at %v", v.Place)
	}
	r.Previous(r.out.Now())
	if v := r.run(bar / 2); v.Number != 1 || v.Place > bar/2 {
		t.Errorf("after going back it is %+v", v)
	}
	r.Previous(r.out.Now())
	r.run(bar / 2)
	r.Next()
	r.run(bar / 2)
	r.expect(t, "1xxxx 2xxxx 1xxxx")
}

func TestPlaysOnWhenTheOutputChanges(t *testing.T) {
	r := newRoom(Settings{}, "xxxx")
	r.run(bar)
	old := r.out
	r.out = audio.NewVirtual(11025)
	r.out.Render(make([]float32, 2*r.out.Rate().Frames(old.Clock(old.Now()), 1))) // the two clocks agree
	if v := r.run(bar); r.silence > bar/4 || v.Place < bar {
		t.Errorf("on a new output it is at %v, silent for %v", v.Place, r.silence)
	}
}

func TestRotation(t *testing.T) {
	// Ten minutes hold five songs of three sections each.
	for rotation, want := range map[Rotation]int{BySection: 14, BySong: 4, EveryHalfMinute: 19, EveryMinute: 9, EveryFiveMinutes: 1, Never: 0} {
		var rotor, idler Rotor
		turns, idle := 0, 0
		for second := range 600 {
			now := time.Unix(int64(second), 0)
			turns = rotor.Turns(now, rotation, &View{State: Playing, Moves: second / 120}, second%120/40)
			idle = idler.Turns(now, rotation, &View{State: Idle}, 0)
		}
		if turns != want || (idle == 0) != (rotation == Never) {
			t.Errorf("%s: %d turns, and %d when idle", RotationLabels[rotation], turns, idle)
		}
	}
}

func TestASectionLeavesAStageThatWasJustChosen(t *testing.T) {
	var rotor Rotor
	playing := &View{State: Playing}
	rotor.Turns(time.Unix(0, 0), BySection, playing, 0)
	rotor.Hold(time.Unix(28, 0))
	if soon, later := rotor.Turns(time.Unix(30, 0), BySection, playing, 1), rotor.Turns(time.Unix(60, 0), BySection, playing, 2); soon != 0 || later != 1 {
		t.Errorf("it turned %d times, and then %d", soon, later)
	}
}
