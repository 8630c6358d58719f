//go:build !js

package store_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"drumhero/game/store"
	"drumhero/internal/check"
	"drumhero/internal/work"
)

// TestMain makes this binary a running copy of the game when SAVE_AS is set: it saves a
// blob and a like under each of SAVES names, and prints the name once both are saved.
// If RESTORE is set, it first restores the backup in that folder, and prints a line for each file.
func TestMain(m *testing.M) {
	who := os.Getenv("SAVE_AS")
	if who == "" {
		os.Exit(m.Run())
	}
	s, _ := store.Open()
	if folder := os.Getenv("RESTORE"); folder != "" {
		_, _ = s.Restore(store.BackupInFolder(os.DirFS(folder)), store.Rules{}, work.Until(context.Background(), func(done, _ int) {
			fmt.Println(done)
		}))
	}
	var saves int
	_, _ = fmt.Sscan(os.Getenv("SAVES"), &saves)
	for i := range saves {
		name := fmt.Sprint(who, "-", i)
		if s.Write("takes/"+name+".take", blob) != nil || openPrefs(s).Update(like(name)) != nil {
			os.Exit(1)
		}
		fmt.Println(name)
	}
}

var blob = bytes.Repeat([]byte("take"), 1<<14)

func runningCopy(home, who string, saves int) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "DRUMHERO_HOME="+home, "SAVE_AS="+who, fmt.Sprint("SAVES=", saves))
	return cmd
}

func TestKilledWhileSaving(t *testing.T) {
	home, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	var saved []string
	for run := range 20 {
		cmd := runningCopy(home, fmt.Sprint("run", run), 1e6)
		out, err := cmd.StdoutPipe()
		check.OK(t, err)
		check.OK(t, cmd.Start())
		lines := bufio.NewScanner(out)
		for first := true; lines.Scan(); first = false {
			saved = append(saved, lines.Text())
			if first {
				time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
				check.OK(t, cmd.Process.Kill())
			}
		}
		_ = cmd.Wait()
	}
	if len(saved) < 20 {
		t.Fatalf("only %d saves were made", len(saved))
	}
	s := store.At(home)
	for _, name := range saved {
		if _, err := s.Read("takes/" + name + ".take"); err != nil || !openPrefs(s).Get().Likes[name] {
			t.Errorf("%s was lost (%v)", name, err)
		}
	}
	names, err := s.List("takes")
	check.OK(t, err)
	for _, name := range names {
		if data, _ := s.Read(name); !bytes.Equal(data, blob) {
			t.Errorf("%s is half written", name)
		}
	}
	check.Same(t, len(s.Problems()), 0)
}

func TestKilledWhileRestoring(t *testing.T) {
	const files = 80
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	from := store.At(folder)
	check.OK(t, errors.Join(from.Write(manifest, []byte(anyDoc)), openPrefs(from).Update(like("theirs"))))
	for i := range files {
		check.OK(t, from.Write(fmt.Sprintf("takes/%d.take", i), blob))
	}
	for range 5 {
		home := t.TempDir()
		check.OK(t, openPrefs(store.At(home)).Update(like("ours")))
		cmd := runningCopy(home, "restorer", 0)
		cmd.Env = append(cmd.Env, "RESTORE="+folder)
		out, err := cmd.StdoutPipe()
		check.OK(t, err)
		check.OK(t, cmd.Start())
		lines := bufio.NewScanner(out)
		for range 1 + random.IntN(files-20) {
			lines.Scan()
		}
		_ = cmd.Process.Kill() // It may have ended already.
		_ = cmd.Wait()

		s := store.At(home)
		check.Same(t, len(restore(t, s, store.BackupInFolder(os.DirFS(folder))).Skipped), 0) // A torn take would differ.
		check.Same(t, len(contents(t, s)), 1+files)
		check.Same(t, openPrefs(s).Get().Likes, map[string]bool{"first": true, "ours": true, "theirs": true})
	}
}

