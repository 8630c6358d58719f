//go:build e2e && linux

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"drumhero/e2e/desktop"
	"drumhero/internal/check"
)

// These tests start a browser as a player would, with its sound going to a real server.

// launch runs a browser and its helper processes until the test ends.
func launch(t *testing.T, home, name string, args ...string) {
	browser := exec.Command(name, args...)
	browser.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	desktop.Start(t, browser)
	t.Cleanup(func() { _ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) })
}

// newHome returns a folder whose name is short enough for the sockets that a browser puts in it.
func newHome(t *testing.T) string {
	home, err := os.MkdirTemp("", "browser")
	check.OK(t, err)
	t.Cleanup(func() {
		desktop.Eventually(t, "the browser to leave its home", func() bool { return os.RemoveAll(home) == nil })
	})
	return home
}

// deadEnd returns the address of a proxy that refuses everything, so that a browser reaches no other host.
func deadEnd(t *testing.T) *url.URL {
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	address, err := url.Parse(proxy.URL)
	check.OK(t, err)
	return address
}

const firefoxPreferences = `
user_pref("media.autoplay.default", 0);
user_pref("media.autoplay.block-webaudio", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("network.dns.disablePrefetch", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "%[1]s");
user_pref("network.proxy.http_port", %[2]s);
user_pref("network.proxy.ssl", "%[1]s");
user_pref("network.proxy.ssl_port", %[2]s);
`

func launchFirefox(t *testing.T, args ...string) {
	home, proxy := newHome(t), deadEnd(t)
	preferences := fmt.Appendf(nil, firefoxPreferences, proxy.Hostname(), proxy.Port())
	check.OK(t, os.WriteFile(filepath.Join(home, "user.js"), preferences, 0o600))
	launch(t, home, "firefox-esr", append([]string{"--no-remote", "--profile", home}, args...)...)
}

func launchChromium(t *testing.T, args ...string) {
	home := newHome(t)
	args = append(args, "--user-data-dir="+home, "--no-first-run", "--disable-background-networking",
		"--proxy-server="+deadEnd(t).Host, "--autoplay-policy=no-user-gesture-required")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	launch(t, home, "chromium", args...)
}

func TestE2EEachBrowsersClockIsTrue(t *testing.T) {
	files, _ := openZip(t)
	program, err := compile("./testdata/clock")
	check.OK(t, err)
	for name, start := range map[string]func(*testing.T, string){
		"Chromium": func(t *testing.T, page string) { launchChromium(t, "--headless", "--remote-debugging-port=0", page) },
		"Firefox":  func(t *testing.T, page string) { launchFirefox(t, "--headless", page) },
	} {
		t.Run(name, func(t *testing.T) {
			desktop.StartPulse(t, t.TempDir())
			onsets := desktop.Onsets(t)
			page, reports := serveClock(t, files, program)
			start(t, page)
			desktop.Eventually(t, "the page's report", func() bool { return len(reports) > 0 })
			report := <-reports
			miss := desktop.ClockError(t, report.Believed, onsets())
			t.Logf("the clock is %v out, with a latency of %v", miss, report.Latency)
			if miss.Abs() > 4*time.Millisecond {
				t.Error("the clock is over 4 ms out")
			}
			check.Same(t, report.Retimed, name == "Firefox")
		})
	}
}

// clockReport is what testdata/clock posts.
type clockReport struct {
	Believed []time.Time
	Latency  time.Duration
	Retimed  bool
}

// serveClock serves the site with a program in the game's place, and passes on what that posts.
func serveClock(t *testing.T, site fs.FS, program []byte) (page string, reports chan clockReport) {
	reports = make(chan clockReport, 1)
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(site))
	routes.HandleFunc("/"+gameFile, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(program) })
	routes.HandleFunc("POST /report", func(_ http.ResponseWriter, r *http.Request) {
		var report clockReport
		if err := json.NewDecoder(r.Body).Decode(&report); err != nil {
			t.Error(err)
		}
		reports <- report
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL, reports
}
