package webaudio

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm/xmtest"
)

// softGraph does in Go what Web Audio does, without the room.
type softGraph struct {
	frame   mix.Frame
	buffers map[buffer][]float32
	nodes   map[node]*softNode
	loads   int
	// lag is the time that passes during the next load, and late counts the buffers that were given after their frame.
	lag  mix.Frame
	late int
}

type softNode struct {
	bus     mix.Bus
	gain    envelope
	sources []softSource
}

type softSource struct {
	at     mix.Frame
	stereo []float32
}

func newSoftGraph() *softGraph {
	g := &softGraph{buffers: map[buffer][]float32{}, nodes: map[node]*softNode{}}
	for n := range roomSend + 1 {
		g.open(n, 0, 1)
	}
	return g
}

func (g *softGraph) now() mix.Frame { return g.frame }
func (g *softGraph) load(b buffer, stereo []float32) {
	g.buffers[b], g.loads = slices.Clone(stereo), g.loads+1
	g.frame, g.lag = g.frame+g.lag, 0
}
func (g *softGraph) unload(b buffer) { delete(g.buffers, b) }
func (g *softGraph) open(n node, bus mix.Bus, gain float32) {
	g.nodes[n] = &softNode{bus: bus, gain: envelope{{0, gain}}}
}
func (g *softGraph) close(n node)                  { delete(g.nodes, n) }
func (g *softGraph) setGain(n node, gain envelope) { g.nodes[n].gain = gain }
func (*softGraph) setImpulseResponse([]float32)    {}
func (g *softGraph) play(n node, b buffer, at mix.Frame) {
	if at < g.frame {
		g.late++
	}
	g.nodes[n].sources = append(g.nodes[n].sources, softSource{max(at, g.frame), g.buffers[b]})
}

func (g *softGraph) stop(n node, at mix.Frame) {
	for i, s := range g.nodes[n].sources {
		g.nodes[n].sources[i].stereo = s.stereo[:min(max(2*int(at-s.at), 0), len(s.stereo))]
	}
}

func (g *softGraph) render(out []float32) {
	clear(out)
	end := g.frame + mix.Frame(len(out)/2)
	for _, n := range g.nodes {
		for _, s := range n.sources {
			for f := max(s.at, g.frame); f < min(s.at+mix.Frame(len(s.stereo)/2), end); f++ {
				own, _ := n.gain.around(f)
				bus, _ := g.nodes[node(n.bus)].gain.around(f)
				out[2*(f-g.frame)] += own * bus * s.stereo[2*(f-s.at)]
				out[2*(f-g.frame)+1] += own * bus * s.stereo[2*(f-s.at)+1]
			}
		}
	}
	g.frame = end
}

const (
	slowRate mix.Rate = 8000
	// block is a top-up's worth of frames.
	block = 200
)

// twins gives every command to a scheduler, and to a mixer on the frame that the scheduler has announced.
type twins struct {
	*testing.T
	graph     *softGraph
	scheduler *scheduler
	mixer     *mix.Mixer
	bank      *mix.Bank
}

func newTwins(t *testing.T) twins {
	t.Helper()
	tone := "x" + strings.Repeat(".", 47)
	song, err := ft2.Play(xmtest.Module(xmtest.Beat(tone, strings.Repeat("x...o...", 6), strings.Repeat("..x.", 12)),
		xmtest.Tone(), xmtest.Kick(), xmtest.Snare()), nil)

	if err != nil {
		t.Fatal(err)
	}
	g := newSoftGraph()
	lookAhead := slowRate.Frames(1200*time.Millisecond, 1)
	return twins{t, g, newScheduler(g, slowRate, quantum, lookAhead), mix.New(slowRate), mix.NewBank(song)}
}

func (d twins) do(c mix.Command) {
	twin := c
	if c.Sound.Kind == mix.Backing {
		cut := mix.Selection{To: d.bank.Song().Duration()}
		c.Sound.Passage, twin.Sound.Passage = d.bank.Passage(cut, slowRate), d.bank.Passage(cut, slowRate)
	}
	twin.At = d.scheduler.do(c)
	d.mixer.Do(twin)
}

// play compares the two for a time, and returns the scheduler's peak. While the game stalls, nothing tops it up.
func (d twins) play(length time.Duration, stalled bool) (peak float32) {
	d.Helper()
	got, want := make([]float32, 2*block), make([]float32, 2*block)
	for range slowRate.Frames(length, 1) / block {
		d.graph.render(got)
		d.mixer.Render(want)
		for i := range got {
			peak = max(peak, got[i])
			if math.Abs(float64(got[i]-want[i])) > 1e-3 {
				d.Fatalf("frame %d is %v, and the mixer's is %v", d.graph.frame-block+mix.Frame(i/2), got[i], want[i])
			}
		}
		if !stalled {
			d.scheduler.topUp()
		}
	}
	return peak
}

