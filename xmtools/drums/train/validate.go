package main

import (
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"

	"drumhero/xmtools/drums"
	"drumhero/xmtools/drums/internal/model"
)

// verdict is what a model that never met a song or its samples made of one labeled sound.
type verdict struct {
	file  string
	label label
	found drums.Sound
}

func (v verdict) wrong() bool { return v.found.Role.Class() != v.label.class }

// validateFinder judges each fold's songs by a model learned from the other songs, less every sample that the fold labels.
func validateFinder(surveys []*survey, folds int) []verdict {
	var verdicts []verdict
	for fold := range folds {
		var taught, tested []*survey
		withheld := map[string]bool{}
		for _, s := range surveys {
			switch {
			case !inFold(s.file, fold, folds):
				taught = append(taught, s)
			case !s.altered:
				tested = append(tested, s)
				for _, l := range s.labels {
					if l.origin == listed || l.origin == named {
						withheld[l.sample], withheld[l.listedSample] = true, true
					}
				}
			}
		}
		delete(withheld, "")
		m := learnFinder(taught, withheld)
		for _, s := range tested {
			for i, found := range drums.Judge(m, s.seq, s.sounds) {
				l := s.labels[i]
				if l.origin == listed || l.origin == named {
					verdicts = append(verdicts, verdict{s.file, l, found})
				}
			}
		}
	}
	return verdicts
}

func report(out io.Writer, verdicts []verdict, listErrors bool) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	namedIn := func(extension string) func(verdict) bool {
		return func(v verdict) bool { return v.label.origin == named && filepath.Ext(v.file) == extension }
	}
	for _, group := range []struct {
		title string
		holds func(verdict) bool
	}{
		{"All", func(verdict) bool { return true }},
		{"XM, listed", func(v verdict) bool { return v.label.origin == listed }},
		{"XM, named", namedIn(".xm")},
		{"MOD", namedIn(".mod")},
		{"IT", namedIn(".it")},
		{"S3M", namedIn(".s3m")},
		{"Chip drums", func(v verdict) bool { return v.label.class != model.Melodic && v.label.chip }},
	} {
		var table confusion
		for _, v := range verdicts {
			if group.holds(v) {
				table[v.label.class][v.found.Role.Class()]++
			}
		}
		table.print(w, group.title)
	}
	reportConfidence(w, verdicts)
	reportCymbals(w, verdicts)
	if listErrors {
		reportErrors(w, verdicts)
	}
}

// reportConfidence shows how often melodic sounds and pieces of the kit are right, by the confidence that they were given.
func reportConfidence(w io.Writer, verdicts []verdict) {
	edges := []float64{0, 0.6, 0.8, 0.9, 0.97, 1.01}
	fmt.Fprintln(w, "confidence from\tsounds\tmean confidence\tright")
	for i, from := range edges[:len(edges)-1] {
		var count, right int
		var total float64
		for _, v := range verdicts {
			if v.label.class <= model.Tom && v.found.Confidence >= from && v.found.Confidence < edges[i+1] {
				count++
				right += int(indicator(!v.wrong()))
				total += v.found.Confidence
			}
		}
		fmt.Fprintf(w, "%.2f\t%d\t%.3f\t%.3f\n", from, count, total/float64(max(count, 1)), ratio(right, count))
	}
	fmt.Fprintln(w)
}

// reportCymbals shows how well the rules tell open hi-hats from closed ones, and rides from crashes.
func reportCymbals(w io.Writer, verdicts []verdict) {
	for _, role := range []drums.Role{drums.HiHat, drums.OpenHat, drums.Crash, drums.Ride} {
		var agreed, total int
		for _, v := range verdicts {
			if clue := v.label.clue; clue.Specific && clue.Role == role && v.found.Role.Class() == role.Class() {
				total++
				if v.found.Role == role {
					agreed++
				}
			}
		}
		fmt.Fprintf(w, "named as %s and found in its class: %d, and sorted as such: %d\n", role, total, agreed)
	}
}

func reportErrors(w io.Writer, verdicts []verdict) {
	for _, v := range verdicts {
		if v.wrong() {
			found, t := v.found, v.found.Timbre
			fmt.Fprintf(w, "%s\t%d\t%q\t%s\t", v.file, found.ID.Instrument+1, v.label.name, classNames[v.label.class])
			fmt.Fprintf(w, "as %s\t%.2f\t%d notes\t", found.Role, found.Confidence, len(found.Voices))
			fmt.Fprintf(w, "%v\t%.0f Hz\t%.0f Hz\n", t.Decay, t.Body, t.Brightness)
		}
	}
}

// confusion counts sounds by their label, and then by what they were found to be.
type confusion [model.NumClasses][model.NumClasses]int

// print shows the table. Accuracy is over melodic sounds and pieces of the kit.
func (c *confusion) print(w io.Writer, title string) {
	var scored, right, melodic, stolen int
	fmt.Fprint(w, title)
	for _, name := range classNames {
		fmt.Fprint(w, "\t", name)
	}
	fmt.Fprintln(w, "\trecall")
	for class, counts := range c {
		total := 0
		fmt.Fprint(w, classNames[class])
		for found, count := range counts {
			fmt.Fprint(w, "\t", count)
			total += count
			if class == int(model.Melodic) && found >= int(model.Kick) && found <= int(model.Tom) {
				stolen += count
			}
		}
		fmt.Fprintf(w, "\t%.2f\n", ratio(counts[class], total))
		if class <= int(model.Tom) {
			scored, right = scored+total, right+counts[class]
		}
		if class == int(model.Melodic) {
			melodic = total
		}
	}
	fmt.Fprintf(w, "accuracy %.3f on %d labels, %.1f%% of melodic taken as drums\n\n",
		ratio(right, scored), scored, 100*ratio(stolen, melodic))
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
