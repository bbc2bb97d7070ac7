// Package judge finds the real tools that tests compare our output with.
package judge

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Tool returns the path of a program in $JUDGES/bin or on PATH. When it is
// absent the test is skipped, or fails if REQUIRE_JUDGES=1.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	candidates := []string{name}
	if dir := os.Getenv("JUDGES"); dir != "" {
		candidates = []string{filepath.Join(dir, "bin", name), name}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	absent(tb, name+" is neither in $JUDGES/bin nor on PATH")
	return ""
}

func absent(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("REQUIRE_JUDGES") == "1" {
		tb.Fatalf("judges are required, but the judge %s", why)
	}
	tb.Skipf("the judge %s", why)
}

// WriteFiles puts files, by path, in a temporary folder and returns that.
func WriteFiles(tb testing.TB, files map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// script is the path of one of the repository's scripts, from whichever package's test.
func script(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "../../../scripts", name)
}
