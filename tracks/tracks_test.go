//go:build !js

package tracks

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"

	"drumhero/xmtools/ft2"
	"drumhero/xmtools/mix"
	"drumhero/xmtools/timeline"
	"drumhero/xmtools/xm"
)

func play(t *testing.T, name string) (song *timeline.Song) {
	t.Helper()
	data, err := Read(name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := xm.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	song, err = ft2.Play(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	return song
}

func TestCatalogDescribesTheFiles(t *testing.T) {
	counts := map[Kind]int{}
	for _, track := range All() {
		song := play(t, track.Name)
		counts[track.Kind]++
		seconds := song.Duration().Seconds()
		if song.Title != track.Title || math.Abs(seconds-track.Seconds) > 0.0005 {
			t.Errorf("%+v is %q, of %.2f s", track, song.Title, seconds)
		}
		if track.Kind == Song && (seconds < 120 || seconds > 180 || track.Style == "") {
			t.Errorf("%+v: a song has a style, and lasts two to three minutes", track)
		}
		if track.Kind == Lesson && (seconds < 50 || seconds > 75 || track.Teaching == "" || track.PassMark == 0) {
			t.Errorf("%+v: a lesson has teaching and a pass mark, and lasts about a minute", track)
		}
	}
	scores, _ := fs.Glob(os.DirFS("scores"), "lessons/*.score")
	if counts[Song] != 8 || counts[Lesson] != len(scores) {
		t.Errorf("there are %v, want 8 songs and a lesson for each of %d scores", counts, len(scores))
	}
}

func TestAllTheFilesStayUnderThreeMegabytes(t *testing.T) {
	total := len(Kit())
	songs, _ := fs.Glob(files, "*.xm")
	lessons, _ := fs.Glob(files, "lessons/*.xm")
	for _, name := range append(songs, lessons...) {
		data, _ := readFile(name)
		total += len(data)
	}
	if total >= 3e6 {
		t.Errorf("they take %d bytes", total)
	}
}

// Takes are stored under these names.
func TestTheLessonsOfTheFirstReleaseKeepTheirNames(t *testing.T) {
	const names = `quarter-notes backbeat eighth-notes four-on-the-floor kick-pairs off-beat-kicks sixteenth-kicks
		open-hats crash-and-ride first-fills sixteenth-fills single-strokes double-strokes paradiddles ghost-notes shuffle`
	for name := range strings.FieldsSeq(names) {
		if _, ok := FindLesson(name); !ok {
			t.Errorf("%s is gone", name)
		}
	}
}

func TestReadKnowsOnlyTheCatalog(t *testing.T) {
	for _, name := range []string{"", "first-light.xm", "kit/kit"} {
		if _, err := Read(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

// stem streams a song's drums, or all its other instruments.
func stem(bank *mix.Bank, drums bool) mix.Stream {
	const rate = 48000
	song := bank.Song()
	passage := bank.Passage(mix.Selection{To: song.Duration(), Treatment: func(v timeline.VoiceID) mix.Treatment {
		if (DrumKey(song.Instruments[song.Voices[v].Sound.Instrument].Name) != 0) == drums {
			return mix.Pitched
		}
		return mix.Omitted
	}}, rate)
	return mix.Sound{Kind: mix.Backing, Passage: passage}.Stream(rate)
}

func TestMixes(t *testing.T) {
	for _, track := range All() {
		t.Run(track.Name, func(t *testing.T) {
			t.Parallel()
			song := play(t, track.Name)
			bank := mix.NewBank(song)
			drums, band := stem(bank, true), stem(bank, false)
			var drumBlock, bandBlock [4096]float32
			var drumEnergy, bandEnergy, samples float64
			var peak, lastPeak float32
			// drumsAlone is the energy of the blocks in which the band is silent, and nothing is to be balanced.
			var drumsAlone float64
			for drums.Render(drumBlock[:])+band.Render(bandBlock[:]) > 0 {
				lastPeak = 0
				drumsBefore, bandBefore := drumEnergy, bandEnergy
				for i, d := range drumBlock {
					b := bandBlock[i]
					drumEnergy, bandEnergy = drumEnergy+float64(d*d), bandEnergy+float64(b*b)
					if height := float32(math.Abs(float64(d + b))); height > lastPeak {
						lastPeak = height
					}
				}
				if bandEnergy == bandBefore {
					drumsAlone += drumEnergy - drumsBefore
				}
				peak, samples = max(peak, lastPeak), samples+float64(len(drumBlock))
			}
			level := 10 * math.Log10((drumEnergy+bandEnergy)/samples)
			balance := 10 * math.Log10((drumEnergy-drumsAlone)/bandEnergy)
			t.Logf("peak %.2f, level %.1f dB, drums %+.1f dB beside the band", peak, level, balance)
			if peak >= 1 || level < -26 || level > -17 || balance < -4 || balance > 4 {
				t.Error("want a peak under 1, a level from -26 to -17 dB, and drums within 4 dB of the band")
			}
			if lastPeak > 0.001 {
				t.Errorf("it still sounds, at %.3f, when it ends", lastPeak)
			}
		})
	}
}
