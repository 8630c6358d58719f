package audio

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"drumhero/xmtools/mix"
)

// pulseStream plays through PulseAudio or PipeWire. The server keeps a queue for the stream,
// and whenever its output has taken from that, it requests enough to fill the queue again.
type pulseStream struct {
	pulseServer
	*engine
	index uint32
	block []byte
	// queue is the length that the server keeps the queue at, and lastRequest the size of its latest request, in bytes.
	queue, lastRequest atomic.Uint32
	// sinkBuffer is the size of PulseAudio's own buffer, and sinkDelay the delay that the output reports.
	sinkBuffer, sinkDelay atomicDuration
	// resizing lets one change of the queue be under way at a time.
	resizing sync.Mutex
}

// noPrebuffer has the server play on through a dropout, and skip the frames that come late.
// Otherwise it would wait for them, and each dropout would put the music behind the player.
const noPrebuffer = 0

// queueShape is what a stream asks of the server: the queue's length and the least request, in bytes.
// The server derives the output's buffer from these, by a rule that the flags choose.
type queueShape struct {
	length, request              uint32
	adjustLatency, earlyRequests bool
}

// shapeFor divides a buffer between the stream's queue and the output.
func (s pulseServer) shapeFor(buffer time.Duration, rate mix.Rate) queueShape {
	frames := uint32(rate.Frames(buffer, 1))
	if !s.pipeWire {
		// With AdjustLatency, PulseAudio gives the output half of what two requests leave of the length.
		// A request just under a quarter is just under that share, so every read by the output causes one.
		return queueShape{length: frames * frameBytes, request: frames * 23 / 100 * frameBytes, adjustLatency: true}
	}
	// With neither flag, PipeWire's quantum is what two requests leave of the length, rounded down to a power of two.
	// Two quanta are on their way through the output. The queue holds two more, or three if the buffer has room.
	quantum := uint32(1) << (bits.Len32(max(frames*2/7, 32)) - 1)
	if frames < 5*quantum {
		return queueShape{length: 2 * quantum * frameBytes, request: quantum / 2 * frameBytes}
	}
	return queueShape{length: 3 * quantum * frameBytes, request: quantum * frameBytes}
}

func openNative(o Options) (*engine, error) {
	server, err := connectPulse()
	if err != nil {
		return nil, err
	}
	e, err := server.open(o)
	if err != nil {
		server.close()
	}
	return e, err
}

func (s pulseServer) open(o Options) (*engine, error) {
	sinks, devices, err := s.sinks()
	if err != nil {
		return nil, err
	}
	i, err := choose(devices, o.Device)
	if err != nil {
		return nil, err
	}
	rate := mix.Rate(sinks[i].Rate)
	create := s.creation(rate, o.Buffer)
	if o.Device != "" {
		create.SinkIndex = sinks[i].SinkIndex
	}
	// The server may speak of the stream before its reply has been handled here.
	var stream *pulseStream
	ready := make(chan struct{})
	defer close(ready)
	prioritize := sync.OnceFunc(func() { prioritizeReader(s.conn) })
	s.Callback = func(message any) {
		prioritize()
		<-ready
		if stream != nil {
			stream.handle(message)
		}
	}
	var reply proto.CreatePlaybackStreamReply
	if err := s.Request(create, &reply); err != nil {
		return nil, fmt.Errorf("%s would not open: %w", devices[i].Name, err)
	}
	// The server remembers where the player last moved the game's sound, so this may not be the default output.
	given := slices.IndexFunc(sinks, func(sink *proto.GetSinkInfoReply) bool { return sink.SinkIndex == reply.SinkIndex })
	if given >= 0 {
		i = given
	}
	status := Status{Driver: "pulse", Device: devices[i].Name, Seamless: true}
	status.Wireless = strings.HasPrefix(sinks[i].SinkName, "bluez") || strings.HasPrefix(sinks[i].SinkName, "raop")
	if s.pipeWire {
		status.Driver, status.Retimed = "pipewire", true
	}
	stream = &pulseStream{
		pulseServer: s, engine: newEngine(rate, status), index: reply.StreamIndex, block: make([]byte, 4096*frameBytes),
	}
	stream.buffer.Store(o.Buffer)
	stream.granted(reply.BufferTargetLength, reply.SinkLatency)
	stream.write(reply.Missing)
	go stream.monitor()
	return stream.start(stream), nil
}

// creation returns the request for a stream on the default output.
func (s pulseServer) creation(rate mix.Rate, buffer time.Duration) *proto.CreatePlaybackStream {
	shape := s.shapeFor(buffer, rate)
	return &proto.CreatePlaybackStream{
		SampleSpec:     proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: 2, Rate: uint32(rate)},
		ChannelMap:     proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes: proto.ChannelVolumes{proto.VolumeNorm, proto.VolumeNorm},
		SinkIndex:      proto.Undefined,

		AdjustLatency: shape.adjustLatency, EarlyRequests: shape.earlyRequests,
		BufferTargetLength: shape.length, BufferMinimumRequest: shape.request,
		BufferMaxLength: proto.Undefined, BufferPrebufferLength: noPrebuffer,
		Properties: proto.PropList{
			"media.name": proto.PropListString("Drum Hero"),
			"media.role": proto.PropListString("game"),
		},
	}
}

