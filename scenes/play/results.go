package play

import (
	"github.com/hajimehoshi/ebiten/v2"

	"drumhero/game/chart"
	"drumhero/game/coach"
	"drumhero/game/export"
	"drumhero/game/judge"
	"drumhero/game/practice"
	"drumhero/game/round"
	"drumhero/game/song"
	"drumhero/game/take"
	"drumhero/scenes/shell"
	"drumhero/scenes/ui"
	"drumhero/scenes/wording"
)

// ResultsScreen says how a take went: one just played, or one from the history.
type ResultsScreen struct {
	// setup is the round just played. For a saved take it has no Seats, and no Song until that is needed.
	setup   Setup
	reviews []*review
	seat    int
	// formats are those that exports offers.
	formats []export.TakeFormat
	// unsaved reports that the disk refused the takes.
	unsaved bool

	scroll  ui.Scroll
	exports ui.Menu
	// choices are those that the open menu, of that title, offers.
	menu      ui.Menu
	menuTitle string
	choices   []choice
}

// newResultsScreen shows the takes of a round, one for each seat.
func newResultsScreen(a *shell.App, setup Setup, takes []*take.Take) *ResultsScreen {
	s := &ResultsScreen{setup: setup}
	for _, t := range takes {
		r := newReview(t, len(setup.Seats) > 0)
		if setup.place != nil {
			setup.place.tell(r)
		}
		r.compare(a)
		s.reviews = append(s.reviews, r)
	}
	return s
}

// OpenTake shows the results of a saved take.
func OpenTake(a *shell.App, id string) {
	load := func(*shell.Job) (*take.Take, error) { return a.History.Load(id) }
	shell.Work(a, "Opening the take", load, func(t *take.Take) {
		a.Push(newResultsScreen(a, Setup{}, []*take.Take{t}))
	})
}

// withSong runs an action that needs the take's song, which may have to be opened first.
func (s *ResultsScreen) withSong(a *shell.App, run func(*song.Song)) {
	if s.setup.Song != nil {
		run(s.setup.Song)
		return
	}
	header := s.reviews[0].Header
	find := func(job *shell.Job) (*song.Song, error) { return a.SongOf(job, header) }
	shell.Work(a, "Opening the song", find, func(opened *song.Song) {
		s.setup.Song = opened
		run(opened)
	})
}

// Frame draws the chosen seat's results, and what can be done next.
func (s *ResultsScreen) Frame(a *shell.App, area ui.Rect) {
	u := a.UI
	s.drawHeader(u, &area)
	r := s.reviews[s.seat]
	barHeight := float32(84)
	if u.Narrow() {
		barHeight = 144
	}
	bar := area.CutBottom(barHeight)
	area.CutBottom(ui.Gap)
	const leastHeight = 360
	switch {
	case r.Mode == take.Jam:
		u.Empty(area, u.Join("You jammed for ", u.Clock(r.Played)), "Free play is not judged. It counts toward your minutes.")
	case u.Narrow() || area.H < leastHeight:
		u.Scrolled(&s.scroll, area, func(area *ui.Rect) { r.draw(a, area, 320) })
	default:
		r.draw(a, &area, area.H-statHeight-ui.Gap)
	}
	s.drawActions(a, u.Card(bar, ""), r)
	if r.Mode != take.Jam && u.Shortcut(chart.Ride, ebiten.KeyR, "play again") {
		s.playAgain(a)
	}
	s.drawExports(a, r.Take)
	s.drawMenu(a)
}

func (s *ResultsScreen) drawHeader(u *ui.UI, area *ui.Rect) {
	r, head := s.reviews[s.seat], area.CutTop(84)
	stars := head.CutRight(min(210, head.W/4))
	if r.Finished && r.Mode != take.Jam || r.Mode == take.Practice {
		u.Stars(stars.CutTop(54), judge.Stars(r.merit))
	}
	honors := stars.CutTop(26)
	if u.Narrow() && r.hasHonors() {
		honors = area.NextRow(26)
	}
	r.drawHonors(u, honors)
	if len(s.reviews) > 1 {
		var seats ui.Rect
		if u.Narrow() {
			seats = area.NextRow(ui.RowHeight)
		} else {
			head.CutRight(ui.Gap)
			seats = head.CutRight(340)
			seats = seats.CutTop(ui.RowHeight + 2)
		}
		for i, r := range s.reviews {
			detail := u.Facts(wording.Accuracy(u, r.Tally), u.Int(r.Tally.Score))
			if u.Option(seats.Column(i, len(s.reviews), ui.RowGap), seatName(u, &r.Header, i), detail, i == s.seat) {
				s.seat = i
			}
		}
	}
	head.CutRight(ui.Gap)
	var date, points string
	if r.Mode != take.Jam {
		points = u.Counted(r.Tally.Score, "point")
	}
	if !r.fresh {
		date = u.Date(r.Started, true)
	}
	u.Header(&head, r.Title, u.Facts(wording.TakeFacts(u, &r.Header), r.stretch, points, date))
}

