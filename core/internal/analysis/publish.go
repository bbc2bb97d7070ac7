package analysis

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
)

const (
	maxDiagnostics = 1000
	longestComment = 2000
)

// Report publishes the result with the given findings: its own, or the second phase's.
func (r *Result) Report(findings []Finding) *report.Report {
	published := r.report
	published.Gauges = append([]report.Gauge{}, published.Gauges...)
	for _, out := range r.outputs {
		if out.File.Path == r.notesPath() {
			published.Notes = out.publish()
		} else {
			published.Files = append(published.Files, r.publishAsTyped(out))
		}
	}
	findings = r.Distinct(findings)
	published.Diagnostics = make([]report.Diagnostic, len(findings))
	for i, finding := range findings {
		finding.Related, finding.Fixes = append([]report.Related{}, finding.Related...), append([]report.Fix{}, finding.Fixes...)
		published.Diagnostics[i] = finding.Diagnostic
	}
	r.restoreSpelling(&published)
	return &published
}

// Distinct returns the findings that are shown, in order: one for each cause, and none that a comment silences.
func (r *Result) Distinct(findings []Finding) []Finding {
	type cause struct {
		code, detail string
		at           report.Location
	}
	causeOf := func(f *Finding) cause {
		c := cause{code: f.Code, at: f.At}
		switch {
		case f.Code == "limit/near" || f.Code == "limit/exceeded":
			c.code = "limit"
		case strings.HasPrefix(f.Code, "type/") || f.Code == "schema/type":
			c.code = "type"
		}
		// One line may have several faults. One config value has one, however many objects it lands in.
		if f.Code == "schema/required" || len(r.Pasted) > 0 {
			c.detail = f.Pointer + f.Message
		} else if f.Pointer == "" && strings.HasPrefix(f.Code, "ignored/") && len(f.Related) > 0 {
			c.detail = f.Related[0].At.Excerpt
		}
		return c
	}
	index := map[cause]int{}
	var distinct []Finding
	for _, finding := range findings {
		c := causeOf(&finding)
		switch i, known := index[c]; {
		case r.isSilenced(finding.Diagnostic), r.isEcho(finding.Diagnostic):
		case !known:
			index[c], distinct = len(distinct), append(distinct, finding)
		case !distinct[i].Severity.AtLeast(finding.Severity):
			distinct[i] = finding
		}
	}
	if len(distinct) > maxDiagnostics {
		slices.SortStableFunc(distinct, func(a, b Finding) int { return gravity(b) - gravity(a) })
		last := distinct[maxDiagnostics].Diagnostic
		last.Message += " More problems are not listed."
		distinct = append(distinct[:maxDiagnostics], Finding{Diagnostic: last})
	}
	slices.SortStableFunc(distinct, func(a, b Finding) int {
		return cmp.Or(r.fileOrder(a.At.File)-r.fileOrder(b.At.File), strings.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, a.At.Column-b.At.Column)
	})
	return distinct
}

// isEcho reports whether a diagnostic only follows from a wrong character on its line.
func (r *Result) isEcho(d report.Diagnostic) bool {
	onLine := func(at report.Location) bool { return at.File == d.At.File && at.Line == d.At.Line }
	return (strings.HasPrefix(d.Code, "ignored/") || d.Code == "syntax/yaml") && slices.ContainsFunc(r.Notes, func(note *report.Diagnostic) bool {
		return note.Code == "syntax/character" && (onLine(note.At) || slices.ContainsFunc(note.Related, func(other report.Related) bool { return onLine(other.At) }))
	})
}

func gravity(f Finding) int {
	return slices.Index([]report.Severity{report.Hint, report.Warning, report.Error}, f.Severity)
}

// fileOrder puts the user's files first.
func (r *Result) fileOrder(path string) int {
	for i, layer := range r.Layers {
		if layer.Doc.File.Path == path {
			return i
		}
	}
	return len(r.Layers)
}

var silencer = pattern.Lazy(`(?:#|//|/\*)\s*throughline:\s*ignore\s+([a-z/, -]+)`)

// isSilenced looks for `# throughline: ignore CODE` on a diagnostic's line, or alone on the line above.
// What stops the render cannot be silenced.
func (r *Result) isSilenced(d report.Diagnostic) bool {
	group, _, _ := strings.Cut(d.Code, "/")
	if d.Severity == report.Error && group != "limit" && group != "type" {
		return false
	}
	file := r.File(d.At.File)
	if file == nil {
		return false
	}
	lines := []string{file.Slice(file.LineContent(d.At.Line))}
	if above := strings.TrimLeft(file.Slice(file.LineContent(d.At.Line-1)), "{- "); strings.HasPrefix(above, "#") || strings.HasPrefix(above, "/") {
		lines = append(lines, above)
	}
	for _, line := range lines {
		// A comment ends its line, and a very long line may have thousands of diagnostics.
		line = line[max(len(line)-longestComment, 0):]
		if !strings.Contains(line, "throughline:") {
			continue
		}
		for _, match := range silencer().FindAllStringSubmatch(line, -1) {
			for code := range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r == ',' || r == ' ' }) {
				if code == d.Code || strings.TrimSuffix(code, "/") == group {
					return true
				}
			}
		}
	}
	return false
}