// handle runs on the goroutine that reads the socket.
func (s *pulseStream) handle(message any) {
	switch m := message.(type) {
	case *proto.Request:
		s.lastRequest.Store(m.Length)
		s.write(m.Length)
	case *proto.Underflow:
		s.ranDry()
	case *proto.PlaybackBufferAttrChanged:
		// PipeWire has made room for a larger quantum and two requests. Its next request will be of that size.
		s.lastRequest.Store(m.BufferTargetLength - 2*m.BufferMinimumRequest)
		// This message only ever lengthens the queue. After a resize, PulseAudio may send one that is out of date.
		s.granted(max(m.BufferTargetLength, s.queue.Load()), m.SinkLatency)
	case *proto.PlaybackStreamMoved, *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		s.fail(errLost) // A stream is moved when its output is unplugged, or another becomes the default.
	}
}

// granted takes note of the sizes that the server has chosen.
func (s *pulseStream) granted(queue uint32, sinkBuffer proto.Microseconds) {
	s.disturbed.Store(s.now())
	s.queue.Store(queue)
	s.sinkBuffer.Store(time.Duration(sinkBuffer) * time.Microsecond)
}

func (s *pulseStream) duration(bytes uint32) time.Duration {
	return s.rate.Duration(mix.Frame(bytes / frameBytes))
}

// outputLatency is how long the output will take to play what it has just taken from the queue.
func (s *pulseStream) outputLatency() time.Duration {
	if s.pipeWire {
		// The size that it gives for its buffer ignores other programs, or is eight times too large (0.3.65 to 1.6).
		// But it has just taken one quantum, and it reports the delay to the first frame of that. An output with no
		// hardware reports none, and passes the whole quantum on in the next cycle: on average, half of one later.
		quantum := s.duration(s.lastRequest.Load())
		return quantum + max(s.sinkDelay.Load(), quantum/2)
	}
	return max(s.sinkBuffer.Load(), s.sinkDelay.Load())
}

func (s *pulseStream) write(length uint32) {
	s.latency.Store(s.duration(s.queue.Load()) + s.outputLatency())
	for length > 0 && s.failure.Load() == nil {
		block := s.block[:min(int(length), len(s.block))]
		s.fill(samples(block))
		if s.send(block) != nil {
			s.fail(errLost)
		}
		length -= uint32(len(block))
	}
}

// send follows the library's Send with an empty write, which fails if the socket has broken. The library hides
// that, and panics after some 50 more sends, as when a server dies and leaves a backlog of requests.
func (s *pulseStream) send(block []byte) error {
	if err := s.Send(s.index, block); err != nil {
		return err
	}
	_, err := s.conn.Write(nil)
	return err
}

func (s *pulseStream) resize(buffer time.Duration) {
	s.resizing.Lock()
	defer s.resizing.Unlock()
	s.buffer.Store(buffer)
	s.reshape(s.wantedShape())
}

// wantedShape returns the shape for the buffer. On PipeWire it has room for a quantum that another program has forced.
func (s *pulseStream) wantedShape() queueShape {
	quantum := s.lastRequest.Load()
	shape := s.shapeFor(s.buffer.Load(), s.rate)
	if s.pipeWire && quantum >= shape.length {
		// With EarlyRequests, a long queue does not itself ask for a large quantum.
		shape.length, shape.earlyRequests = quantum+2*shape.request, true
	}
	return shape
}

func (s *pulseStream) reshape(shape queueShape) {
	// The server may fill a longer queue before its reply is handled, and the clock must not take that for time passing.
	s.queue.Store(max(s.queue.Load(), shape.length))
	var reply proto.SetPlaybackStreamBufferAttrReply
	err := s.Request(&proto.SetPlaybackStreamBufferAttr{
		StreamIndex: s.index, AdjustLatency: shape.adjustLatency, EarlyRequests: shape.earlyRequests,
		BufferTargetLength: shape.length, BufferMinimumRequest: shape.request,
		BufferMaxLength: proto.Undefined, BufferPrebufferLength: noPrebuffer,
	}, &reply)
	if err != nil {
		s.fail(errLost)
		return
	}
	s.granted(reply.BufferTargetLength, reply.SinkLatency)
}

// monitor follows the delay that the output reports, which includes what lies beyond its buffer, such as a radio link.
// It asks seldom, since the callback has to wait if it wants the socket while this goroutine is using it.
func (s *pulseStream) monitor() {
	var delays [9]time.Duration
	for n := 0; ; n++ {
		pause := time.Second
		if n < 60 { // An output that was idle first plays out up to two seconds that it had buffered.
			pause = 50 * time.Millisecond
		}
		select {
		case <-s.stop:
			return
		case <-time.After(pause):
		}
		var reply proto.GetPlaybackLatencyReply
		if s.Request(&proto.GetPlaybackLatency{StreamIndex: s.index}, &reply) != nil {
			continue
		}
		delay := time.Duration(reply.Latency) * time.Microsecond
		if s.pipeWire {
			s.sinkDelay.Store(delay)
			s.shrinkQueue()
			continue
		}
		// PulseAudio's readings swing by a buffer's length, so past that only a large and lasting change is taken.
		delays[n%len(delays)] = delay
		sorted := delays
		slices.Sort(sorted[:])
		median := sorted[len(sorted)/2]
		if median <= s.sinkBuffer.Load() || (median-s.sinkDelay.Load()).Abs() > slip {
			s.sinkDelay.Store(median)
		}
	}
}

// shrinkQueue shortens a queue that is longer than PipeWire's quantum needs.
// The server lengthens it when another program forces a larger quantum, but never shortens it again.
func (s *pulseStream) shrinkQueue() {
	s.resizing.Lock()
	defer s.resizing.Unlock()
	shape := s.wantedShape()
	if s.queue.Load() > shape.length+shape.request {
		s.reshape(shape)
	}
}

func (s *pulseStream) close() error { return s.pulseServer.close() }
