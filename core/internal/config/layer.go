// Package config reads the user's values, from files and flags, and merges them as Helm does.
package config

import (
	"cmp"
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Layer is one values file or one flag.
type Layer struct {
	Doc *tree.Document
	// Values are the layer's own. Nothing may change them.
	Values *value.Map
	// Wrapper is set when the values are inside a manifest.
	Wrapper *Wrapper
	// IsJSON is set when the file had to be read as JSON, because YAML would refuse or misread it.
	IsJSON bool
	// assignments are a flag's `path=value` parts, which edit earlier layers in place.
	assignments []assignment
}

// ParseUsers is Parse for a file that may also be a Wrapper, or JSON that is not YAML.
func ParseUsers(file *source.File) (*Layer, error) {
	if wrapper := FindWrapper(file); wrapper != nil {
		return wrapper.layer()
	}
	if tree.LooksLikeJSON(file.Text) && strings.ContainsAny(file.Text, `/\`) {
		doc, err := tree.ParseJSON(file, tree.JSONSyntax{Comments: true, TrailingCommas: true})
		if err == nil && doc.Root.Kind == tree.Map && !readsAsYAML(file) {
			return &Layer{Doc: doc, Values: value.FromDocument(doc), IsJSON: true}, nil
		}
	}
	layer, err := Parse(file)
	// What is meant as JSON is told what JSON needs.
	if err != nil && strings.HasSuffix(file.Path, ".json") && tree.LooksLikeJSON(file.Text) {
		_, asJSON := tree.ParseJSON(file, tree.JSONSyntax{Comments: true, TrailingCommas: true})
		err = cmp.Or(asJSON, err)
	}
	return layer, err
}

// readsAsYAML reports whether JSON means the same as YAML. A comment may parse there, but as part of a key.
func readsAsYAML(file *source.File) bool {
	_, asYAML := Parse(file)
	_, withoutComments := tree.ParseJSON(file, tree.JSONSyntax{TrailingCommas: true})
	return asYAML == nil && withoutComments == nil
}

// Parse reads a values file. An error is a *report.Diagnostic.
func Parse(file *source.File) (*Layer, error) {
	doc, err := tree.ParseValues(file)
	if err != nil {
		return nil, err
	}
	return &Layer{Doc: doc, Values: value.FromDocument(doc)}, nil
}

// Reparse returns the layer for a later text of l's file, or nil where it has to be parsed whole.
func (l *Layer) Reparse(file *source.File) *Layer {
	if doc := l.Doc.Reparse(file); doc != nil {
		return &Layer{Doc: doc, Values: value.Refresh(l.Values, doc)}
	}
	return nil
}

// Merge lays each layer over those before it, in a fresh map. It fails with a
// *report.Diagnostic when a flag reaches into a value that is no map or list.
func Merge(layers []*Layer) (*value.Map, error) {
	merged := value.NewMap(0)
	for _, layer := range layers {
		if layer.assignments == nil {
			overlay(merged, layer.Values)
		}
		for _, a := range layer.assignments {
			if err := a.intoMap(merged, a.path); err != nil {
				return nil, err
			}
		}
	}
	return merged, nil
}

func overlay(base, later *value.Map) {
	for _, entry := range later.Entries() {
		earlier, _ := base.Get(entry.Key)
		if earlier.Map() != nil && entry.Value.Map() != nil {
			overlay(earlier.Map(), entry.Value.Map())
			base.Set(entry.Key, value.Value{Data: earlier.Data, Trace: entry.Value.Trace})
		} else {
			base.Set(entry.Key, entry.Value.Clone())
		}
	}
}
