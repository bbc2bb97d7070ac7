package analysis

import (
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/check"
	"throughline/core/internal/config"
	"throughline/core/internal/eval"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// output is one file that gets checked. It is shared between analyses for as long as it stays the same.
type output struct {
	blame.Output
	from      *eval.Output
	published *report.File
	// typed is published with pointers in the spelling that the layers typedIn have.
	typed   *report.File
	typedIn []*config.Layer
	// drifted are the pieces whose text is not the config's.
	drifted []value.Piece
	// documents is filled on first use, for Kubernetes.
	documents []*document
	// shares splits the measures that have had a gauge.
	shares map[*check.Measure][]blame.Share
	// former are the documents that the file had before, until then.
	former []*parsedDocument
}

// placed is something found in an output, with offsets that count from base.
type placed[T any] struct {
	found T
	in    *output
	base  int
}

func shifted(r source.Range, by int) source.Range {
	return source.Range{Start: r.Start + by, End: r.End + by}
}

func (r *Result) collectOutputs(previous *Result) {
	earlier := map[string]*output{}
	if previous != nil {
		for _, out := range previous.outputs {
			earlier[out.File.Path] = out
		}
	}
	for _, file := range r.Pasted {
		out := earlier[file.Path]
		if out == nil || out.File != file {
			out = &output{Output: blame.Output{File: file, Pasted: true}, former: out.parsed()}
		}
		r.outputs = append(r.outputs, out)
	}
	if r.Rendered != nil {
		for _, file := range r.Rendered.Files {
			isNotes := strings.HasSuffix(file.Name, "NOTES.txt")
			if strings.TrimSpace(file.Text) != "" && (!isNotes || file.Name == r.notesPath()) {
				r.outputs = append(r.outputs, generated(file.Name, file.Output, earlier[file.Name]))
			}
		}
	}
	slices.SortFunc(r.outputs, func(a, b *output) int { return strings.Compare(a.File.Path, b.File.Path) })
}

func (r *Result) notesPath() string {
	if r.Root == nil {
		return ""
	}
	return r.Root.FullPath + "/templates/NOTES.txt"
}

// checked returns the outputs that go to the platform.
func (r *Result) checked() []*output {
	notes := r.notesPath()
	return slices.DeleteFunc(slices.Clone(r.outputs), func(out *output) bool { return out.File.Path == notes })
}

func generated(name string, from *eval.Output, earlier *output) *output {
	if earlier != nil && !earlier.Pasted && (earlier.from == from || earlier.File.Text == from.Text && slices.EqualFunc(earlier.Pieces, from.Pieces, value.Piece.Equal)) {
		earlier.from = from
		return earlier
	}
	out := &output{Output: blame.Output{File: &source.File{Path: name, Text: from.Text}, Pieces: from.Pieces}, from: from, former: earlier.parsed()}
	for _, piece := range from.Pieces {
		if piece.Trace != nil && slices.ContainsFunc(piece.Trace.Losses, func(loss *value.Loss) bool { return loss.Kind == value.Drifted }) {
			out.drifted = append(out.drifted, piece)
		}
	}
	return out
}

func (out *output) parsed() []*parsedDocument {
	if out == nil {
		return nil
	}
	parsed := make([]*parsedDocument, len(out.documents))
	for i, d := range out.documents {
		parsed[i] = d.parsedDocument
	}
	return parsed
}

func (out *output) publish() *report.File {
	if out.published == nil {
		out.published = out.Publish()
	}
	return out.published
}

// checkPlatform runs the checks of a platform other than Kubernetes.
func (r *Result) checkPlatform(platform *check.Platform) {
	input := check.Input{Folder: r.Folder, Open: r.Open}
	byPath := map[string]*output{}
	for _, out := range r.checked() {
		input.Files, byPath[out.File.Path] = append(input.Files, out.File), out
		for _, piece := range out.drifted {
			line := out.File.Text[out.File.LineRange(out.File.LineOf(int(piece.Start))).Start:piece.Start]
			if inQuotes := (strings.Count(line, `"`)-strings.Count(line, `\"`))%2 == 1; inQuotes {
				r.reportDrift(out, piece)
			}
		}
	}
	// A file that a check opened for itself is the user's own, like a pasted one.
	outputOf := func(file *source.File) *output {
		if out := byPath[file.Path]; out != nil {
			return out
		}
		return &output{Output: blame.Output{File: file, Pasted: true}}
	}
	result := platform.Check(input)
	for _, fault := range result.Errors {
		r.reportBroken(outputOf(&source.File{Path: fault.At.File}), 0, fault)
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		var other *placed[*check.Finding]
		if finding.Other != nil {
			other = &placed[*check.Finding]{finding.Other, outputOf(finding.Other.File), 0}
		}
		r.reportFinding(placed[*check.Finding]{finding, outputOf(finding.File), 0}, other)
	}
	for i := range result.Measures {
		r.measures = append(r.measures, placed[*check.Measure]{&result.Measures[i], outputOf(result.Measures[i].File), 0})
	}
}

// Outputs returns the generated or pasted files, with the notes, by path.
func (r *Result) Outputs() []*blame.Output {
	all := make([]*blame.Output, len(r.outputs))
	for i, out := range r.outputs {
		all[i] = &out.Output
	}
	return all
}