func TestABackupHoldsAllThatIsOursWhateverLiesBesideIt(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	s := store.At(".")
	check.Same(t, s.Locate("."), home)
	want := map[string]string{"takes/a.take": "a"}
	if runtime.GOOS != "windows" {
		want["stages/what?.kage"], want["stages/con.kage"] = "b", "c"
	}
	for name, content := range want {
		check.OK(t, s.Write(name, []byte(content)))
	}
	for _, stray := range []string{"old backup.zip", "stages/film.mov"} {
		check.OK(t, errors.Join(s.Write(stray, nil), os.Truncate(stray, 65<<20)))
	}
	var file bytes.Buffer
	leftOut, err := s.Backup(&file, nil)
	check.OK(t, err)
	if len(leftOut) != 1 || !errors.Is(leftOut[0], store.ErrTooLarge) || !strings.Contains(leftOut[0].Error(), "film.mov") {
		t.Errorf("left out %v", leftOut)
	}
	fresh := store.At(t.TempDir())
	restore(t, fresh, openZip(t, file.Bytes()))
	check.Same(t, contents(t, fresh), want)
}

func TestRunningCopiesLoseNothing(t *testing.T) {
	home := t.TempDir()
	copies := []*exec.Cmd{runningCopy(home, "a", 25), runningCopy(home, "b", 25), runningCopy(home, "c", 25)}
	for _, cmd := range copies {
		check.OK(t, cmd.Start())
	}
	for _, cmd := range copies {
		check.OK(t, cmd.Wait())
	}
	check.Same(t, len(openPrefs(store.At(home)).Get().Likes), 1+3*25)
}

func TestReadingCreatesNothing(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	s := store.At(home)
	openPrefs(s).Get()
	_, err := s.List("takes")
	check.OK(t, err)
	if _, err := os.Stat(home); !os.IsNotExist(err) {
		t.Errorf("the folder exists (%v)", err)
	}
}

func TestFolderThatCannotBeMade(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check.OK(t, os.WriteFile(file, nil, 0o644))
	s := store.At(filepath.Join(file, "home"))
	err := openPrefs(s).Update(like("a"))
	if err == nil || !strings.Contains(err.Error(), "cannot save in "+file) {
		t.Errorf("got %v", err)
	}
	check.Same(t, openPrefs(s).Get().Likes["a"], true)
}

func TestABackupPassesOverAFileThatHasGone(t *testing.T) {
	home := t.TempDir()
	s := store.At(home)
	check.OK(t, s.Write("stages/kept.kage", []byte("kept")))
	if err := os.Symlink("moved", filepath.Join(home, "stages", "linked.kage")); err != nil {
		t.Skip(err)
	}
	fresh := store.Memory()
	_, err := fresh.Restore(backupOf(t, s), store.Rules{}, nil)
	check.OK(t, err)
	check.Same(t, contents(t, fresh), map[string]string{"stages/kept.kage": "kept"})
}

func TestAnInterruptedBackupOrRestoreSaysSoAndCanBeDoneAgain(t *testing.T) {
	from, to := store.Memory(), store.At(t.TempDir())
	for i := range 100 {
		check.OK(t, from.Write(fmt.Sprintf("takes/%d.take", i), fmt.Append(nil, i)))
	}
	halfway := func(done, total int) error {
		if total > 0 && done >= total/2 {
			return context.Canceled
		}
		return nil
	}
	_, err := from.Backup(io.Discard, halfway)
	check.Same(t, errors.Is(err, context.Canceled), true)
	first, err := to.Restore(backupOf(t, from), store.Rules{}, halfway)
	check.Same(t, errors.Is(err, context.Canceled), true)
	second, err := to.Restore(backupOf(t, from), store.Rules{}, nil)
	check.OK(t, err)
	check.Same(t, [2]int{first.Added, second.Added}, [2]int{48, 52})
	check.Same(t, contents(t, to), contents(t, from))
}

func TestManyFilesComeThroughABackupAndAreCounted(t *testing.T) {
	const files = 100
	from, to := store.Memory(), store.At(t.TempDir())
	for i := range files {
		check.OK(t, from.Write(fmt.Sprintf("takes/%d.take", i), fmt.Append(nil, "drumhero take\n", i)))
	}
	archive, told := backupOf(t, from), 0
	restored, err := to.Restore(archive, store.Rules{}, work.Until(t.Context(), func(done, total int) {
		told++
		check.Same(t, [2]int{done, total}, [2]int{told, files})
	}))
	check.OK(t, err)
	check.Same(t, restored, store.Restored{Added: files})
	check.Same(t, told, files)
	names, err := from.List(".")
	check.OK(t, err)
	check.Same(t, slices.Collect(to.ReadEach(names)), slices.Collect(from.ReadEach(names)))
}
