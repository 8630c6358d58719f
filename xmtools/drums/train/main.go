// Train learns the weights of the drum finder or of the loop slicer from a corpus of modules, or cross-validates them.
//
//	go run ./xmtools/drums/train [-folds N [-errors]] finder|slicer CORPUS
//
// docs/drum-finder.md describes the corpus. One corpus always gives the same weights on one kind of processor.
// The slicer learns from drums that the built-in finder picks out, so train the finder first.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/natefinch/atomic"

	"drumhero/xmtools/drums/internal/model"
)

var (
	output     = flag.String("o", "xmtools/drums/internal/model", "write the weights into this `folder`")
	folds      = flag.Int("folds", 0, "write no weights, but cross-validate over this `number` of folds")
	listErrors = flag.Bool("errors", false, "with -folds, list each sound that the finder judged wrongly")
)

var trainers = map[string]func([]*song) error{"finder": trainFinder, "slicer": trainSlicer}

func main() {
	flag.Parse()
	train := trainers[flag.Arg(0)]
	if flag.NArg() != 2 || train == nil || *folds == 1 || *folds < 0 {
		fmt.Fprintln(os.Stderr, "usage: train [-o FOLDER] [-folds N [-errors]] finder|slicer CORPUS, where N is 2 or more")
		os.Exit(2)
	}
	songs, err := readCorpus(flag.Arg(1))
	if err == nil {
		lendLabels(songs)
		err = train(append(songs, parallel(composedSongs, composedSong)...))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

const (
	composedSongs = 700
	utterances    = 300
)

func trainFinder(songs []*song) error {
	speech, err := speak(utterances)
	if err != nil {
		return err
	}
	surveys := surveyAll(songs, speech)
	if *folds > 0 {
		report(os.Stdout, validateFinder(surveys, *folds), *listErrors)
		return nil
	}
	m := learnFinder(surveys, nil)
	return save("finder.bin", slices.Insert(m.InContext, 0, m.Alone)...)
}

func trainSlicer(songs []*song) error {
	loops := recordLoops(songs)
	if *folds > 0 {
		validateSlicer(os.Stdout, loops, *folds)
		return nil
	}
	return save("slicer.bin", *learnSlicer(loops))
}

func save(name string, nets ...model.Net) error {
	weights, path := model.Encode(nets...), filepath.Join(*output, name)
	err := atomic.WriteFile(path, bytes.NewReader(weights))
	if err != nil {
		return err
	}
	fmt.Printf("wrote %d KB of weights to %s\n", len(weights)/1000, path)
	return nil
}

// parallel returns work(0) to work(n-1), using every core.
func parallel[T any](n int, work func(i int) T) []T {
	results := make([]T, n)
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var wg sync.WaitGroup
	for i := range n {
		cores <- struct{}{}
		wg.Go(func() {
			results[i] = work(i)
			<-cores
		})
	}
	wg.Wait()
	return results
}
