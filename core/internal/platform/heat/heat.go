// Package heat checks OpenStack Heat templates: HOT, HeatTemplateFormatVersion and AWS's format.
package heat

import (
	"path"
	"slices"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Platform is Heat.
var Platform = check.Platform{Limits: limits.All, Name: "heat-template", Recognise: func(file *source.File) bool { return stack.IsHeat(file.Text) }, Check: checkFiles}

// deployment is a template with all that it nests, and what has been found in them.
type deployment struct {
	*check.Result
	input     check.Input
	budget    partial.Budget
	templates []*template
	resources []*resource
	// files are those that the client would send, and docs the ones that are templates.
	files map[string]*source.File
	docs  map[*source.File]*tree.Document
	// handles says which parts of evaluated text stand for a handle.
	handles  map[*tree.Entry]reference
	reported map[sameFinding]bool
}

// sameFinding keeps a template that is nested twice from saying everything twice.
type sameFinding struct {
	file   *source.File
	offset int
	code   string
}

func checkFiles(input check.Input) check.Result {
	var result check.Result
	for _, file := range input.Files {
		d := &deployment{
			Result: &result, input: input, files: map[string]*source.File{file.Path: file}, docs: map[*source.File]*tree.Document{},
			handles: map[*tree.Entry]reference{}, reported: map[sameFinding]bool{},
		}
		if d.load(file, nil) == nil {
			continue
		}
		before := len(result.Findings)
		d.link()
		d.checkUnused()
		d.checkUserData()
		d.checkWaits()
		d.checkUnawaited()
		d.measure()
		if d.budget.Exhausted() {
			// What was not followed may have held the signal that seems to be missing.
			result.Findings, result.Errors = result.Findings[:before], append(result.Errors, stack.TooMuchWork(file))
		}
	}
	return result
}

// open finds a file that another names, or returns nil.
func (d *deployment) open(from *source.File, name string) *source.File {
	if path.IsAbs(name) {
		return nil
	}
	name = path.Join(path.Dir(from.Path), name)
	file, seen := d.files[name]
	if !seen {
		if i := slices.IndexFunc(d.input.Files, func(given *source.File) bool { return given.Path == name }); i >= 0 {
			file = d.input.Files[i]
		} else if d.input.Open != nil {
			file = d.input.Open(name)
		}
		d.files[name] = file
	}
	return file
}

func (d *deployment) parse(file *source.File) *tree.Document {
	doc, seen := d.docs[file]
	if !seen {
		var err error
		doc, err = stack.Parse(file)
		if d.Failed(err) {
			doc = nil
		}
		d.docs[file] = doc
	}
	return doc
}

// report is Report, once for each place and code.
func (d *deployment) report(code string, severity report.Severity, at check.Spot, format string, args ...any) *check.Finding {
	same := sameFinding{at.File, at.Range().Start, code}
	if d.reported[same] {
		return &check.Finding{}
	}
	d.reported[same] = true
	return d.Report(code, severity, at, format, args...)
}
