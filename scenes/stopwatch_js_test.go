package scenes

import (
	"fmt"
	"testing"
	"time"

	"drumhero/web/host"
)

func nextFrame() { _, _ = host.Await(host.Script(`return new Promise(requestAnimationFrame)`)) }

// processorTime is not known to a page.
func processorTime() time.Duration { return 0 }

// realSong returns one of the songs that the page's server has, or nil past the last.
func realSong(i int) []byte {
	file, err := host.Await(host.Script(fmt.Sprintf(`return fetch("songs/%d").then((r) => r.arrayBuffer())`, i)))
	if err != nil || file.Get("byteLength").Int() == 0 {
		return nil
	}
	return host.Bytes(file)
}

// emptyHome has the store start afresh.
func emptyHome(b *testing.B) {
	if _, err := host.Await(host.Script(`return new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase("drumhero"), { onsuccess, onerror }))`)); err != nil {
		b.Fatal(err)
	}
}
