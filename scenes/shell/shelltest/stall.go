package shelltest

import (
	"time"
)

// A Stall holds slow work halfway, for a test to look at.
type Stall struct{ Reached, released chan struct{} }

// NewStall returns a Stall that is to be held once.
func NewStall() Stall { return Stall{make(chan struct{}), make(chan struct{})} }

// Hold is for the slow work to call. It returns when During lets it.
func (s Stall) Hold() {
	close(s.Reached)
	<-s.released
}

// During runs frames for a while once the work has stalled, and then look, and lets the work finish.
func (s Stall) During(d *Driver, look func()) {
	<-s.Reached
	d.Wait(2 * time.Second)
	look()
	close(s.released)
	d.Settle()
}
