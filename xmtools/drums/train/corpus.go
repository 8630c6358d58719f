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
	"drumhero/xmtools/drums/internal/measure"
	"drumhero/xmtools/drums/internal/model"
	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

// origin says where a song or a label came from.
type origin uint8

const (
	// unlabeled sounds only keep the others company.
	unlabeled origin = iota
	// listed labels are in labels.tsv.
	listed
	// named labels are read from the name of a MOD's sample.
	named
	// borrowed labels are those of the same sample in another song.
	borrowed
	// composed sounds are synthesized here.
	composed
)

// label is what a sound is known to be.
type label struct {
	class  model.Class
	origin origin
	name   string
	clue   drums.Clue
	// sample is a hash of its recording, and listedSample the one in labels.tsv.
	sample, listedSample string
}

// song is a measured module, with no names left in it.
type song struct {
	// file is empty for a composed song.
	file string
	// altered reports that it is the file with its samples changed.
	altered bool
	seq     *timeline.Song
	sounds  []measure.Sound
	labels  []label
}

var classNames = [model.NumClasses]string{"melodic", "kick", "snare", "hihat", "cymbal", "tom", "perc", "loop"}

const (
	alterations   = 3
	composedSongs = 700
)

// gather measures the corpus, altered copies of it, and composed songs.
func gather(corpus string) ([]*song, error) {
	table, err := readLabels(filepath.Join(corpus, "labels.tsv"))
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, folder := range []string{"songs", "mods"} {
		files, err := os.ReadDir(filepath.Join(corpus, folder))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			paths = append(paths, filepath.Join(corpus, folder, file.Name()))
		}
	}
	problems := make([]error, len(paths)+composedSongs)
	songs := slices.Concat(parallel(len(problems), func(i int) (songs []*song) {
		if i >= len(paths) {
			songs, problems[i] = composedSong(uint64(i - len(paths)))
		} else if songs, problems[i] = readSong(paths[i], table); problems[i] != nil {
			problems[i] = fmt.Errorf("%s: %w", paths[i], problems[i])
		}
		return songs
	})...)
	lend(songs)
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
			return nil, fmt.Errorf("%s: line %d is not a song, an instrument number, one of %v, a name and a sample", path, i+2, classNames)
		}
		table[instrumentKey{fields[0], number - 1}] = label{
			class: model.Class(class), origin: listed, name: fields[3], listedSample: fields[4],
		}
	}
	return table, nil
}

// readSong returns a file's song, and then its altered copies.
func readSong(path string, table map[instrumentKey]label) ([]*song, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	module, err := xm.Read(data)
	if err != nil {
		return nil, err
	}
	original, err := measured(nameless(module))
	if err != nil {
		return nil, err
	}
	withNames, err := ft2.Play(module, nil)
	if err != nil {
		return nil, err
	}
	original.file = filepath.Base(path)
	known := map[timeline.SoundID]label{}
	for i, sound := range original.sounds {
		l := table[instrumentKey{original.file, sound.ID.Instrument}]
		if !mostPlayed(original.sounds, i) {
			l = label{}
		}
		name, clue := drums.ReadNames(&withNames.Instruments[sound.ID.Instrument], sound.ID.Sample)
		if l.origin == unlabeled {
			l.name = name
			if clue.Strength == drums.Plain && original.mod() {
				l.class, l.origin = clue.Role.Class(), named
			}
		}
		l.clue, l.sample = clue, fingerprint(original.seq.Sample(sound.ID))
		original.labels[i], known[sound.ID] = l, l
	}

	songs := []*song{original}
	random := newDice(hash(data))
	for range alterations {
		altered, err := measured(alter(nameless(module), random))
		if err != nil {
			return nil, err
		}
		altered.file, altered.altered = original.file, true
		for i, sound := range altered.sounds {
			altered.labels[i] = known[sound.ID]
		}
		songs = append(songs, altered)
	}
	return songs, nil
}

func measured(module *xm.Module) (*song, error) {
	seq, err := ft2.Play(module, nil)
	if err != nil {
		return nil, err
	}
	sounds := measure.NewSurvey(mix.NewBank(seq)).Sounds()
	// Only measuring needs the controls, which are most of a song's memory.
	for i := range seq.Voices {
		seq.Voices[i].Controls = nil
	}
	return &song{seq: seq, sounds: sounds, labels: make([]label, len(sounds))}, nil
}

// mostPlayed reports whether a sound is the one that stands for its instrument.
func mostPlayed(sounds []measure.Sound, i int) bool {
	for j, other := range sounds {
		more := len(other.Voices) - len(sounds[i].Voices)
		if other.ID.Instrument == sounds[i].ID.Instrument && (more > 0 || more == 0 && j > i) {
			return false
		}
	}
	return true
}

func nameless(module *xm.Module) *xm.Module {
	module = module.Clone()
	for i := range module.Instruments {
		instrument := &module.Instruments[i]
		instrument.Name = ""
		for j := range instrument.Samples {
			instrument.Samples[j].Name = ""
		}
	}
	return module
}

// fingerprint is the same for copies of a sample that differ only in depth, their first frames or their tail.
func fingerprint(sample *timeline.Sample) string {
	var start []byte
	for _, x := range sample.PCM[min(4, len(sample.PCM)):min(500, len(sample.PCM))] {
		start = append(start, byte(x>>8))
	}
	return strconv.FormatUint(hash(start), 16)
}

func hash(data []byte) uint64 {
	h := fnv.New64a()
	h.Write(data)
	return h.Sum64()
}

// lend labels the unlabeled uses of recordings that have one label wherever they have any.
// A short waveform is not lent, for it may be a bass in one song and a drum in the next.
func lend(songs []*song) {
	const shortestRecording = 500
	lenders, disputed := map[string]label{}, map[string]bool{}
	for _, s := range songs {
		for i, l := range s.labels {
			if (l.origin == listed || l.origin == named) && !s.altered && len(s.seq.Sample(s.sounds[i].ID).PCM) >= shortestRecording {
				if other, ok := lenders[l.sample]; ok && other.class != l.class {
					disputed[l.sample] = true
				}
				lenders[l.sample] = l
			}
		}
	}
	for _, s := range songs {
		for i, l := range s.labels {
			if lender, ok := lenders[l.sample]; ok && l.origin == unlabeled && !disputed[l.sample] {
				s.labels[i] = lender
				s.labels[i].origin = borrowed
			}
		}
	}
}
