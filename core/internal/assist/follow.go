package assist

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Trail is the output that one key, or one line of a template, produced.
type Trail struct {
	// Name is the key as people say it. It is empty for a template's line, and where there is no key.
	Name    string        `json:"name"`
	Outputs []OutputLines `json:"outputs"`
	// Switch is set for a boolean.
	Switch *Switch `json:"switch,omitempty"`
}

// OutputLines are lines of one output file, in order.
type OutputLines struct {
	Path  string `json:"path"`
	Lines []int  `json:"lines"`
}

// Switch is what turning a boolean around would do.
type Switch struct {
	On bool `json:"on"`
	// Outputs are the present lines that would go or change, and Adds counts those that would come.
	Outputs []OutputLines `json:"outputs"`
	Adds    int           `json:"adds"`
	Diff    string        `json:"diff"`
}

// Follow goes from a place in a config or a template to the output.
func Follow(analyser *analysis.Analyser, r *analysis.Result, at Position) Trail {
	trail := Trail{Outputs: []OutputLines{}}
	lines := templateLines(at)
	key := keyAt(r, at)
	if key != nil {
		trail.Name, lines = key.Name(), valueLines(r, key)
	}
	for _, out := range r.Outputs() {
		var found []int
		for _, piece := range out.Pieces {
			if piece.Start < piece.End {
				found = append(found, lines(out, piece)...)
			}
		}
		if found != nil {
			trail.Outputs = append(trail.Outputs, OutputLines{out.File.Path, slices.Compact(found)})
		}
	}
	if key != nil && key.Entry.Value.Kind == tree.Bool && r.Configs.IsUsers(at.File) && r.Complete() {
		trail.Switch = turn(analyser, r, key)
	}
	return trail
}

func linesOf(file *source.File, r source.Range) []int {
	var lines []int
	for line := file.LineOf(r.Start); line <= file.LineOf(r.End-1); line++ {
		lines = append(lines, line)
	}
	return lines
}

// content leaves out the line break that nindent puts first.
func content(out *blame.Output, piece value.Piece) source.Range {
	text := out.File.Text[piece.Start:piece.End]
	return source.Range{Start: int(piece.End) - len(strings.TrimLeft(text, " \r\n")), End: int(piece.End)}
}

func valueLines(r *analysis.Result, key *blame.Key) func(*blame.Output, value.Piece) []int {
	place, known := key.Place(), map[value.Place]bool{}
	// An alias has its own pointer, but its text stands at the anchor.
	isInside := func(origin *value.Origin) bool {
		if _, seen := known[origin.Place]; !seen && origin.File == place.File {
			found := r.Configs.Find(origin.Place)
			known[origin.Place] = tree.Within(origin.Pointer, place.Pointer) ||
				found != nil && found.Entry.Value.Start >= key.Entry.KeyRange.Start && found.Entry.Value.End <= key.Entry.End
		}
		return known[origin.Place]
	}
	return func(out *blame.Output, piece value.Piece) []int {
		if at := content(out, piece); piece.Trace != nil && at.Len() > 0 && slices.ContainsFunc(piece.Trace.Origins, isInside) {
			return linesOf(out.File, at)
		}
		return nil
	}
}

func templateLines(at Position) func(*blame.Output, value.Piece) []int {
	return func(out *blame.Output, piece value.Piece) []int {
		if piece.Site.File.Path != at.File {
			return nil
		}
		written, first := content(out, piece), piece.Site.File.LineOf(piece.Site.Start)+int(piece.Skipped)
		if written.Len() == 0 {
			return nil
		}
		lines := linesOf(out.File, written)
		if piece.Role == value.Literal {
			if line := out.File.LineOf(int(piece.Start)) + at.Line - first; slices.Contains(lines, line) {
				return []int{line}
			}
		} else if first == at.Line {
			return lines
		}
		return nil
	}
}

func turn(analyser *analysis.Analyser, r *analysis.Result, key *blame.Key) *Switch {
	effect := &Switch{On: key.Entry.Value.Bool, Outputs: []OutputLines{}}
	in := r.Input
	in.Adjust = func(user *value.Map) { r.Catalog.Put(user, key.Path, value.Of(!effect.On)) }
	turned := analyser.Run(in, r)
	if !turned.Complete() {
		return nil
	}
	before, after := Texts(r.Outputs()), Texts(turned.Outputs())
	for _, out := range r.Outputs() {
		var lines []int
		for _, change := range udiff.Lines(out.File.Text, after[out.File.Path]) {
			if change.End > change.Start {
				lines = append(lines, linesOf(out.File, source.Range{Start: change.Start, End: change.End})...)
			}
		}
		if lines != nil {
			effect.Outputs = append(effect.Outputs, OutputLines{out.File.Path, slices.Compact(lines)})
		}
	}
	effect.Diff = Diff(before, after)
	effect.Adds = strings.Count(effect.Diff, "\n+") - strings.Count(effect.Diff, "\n+++ ")
	return effect
}
