// Package samples lets modules share their samples, so that each is stored and downloaded once.
// A pool is a module with one instrument for each sample. In a module that uses it, a sample has
// no sound, and its name is the number of its instrument in the pool.
package samples

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"drumhero/xmtools/xm"
)

// NewPool returns a pool with no samples.
func NewPool() *xm.Module {
	return &xm.Module{
		Title: "Shared samples", Tracker: "Drum Hero", Channels: 2, Linear: true, Speed: 6, Tempo: 125,
		Orders: []uint8{0}, Patterns: []xm.Pattern{xm.NewPattern(1, 2)},
	}
}

// Move takes a module's samples into a pool. The module keeps their volumes and pans.
func Move(m, pool *xm.Module) {
	for _, in := range m.Instruments {
		for i, sample := range in.Samples {
			shared := sample
			shared.Volume, shared.Pan = 0, 0
			same := func(held xm.Instrument) bool {
				return held.Name == in.Name && reflect.DeepEqual(held.Samples[0], shared)
			}
			number := slices.IndexFunc(pool.Instruments, same)
			if number < 0 {
				number = len(pool.Instruments)
				pool.Instruments = append(pool.Instruments, xm.Instrument{Name: in.Name, Samples: []xm.Sample{shared}})
			}
			in.Samples[i] = xm.Sample{Name: strconv.Itoa(number), Volume: sample.Volume, Pan: sample.Pan}
		}
	}
}

// Restore undoes Move. The module then shares memory with the pool.
func Restore(m, pool *xm.Module) error {
	for _, in := range m.Instruments {
		for i, stub := range in.Samples {
			number, err := strconv.Atoi(stub.Name)
			if err != nil || number < 0 || number >= len(pool.Instruments) || pool.Instruments[number].Name != in.Name {
				return fmt.Errorf("the shared samples have no %s", in.Name)
			}
			in.Samples[i] = pool.Instruments[number].Samples[0]
			in.Samples[i].Volume, in.Samples[i].Pan = stub.Volume, stub.Pan
		}
	}
	return nil
}
