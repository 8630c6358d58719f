package alert

import (
	"os"

	"golang.org/x/sys/windows"
)

func noTerminal() bool {
	_, err := windows.GetFileType(windows.Handle(os.Stderr.Fd()))
	return err != nil
}

func showBox(message string) {
	text, err := windows.UTF16PtrFromString(message)
	if err == nil {
		const style = windows.MB_OK | windows.MB_ICONERROR | windows.MB_SETFOREGROUND
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Drum Hero"), style)
	}
}
