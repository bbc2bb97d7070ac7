package judge

import (
	"bytes"
	"fmt"
	"os/exec"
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
