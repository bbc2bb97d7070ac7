package blame

import (
	"slices"

	"throughline/core/internal/chart"
	"throughline/core/internal/config"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Configs are the files that origins can point into.
type Configs struct {
	// Layers are the user's, in order.
	Layers []*config.Layer
	// Chart has the defaults. It may be nil.
	Chart *chart.Chart
}

// Key is an entry of a config file.
type Key struct {
	Doc   *tree.Document
	Path  []string
	Entry *tree.Entry
}

// IsUsers reports whether a file or flag is one that the user gave.
func (c Configs) IsUsers(file string) bool { return c.layer(file) != nil }

func (c Configs) layer(file string) *config.Layer {
	for _, layer := range slices.Backward(c.Layers) {
		if layer.Doc.File.Path == file {
			return layer
		}
	}
	return nil
}

// Document returns a file of the user's or a chart's defaults, or nil.
func (c Configs) Document(file string) *tree.Document {
	layer := c.layer(file)
	if layer == nil {
		layer = defaultsAt(c.Chart, file)
	}
	if layer == nil {
		return nil
	}
	return layer.Doc
}

// Find returns the entry at a place, or nil.
func (c Configs) Find(place value.Place) *Key {
	doc := c.Document(place.File)
	if doc == nil || place.Pointer == "" {
		return nil
	}
	path := tree.Path(place.Pointer)
	if entry := doc.Root.Find(path...); entry != nil {
		return &Key{doc, path, entry}
	}
	return nil
}

func defaultsAt(c *chart.Chart, file string) *config.Layer {
	if c == nil {
		return nil
	}
	if c.Defaults.Doc.File.Path == file {
		return c.Defaults
	}
	for _, sub := range c.Subcharts {
		if layer := defaultsAt(sub, file); layer != nil {
			return layer
		}
	}
	return nil
}

// Place is the key's file and pointer.
func (k *Key) Place() value.Place {
	return value.Place{File: k.Doc.File.Path, Pointer: tree.Pointer(k.Path)}
}

// Name is the key as people say it: image.tag.
func (k *Key) Name() string { return tree.Dotted(k.Doc.AsTyped(k.Path, k.Entry)) }

// Location is the key's own text.
func (k *Key) Location() report.Location { return k.Doc.File.Locate(k.Entry.Head(k.Doc.File)) }

// Diagnostic returns a diagnostic on the key.
func (k *Key) Diagnostic(code string, severity report.Severity, message string) report.Diagnostic {
	return report.Diagnostic{Code: code, Severity: severity, Message: message, Pointer: tree.Pointer(k.Path), At: k.Location()}
}

// Related returns the key as a place that explains another diagnostic.
func (k *Key) Related(message string) report.Related {
	return report.Related{Message: message, At: k.Location(), Pointer: tree.Pointer(k.Path)}
}

// Ancestor returns the key that the first depth keys of k's path lead to.
func (k *Key) Ancestor(depth int) *Key {
	return &Key{k.Doc, k.Path[:depth:depth], k.Doc.Root.Find(k.Path[:depth]...)}
}
