// Package analysis is the first phase: it renders an input once, checks the
// output, and traces each finding back to the config.
package analysis

import (
	"errors"
	"slices"

	"throughline/core/internal/chart"
	"throughline/core/internal/check"
	"throughline/core/internal/config"
	"throughline/core/internal/edit"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// PlatformAnnotation marks a chart as a pack, and names the platform of its output.
const PlatformAnnotation = "throughline/platform"

// Input is everything that an analysis depends on, loaded: a chart and values, or pasted files.
type Input struct {
	Kind   string
	Chart  *chart.Chart
	Layers []*config.Layer
	Pasted []*source.File
	// Folder names all that is in the folder that Pasted came from, when a whole one was asked for.
	Folder []string
	// CRDs are files that may define custom resources, besides the chart's own.
	CRDs    []*source.File
	Release render.Release
	// Open returns another file of the workspace, or nil.
	Open func(path string) *source.File
	// Unloaded is set when a file could not be read. Faults and Notes say why, and nothing else is looked at.
	Unloaded bool
	Faults   []*report.Diagnostic
	// Reload loads the input again, with some files' texts replaced.
	Reload func(texts map[string]string) (Input, error)
	// Notes are what loading found besides. Their fixes have not been tried.
	Notes []*report.Diagnostic
	// Adjust, if set, changes the user's merged values, to try something out.
	Adjust func(user *value.Map)
}

func (in Input) isPack() bool {
	return in.Chart != nil && in.Chart.Metadata.Annotations[PlatformAnnotation] != ""
}

// platform is nil for Kubernetes.
func (in Input) platform() *check.Platform {
	if in.Chart != nil {
		return PlatformNamed(in.Chart.Metadata.Annotations[PlatformAnnotation])
	}
	return PlatformNamed(in.Kind)
}

// File returns the input that has a path, or nil.
func (in Input) File(path string) *source.File {
	for _, layer := range in.Layers {
		if layer.Doc.File.Path == path {
			return layer.Doc.File
		}
	}
	for _, file := range in.Pasted {
		if file.Path == path {
			return file
		}
	}
	if file := chartFile(in.Chart, path); file != nil || !in.Unloaded {
		return file
	}
	return in.Open(path)
}

func chartFile(c *chart.Chart, path string) *source.File {
	if c == nil {
		return nil
	}
	if c.Defaults.Doc.File.Path == path {
		return c.Defaults.Doc.File
	}
	for _, list := range [...][]chart.File{c.Templates, c.Files} {
		if i := slices.IndexFunc(list, func(f chart.File) bool { return f.Path == path }); i >= 0 {
			return list[i].File
		}
	}
	for _, sub := range c.Subcharts {
		if file := chartFile(sub, path); file != nil {
			return file
		}
	}
	return nil
}

// Edited returns the new text of each file that the edits touch.
func (in Input) Edited(edits []report.Edit) (map[string]string, error) {
	texts := map[string]string{}
	for _, change := range edits {
		file := in.File(change.File)
		if file == nil || file.ReadOnly {
			return nil, errors.New(change.File + " cannot be edited")
		}
		if _, done := texts[file.Path]; !done {
			text, err := edit.Apply(file, edits)
			if err != nil {
				return nil, err
			}
			texts[file.Path] = text
		}
	}
	return texts, nil
}

// WithEdits returns the input as it would be after a fix.
func (in Input) WithEdits(edits []report.Edit) (Input, error) {
	texts, err := in.Edited(edits)
	// Loading made the notes, so only loading again can show that one has gone.
	if err == nil && (in.Unloaded || slices.ContainsFunc(in.Notes, func(note *report.Diagnostic) bool { return note.Fixes != nil })) {
		return in.Reload(texts)
	}
	in.Layers, in.Pasted = slices.Clone(in.Layers), slices.Clone(in.Pasted)
	for path, text := range texts {
		file := &source.File{Path: path, Text: text}
		if i := slices.IndexFunc(in.Layers, func(l *config.Layer) bool { return l.Doc.File.Path == path }); i >= 0 {
			in.Layers[i], err = in.ParseLayer(file)
		} else if i := slices.IndexFunc(in.Pasted, func(f *source.File) bool { return f.Path == path }); i >= 0 {
			in.Pasted[i] = file
		} else {
			in.Chart, err = in.Chart.WithText(path, text)
		}
		if err != nil {
			break
		}
	}
	return in, err
}

// ParseLayer reads a values file for the input's chart.
func (in Input) ParseLayer(file *source.File) (*config.Layer, error) {
	var earlier *config.Layer
	if i := slices.IndexFunc(in.Layers, func(l *config.Layer) bool { return l.Doc.File.Path == file.Path }); i >= 0 {
		earlier = in.Layers[i]
	}
	return in.Reading().Reparse(file, earlier)
}

// Editor starts a fix to one of the input's config files.
func (in Input) Editor(doc *tree.Document) *edit.Editor {
	return edit.New(doc, func(file *source.File) (*tree.Document, error) {
		layer, err := in.ParseLayer(file)
		if err != nil {
			return nil, err
		}
		return layer.Doc, nil
	})
}
