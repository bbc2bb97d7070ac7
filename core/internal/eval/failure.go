package eval

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/value"
)

// Failure is why a template stopped.
type Failure struct {
	Code, Message string
	// Site is the action that failed, and Callers the includes around it, nearest first.
	Site    value.Site
	Callers []value.Site
	// Origins are the config values that may be to blame, likeliest first.
	Origins []*value.Origin
}

const maxCallers = 3

// IsLimit reports whether the template went past one of our own limits.
func (f *Failure) IsLimit() bool { return strings.HasPrefix(f.Code, "input/") }

// fail stops the template as Helm would, blaming the given values.
func (r *run) fail(blamed []value.Value, format string, args ...any) {
	r.stop("render/failed", blamed, fmt.Sprintf(format, args...))
}

// refuse stops the template at one of our own limits.
func (r *run) refuse(code, format string, args ...any) {
	r.stop(code, nil, fmt.Sprintf(format, args...))
}

func (r *run) stop(code string, blamed []value.Value, message string) {
	failure := &Failure{Code: code, Message: message}
	for _, v := range blamed {
		r.read(v)
		failure.blame(v.Trace)
	}
	panic(failure)
}

func (f *Failure) blame(trace *value.Trace) {
	if flat := trace.Flat(); flat != nil {
		f.Origins = append(f.Origins, flat.Origins...)
	}
}

// failure completes what a run panicked with. Library functions panic on bad arguments, as they do under Helm.
func (r *run) failure(cause any) *Failure {
	failure, ok := cause.(*Failure)
	if !ok {
		name := "the template"
		if r.calling != nil {
			name = r.calling.name
		}
		failure = &Failure{Code: "render/failed", Message: fmt.Sprintf("%s failed: %v.", name, cause)}
		for _, arg := range slices.Backward(r.stack) {
			failure.blame(arg.Trace)
		}
	}
	sites := []*value.Site{r.at}
	for _, frame := range slices.Backward(r.frames) {
		// A place inside a `tpl` text is in no file, so the text's origin stands for it.
		if frame.inline != nil {
			sites = slices.DeleteFunc(sites, func(site *value.Site) bool { return site.File == frame.inline })
			if len(failure.Origins) == 0 {
				failure.blame(frame.text)
			}
		}
		if frame.caller != nil && len(sites) <= maxCallers {
			sites = append(sites, frame.caller)
		}
	}
	for i, site := range slices.Compact(sites) {
		action := value.Site{File: site.File, Range: ActionAt(site.File, site.Start)}
		if i == 0 {
			failure.Site = action
		} else {
			failure.Callers = append(failure.Callers, action)
		}
	}
	return failure
}
