// Package judge finds the real tools that tests compare our output with.
package judge

import (
	"os"
	"os/exec"
	"path/filepath"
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
