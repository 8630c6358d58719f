// Package soundfont keeps the player's choice of sounds for MIDI songs: a SoundFont of their own, the
// system's, or none, which leaves the built-in bank.
package soundfont

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"drumhero/game/source"
	"drumhero/game/store"
	"drumhero/xmtools/sf2"
)

// Choice is what is stored.
type Choice struct {
	// File is the path of the player's SoundFont, or Stored. If it is empty, the system's is used.
	File string `json:"file"`
	// BuiltIn says to use no SoundFont.
	BuiltIn bool `json:"built_in"`
}

// Stored is the File of a SoundFont that had no path, as in a browser, and so was copied into the store.
const Stored = "soundfonts/dropped.soundfont"

// OpenChoice returns the stored choice.
func OpenChoice(s *store.Store) *store.Doc[Choice] { return store.NewDoc(s, "soundfont", Choice{}) }

// systemPaths are where Linux distributions put their default SoundFont.
var systemPaths = []string{
	"/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/soundfonts/default.sf2", "/usr/share/soundfonts/FluidR3_GM.sf2",
}

// opened is the SoundFont that was last asked for. Its file stays open, as songs read their samples from it.
var opened struct {
	sync.Mutex
	version version
	bank    *sf2.Bank
	// forced is the one that the command line named, by forcedPath.
	forced     *sf2.Bank
	forcedPath string
}

// version tells one SoundFont from another: by its store, or by its file.
type version struct {
	store   *store.Store
	path    string
	size    int64
	changed time.Time
}

// Force makes a SoundFont the one for this run, whatever has been chosen.
func Force(path string) error {
	bank, err := openPath(path)
	opened.Lock()
	defer opened.Unlock()
	opened.forced, opened.forcedPath = bank, path
	return err
}

// Forced returns the path that was given to Force, if any.
func Forced() string {
	opened.Lock()
	defer opened.Unlock()
	return opened.forcedPath
}

// Chosen returns the SoundFont to play on, or nil for the built-in bank. An error says why the player's cannot be used.
func Chosen(s *store.Store) (*sf2.Bank, error) {
	opened.Lock()
	forced := opened.forced
	opened.Unlock()
	if forced != nil || s == nil {
		return forced, nil
	}
	choice := OpenChoice(s).Get()
	if choice.BuiltIn {
		return nil, nil
	}
	return choice.Open(s)
}

// Open returns the SoundFont that the choice has or would have beside the built-in bank, or nil if there is none.
func (c Choice) Open(s *store.Store) (*sf2.Bank, error) {
	switch c.File {
	case Stored:
		return openStored(s)
	case "":
		for _, path := range systemPaths {
			if bank, err := openPath(path); err == nil {
				return bank, nil
			}
		}
		return nil, nil
	}
	return openPath(c.File)
}

func openStored(s *store.Store) (*sf2.Bank, error) {
	opened.Lock()
	defer opened.Unlock()
	if opened.version == (version{store: s}) {
		return opened.bank, nil
	}
	data, err := s.Read(Stored)
	if err != nil {
		return nil, fmt.Errorf("the SoundFont that was dropped is gone (%w); drop it again", err)
	}
	bank, err := openData(data)
	if err == nil {
		opened.version, opened.bank = version{store: s}, bank
	}
	return bank, err
}

func openData(data []byte) (*sf2.Bank, error) {
	bank, err := sf2.Open(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		bank.Name = cmp.Or(bank.Name, "Your SoundFont")
	}
	return bank, err
}

func openPath(path string) (*sf2.Bank, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, source.About(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, source.About(path, sf2.ErrNotSoundFont)
	}
	now := version{path: path, size: info.Size(), changed: info.ModTime()}
	opened.Lock()
	defer opened.Unlock()
	if opened.version == now {
		return opened.bank, nil
	}
	file, err := os.Open(path) // The collector closes it once no song can need it.
	if err != nil {
		return nil, source.About(path, err)
	}
	bank, err := sf2.Open(file, now.size)
	if err != nil {
		file.Close()
		if errors.Is(err, sf2.ErrNotSoundFont) && source.NamedAsArchive(path) {
			err = errors.New("a SoundFont is read where it lies, and this is an archive; unpack it, and name the .sf2 file")
		}
		return nil, source.About(path, err)
	}
	bank.Name = cmp.Or(bank.Name, source.Base(path))
	opened.version, opened.bank = now, bank
	return bank, nil
}

// ChooseFile makes the SoundFont at a path the player's, and returns its name. It is read where it lies.
func ChooseFile(s *store.Store, path string) (name string, err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	bank, err := openPath(path)
	if err != nil {
		return "", err
	}
	err = OpenChoice(s).Update(func(c *Choice) { *c = Choice{File: path} })
	return bank.Name, err
}

// ChooseData is ChooseFile for a SoundFont that has no path. It is copied into the store.
func ChooseData(s *store.Store, data []byte) (name string, err error) {
	bank, err := openData(data)
	if err != nil {
		return "", err
	}
	err = s.Write(Stored, data)
	if err != nil {
		return "", err
	}
	opened.Lock()
	opened.version, opened.bank = version{store: s}, bank
	opened.Unlock()
	return bank.Name, OpenChoice(s).Update(func(c *Choice) { *c = Choice{File: Stored} })
}
