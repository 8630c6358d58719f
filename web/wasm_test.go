//go:build e2e && linux

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// testPage runs a test binary with some arguments, and logs its exit status last.
const testPage = `<!DOCTYPE html><link rel="icon" href="data:,"><script src="wasm_exec.js"></script><script src="direct.js"></script><script>
addEventListener("load", async () => {
  const go = Object.assign(new Go(), { argv: ["test", %q], exit: (status) => console.log("exit " + status) });
  direct.run(go, fetch("test.wasm"));
});
</script>`

func TestE2ELongWorkLeavesThePageItsTurns(t *testing.T) {
	testInChromium(t, "drumhero/internal/turn", "TestPageHasItsTurns")
}

func TestE2EThePageEntersGoDirectly(t *testing.T) {
	testInChromium(t, "drumhero/web/host", ".")
}

// testInChromium runs some of a package's tests in a page, and prints what they print.
func testInChromium(b *testing.T, pkg, tests string) {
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
		fmt.Fprintf(w, testPage, "-test.run="+tests)
	})
	files.Handle("/test.wasm", http.FileServerFS(os.DirFS(folder)))
	files.Handle("/direct.js", http.FileServerFS(os.DirFS("site")))
	files.Handle("/wasm_exec.js", http.FileServerFS(os.DirFS(filepath.Join(strings.TrimSpace(goRoot), "lib/wasm"))))
	server := httptest.NewServer(files)
	defer server.Close()

	t := &tab{TB: b, ctx: startChromium(b)}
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