// drawActions fills the foot of the screen with the next thing to do, and the buttons.
func (s *ResultsScreen) drawActions(a *shell.App, area ui.Rect, r *review) {
	u := a.UI
	buttons := u.CutButtons(&area, 600)
	area = area.Inset(0, -10)
	headline, detail, mood := r.headline, r.detail, r.mood
	s.unsaved = s.unsaved && a.Store.Holding()
	if s.unsaved {
		headline, detail, mood = "This take is not saved yet", "Free some space before you quit, and it will be.", ui.Red
	}
	area = area.Centered(area.W, 26+u.ParagraphHeight(area.W, detail, ui.Small))
	u.Text(area.CutTop(26), headline, ui.Heading.In(mood))
	u.Paragraph(area, detail, ui.Small)

	more := buttons.CutRight(72)
	buttons.CutRight(12)
	primary := buttons.CutLeft(buttons.W * 0.44)
	buttons.CutLeft(12)
	step := r.step()
	switch {
	case r.Mode == take.Jam:
		if u.Primary(primary, "Done") {
			a.Pop()
		}
	case s.setup.place != nil:
		s.setup.place.drawOnward(a, primary)
	case step == coach.NextLevel:
		if u.Primary(primary, u.Join("Play on ", (r.Level+1).Label())) {
			s.playNextLevel(a)
		}
	case step == coach.NextSong && len(s.reviews) == 1:
		if u.Primary(primary, "Next song") {
			s.playNextSong(a, r)
		}
	case r.nextLesson != "":
		if u.Primary(primary, "Next lesson") {
			a.OpenSong(r.nextLesson, func(next *song.Song) {
				StartInstead(a, LessonSetup(a, next, practice.Listening))
			})
		}
	case r.practice != "":
		if u.Primary(primary, r.practice) {
			s.practiceWeakest(a, r)
		}
	default:
		if u.Primary(primary, "Play again") {
			s.playAgain(a)
		}
	}
	if u.Button(buttons.Column(0, 2, 12), "Listen back") {
		s.withSong(a, func(sg *song.Song) {
			if !a.Report(r.Fits(sg)) {
				Start(a, Setup{Config: round.Replay(sg, r.Take)})
			}
		})
	}
	if u.Button(buttons.Column(1, 2, 12), "Export…") {
		s.offerExports(a)
	}
	if u.Button(more, "More") {
		s.offerMore(a, r)
	}
}

// seatOf returns a seat for the part that is being shown, to be played by hand.
func (s *ResultsScreen) seatOf(a *shell.App) round.Seat {
	if len(s.setup.Seats) > 0 {
		seat := s.setup.Seats[s.seat]
		return round.Seat{Options: seat.Options, Device: seat.Device, Player: seat.Player}
	}
	t := s.reviews[s.seat]
	seat := a.Seat(t.Part, t.Level)
	seat.Options.Keyed, seat.Options.Resting, seat.Options.AsWritten = t.Keyed, t.Resting, t.AsWritten
	return seat
}

func (s *ResultsScreen) playAgain(a *shell.App) {
	if len(s.setup.Seats) > 0 {
		StartInstead(a, s.setup)
		return
	}
	s.withSong(a, func(sg *song.Song) {
		t := s.reviews[0]
		if t.Mode == take.Practice {
			practiceAtOnce(a, sg, s.seatOf(a), func(latest practice.Plan, bars practice.Bars) practice.Plan {
				return latest.Again(&t.Header, bars)
			})
			return
		}
		setup := NewSetup(a, sg, s.seatOf(a))
		setup.Speed = t.Speed
		StartInstead(a, setup)
	})
}
