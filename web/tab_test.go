//go:build e2e && linux

package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/probe.js
var probe string

// hostPage holds the game as itch.io does, in a frame from another origin, on a page that can scroll.
const hostPage = `<!DOCTYPE html><meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<body style="margin:0; height:300vh"><style>html { scrollbar-width: none }</style>
<iframe src="%s/html/1234/index.html" allow="autoplay; fullscreen *; midi; gamepad" style="border:0; width:100vw; height:100vh"></iframe>`

// setting is what a test's browser and servers are like.
type setting struct {
	width, height int64
	phone         bool
	// inflating has the server declare the game's gzip as an encoding, as itch.io does.
	inflating bool
	// full leaves the game no room in the browser's storage.
	full bool
	// program, if set, is a package that takes the game's place.
	program string
	// script runs in each frame after the probe.
	script string
}

var laptop = setting{width: 1024, height: 576}

// tab is a Chromium tab with the unpacked zip in a frame. It fails the test on a console error, or a request to another host.
type tab struct {
	testing.TB
	setting
	ctx        context.Context
	host, game string
	frame      atomic.Int64 // the game's execution context
	choosers   chan cdp.BackendNodeID
}

func newTab(t testing.TB, s setting) *tab {
	t.Helper()
	b := &tab{TB: t, setting: s, ctx: startChromium(t), game: serveZip(t, s)}
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, hostPage, b.game) }))
	t.Cleanup(host.Close)
	b.host = host.URL
	return b.open()
}

// another opens a second tab in the same browser.
func (b *tab) another() *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.Cleanup(cancel)
	return (&tab{TB: b.TB, setting: b.setting, ctx: ctx, host: b.host, game: b.game}).open()
}

// close ends the browser early, to spare the processor.
func (b *tab) close() { b.check(chromedp.Cancel(b.ctx)) }

func serveZip(t testing.TB, s setting) string {
	t.Helper()
	files, _ := openZip(t)
	var standIn []byte
	if s.program != "" {
		var err error
		standIn, err = compile(s.program)
		if err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/html/1234/")
		data, err := fs.ReadFile(files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if standIn != nil && name == gameFile {
			data = standIn
		}
		if s.inflating && name == gameFile {
			w.Header().Set("Content-Encoding", "gzip")
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func startChromium(t testing.TB) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		// Web Audio runs in real time, into nothing.
		chromedp.Flag("disable-audio-output", true), chromedp.Flag("mute-audio", false),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	return ctx
}

func (b *tab) open() *tab {
	b.Helper()
	b.choosers = make(chan cdp.BackendNodeID, 8)
	b.watch()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe + b.script})
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	if b.full {
		call(b, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: b.game, QuotaSize: new(1.0)})
	}
	var device []chromedp.EmulateViewportOption
	if b.phone {
		device = append(device, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2))
	}
	b.do(chromedp.EmulateViewport(b.width, b.height, device...))
	b.load()
	return b
}

func (b *tab) watch() {
	b.Helper()
	var mu sync.Mutex
	var faults []string
	fault := func(text string) {
		mu.Lock()
		defer mu.Unlock()
		faults = append(faults, text)
	}
	b.check(chromedp.Listen(b.ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExecutionContextCreated:
			if e.Context.Origin == b.game && e.Context.Name == "" && bytes.Contains(e.Context.AuxData, []byte(`"isDefault":true`)) {
				b.frame.Store(int64(e.Context.ID))
			}
		case *page.EventFileChooserOpened:
			b.choosers <- e.BackendNodeID
		case *network.EventRequestWillBeSent:
			url := strings.TrimPrefix(e.Request.URL, "blob:")
			if !strings.HasPrefix(url, b.game+"/") && url != b.host+"/" && !strings.HasPrefix(url, "data:") {
				fault("a request for " + url)
			}
		}
	}))
	console := chromedp.Console(b.ctx)
	go func() {
		for message, err := range console {
			// Go prints a panic with console.log.
			if err == nil && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleLog || message.IsException()) {
				fault("in the console: " + message.Text)
			}
		}
	}()
	b.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, text := range faults {
			b.Error(text)
		}
	})
}

// load goes to the host page, anew, and clicks to start the game.
func (b *tab) load() {
	b.Helper()
	b.do(chromedp.Navigate(b.host))
	b.until(`document.querySelector("button")?.hidden === false`)
	if b.program == "" && !eval[bool](b, `bar.value === bar.max && bar.max > 1e6`) {
		b.Error("the loading bar did not fill:", eval[string](b, `message.textContent`))
	}
	b.shot("start")
	if b.program != "" { // It draws no frames to wait for.
		b.do(chromedp.MouseClickXY(10, 10))
		return
	}
	b.tap(float64(b.width)/2, float64(b.height)/2)
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
	return result
}

// eval returns the value of an expression in the game's frame, awaiting it if it is a promise.
func eval[T any](b *tab, expression string) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	defer cancel()
	inFrame := func(p *runtime.EvaluateParams) { p.ContextID = runtime.ExecutionContextID(b.frame.Load()) }
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, inFrame, chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}
