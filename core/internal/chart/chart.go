// Package chart loads Helm charts and works out the values that each of their
// templates sees. A Chart caches what it has worked out, so one goroutine uses it at a time.
package chart

import (
	"slices"
	"strings"

	"throughline/core/internal/config"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Chart is a loaded chart. Treat it as read-only.
type Chart struct {
	Metadata     Metadata
	MetadataFile *source.File
	// Defaults is never nil.
	Defaults *config.Layer
	// SchemaFile is values.schema.json, or nil.
	SchemaFile *source.File
	// Templates and Files are sorted by name, and Subcharts by their name in charts/.
	Templates, Files []File
	Subcharts        []*Chart

	dir    string
	inputs []input
	// unpacked is how many bytes the chart's own archive and those inside it hold.
	unpacked int
	// parts is what the chart and its subcharts count for against maxParts.
	parts int
	// archive is the file that the chart came from, or nil for a folder.
	archive *blob
	// metadataFiles are Chart.yaml and any requirements.yaml.
	metadataFiles []*source.File
	schema        *schema
	memo          *valuesMemo
}

// File is a file of a chart. Its Path is as the user sees it.
type File struct {
	// Name is relative to the chart: templates/a.yaml.
	Name string
	*source.File
}

// WithText returns a chart in which the file at path has another text. It shares everything else with c.
func (c *Chart) WithText(path, text string) (*Chart, error) {
	i := slices.IndexFunc(c.inputs, func(in input) bool { return in.raw.Path == path })
	if i < 0 || c.inputs[i].raw.ReadOnly {
		return nil, faultAt(path, "input/chart", "%s is not a file of the chart that can be edited.", path)
	}
	inputs := slices.Clone(c.inputs)
	inputs[i].blob = &blob{raw: &source.File{Path: path, Text: text}}
	return buildRoot(c.dir, inputs, c)
}

// input is a file on its way into a chart.
type input struct {
	name string
	*blob
}

// blob is one version of a file, with what has been made of it.
type blob struct {
	raw     *source.File
	decoded *source.File
	// fields is Chart.yaml or one of its kin, parsed.
	fields *tree.Document
	layer  *config.Layer
	schema *schema
	// parts is 0 until it has been counted.
	parts int
}

// newInput keeps the blob that earlier, a sorted list, has for the same content.
func newInput(name string, file source.File, earlier []input) input {
	file.Text = strings.TrimPrefix(file.Text, "\uFEFF")
	if old := findInput(earlier, name); old != nil && old.raw.Text == file.Text && old.raw.Path == file.Path {
		return input{name, old}
	}
	return input{name, &blob{raw: &file}}
}

func findInput(sorted []input, name string) *blob {
	if i, ok := slices.BinarySearchFunc(sorted, input{name: name}, byName); ok {
		return sorted[i].blob
	}
	return nil
}

func byName(a, b input) int { return strings.Compare(a.name, b.name) }

func (b *blob) text() (*source.File, error) {
	if b.decoded == nil {
		decoded, err := source.Decode(b.raw.Path, b.raw.Text)
		if err != nil {
			return nil, err
		}
		if decoded.ReadOnly = b.raw.ReadOnly; decoded.Text == b.raw.Text {
			decoded = b.raw
		}
		b.decoded = decoded
	}
	return b.decoded, nil
}

// values starts from earlier, the layer that the file gave before, unless that is nil.
func (b *blob) values(earlier *config.Layer) (*config.Layer, error) {
	file, err := b.text()
	if err == nil && b.layer == nil && earlier != nil {
		b.layer = earlier.Reparse(file)
	}
	if err == nil && b.layer == nil {
		b.layer, err = config.Parse(file.WithLineFeeds())
	}
	return b.layer, err
}

// faultAt is an error about a file as a whole.
func faultAt(path, code, format string, args ...any) error {
	return (&source.File{Path: path}).Errorf(source.Range{}, code, format, args...)
}
