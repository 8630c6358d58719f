package audio

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

// Monitor passes what the default output plays to hear, until the context ends or the output changes.
// It records the output's monitor, never a microphone.
func Monitor(ctx context.Context, hear func(stereo []float32)) error {
	server, err := connectPulse()
	if errors.Is(err, errNoDriver) {
		return errors.New("listening needs PipeWire or PulseAudio, and neither is running")
	}
	if err != nil {
		return err
	}
	defer server.close()
	var sink proto.GetSinkInfoReply
	err = server.Request(&proto.GetSinkInfo{SinkIndex: proto.Undefined, SinkName: server.defaultSink}, &sink)
	if err != nil {
		return errors.New("there is no sound output to listen to")
	}
	server.Callback = func(message any) {
		if packet, ok := message.(*proto.DataPacket); ok {
			hear(samples(packet.Data))
		}
	}
	var stream proto.CreateRecordStreamReply
	if err := server.Request(recordingOf(sink.MonitorSourceName), &stream); err != nil {
		return fmt.Errorf("the sound server would not let the game listen: %w", err)
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		var info proto.GetServerInfoReply
		err := server.Request(&proto.GetServerInfo{}, &info)
		if err == nil {
			// This fails once the server has ended the stream.
			err = server.Request(&proto.CorkRecordStream{StreamIndex: stream.StreamIndex}, nil)
		}
		if err != nil || info.DefaultSinkName != server.defaultSink {
			return nil
		}
	}
}

// recordingOf returns the request for a stream from one source, in packets of 10 ms.
func recordingOf(source string) *proto.CreateRecordStream {
	return &proto.CreateRecordStream{
		SampleSpec:     proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: 2, Rate: uint32(MonitorRate)},
		ChannelMap:     proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes: proto.ChannelVolumes{proto.VolumeNorm, proto.VolumeNorm},
		SourceIndex:    proto.Undefined, SourceName: source,
		// Without NoMove, the server would give the stream a microphone when the output is unplugged.
		NoMove: true, AdjustLatency: true,
		BufferFragSize:  uint32(MonitorRate) / 100 * frameBytes,
		BufferMaxLength: proto.Undefined, DirectOnInputIndex: proto.Undefined,
		Properties: proto.PropList{"media.name": proto.PropListString("Light show")},
	}
}
