package analysis

import (
	"fmt"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/chart"
	"throughline/core/internal/check"
	"throughline/core/internal/eval"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/spell"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// DefaultRelease is the name that `helm template` uses when it is given none.
const DefaultRelease = "release-name"

// maxCompared bounds the keys of a schema that unknown ones are compared with, to suggest one.
const maxCompared = 200_000

var releaseSyntax = pattern.Lazy(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

// reportRefusals reports whatever would make Helm stop, and returns whether there was nothing.
func (r *Result) reportRefusals() bool {
	if r.Err != nil {
		fault := *r.Err
		if key := r.Configs.Find(value.Place{File: fault.At.File, Pointer: fault.Pointer}); key != nil {
			fault.At = key.Location()
		}
		r.add(fault)
		return false
	}
	before := len(r.Findings)
	r.checkRelease()
	for _, err := range r.Rendered.SyntaxErrors {
		r.add(*AsDiagnostic(err))
	}
	for _, file := range r.Rendered.Files {
		if file.Failure != nil {
			r.add(r.failure(file.Failure))
		}
	}
	rendered := len(r.Findings) == before
	compared := 0
	for _, violation := range r.Violations[:min(len(r.Violations), maxDiagnostics)] {
		if compared += len(violation.Known); compared > maxCompared {
			violation.Known = nil
		}
		r.Findings = append(r.Findings, r.violation(violation))
	}
	return rendered && (r.isPack() || len(r.Violations) == 0)
}

func (r *Result) releaseLocation() report.Location {
	flag := &source.File{Path: render.ReleaseFlag, Text: r.Release.Name}
	return flag.Locate(source.Range{End: len(flag.Text)})
}

func (r *Result) checkRelease() {
	if name, limit := r.Release.Name, kubernetes.ReleaseName; name != DefaultRelease {
		m := check.Measure{Limit: limit, Subject: "the release's name", Used: len(name)}
		gauge := m.Gauge()
		gauge.Parts = []report.Part{{File: render.ReleaseFlag, Line: 1, Size: len(name)}}
		r.report.Gauges = append(r.report.Gauges, gauge)
		refusal := report.Diagnostic{Severity: report.Error, At: r.releaseLocation()}
		if len(name) > limit.Max {
			refusal.Code, refusal.Message = "limit/exceeded", m.Diagnostic().Message
			r.add(refusal)
		} else if !releaseSyntax().MatchString(name) {
			refusal.Code, refusal.Message = "input/release-name", "Helm takes only lower-case letters, digits, - and . in a release's name, with a letter or digit at each end."
			r.add(refusal)
		}
	}
	if wanted, given := r.Chart.Metadata.KubeVersion, r.Release.Capabilities.KubeVersion.Print(); wanted != "" && !chart.InRange(wanted, given) {
		file := r.Chart.MetadataFile
		at := file.LineContent(file.LineOf(strings.Index("\n"+file.Text, "\nkubeVersion")))
		r.add(*file.Errorf(at, "render/kube-version", "The chart needs Kubernetes %s, and the version given is %s.", wanted, given))
	}
}

// failure sits on the user's value that led to it, or else in the template.
func (r *Result) failure(f *eval.Failure) report.Diagnostic {
	diagnostic := report.Diagnostic{Code: f.Code, Severity: report.Error, Message: f.Message, At: f.Site.File.Locate(f.Site.Range)}
	if diagnostic.Message == "" {
		diagnostic.Message = "The template stops here, and gives no reason."
	}
	for _, origin := range f.Origins {
		if key := r.Configs.Find(origin.Place); key != nil && r.Configs.IsUsers(origin.File) {
			site := diagnostic.At
			diagnostic = key.Diagnostic(f.Code, report.Error, diagnostic.Message)
			diagnostic.Related = []report.Related{{Message: "the template stops here", At: site}}
			break
		}
	}
	for _, caller := range f.Callers {
		diagnostic.Related = append(diagnostic.Related, report.Related{Message: "called from here", At: caller.File.Locate(caller.Range)})
	}
	return diagnostic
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
