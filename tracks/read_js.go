package tracks

import (
	"fmt"
	"syscall/js"
	"time"

	"drumhero/web/host"
)

// longestDownload ends one that hangs, so that it can be tried again.
const longestDownload = 30 * time.Second

// readFile downloads a track from beside the page, so that the menu does not wait for the music.
func readFile(name string) ([]byte, error) {
	url := "tracks/" + name
	data, err := download(url)
	if err != nil {
		return nil, fmt.Errorf("%w %s (%w): check the connection and try again", ErrDownload, url, err)
	}
	return data, nil
}

func download(url string) ([]byte, error) {
	timeout := js.Global().Get("AbortSignal").Call("timeout", longestDownload.Milliseconds())
	response, err := host.Await(js.Global().Call("fetch", url, map[string]any{"signal": timeout}))
	if err != nil {
		return nil, err
	}
	if !response.Get("ok").Bool() {
		return nil, fmt.Errorf("status %d", response.Get("status").Int())
	}
	body, err := host.Await(response.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	return host.Bytes(body), nil
}
