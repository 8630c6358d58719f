package audio

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/jfreymuth/pulse/proto"
)

// CanBeExclusive reports whether Options.Exclusive does anything on this platform.
const CanBeExclusive = false

const advice = "start PipeWire or PulseAudio, and connect speakers or headphones"

// pulseServer is a connection to PulseAudio, or to PipeWire in its place. It uses the library's
// protocol layer, since the layer above hides dropouts and mixes one goroutine further from the socket.
type pulseServer struct {
	*proto.Client
	conn        net.Conn
	defaultSink string
	pipeWire    bool
}

func connectPulse() (pulseServer, error) {
	client, conn, err := proto.Connect("")
	if err != nil || client == nil {
		return pulseServer{}, errNoDriver
	}
	name := proto.SetClientName{Props: proto.PropList{
		"application.name": proto.PropListString("Drum Hero"),
		// Unless a client lowers these, PipeWire gives it no period under 128 or 256 frames.
		"pulse.min.req":     proto.PropListString("32/48000"),
		"pulse.min.quantum": proto.PropListString("32/48000"),
	}}
	var info proto.GetServerInfoReply
	err = client.Request(&name, &proto.SetClientNameReply{})
	if err == nil {
		err = client.Request(&proto.GetServerInfo{}, &info)
	}
	if err != nil {
		conn.Close()
		return pulseServer{}, fmt.Errorf("the sound server refused the game: %w", err)
	}
	return pulseServer{client, conn, info.DefaultSinkName, strings.Contains(info.PackageName, "PipeWire")}, nil
}

// close first wakes a read that is waiting in the kernel, which Close alone would wait for.
func (s pulseServer) close() error {
	if conn, ok := s.conn.(interface{ CloseRead() error }); ok {
		_ = conn.CloseRead()
	}
	return s.conn.Close()
}

// sinks returns the outputs, and a Device for each.
func (s pulseServer) sinks() (sinks proto.GetSinkInfoListReply, devices []Device, err error) {
	if err := s.Request(&proto.GetSinkInfoList{}, &sinks); err != nil {
		return nil, nil, err
	}
	for _, sink := range sinks {
		d := Device{Name: sink.Device, Default: sink.SinkName == s.defaultSink}
		if d.Name == "" || slices.ContainsFunc(devices, func(other Device) bool { return other.Name == d.Name }) {
			d.Name = sink.SinkName
		}
		devices = append(devices, d)
	}
	return sinks, devices, nil
}

// Devices lists the outputs. It is empty where only the driver with no choice of output can be used.
func Devices() ([]Device, error) {
	server, err := connectPulse()
	if errors.Is(err, errNoDriver) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer server.close()
	_, devices, err := server.sinks()
	return devices, err
}
