package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"throughline/core"
	"throughline/core/internal/judge"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"throughline": main})
}

// TestScripts runs the cases in testdata/cli. UPDATE=1 rewrites the files that they compare with.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "../../../testdata/cli",
		UpdateScripts: os.Getenv("UPDATE") == "1",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs throughline, as in `exits 1 check app`, and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("throughline", args[1:]...)
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

func TestFormatsKeepTextAsText(t *testing.T) {
	r := &core.Report{Diagnostics: []core.Diagnostic{{
		Code: "type/drift", Severity: core.Hint, Message: "100%\x1b [a](b)\n::error::",
		At:      core.Location{File: "./a b,c.yaml", Line: 12, Column: 5, EndLine: 12, EndColumn: 7, Excerpt: "\té: no # x"},
		Related: []core.Related{{Message: "read here", At: core.Location{File: "t.yaml", Line: 9, Excerpt: "  {{ .x }}"}}},
		Fixes:   []core.Fix{{Title: "Delete it"}},
	}}}
	var text, github, sarif strings.Builder
	if err := errors.Join(writeText(&text, r), writeGitHub(&github, r), writeSARIF(&sarif, r)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ got, want string }{
		{text.String(), "./a b,c.yaml:12:5 hint type/drift\n  12 | \té: no # x\n     | \t   ^^\n  100%\uFFFD [a](b)\n"},
		{text.String(), "\n  t.yaml:9  {{ .x }}  (read here)\n  fix, with --only type/drift: Delete it\n\nFor more on a code: throughline explain type/drift\n1 hint.\n"},
		{github.String(), "::notice file=a b%2Cc.yaml,line=12,endLine=12,col=5,endColumn=7,title=type/drift::100%25\x1b [a](b)%0A::error::\n"},
		{sarif.String(), `"uri": "a%20b,c.yaml"`},
		{sarif.String(), `[a] (b)`},
		{sarif.String(), `"level": "note"`},
	} {
		if !strings.Contains(c.got, c.want) {
			t.Errorf("%q lacks %q", c.got, c.want)
		}
	}
}

func TestReplaceFileKeepsModeAndLink(t *testing.T) {
	dir := judge.WriteFiles(t, map[string]string{"real/values.yaml": "old"})
	target, link := filepath.Join(dir, "real/values.yaml"), filepath.Join(dir, "link.yaml")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := errors.Join(os.Chmod(target, 0o640), replaceFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	left, _ := os.ReadDir(filepath.Dir(target))
	if _, err := os.Readlink(link); err != nil || string(data) != "new" || info.Mode().Perm() != 0o640 || len(left) != 1 {
		t.Errorf("got %q with mode %v among %v; the link: %v", data, info.Mode(), left, err)
	}
}
