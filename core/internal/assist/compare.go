package assist

import (
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Snapshot is a state to compare a later one with. It is plain data, so that it can be stored.
type Snapshot struct {
	// Outputs has each file's text, by path.
	Outputs map[string]string `json:"outputs"`
	// Working says of each setting in the user's files, by its dotted name, whether it has an effect.
	Working map[string]bool `json:"working"`
}

// Comparison is what changed between two snapshots.
type Comparison struct {
	// Diff is a unified diff of the output.
	Diff string `json:"diff"`
	// Stopped and Started are settings that both have, and that have an effect in only one.
	Stopped []string `json:"stopped"`
	Started []string `json:"started"`
}

// Take makes a snapshot of a result and its final diagnostics.
func Take(r *analysis.Result, diagnostics []report.Diagnostic) Snapshot {
	snapshot := Snapshot{Outputs: Texts(r.Outputs()), Working: map[string]bool{}}
	if !r.Complete() {
		return snapshot
	}
	// These are read, and still have no effect.
	lost := map[report.Location]bool{}
	for _, d := range diagnostics {
		if slices.Contains([]string{hint.Swallowed, hint.SwitchedOff, hint.Unknown, hint.Misplaced, "ignored/dropped"}, d.Code) {
			lost[d.At] = true
		}
	}
	for _, layer := range r.Layers {
		var visit func(node *tree.Node, path []string, isLost bool)
		visit = func(node *tree.Node, path []string, isLost bool) {
			for i := range node.Entries {
				key := blame.Key{Doc: layer.Doc, Path: append(slices.Clip(path), node.Entries[i].Key), Entry: &node.Entries[i]}
				isLost := isLost || len(lost) > 0 && lost[key.Location()]
				if child := key.Entry.Value; !child.IsScalar() {
					visit(child, key.Path, isLost)
				} else if child.Kind != tree.Null {
					place := value.Place{File: layer.Doc.File.Path, Pointer: tree.Pointer(key.Path)}
					snapshot.Working[key.Name()] = !isLost && r.Uses[place]&^eval.Present != 0
				}
			}
		}
		visit(layer.Doc.Root, nil, false)
	}
	return snapshot
}

// Compare says what changed from one snapshot to another.
func Compare(before, after Snapshot) Comparison {
	comparison := Comparison{Diff: Diff(before.Outputs, after.Outputs), Stopped: []string{}, Started: []string{}}
	for _, name := range slices.Sorted(maps.Keys(after.Working)) {
		switch worked, known := before.Working[name]; {
		case !known || worked == after.Working[name]:
		case worked:
			comparison.Stopped = append(comparison.Stopped, name)
		default:
			comparison.Started = append(comparison.Started, name)
		}
	}
	return comparison
}

// Texts returns each output's text by its path.
func Texts(outputs []*blame.Output) map[string]string {
	texts := make(map[string]string, len(outputs))
	for _, out := range outputs {
		texts[out.File.Path] = out.File.Text
	}
	return texts
}

// Diff is a unified diff of two sets of files, matched by path.
func Diff(before, after map[string]string) string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	var text strings.Builder
	for _, path := range slices.Compact(paths) {
		text.WriteString(udiff.Unified(path, path, before[path], after[path]))
	}
	return text.String()
}
