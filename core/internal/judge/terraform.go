package judge

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Terraform has OpenTofu check the format of each main.tf, and then validate
// and plan them with no network. They are modules of one root, so the provider starts once.
func Terraform(tb testing.TB, modules []string) (plan string) {
	tb.Helper()
	// The script needs the provider, which lies beside this copy of tofu.
	tofu := Tool(tb, "../tools/bin/tofu")
	files := map[string]string{}
	var calls []string
	for i, text := range modules {
		files[fmt.Sprintf("m%d/main.tf", i)] = text
		calls = append(calls, fmt.Sprintf("module \"m%d\" {\n  source = \"./m%[1]d\"\n}\n", i))
	}
	files["main.tf"] = strings.Join(calls, "\n")
	dir := WriteFiles(tb, files)
	if out, err := exec.CommandContext(tb.Context(), tofu, "fmt", "-check", "-diff", "-recursive", "-no-color", dir).CombinedOutput(); err != nil {
		tb.Errorf("tofu fmt: %v\n%s", err, out)
	}
	out, err := exec.CommandContext(tb.Context(), script("validate-terraform"), "--plan", dir).CombinedOutput()
	if err != nil {
		tb.Fatalf("tofu: %v\n%s", err, out)
	}
	return string(out)
}
