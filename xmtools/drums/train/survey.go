package main

import (
	"maps"
	"slices"

	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// survey is a measured song, with no names left in it.
type survey struct {
	// file is empty for a composed song.
	file string
	// altered reports that it is the file with its samples changed.
	altered bool
	seq     *timeline.Song
	sounds  []measure.Sound
	labels  []label
}

const alterations = 12

// surveyAll measures the songs, and altered copies of the real ones.
func surveyAll(songs []*song, speech []recording) []*survey {
	return slices.Concat(parallel(len(songs), func(i int) []*survey {
		s := songs[i]
		surveys := []*survey{newSurvey(s.file, s.bank, s.labels)}
		if s.file == "" || len(s.labels) == 0 {
			return surveys
		}
		d, b := newRandom(hash([]byte(s.file))), labeledParts(s, surveys[0])
		for range alterations {
			seq, labels := alter(s.bank.Song(), d), maps.Clone(s.labels)
			addExtras(seq, labels, b, speech, d)
			altered := newSurvey(s.file, mix.NewBank(seq), labels)
			altered.altered = true
			surveys = append(surveys, altered)
		}
		return surveys
	})...)
}

func newSurvey(file string, bank *mix.Bank, labels map[timeline.SoundID]label) *survey {
	s := &survey{file: file, seq: outline(bank.Song()), sounds: measure.NewSurvey(bank).Sounds()}
	for _, sound := range s.sounds {
		s.labels = append(s.labels, labels[sound.ID])
	}
	return s
}

// outline returns as much of a song as judging its measured sounds needs. That has no names, and takes little memory.
func outline(seq *timeline.Song) *timeline.Song {
	bare := &timeline.Song{Channels: seq.Channels, Rows: seq.Rows}
	for _, in := range seq.Instruments {
		bare.Instruments = append(bare.Instruments, timeline.Instrument{Samples: make([]timeline.Sample, len(in.Samples))})
	}
	return bare
}
