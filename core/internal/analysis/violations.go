package analysis

import (
	"fmt"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/chart"
	"throughline/core/internal/report"
	"throughline/core/internal/spell"
	"throughline/core/internal/tree"
)

// maxCompared bounds the keys of a schema that unknown ones are compared with, to suggest one.
const maxCompared = 200_000

func (r *Result) reportViolations() {
	compared := 0
	for _, violation := range r.Violations[:min(len(r.Violations), maxDiagnostics)] {
		if compared += len(violation.Known); compared > maxCompared {
			violation.Known = nil
		}
		r.Findings = append(r.Findings, r.violation(violation))
	}
}

func (r *Result) violation(v chart.Violation) Finding {
	if v.Broken != nil {
		return Finding{Diagnostic: *v.Broken}
	}
	key := r.nearestKey(v)
	if key == nil {
		file := v.Schema
		if len(r.Layers) > 0 {
			file = r.Layers[0].Doc.File
		}
		diagnostic := file.Errorf(file.LineContent(1), v.Code, "%s", v.Message)
		diagnostic.Pointer = tree.Pointer(v.Path)
		return Finding{Diagnostic: *diagnostic}
	}
	finding := Finding{Diagnostic: key.Diagnostic(v.Code, report.Error, v.Message)}
	if near := spell.Nearest(v.Unknown, v.Known); v.Unknown != "" && len(near) > 0 {
		if !strings.Contains(v.Message, "Did you mean") {
			finding.Message += fmt.Sprintf(" Did you mean %s?", near[0])
		}
		finding.Candidates = func() []report.Fix { return r.Rename(key, near[0]) }
	} else if v.WantsString {
		finding.Candidates = func() []report.Fix { return r.quoteValue(key) }
	}
	return finding
}

// nearestKey finds the faulty value. For a missing key, it is the user's nearest block around it.
func (r *Result) nearestKey(v chart.Violation) *blame.Key {
	if v.Origin != nil && (v.Code != "schema/required" || r.Configs.IsUsers(v.Origin.File) || len(r.Layers) == 0) {
		return r.Configs.Find(v.Origin.Place)
	}
	return nil
}
