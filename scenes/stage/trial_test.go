//go:build e2e && !js

package stage

import (
	"os"
	"strings"
	"testing"
)

func TestE2EWhatTheDriverRefusesIsCaught(t *testing.T) {
	if !needWindow(t) {
		return
	}
	trial := TrialBy(t.Context(), []string{os.Args[0], trialArgument})
	if _, err := compile([]byte(manualExample(t)), trial); err != nil {
		t.Fatal(err)
	}
	for body, want := range map[string]string{
		"c := Strands[Time]; if c.x > 0 { return c }":                              "the graphics driver refuses it",
		"x := dst; for range 250 { for range 250 { x = sin(x) + dst } }; return x": errTooSlow.Error(),
		"x := dst; for i := 0; i < 9; i-- { x = sin(x) + dst }; return x":          errTooSlow.Error(),
		"return vec4(f(Time))":               "the graphics driver refuses it",
		"p := dst; p.xx = vec2(1); return p": "the graphics driver refuses it",
		"x := !Time; return vec4(x)":         "the graphics driver refuses it",
		"Time++":                             "the graphics driver refuses it",
		"break":                              "the graphics driver refuses it",
	} {
		before := ""
		if strings.Contains(body, "f(Time)") {
			before = "func f(x float) float { return f(x) }"
		}
		_, err := compile([]byte(shader(before, body)), trial)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
	if _, err := compile([]byte(manualExample(t)), TrialBy(t.Context(), []string{t.TempDir()})); err == nil {
		t.Error("a stage that could not be tried was let through")
	}
}
