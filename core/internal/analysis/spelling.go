package analysis

import (
	"slices"

	"throughline/core/internal/chart"
	"throughline/core/internal/config"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Reading is how a values file is read. The zero value is Helm's way.
type Reading struct {
	// AsPack reads JSON as JSON, which Helm's YAML reader cannot do for all of it.
	AsPack bool
	// spelling is the chart whose schema has x-ignore-case, or nil.
	spelling *chart.Chart
}

// Reading says how the input's values files are read.
func (in Input) Reading() Reading {
	reading := Reading{AsPack: in.isPack()}
	if reading.AsPack && slices.ContainsFunc(in.Chart.SchemaAt(nil), func(schema map[string]any) bool { return schema["x-ignore-case"] == true }) {
		reading.spelling = in.Chart
	}
	return reading
}

// Reparse is Parse, made quicker by the layer that the file gave before. That may be nil.
func (r Reading) Reparse(file *source.File, earlier *config.Layer) (*config.Layer, error) {
	if earlier != nil && earlier.Wrapper == nil && r.spelling == nil && config.FindWrapper(file) == nil {
		if layer := earlier.Reparse(file); layer != nil {
			return layer, nil
		}
	}
	return r.Parse(file)
}

// Parse reads a values file.
func (r Reading) Parse(file *source.File) (*config.Layer, error) {
	if !r.AsPack {
		return config.ParseUsers(file)
	}
	if r.spelling == nil {
		return config.ParseForPack(file, nil)
	}
	return config.ParseForPack(file, r.spelling.SchemaKeys)
}

// restoreSpelling makes a report's pointers lead into the user's files. Up to here they have
// the schema's spelling, and start at the values even where those are inside a manifest.
func (r *Result) restoreSpelling(published *report.Report) {
	for _, layer := range r.Layers {
		if layer.Doc.IsRespelled() || layer.Doc.Base != nil {
			speller{layer.Doc}.restore(published)
		}
	}
}

type speller struct{ *tree.Document }

func (s speller) pointer(file, pointer string, last *tree.Entry) string {
	if file != s.File.Path || pointer == "" {
		return pointer
	}
	return tree.Pointer(s.Base) + tree.Pointer(s.AsTyped(tree.Path(pointer), last))
}

// restore copies the gauges' parts, which the report shares with the result.
func (s speller) restore(published *report.Report) {
	lost := map[report.Location]*tree.Entry{}
	for i := range s.Duplicates {
		lost[s.File.Locate(s.Duplicates[i].Lost.KeyRange)] = &s.Duplicates[i].Lost
	}
	for i := range published.Diagnostics {
		d := &published.Diagnostics[i]
		d.Pointer = s.pointer(d.At.File, d.Pointer, lost[d.At])
		for j, related := range d.Related {
			d.Related[j].Pointer = s.pointer(related.At.File, related.Pointer, nil)
		}
	}
	for i := range published.Gauges {
		gauge := &published.Gauges[i]
		gauge.Parts = slices.Clone(gauge.Parts)
		for j, part := range gauge.Parts {
			gauge.Parts[j].Pointer = s.pointer(part.File, part.Pointer, nil)
		}
	}
}

// publishAsTyped keeps its copy of the file for as long as the configs stay the same.
func (r *Result) publishAsTyped(out *output) *report.File {
	if !slices.ContainsFunc(r.Layers, func(layer *config.Layer) bool { return layer.Doc.IsRespelled() }) {
		return out.publish()
	}
	if !slices.Equal(out.typedIn, r.Layers) {
		out.typed, out.typedIn = out.Publish(), r.Layers
		for _, span := range out.typed.Spans {
			for i := range span.Pointers {
				for _, layer := range r.Layers {
					span.Pointers[i] = speller{layer.Doc}.pointer(span.Sources[i], span.Pointers[i], nil)
				}
			}
		}
	}
	return out.typed
}
