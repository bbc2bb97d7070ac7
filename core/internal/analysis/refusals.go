package analysis

import (
	"throughline/core/internal/eval"
	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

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
	r.reportViolations()
	return rendered && (r.isPack() || len(r.Violations) == 0)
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
