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
	if os.Getenv("REQUIRE_JUDGES") == "1" {
		tb.Fatalf("the judge %s is required, but is neither in $JUDGES/bin nor on PATH", name)
	}
	tb.Skipf("the judge %s is neither in $JUDGES/bin nor on PATH", name)
	return ""
}
