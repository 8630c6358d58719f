package songs

import (
	"testing"
	"testing/fstest"

	"drumhero/xmtools/it"
	"drumhero/xmtools/it/ittest"
)

func TestTheCardSaysThatAdLibIsSilent(t *testing.T) {
	file := ittest.S3M(ittest.Module("C-5 01 | C-5 02", ittest.Tone(), it.Sample{}))
	d := newDriver(t)
	d.Library.Start()
	d.Drop(fstest.MapFS{"organ.s3m": {Data: file}})
	d.Until("the card has the remark", func() bool { return d.Shows("The song's AdLib instruments are silent.") })
	d.Shots("songs-remark")
}
