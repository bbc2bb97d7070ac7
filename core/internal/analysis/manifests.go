package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/check"
	"throughline/core/internal/manifest"
	"throughline/core/internal/parallel"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// parsedDocument is what depends on a document's text alone. Parsing costs
// more than rendering, so it is kept for as long as that text stays.
type parsedDocument struct {
	doc     *tree.Document // nil when err is set
	err     *report.Diagnostic
	head    manifest.Head
	headErr *report.Diagnostic

	checkedWith *kubernetes.Kinds
	result      check.Result
}

// document is a parsedDocument at its place in a file.
type document struct {
	*parsedDocument
	source.Range
	out *output
}

// parseDocument starts from earlier, a likely former state of the document, if that is not nil.
func parseDocument(text string, earlier *tree.Document) *parsedDocument {
	parsed, file := &parsedDocument{}, &source.File{Text: text}
	var err error
	if earlier != nil {
		parsed.doc = earlier.Reparse(file)
	}
	if parsed.doc == nil {
		if parsed.doc, err = tree.ParseAll(file); err != nil {
			return &parsedDocument{err: AsDiagnostic(err)}
		}
	}
	if parsed.head, err = manifest.ReadHead(parsed.doc); err != nil {
		parsed.headErr = AsDiagnostic(err)
	}
	return parsed
}

// split finds an output's documents, and returns those that have to be parsed.
func (out *output) split() (unparsed []*document) {
	for i, part := range manifest.Split(out.File.Text) {
		// kubectl keeps the indent of a document's first line, which Helm trims.
		if out.Pasted && out.File.LineContent(out.File.LineOf(part.Start)).Start == part.Start {
			part.Start = out.File.LineRange(out.File.LineOf(part.Start)).Start
		}
		d := &document{Range: part, out: out}
		if i < len(out.former) {
			d.parsedDocument = out.former[i]
		}
		if text := out.File.Slice(part); d.parsedDocument == nil || d.doc == nil || d.doc.File.Text != text {
			unparsed = append(unparsed, d)
		}
		out.documents = append(out.documents, d)
	}
	out.former, out.shares = nil, map[*check.Measure][]blame.Share{}
	return unparsed
}

func (r *Result) documents() []*document {
	var all, unparsed []*document
	for _, out := range r.checked() {
		if out.documents == nil {
			unparsed = append(unparsed, out.split()...)
		}
		all = append(all, out.documents...)
	}
	parallel.Each(unparsed, func(d *document) int { return d.Len() }, func(d *document) {
		var earlier *tree.Document
		if d.parsedDocument != nil {
			earlier = d.doc
		}
		d.parsedDocument = parseDocument(d.out.File.Slice(d.Range), earlier)
	})
	return all
}

func (a *Analyser) checkManifests(r *Result) {
	all := r.documents()
	var sound []*document
	for _, d := range all {
		if fault := cmp.Or(d.err, d.headErr); fault != nil {
			r.reportBroken(d.out, d.Start, fault)
		} else if !d.head.Skipped {
			sound = append(sound, d)
		}
	}
	kinds := a.crds.kinds(r.Input, r.Root, sound)
	own := make([]*tree.Document, len(sound))
	for i, d := range sound {
		own[i] = d.doc
		r.checkDocument(d, kinds)
	}
	place := func(finding *check.Finding) *placed[*check.Finding] {
		d := sound[slices.IndexFunc(own, func(doc *tree.Document) bool { return doc.File == finding.File })]
		return &placed[*check.Finding]{finding, d.out, d.Start}
	}
	collisions := kubernetes.Collisions(own, r.Release.Namespace)
	for i := range collisions[:min(len(collisions), maxDiagnostics)] {
		r.reportFinding(*place(&collisions[i]), place(collisions[i].Other))
	}

	all = slices.DeleteFunc(all, func(d *document) bool { return d.head.Skipped })
	if r.Chart != nil {
		slices.SortStableFunc(all, func(a, b *document) int { return manifest.Compare(a.head, b.head) })
	}
	r.report.Documents = make([]report.Document, len(all))
	for i, d := range all {
		r.report.Documents[i] = report.Document{Path: d.out.File.Path, Start: d.Start, End: d.End, Hook: d.head.Hook}
	}
}

func (r *Result) checkDocument(d *document, kinds *kubernetes.Kinds) {
	if d.checkedWith != kinds {
		d.checkedWith, d.result = kinds, kinds.Check(d.doc)
	}
	// A document that has swallowed another is one fault, and its fields only echo it.
	if !r.reportDuplicateKeys(d) {
		for i := range d.result.Findings {
			r.reportFinding(placed[*check.Finding]{&d.result.Findings[i], d.out, d.Start}, nil)
		}
	}
	for i := range d.result.Measures {
		r.measures = append(r.measures, placed[*check.Measure]{&d.result.Measures[i], d.out, d.Start})
	}
	for _, piece := range value.Overlapping(d.out.drifted, d.Start, d.End) {
		if d.isInString(piece) {
			r.reportDrift(d.out, piece)
		}
	}
}

// isInString reports whether a piece ended up as text, rather than as the number that it was.
func (d *document) isInString(piece value.Piece) bool {
	start := int(piece.Start) - d.Start
	node, _ := d.doc.Root.At(start)
	if node != nil && node.Kind == tree.List && node.Start == start {
		// [a b] reads back as a list of one string. With one item, it is the list that it was.
		return len(node.Entries) == 1 && strings.Contains(node.Entries[0].Value.Text, " ")
	}
	return node != nil && node.Kind == tree.String
}

// reportDuplicateKeys returns whether the document is really two.
func (r *Result) reportDuplicateKeys(d *document) (twoInOne bool) {
	duplicates := d.doc.Duplicates
	if i := slices.IndexFunc(duplicates, func(dup tree.Duplicate) bool { return dup.Pointer == "/apiVersion" || dup.Pointer == "/kind" }); i >= 0 {
		duplicates, twoInOne = duplicates[i:i+1], true
	}
	for _, duplicate := range duplicates[:min(len(duplicates), maxDiagnostics)] {
		name := tree.Dotted(tree.Path(duplicate.Pointer))
		spot := func(entry tree.Entry) check.Spot {
			return check.Spot{File: d.doc.File, Pointer: duplicate.Pointer, Entry: &entry, OnKey: true}
		}
		finding := &check.Finding{
			Code: "render/duplicate-key", Severity: report.Warning, Spot: spot(duplicate.Winner),
			Message: fmt.Sprintf("The output has %s twice, and only this later one counts.", name),
		}
		if twoInOne {
			finding.Message = fmt.Sprintf("The output has %s twice: two objects have run together, and the first is lost. Put a --- line between them.", name)
		}
		first := &check.Finding{Message: "the first one", Spot: spot(duplicate.Lost)}
		r.reportFinding(placed[*check.Finding]{finding, d.out, d.Start}, &placed[*check.Finding]{first, d.out, d.Start})
	}
	return twoInOne
}

// OutputField finds the Kubernetes field that a config value is printed into.
func (r *Result) OutputField(place value.Place) (object *tree.Node, pointer string) {
	for _, out := range r.outputs {
		for _, d := range out.documents {
			for _, share := range out.Shares(d.Range, nil) {
				if share.Place == place && d.doc != nil {
					_, path := d.doc.Root.At(int(share.Piece.Start) - d.Start)
					return d.doc.Root, tree.Pointer(path)
				}
			}
		}
	}
	return nil, ""
}
