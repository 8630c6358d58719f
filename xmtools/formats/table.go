package formats

import (
	"drumhero/internal/work"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/gm"
	"drumhero/xmtools/it"
	"drumhero/xmtools/itplay"
	"drumhero/xmtools/smf"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// format is one kind of song file.
type format struct {
	// name is what messages call it. Kinds that share a name are listed once.
	name       string
	extensions []string
	// sniff tells the format from the first 2 KiB of a file.
	sniff func(head []byte) bool
	// unsigned marks a format with no signature, which is tried only on a file that has nobody else's.
	unsigned bool
	read     func(data []byte) (*File, error)
}

// table lists the formats in the order tried. A MOD starts with its title, which may look like
// a signature, so its tag further on is looked for before the signatures of later formats.
var table = []format{
	{name: "XM", extensions: []string{".xm"}, sniff: xm.IsXM, read: readXM},
	{
		name: "MOD", extensions: []string{".mod", ".wow", ".nst", ".stk", ".m15", ".st26", ".ice", ".pt36"},
		sniff: xm.IsMOD, read: readXM,
	},
	{name: "IT", extensions: []string{".it", ".mptm"}, sniff: it.IsIT, read: readIT(it.ReadIT)},
	{name: "S3M", extensions: []string{".s3m"}, sniff: it.IsS3M, read: readIT(it.ReadS3M)},
	{name: "MIDI", extensions: []string{".mid", ".midi", ".rmi", ".kar", ".smf"}, sniff: smf.IsMIDI, read: readMIDI},
	{name: "MOD", sniff: xm.IsSoundtracker, unsigned: true, read: readXM},
}

func readXM(data []byte) (*File, error) {
	m, err := xm.Read(data)
	if err != nil {
		return nil, err
	}
	f := &File{Title: m.Title, orders: len(m.Orders)}
	for i := range m.Instruments {
		f.Texts = append(f.Texts, m.Instruments[i].Name)
		for _, sample := range m.Instruments[i].Samples {
			f.Texts = append(f.Texts, sample.Name)
		}
	}
	f.play = func(order int, progress work.Progress) (*timeline.Song, error) {
		return ft2.PlayFrom(m, order, progress)
	}
	return f, nil
}

// readIT takes one of the readers that yield an Impulse Tracker module.
func readIT(read func([]byte) (*it.Module, error)) func([]byte) (*File, error) {
	return func(data []byte) (*File, error) {
		m, err := read(data)
		if err != nil {
			return nil, err
		}
		f := &File{Title: m.Title, orders: len(m.Orders)}
		for i := range m.Instruments {
			f.Texts = append(f.Texts, m.Instruments[i].Name)
		}
		for i := range m.Samples {
			f.Texts = append(f.Texts, m.Samples[i].Name)
		}
		f.play = func(order int, progress work.Progress) (*timeline.Song, error) {
			return itplay.Play(m, order, progress)
		}
		return f, nil
	}
}

func readMIDI(data []byte) (*File, error) {
	m, err := smf.Read(data)
	if err != nil {
		return nil, err
	}
	f := &File{Title: m.Title(), Texts: m.TrackNames()}
	f.play = func(_ int, progress work.Progress) (*timeline.Song, error) { return gm.Play(m, f.MIDI, progress) }
	return f, nil
}
