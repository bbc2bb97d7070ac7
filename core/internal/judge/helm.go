package judge

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Helm runs `helm template` in a new folder that holds files, and returns what
// it prints. When Helm refuses, the error has its message.
func Helm(tb testing.TB, files map[string]string, args ...string) (string, error) {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), Tool(tb, "helm"), append([]string{"template"}, args...)...)
	cmd.Dir = WriteFiles(tb, files)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, &stderr)
	}
	return string(out), nil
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
