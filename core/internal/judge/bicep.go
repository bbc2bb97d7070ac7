package judge

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Bicep decompiles an ARM template with no network. It returns Bicep's
// findings on names and types, and an error when the template is refused.
func Bicep(tb testing.TB, template string) (findings []string, err error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "template.json")
	if err := os.WriteFile(path, []byte(template), 0o600); err != nil {
		tb.Fatal(err)
	}
	out, err := exec.CommandContext(tb.Context(), Tool(tb, "unshare"), "--map-root-user", "--net", Tool(tb, "bicep"), "decompile", path).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, " BCP") {
			findings = append(findings, line)
		}
	}
	return findings, nil
}
