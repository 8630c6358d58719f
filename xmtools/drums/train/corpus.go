package main

import (
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/formats"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
)

// origin says where a label came from.
type origin uint8

const (
	// unlabeled sounds are only context for the others.
	unlabeled origin = iota
	// listed labels are in labels.tsv.
	listed
	// named labels are read from a plain name.
	named
	// hinted labels are read from a name that only may mean them.
	hinted
	// borrowed labels are those of the same sample in another song.
	borrowed
	// made sounds are synthesized or recorded here.
	made
)

// label is what a sound is known to be.
type label struct {
	class  model.Class
	origin origin
	name   string
	clue   drums.Clue
	// sample is the fingerprint of its recording, and listedSample the one in labels.tsv.
	sample, listedSample string
	// chip reports that the sample is looped or tiny, as a waveform is.
	chip bool
}

// song is a song with a label for each sound that it plays.
type song struct {
	// file is empty for a composed song.
	file   string
	bank   *mix.Bank
	labels map[timeline.SoundID]label
}

var classNames = [model.NumClasses]string{"melodic", "kick", "snare", "hihat", "cymbal", "tom", "perc", "loop"}

// folders are those of a corpus that hold songs.
var folders = []string{"songs", "typical", "mods", "named", "it", "s3m"}

// readCorpus returns the corpus's songs in order of their names.
func readCorpus(corpus string) ([]*song, error) {
	table, err := readLabels(filepath.Join(corpus, "labels.tsv"))
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, folder := range folders {
		files, err := os.ReadDir(filepath.Join(corpus, folder))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			paths = append(paths, filepath.Join(corpus, folder, file.Name()))
		}
	}
	problems := make([]error, len(paths))
	songs := parallel(len(paths), func(i int) *song {
		s, err := readSong(paths[i], table)
		if err != nil {
			problems[i] = fmt.Errorf("%s: %w", paths[i], err)
		}
		return s
	})
	return songs, errors.Join(problems...)
}

type instrumentKey struct {
	file  string
	index int
}

func readLabels(path string) (map[instrumentKey]label, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table := map[instrumentKey]label{}
	for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := append(strings.Split(strings.TrimSpace(line), "\t"), "", "", "", "")
		number, err := strconv.Atoi(fields[1])
		class := slices.Index(classNames[:], fields[2])
		if err != nil || class < 0 || fields[4] == "" {
			const wanted = "%s: line %d is not a song, an instrument number, one of %v, a name and a sample"
			return nil, fmt.Errorf(wanted, path, i+2, classNames)
		}
		table[instrumentKey{fields[0], number - 1}] = label{
			class: model.Class(class), origin: listed, name: fields[3], listedSample: fields[4],
		}
	}
	return table, nil
}

func readSong(path string, table map[instrumentKey]label) (*song, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := formats.Read(data)
	if err != nil {
		return nil, err
	}
	seq, err := file.Play(nil)
	if err != nil {
		return nil, err
	}
	s := &song{file: filepath.Base(path), bank: mix.NewBank(seq), labels: map[timeline.SoundID]label{}}
	notes := map[timeline.SoundID]int{}
	for i := range seq.Voices {
		notes[seq.Voices[i].Sound]++
	}
	for id := range notes {
		name, clue := drums.ReadNames(&seq.Instruments[id.Instrument], id.Sample)
		l, isListed := table[instrumentKey{s.file, id.Instrument}]
		if !isListed || !mostPlayed(notes, id) {
			l = label{name: name}
		}
		if l.origin == unlabeled && clue.Trust == drums.Plain {
			l.class, l.origin = clue.Role.Class(), named
		}
		sample := seq.Sample(id)
		l.clue, l.sample, l.chip = clue, fingerprint(sample), sample.Looped() || len(sample.PCM) < shortestRecording
		s.labels[id] = l
	}
	return s, nil
}

// mostPlayed reports whether a sample is the one that stands for its instrument.
func mostPlayed(notes map[timeline.SoundID]int, id timeline.SoundID) bool {
	for other, count := range notes {
		more := count - notes[id]
		if other.Instrument == id.Instrument && (more > 0 || more == 0 && other.Sample > id.Sample) {
			return false
		}
	}
	return true
}

// shortestRecording is the least number of frames of a sample that is more than a waveform.
const shortestRecording = 500

// fingerprint is the same for copies of a sample that differ only in depth, their first frames or their tail.
func fingerprint(sample *timeline.Sample) string {
	var start []byte
	for _, x := range sample.PCM[min(4, len(sample.PCM)):min(shortestRecording, len(sample.PCM))] {
		start = append(start, byte(x>>8))
	}
	return strconv.FormatUint(hash(start), 16)
}

func hash(data []byte) uint64 {
	h := fnv.New64a()
	h.Write(data)
	return h.Sum64()
}

// inFold reports whether a song is tested in one of some folds. A composed song never is.
func inFold(file string, fold, folds int) bool {
	return file != "" && hash([]byte(file))>>8%uint64(folds) == uint64(fold)
}

// lendLabels labels the unlabeled uses of recordings that have one class wherever they have any.
// A short waveform is not lent, for it may be a bass in one song and a drum in the next.
func lendLabels(songs []*song) {
	classes, disputed := map[string]model.Class{}, map[string]bool{}
	for _, s := range songs {
		for id, l := range s.labels {
			if l.origin == unlabeled || len(s.bank.Song().Sample(id).PCM) < shortestRecording {
				continue
			}
			other, known := classes[l.sample]
			if known && other != l.class {
				disputed[l.sample] = true
			}
			classes[l.sample] = l.class
		}
	}
	for _, s := range songs {
		for id, l := range s.labels {
			class, known := classes[l.sample]
			if known && l.origin == unlabeled && !disputed[l.sample] {
				l.class, l.origin = class, borrowed
				s.labels[id] = l
			}
		}
	}
}
