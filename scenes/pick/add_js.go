package pick

import (
	"io/fs"
	"syscall/js"

	"drumhero/scenes/shell"
	"drumhero/web/host"
)

// AddSongs lets the player pick songs, zips or a backup, in the browser's own picker.
func AddSongs(a *shell.App) {
	a.Report(host.PickFiles(func(files fs.FS) { a.Later(func() { a.Drop(files) }) }))
}

// askText brings up a phone's keyboard, which a canvas cannot, and returns the text as the player left it.
func askText(question, text string) string {
	if answer := js.Global().Call("prompt", question, text); !answer.IsNull() {
		return answer.String()
	}
	return text
}
