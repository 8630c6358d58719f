//go:build e2e && linux

package main

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"drumhero/e2e/workload"
)

// testPage runs a test binary with some arguments, and logs its exit status last.
const testPage = `<!DOCTYPE html><link rel="icon" href="data:,"><script src="wasm_exec.js"></script><script src="direct.js"></script><script>
addEventListener("load", async () => {
  const go = Object.assign(new Go(), { argv: ["test", "-test.benchtime=1x", %q, %q], exit: (status) => console.log("exit " + status) });
  direct.run(go, fetch("test.wasm"));
});
</script>`

// BenchmarkWaits runs the benchmark of that name in scenes, or the inputs of it that -bench names, inside Chromium.
// It has the browser's own storage and downloads, and its frames are built but not painted.
func BenchmarkWaits(b *testing.B) {
	_, inputs, _ := strings.Cut(flag.Lookup("test.bench").Value.String(), "/")
	testInChromium(b, "drumhero/scenes", "^$", "Waits/"+inputs)
}

// BenchmarkPainted and BenchmarkOpen also run those of their names in scenes.
func BenchmarkPainted(b *testing.B) { testInChromium(b, "drumhero/scenes", "^$", "Painted") }
func BenchmarkOpen(b *testing.B)    { testInChromium(b, "drumhero/scenes", "^$", "Open") }

// BenchmarkLaunch times the way from the click on Start until the game's first picture is on the screen, for each profile.
func BenchmarkLaunch(b *testing.B) {
	for _, profile := range workload.Profiles() {
		b.Run(profile.Name, func(b *testing.B) {
			t := newTab(b, laptop)
			t.drop(t.file("backup.zip", profile.Backup()), t.file("pack.zip", profile.Pack()))
			for !eval[bool](t, fmt.Sprintf(storedFiles, profile.Songs+profile.Takes+profile.Loops)) {
				time.Sleep(time.Second)
			}
			call(t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: firstPicture})
			t.load()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(eval[float64](t, `probe.pictured - probe.clicked`), "click-to-picture-ms")
		})
	}
}

const storedFiles = `new Promise((answer) => indexedDB.open("drumhero").onsuccess = ({ target: { result: database } }) =>
  database.transaction("files").objectStore("files").count().onsuccess = ({ target }) => answer(target.result >= %d))`

// firstPicture reads a pixel back after the first frame that draws, which waits for the shaders and the painting.
const firstPicture = `{
  const gl = WebGL2RenderingContext.prototype, draw = gl.drawElements;
  gl.drawElements = function (...args) {
    gl.drawElements = draw;
    setTimeout(() => {
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      probe.pictured = performance.now();
    });
    draw.apply(this, args);
  };
}`

func TestE2ELongWorkLeavesThePageItsTurns(t *testing.T) {
	testInChromium(t, "drumhero/internal/turn", "TestPageHasItsTurns", "")
}

func TestE2EThePageEntersGoDirectly(t *testing.T) {
	testInChromium(t, "drumhero/web/host", ".", "")
}

// testInChromium runs some of a package's tests and benchmarks in a page, and prints what they print.
func testInChromium(b testing.TB, pkg, tests, benchmarks string) {
	folder := b.TempDir()
	if _, err := goTool("test", "-c", "-tags", "e2e", "-o", filepath.Join(folder, "test.wasm"), pkg); err != nil {
		b.Fatal(err)
	}
	goRoot, err := goTool("env", "GOROOT")
	if err != nil {
		b.Fatal(err)
	}
	files := http.NewServeMux()
	files.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, testPage, "-test.run="+tests, "-test.bench="+benchmarks)
	})
	files.HandleFunc("/songs/{number}", func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		_, _ = w.Write(workload.RealSong(number))
	})
	files.Handle("/test.wasm", http.FileServerFS(os.DirFS(folder)))
	files.Handle("/direct.js", http.FileServerFS(os.DirFS("site")))
	files.Handle("/tracks/", http.FileServerFS(os.DirFS("..")))
	files.Handle("/wasm_exec.js", http.FileServerFS(os.DirFS(filepath.Join(strings.TrimSpace(goRoot), "lib/wasm"))))
	server := httptest.NewServer(files)
	defer server.Close()

	t := &tab{TB: b, ctx: startChromium(b)}
	call(t, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	console := chromedp.Console(t.ctx)
	t.do(chromedp.Navigate(server.URL))
	for message, err := range console {
		t.check(err)
		if status, ended := strings.CutPrefix(message.Text, "exit "); !ended {
			fmt.Println(message.Text)
		} else if status == "0" {
			return
		} else {
			b.Fatal(pkg, "failed in the browser")
		}
	}
}
