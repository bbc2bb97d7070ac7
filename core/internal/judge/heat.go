package judge

import (
	"fmt"
	"maps"
	"os/exec"
	"testing"
)

// Heat has Heat's own engine validate each template, with no network. beside holds the files that they name.
func Heat(tb testing.TB, templates []string, beside map[string]string) error {
	tb.Helper()
	if exec.CommandContext(tb.Context(), "/usr/bin/python3", "-c", "import heat").Run() != nil {
		absent(tb, "python3-heat is not installed")
	}
	files := map[string]string{}
	maps.Copy(files, beside)
	var names []string
	for i, text := range templates {
		names = append(names, fmt.Sprintf("stack%d.yaml", i))
		files[names[i]] = text
	}
	command := exec.CommandContext(tb.Context(), script("validate-heat"), names...)
	command.Dir = WriteFiles(tb, files)
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}
