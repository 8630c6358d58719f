//go:build !js

package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"drumhero/game/export"
	"drumhero/internal/userdirs"
)

// deliver saves a file in Downloads, or at home without one, numbering its name if that is taken. It returns its path.
func deliver(name string, write func(io.Writer) error) (string, error) {
	folders := userdirs.Find()
	folder := folders.Downloads
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		folder = folders.Home
	}
	name = filepath.Base(name)
	extension := filepath.Ext(name)
	path := filepath.Join(folder, name)
	for n := 2; ; n++ {
		if err := export.WriteFile(context.Background(), path, false, write); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension))
	}
}
