package analysis

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// DefaultRelease is the name that `helm template` uses when it is given none.
const DefaultRelease = "release-name"

var releaseSyntax = pattern.Lazy(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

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
	if given := r.Release.Capabilities.KubeVersion.Print(); !r.Chart.Supports(given) {
		file := r.Chart.MetadataFile
		at := file.LineContent(file.LineOf(strings.Index("\n"+file.Text, "\nkubeVersion")))
		r.add(*file.Errorf(at, "render/kube-version", "The chart needs Kubernetes %s, and the version given is %s.", r.Chart.Metadata.KubeVersion, given))
	}
}
