package audio

import (
	"context"
	"errors"
	"fmt"
	"time"
	"unsafe"
)

// These follow audioclient.h and audiosessiontypes.h.
const (
	captureGetBuffer         = 3
	captureReleaseBuffer     = 4
	captureGetNextPacketSize = 5

	streamFlagLoopback    = 0x20000
	streamFlagsConvertPCM = 0x80000000 | 0x08000000 // AUTOCONVERTPCM and SRC_DEFAULT_QUALITY
	bufferFlagSilent      = 2
)

var iidCaptureClient = guid("{C8ADBD64-E71E-48A0-A4DE-185C395CD317}")

// Monitor passes what the default output plays to hear, until the context ends or the output changes.
// It records the output's loopback, never a microphone. Windows passes nothing while nothing plays.
func Monitor(ctx context.Context, hear func(stereo []float32)) error {
	return withCOM(func(enumerator *comObject) error {
		var output endpoint
		err := enumerator.call(enumeratorGetDefaultAudioEndpoint, eRender, eConsole,
			uintptr(unsafe.Pointer(&output.comObject)))
		if err != nil {
			return errors.New("there is no sound output to listen to")
		}
		defer output.release()
		client, err := output.activate()
		if err != nil {
			return err
		}
		defer client.release()
		capture, err := startLoopback(client)
		if err != nil {
			return fmt.Errorf("the output would not let the game listen: %w", err)
		}
		defer capture.release()
		// A loopback stream sets no event before Windows 10 1703, so it is polled.
		for polls := 1; ctx.Err() == nil && drain(capture, hear) == nil; polls++ {
			if polls%100 == 0 && defaultEndpointID(enumerator) != output.id() {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		return nil
	})
}

// startLoopback starts a client on its output's loopback, and returns its IAudioCaptureClient.
func startLoopback(client *comObject) (*comObject, error) {
	const buffer = 200 * time.Millisecond
	format := waveFormat{rate: uint32(MonitorRate)}.with(pcmFormat{channels: 2, size: 4, validBits: 32, float: true})
	err := client.call(clientInitialize, shareModeShared, streamFlagLoopback|streamFlagsConvertPCM,
		uintptr(buffer/referenceTime), 0, uintptr(unsafe.Pointer(&format)), 0)
	if err == nil {
		err = client.call(clientStart)
	}
	if err != nil {
		return nil, err
	}
	return client.get(clientGetService, &iidCaptureClient)
}

// drain passes on every packet that is waiting.
func drain(capture *comObject, hear func(stereo []float32)) error {
	for {
		var frames, flags uint32
		var data *float32
		err := capture.call(captureGetNextPacketSize, uintptr(unsafe.Pointer(&frames)))
		if err != nil || frames == 0 {
			return err
		}
		err = capture.call(captureGetBuffer, uintptr(unsafe.Pointer(&data)), uintptr(unsafe.Pointer(&frames)),
			uintptr(unsafe.Pointer(&flags)), 0, 0)
		if err != nil {
			return err
		}
		if flags&bufferFlagSilent != 0 {
			hear(make([]float32, 2*frames))
		} else {
			hear(unsafe.Slice(data, 2*frames))
		}
		if err := capture.call(captureReleaseBuffer, uintptr(frames)); err != nil {
			return err
		}
	}
}
