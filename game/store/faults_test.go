package store_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"drumhero/game/store"
	"drumhero/internal/check"
)

// failing is a backend that asks before each write and lock whether it is to fail.
type failing struct {
	store.Backend
	mu    sync.Mutex
	fails func() bool
}

func (f *failing) fault() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.fails() {
		return syscall.ENOSPC
	}
	return nil
}

func (f *failing) Write(name string, data []byte) error {
	if err := f.fault(); err != nil {
		return err
	}
	return f.Backend.Write(name, data)
}

func (f *failing) Lock() (func(), error) {
	if err := f.fault(); err != nil {
		return nil, err
	}
	return f.Backend.Lock()
}

func TestWhatAFullDiskHeldBackIsSavedOnceThereIsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := newFullDisk()
		s := store.New(disk)
		for _, name := range []string{"a", "b"} {
			disk.full.Store(true)
			for _, err := range []error{s.Write("takes/"+name+".take", []byte(name)), openPrefs(s).Update(like(name))} {
				check.Same(t, errors.Is(err, store.ErrHeld), true)
			}
			time.Sleep(time.Minute)
			check.Same(t, len(s.Problems()), 1)
			check.Same(t, s.Holding(), true)

			disk.full.Store(false)
			time.Sleep(3 * time.Second)
			check.Same(t, s.Holding(), false)
			restarted := store.New(disk.Backend)
			check.Same(t, contents(t, restarted)["takes/"+name+".take"], name)
			check.Same(t, openPrefs(restarted).Get().Likes[name], true)
		}
		disk.full.Store(true)
		_ = s.Write("takes/c.take", nil)
		if s.Close() == nil {
			t.Error("a take was lost without a word")
		}
	})
}

// A change is on the disk whenever it was said to be, so that a kill at that moment loses nothing,
// and in the end the disk holds the last of every change, whichever writes failed on the way.
func TestWritesThatFailAtRandomLoseNothing(t *testing.T) {
	for seed := range uint64(50) {
		synctest.Test(t, func(t *testing.T) {
			steps, faults := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
			disk := &failing{Backend: store.MemoryBackend(), fails: func() bool { return faults.IntN(3) == 0 }}
			s := store.New(disk)
			blobs, likes := map[string]string{}, map[string]bool{"first": true}
			for step := range 60 {
				name, text := fmt.Sprintf("takes/%d.take", steps.IntN(4)), fmt.Sprint(step)
				afterKill := store.New(disk.Backend)
				switch steps.IntN(5) {
				case 0:
					blobs[name] = text
					if s.Write(name, []byte(text)) == nil {
						check.Same(t, contents(t, afterKill)[name], text)
					}
				case 1:
					likes[text] = true
					if openPrefs(s).Update(like(text)) == nil {
						check.Same(t, openPrefs(afterKill).Get().Likes, likes)
					}
				case 2: // Another running copy saves a change.
					likes[text] = true
					check.OK(t, openPrefs(afterKill).Update(like(text)))
				case 3:
					delete(blobs, name)
					check.OK(t, s.Remove(name))
				default:
					time.Sleep(time.Second)
					synctest.Wait()
				}
			}
			disk.fails = func() bool { return false }
			check.OK(t, s.Close())
			restarted := store.New(disk.Backend)
			check.Same(t, openPrefs(restarted).Get().Likes, likes)
			saved := contents(t, restarted)
			delete(saved, "prefs.json")
			check.Same(t, saved, blobs)
		})
	}
}

// A disk that fails from some write on leaves just what a kill at that moment would.
func TestARestoreThatIsCutShortAtAnyWriteCanBeDoneAgain(t *testing.T) {
	from := store.Memory()
	check.OK(t, openPrefs(from).Update(like("theirs")))
	for i := range 40 {
		check.OK(t, from.Write(fmt.Sprintf("takes/%d.take", i), fmt.Append(nil, i)))
	}
	backup := backupOf(t, from)
	used := func() store.Backend {
		disk := store.MemoryBackend()
		check.OK(t, openPrefs(store.New(disk)).Update(like("ours")))
		return disk
	}
	whole := store.New(used())
	restore(t, whole, backup)
	for writes := range 41 {
		left := writes
		disk := &failing{Backend: used(), fails: func() bool {
			left--
			return left < 0
		}}
		first, err := store.New(disk).Restore(backup, store.Rules{}, nil)
		if err == nil {
			t.Fatalf("a restore with room for %d writes gave no error", writes)
		}
		restarted := store.New(disk.Backend)
		check.Same(t, len(contents(t, restarted)), 1+first.Added)
		check.Same(t, openPrefs(restarted).Get().Likes["ours"], true)
		restore(t, restarted, backup)
		check.Same(t, maps.Equal(contents(t, restarted), contents(t, whole)), true)
	}
}

func TestEveryDamagedFileIsNamed(t *testing.T) {
	s := store.Memory()
	for i := range 200 {
		_ = s.Unreadable(fmt.Sprintf("takes/%d.take", i%100), errors.New("torn"))
	}
	check.Same(t, len(s.Problems()), 100)
}