func TestSchedulerSoundsAsTheMixerDoes(t *testing.T) {
	for seed := range uint64(40) {
		d, random := newTwins(t), rand.New(rand.NewPCG(seed, 1))
		for range 60 {
			c := mix.Command{
				Op:   []mix.Op{mix.Start, mix.Start, mix.Start, mix.Release, mix.Choke, mix.SetGain, mix.SetBus}[random.IntN(7)],
				ID:   mix.ID(random.IntN(5)),
				Bus:  mix.Bus(random.IntN(int(mix.NumBuses))),
				Gain: random.Float32(),
				Fade: time.Duration(random.IntN(3)) * 150 * time.Millisecond,
				Sound: mix.Sound{
					Kind: mix.SoundKind(random.IntN(4)), Bank: d.bank, Key: timeline.MiddleC + timeline.Key(random.IntN(3)),
					Voice: timeline.VoiceID(random.IntN(8)),
				},
			}
			if random.IntN(2) == 0 {
				c.At = d.graph.frame + mix.Frame(random.IntN(3*int(slowRate)))
			}
			d.do(c)
			d.play(75*time.Millisecond, false)
		}
		d.play(3*time.Second, false)
	}
}

func TestSchedulerOutlastsAStall(t *testing.T) {
	d := newTwins(t)
	d.do(mix.Command{At: 1000, Gain: 1, Sound: mix.Sound{Kind: mix.Backing}})
	d.play(time.Second, false)
	if d.play(time.Second, true) == 0 {
		t.Error("nothing was heard")
	}
	d.scheduler.topUp()
	d.play(time.Second, false)
}

func TestSchedulerRejoinsInTimeAfterALongerStall(t *testing.T) {
	d := newTwins(t)
	d.do(mix.Command{At: 1000, Gain: 1, Sound: mix.Sound{Kind: mix.Backing}})
	lose := func(length time.Duration) {
		void := make([]float32, 2*slowRate.Frames(length, 1))
		d.graph.render(void)
		d.mixer.Render(void)
	}
	lose(2 * time.Second)
	d.scheduler.topUp()
	lose(100 * time.Millisecond)
	if d.play(time.Second, false) == 0 {
		t.Error("the music did not come back")
	}
}

// A piece that started late would sound over those after it.
func TestAStallWhileRenderingPutsNoPieceOutOfTime(t *testing.T) {
	d := newTwins(t)
	d.do(mix.Command{At: 1000, Gain: 1, Sound: mix.Sound{Kind: mix.Backing}})
	d.play(time.Second, false)
	d.play(200*time.Millisecond, true)
	d.graph.lag = slowRate.Frames(3*time.Second, 1)
	d.scheduler.topUp()
	if d.graph.late > 0 || d.graph.lag > 0 {
		t.Errorf("%d pieces were given late, with %d frames of the stall to come", d.graph.late, d.graph.lag)
	}
}

func TestSilenceEndsAllAtOnceAndLeavesNothingBehind(t *testing.T) {
	d := newTwins(t)
	d.do(mix.Command{Gain: 1, Sound: mix.Sound{Kind: mix.Backing}})
	for _, at := range []mix.Frame{0, 9000, 90000} {
		d.do(mix.Command{At: at, Gain: 1, Sound: mix.Sound{Kind: mix.Held, Bank: d.bank, Key: timeline.MiddleC}})
	}
	d.play(500*time.Millisecond, false)
	d.scheduler.do(mix.Command{Op: mix.Silence})
	d.mixer.Do(mix.Command{Op: mix.Silence})
	d.graph.render(make([]float32, 4*block))
	d.mixer.Render(make([]float32, 4*block))
	if peak := d.play(12*time.Second, false); peak != 0 {
		t.Errorf("the peak is %v", peak)
	}
	if len(d.scheduler.tracks) != 0 || len(d.graph.nodes) != int(roomSend)+1 || len(d.graph.buffers) != 1 {
		t.Errorf("left: %d tracks, %d nodes and %d buffers", len(d.scheduler.tracks), len(d.graph.nodes), len(d.graph.buffers))
	}
}

func TestPreparedStrokesRenderNothingAndShareBuffers(t *testing.T) {
	d := newTwins(t)
	var drums []mix.Sound
	for id, v := range d.bank.Song().Voices {
		if v.Sound.Instrument > 0 {
			drums = append(drums, mix.Sound{Bank: d.bank, Voice: timeline.VoiceID(id)})
		}
	}
	d.scheduler.prepare(drums)
	loads := d.graph.loads
	for _, sound := range drums {
		d.do(mix.Command{Gain: 1, Sound: sound})
		d.play(100*time.Millisecond, false)
	}
	if d.graph.loads != loads || loads > 5 {
		t.Errorf("%d strokes took %d buffers to prepare, and %d more to play", len(drums), loads, d.graph.loads-loads)
	}
}

func TestTheCacheStaysWithinItsBound(t *testing.T) {
	d := newTwins(t)
	for i := range 300 {
		d.graph.frame++
		d.scheduler.prepare([]mix.Sound{{Bank: d.bank, Speed: 1 - float64(i)/1000}})
	}
	held := 0
	for _, stereo := range d.graph.buffers {
		held += len(stereo) / 2
	}
	if held > cacheFrames || held < cacheFrames*9/10 {
		t.Errorf("it holds %d frames, and its bound is %d", held, cacheFrames)
	}
}
