package lights

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// FrameRate is the number of frames sent each second.
const FrameRate = 40

// retryAfter is how long a receiver that cannot be reached is left before its name is looked up again.
const retryAfter = 3 * time.Second

// Source says what drumming has been heard at an instant. It is called on the sender's goroutine.
type Source func(now time.Time) Pulse

// Sender shows the pattern on real lights, by its own clock. The zero Sender sends nothing.
// Its methods are for one goroutine, and none but Close waits for the network.
type Sender struct {
	// dial replaces the network in tests.
	dial    func(ctx context.Context, address string) (io.WriteCloser, error)
	address string
	stop    context.CancelFunc
	running sync.WaitGroup

	look    atomic.Pointer[look]
	source  atomic.Pointer[Source]
	problem atomic.Pointer[string]
}

type look struct {
	Settings
	pattern Pattern
}

// Set says where to send, and what. It is cheap enough for every frame.
func (s *Sender) Set(settings Settings, pattern Pattern) {
	if old := s.look.Load(); old == nil || *old != (look{settings, pattern}) {
		s.look.Store(&look{settings, pattern})
	}
	if settings.Address == s.address || !Available {
		return
	}
	if s.stop != nil {
		s.stop()
	}
	s.address, s.stop = settings.Address, nil
	s.problem.Store(nil)
	if s.address != "" {
		ctx, stop := context.WithCancel(context.Background())
		address := s.address
		s.stop = stop
		s.running.Go(func() { s.run(ctx, address) })
	}
}

// Follow has the lights follow some drumming, or with nil none.
func (s *Sender) Follow(source Source) { s.source.Store(&source) }

// Problem says why the lights are not being reached, or is empty. UDP cannot tell of every receiver that is missing.
func (s *Sender) Problem() string {
	if p := s.problem.Load(); p != nil {
		return *p
	}
	return ""
}

// Close darkens the lights and stops.
func (s *Sender) Close() {
	s.Set(Settings{}, Pattern{})
	s.running.Wait()
}

func (s *Sender) run(ctx context.Context, address string) {
	connect := s.dial
	if connect == nil {
		connect = dial
	}
	for ctx.Err() == nil {
		wire, err := connect(ctx, address)
		if err != nil {
			s.report(ctx, err)
			select {
			case <-ctx.Done():
			case <-time.After(retryAfter):
			}
			continue
		}
		s.stream(ctx, wire)
		wire.Close()
	}
}

func (s *Sender) report(ctx context.Context, err error) {
	if ctx.Err() == nil {
		s.problem.Store(new(explain(err)))
	}
}

// stream sends frames until it is stopped, or has been failing for a while.
func (s *Sender) stream(ctx context.Context, wire io.Writer) {
	var (
		packer  packer
		dimmer  dimmer
		layout  Layout
		places  []Place
		colors  []Color
		frame   []byte
		failure error
		failed  time.Time
	)
	send := func(packet []byte) {
		if _, err := wire.Write(packet); err != nil {
			failure = err
		}
	}
	ticker := time.NewTicker(time.Second / FrameRate)
	defer ticker.Stop()
	for opened := time.Now(); failure == nil || time.Since(opened) < retryAfter; {
		select {
		case <-ctx.Done():
			clear(frame)
			packer.pack(frame, send)
			return
		case <-ticker.C:
		}
		now, look := time.Now(), s.look.Load()
		if look.Address == "" {
			continue // it is being stopped
		}
		if look.Layout != layout || places == nil {
			layout, places = look.Layout, look.Layout.Places()
			colors, frame = make([]Color, len(places)), make([]byte, 3*len(places))
		}
		var pulse Pulse
		if source := s.source.Load(); source != nil && *source != nil {
			pulse = (*source)(now)
		}
		look.pattern.Paint(colors, places, now, &pulse)
		dimmer.encode(frame, colors, &look.Settings)
		failure = nil
		// A refusal comes back after its packet, so only every other write fails.
		packer.pack(frame, send)
		if failure != nil {
			failed = now
			s.report(ctx, failure)
		} else if now.Sub(failed) > time.Second && now.Sub(opened) > time.Second {
			s.problem.Store(nil)
		}
	}
}
