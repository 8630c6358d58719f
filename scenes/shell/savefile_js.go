package shell

import (
	"bufio"
	"io"
	"syscall/js"
	"time"

	"drumhero/web/host"
)

// deliver hands a file to the browser as a download, and returns its name.
func deliver(name string, write func(io.Writer) error) (string, error) {
	parts := blobParts{js.Global().Get("Array").New()}
	buffered := bufio.NewWriterSize(parts, 1<<20)
	if err := write(buffered); err != nil {
		return "", err
	}
	if err := buffered.Flush(); err != nil {
		return "", err
	}
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", js.Global().Get("Blob").New(parts.Value))
	time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", url) })
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	return name + " to your downloads", nil
}

// blobParts gathers a file outside Go's memory, which never shrinks in a browser.
// Each part is a Blob already, as making one of hundreds of megabytes would hold up the page.
type blobParts struct{ js.Value }

func (b blobParts) Write(p []byte) (int, error) {
	b.Call("push", js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", host.Array(p))))
	return len(p), nil
}
