package core

import (
	"throughline/core/internal/analysis"
	"throughline/core/internal/assist"
	"throughline/core/internal/source"
)

// What an editor asks of the engine. All of it is about the last analysis that
// got as far as running templates, so it keeps working while the input is broken.
type (
	// Position is a place in an input or an output file.
	Position = assist.Position
	// Trail is the output that one key, or one line of a template, produced.
	Trail = assist.Trail
	// Origin is the config keys and template lines behind one line of output.
	Origin = assist.Origin
	// Completion is the keys or values that may be typed at a position.
	Completion = assist.Completion
	// About is a key's description, default and value in effect.
	About = assist.About
	// Snapshot is a state to compare a later one with. It can be stored as JSON.
	Snapshot = assist.Snapshot
	// Comparison is what changed between two snapshots.
	Comparison = assist.Comparison
)

// Follow goes from a place in a config or a template to the output lines that it produced.
// For a boolean, it renders once more to show what the switch does.
func (e *Engine) Follow(at Position) Trail {
	if e.rendered == nil {
		return Trail{Outputs: []assist.OutputLines{}}
	}
	return assist.Follow(e.analyser, e.rendered, at)
}

// Back goes from a line of an output file to its config keys and template lines.
func (e *Engine) Back(at Position) Origin {
	if e.rendered == nil {
		return Origin{Values: []Related{}, Templates: []Location{}}
	}
	return assist.Back(e.rendered, at)
}

// Complete offers the keys or values that fit at a position in a config, or after .Values in a template.
func (e *Engine) Complete(at Position) Completion {
	if file := e.presentFile(at.File); file != nil {
		return assist.Complete(e.rendered, file, at)
	}
	return Completion{Column: at.Column, Options: []assist.Option{}}
}

// Describe tells of the key at a position. It returns nil where there is none.
func (e *Engine) Describe(at Position) *About {
	if file := e.presentFile(at.File); file != nil {
		return assist.Describe(e.rendered, file, at)
	}
	return nil
}

// presentFile is nil unless there is a chart to ask about the file.
func (e *Engine) presentFile(path string) *source.File {
	if e.rendered == nil || e.rendered.Chart == nil {
		return nil
	}
	if file := e.rendered.File(path); file != nil && file.ReadOnly {
		return file
	}
	return e.loader.open(path)
}

// Source returns the text of an input that a report names. This reaches the files inside a pack or an archive too.
func (e *Engine) Source(path string) (text string, ok bool) {
	for _, result := range [...]*analysis.Result{e.result, e.rendered} {
		if result != nil {
			if file := result.File(path); file != nil {
				return file.Text, true
			}
		}
	}
	return "", false
}

// Snapshot finishes the second phase, and records the output and which settings work.
func (e *Engine) Snapshot() Snapshot {
	if e.result == nil {
		return Snapshot{}
	}
	return assist.Take(e.result, e.Finish().Diagnostics)
}

// Compare gives the output's diff, and the settings that stopped or started working.
func Compare(before, after Snapshot) Comparison { return assist.Compare(before, after) }
