package midi

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const sequencerPath = "/dev/snd/seq"

var (
	errNoSequencer = errors.New("the ALSA sequencer is missing, so no MIDI kit can be found; " +
		"run \"sudo modprobe snd-seq\", or give --midi a raw device's path")
	errNoAccess = errors.New("no permission to use the ALSA sequencer; join the audio group and log in again")
)

// System returns the platform's driver: the ALSA sequencer.
func System() Driver { return &alsa{} }

// alsa keeps one client for listing, since every new client is announced to all other MIDI programs.
type alsa struct{ lister *sequencer }

// sequencer is a client of the kernel's sequencer. The file owns fd.
type sequencer struct {
	file   *os.File
	fd     uintptr
	client int32
}

func openSequencer() (*sequencer, error) {
	fd, err := unix.Open(sequencerPath, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if errors.Is(err, fs.ErrPermission) {
		return nil, errNoAccess
	} else if err != nil {
		return nil, errNoSequencer
	}
	s := &sequencer{file: os.NewFile(uintptr(fd), sequencerPath), fd: uintptr(fd)}
	if err := s.introduce(); err != nil {
		s.file.Close()
		return nil, fmt.Errorf("%s: %w", sequencerPath, err)
	}
	return s, nil
}

// introduce names the client, and asks for channel messages alone: they all have one size.
func (s *sequencer) introduce() error {
	if err := ioctl(s.fd, seqClientID, &s.client); err != nil {
		return err
	}
	info := seqClientInfo{client: s.client}
	if err := ioctl(s.fd, seqGetClientInfo, &info); err != nil {
		return err
	}
	copy(info.name[:], "Drum Hero\x00")
	info.filter = seqUseEventFilter
	for kind := seqNoteOn; kind <= seqPitchBend; kind++ {
		info.eventFilter[0] |= 1 << kind
	}
	return ioctl(s.fd, seqSetClientInfo, &info)
}

func (a *alsa) Ports() (ports []Port, err error) {
	if a.lister == nil {
		a.lister, err = openSequencer()
		if err != nil {
			return nil, err
		}
	}
	const readable = seqCanRead | seqCanSubscribeRead
	for client := (seqClientInfo{client: seqSystemClient}); ioctl(a.lister.fd, seqNextClient, &client) == nil; {
		// The kernel adds one to the port's number, in a byte.
		port := seqPortInfo{address: seqAddress{uint8(client.client), 255}}
		for ioctl(a.lister.fd, seqNextPort, &port) == nil {
			if port.capability&(readable|seqNoExport) != readable {
				continue
			}
			name := unix.ByteSliceToString(port.name[:])
			if owner := unix.ByteSliceToString(client.name[:]); !strings.HasPrefix(name, owner) {
				name = owner + " " + name
			}
			id := fmt.Sprintf("%d:%d", port.address.client, port.address.port)
			ports = append(ports, Port{ID: id, Name: name + " " + id, Loop: IsLoop(name)})
		}
	}
	return ports, nil
}

type alsaConnection struct {
	*sequencer
	subscription seqSubscription
	ended        atomic.Bool
}

func (a *alsa) Open(port Port, receive Receiver) (Connection, error) {
	var sender seqAddress
	if _, err := fmt.Sscanf(port.ID, "%d:%d", &sender.client, &sender.port); err != nil {
		return nil, err
	}
	s, err := openSequencer()
	if err != nil {
		return nil, err
	}
	c := &alsaConnection{sequencer: s}
	if err := c.subscribe(sender); err != nil {
		s.file.Close()
		// A card's port gives either while a program has its raw device open.
		if errors.Is(err, unix.EBUSY) || errors.Is(err, unix.EAGAIN) {
			return nil, ErrBusy
		}
		return nil, err
	}
	go c.read(receive)
	return c, nil
}

// subscribe connects the sender to a port of ours, through a running queue that stamps each event as it arrives.
func (c *alsaConnection) subscribe(sender seqAddress) error {
	const largestPool = 2000
	if err := ioctl(c.fd, seqSetClientPool, &seqClientPool{client: c.client, inputPool: largestPool}); err != nil {
		return err
	}
	port := seqPortInfo{
		address:    seqAddress{client: uint8(c.client)},
		capability: seqCanWrite | seqNoExport,
		kind:       seqGenericPort | seqApplicationPort,
	}
	copy(port.name[:], "Kit")
	if err := ioctl(c.fd, seqCreatePort, &port); err != nil {
		return err
	}
	queue := seqQueueInfo{owner: c.client}
	if err := ioctl(c.fd, seqCreateQueue, &queue); err != nil {
		return err
	}
	// The zero address is the system's timer, which controls queues.
	start := seqEvent{kind: seqStart, queue: seqQueueDirect, source: port.address, head: [4]uint8{uint8(queue.queue)}}
	if _, err := c.file.Write(eventBytes([]seqEvent{start})); err != nil {
		return err
	}
	c.subscription = seqSubscription{
		sender: sender, dest: port.address, flags: seqStampEvents | seqStampRealTime, queue: uint8(queue.queue),
	}
	return ioctl(c.fd, seqSubscribe, &c.subscription)
}

func (t seqTime) duration() time.Duration {
	return time.Duration(t.seconds)*time.Second + time.Duration(t.nanoseconds)
}

func (c *alsaConnection) read(receive Receiver) {
	defer c.ended.Store(true)
	events := make([]seqEvent, 256)
	status := seqQueueStatus{queue: int32(c.subscription.queue)}
	for {
		n, err := c.file.Read(eventBytes(events))
		if errors.Is(err, unix.ENOSPC) { // The kernel's pool overflowed, and has been emptied.
			continue
		} else if err != nil {
			return
		}
		// The queue's time drifts from ours, so it is used only for how long each event has waited.
		now := time.Now()
		timed := ioctl(c.fd, seqGetQueueStatus, &status) == nil
		for i := range events[:n/seqEventSize] {
			at := now
			if timed {
				at = now.Add(-max(0, status.time.duration()-events[i].time.duration()))
			}
			if m, ok := events[i].message(); ok {
				receive(m, at)
			}
		}
	}
}

func (c *alsaConnection) Alive() bool {
	query := c.subscription
	return !c.ended.Load() && ioctl(c.fd, seqGetSubscription, &query) == nil
}

func (c *alsaConnection) Close() error {
	c.ended.Store(true)
	return c.file.Close()
}
