package main

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"throughline/core"
	"throughline/core/internal/judge"
)

// acceptanceCase is one [[case]] of testdata/cases. The README there describes the fields.
type acceptanceCase struct {
	Name                       string
	Args                       []string
	Files                      map[string]string
	Template, Defaults, Values string
	Want, Never                []diagnosticPattern
	Gauges                     []gaugePattern
	OutputHas                  []string `toml:"output_has"`
	OutputLacks                []string `toml:"output_lacks"`
	FixedHas                   []string `toml:"fixed_has"`
	FixedLacks                 []string `toml:"fixed_lacks"`
	FixArgs                    []string `toml:"fix_args"`
	Only                       bool
}

type diagnosticPattern struct {
	Code, Severity, Pointer, File, Says, Fix string
	Line                                     int
}

func (p diagnosticPattern) matches(d core.Diagnostic) bool {
	return strings.HasPrefix(d.Code, p.Code) && regexp.MustCompile(p.Says).MatchString(d.Message) &&
		(p.Severity == "" || p.Severity == string(d.Severity)) && (p.Pointer == "" || p.Pointer == d.Pointer) &&
		(p.File == "" || p.File == d.At.File) && (p.Line == 0 || p.Line == d.At.Line) &&
		(p.Fix == "" || slices.ContainsFunc(d.Fixes, func(fix core.Fix) bool { return regexp.MustCompile(p.Fix).MatchString(fix.Title) }))
}

type gaugePattern struct {
	ID        string
	Used, Max int
	UsedOver  int `toml:"used_over"`
}

func (p gaugePattern) matches(g core.Gauge) bool {
	return (p.ID == "" || p.ID == g.ID) && (p.Used == 0 || p.Used == g.Used) && (p.Max == 0 || p.Max == g.Max) && g.Used > p.UsedOver
}

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/cases/*.toml")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		var file struct{ Case []acceptanceCase }
		if read, err := toml.DecodeFile(path, &file); err != nil || len(read.Undecoded()) > 0 {
			t.Fatalf("%s: %v; unknown fields %v", path, err, read.Undecoded())
		}
		for _, c := range file.Case {
			t.Run(filepath.Base(path)+"/"+c.Name, c.run)
		}
	}
}

var repetition = regexp.MustCompile(`\{\{\{([^{}]+?)\*(\d+)\}\}\}`)

func expand(text string) string {
	return repetition.ReplaceAllStringFunc(text, func(match string) string {
		parts := repetition.FindStringSubmatch(match)
		count, _ := strconv.Atoi(parts[2])
		if parts[1] != "noise" {
			return strings.Repeat(parts[1], count)
		}
		noise := make([]byte, count)
		_, _ = rand.NewChaCha8([32]byte{byte(count)}).Read(noise)
		return base64.StdEncoding.EncodeToString(noise)[:count]
	})
}

func (c acceptanceCase) run(t *testing.T) {
	files := map[string]string{}
	if c.Template != "" {
		files = map[string]string{
			"chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n", "chart/templates/app.yaml": c.Template,
			"chart/values.yaml": c.Defaults, "my.yaml": c.Values,
		}
		c.Args = append([]string{"chart", "-f", "my.yaml", "--release", "r"}, c.Args...)
	}
	maps.Copy(files, c.Files)
	for path, text := range files {
		files[path] = expand(text)
	}
	dir := judge.WriteFiles(t, files)
	throughline := func(words ...string) string {
		cmd := exec.CommandContext(t.Context(), "throughline", append(words, c.Args...)...)
		cmd.Dir = dir
		out, _ := cmd.Output() // Findings make it exit with 1.
		return string(out)
	}
	expect := func(when string, patterns []string, present bool) {
		for _, pattern := range patterns {
			if output := throughline("render"); output == "" || regexp.MustCompile(expand(pattern)).MatchString(output) != present {
				t.Errorf("%s, /%s/ in the output is not %v:\n%.2000s", when, pattern, present, output)
			}
		}
	}

	var report core.Report
	if err := json.Unmarshal([]byte(throughline("check", "--format", "json")), &report); err != nil {
		t.Fatal(err)
	}
	if c.judge(t, report); t.Failed() {
		t.Log(throughline("check"))
	}
	expect("at first", c.OutputHas, true)
	expect("at first", c.OutputLacks, false)
	if c.FixedHas != nil {
		throughline(append([]string{"fix"}, c.FixArgs...)...)
		expect("after fix", c.FixedHas, true)
		expect("after fix", c.FixedLacks, false)
	}
}

func (c acceptanceCase) judge(t *testing.T, report core.Report) {
	t.Helper()
	for _, pattern := range c.Want {
		if !slices.ContainsFunc(report.Diagnostics, pattern.matches) {
			t.Errorf("missing %+v", pattern)
		}
	}
	if c.Only && len(report.Diagnostics) != len(c.Want) {
		t.Errorf("got %d diagnostics, want %d", len(report.Diagnostics), len(c.Want))
	}
	for _, pattern := range c.Never {
		if slices.ContainsFunc(report.Diagnostics, pattern.matches) {
			t.Errorf("unwanted %+v", pattern)
		}
	}
	for _, pattern := range c.Gauges {
		if !slices.ContainsFunc(report.Gauges, pattern.matches) {
			t.Errorf("missing gauge %+v", pattern)
		}
	}
}
