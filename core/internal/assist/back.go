package assist

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// Origin is what is behind one line of output.
type Origin struct {
	// Values are config keys, the user's first. Each one's Message is its name.
	Values []report.Related `json:"values"`
	// Templates are the lines that wrote it, from left to right. An included template stands for itself.
	Templates []report.Location `json:"templates"`
}

const maxOrigins = 8

// Back goes from a line of output to the config and the templates.
func Back(r *analysis.Result, at Position) Origin {
	origin := Origin{Values: []report.Related{}, Templates: []report.Location{}}
	for _, out := range r.Outputs() {
		if out.File.Path != at.File {
			continue
		}
		line := out.File.LineContent(at.Line)
		var defaults []report.Related
		for _, share := range out.Shares(line, nil) {
			if key := r.Configs.Find(share.Place); key != nil && r.Configs.IsUsers(share.File) {
				origin.Values = append(origin.Values, key.Related(key.Name()))
			} else if key != nil {
				defaults = append(defaults, key.Related(key.Name()))
			}
		}
		origin.Values = append(origin.Values, defaults...)
		for _, piece := range value.Overlapping(out.Pieces, line.Start, line.End) {
			start := max(int(piece.Start), line.Start)
			written, ok := out.Template(source.Range{Start: start, End: start})
			if ok && piece.Start < piece.End && !slices.ContainsFunc(origin.Templates, func(l report.Location) bool { return l.File == written.File && l.Line == written.Line }) {
				origin.Templates = append(origin.Templates, written)
			}
		}
	}
	origin.Values, origin.Templates = origin.Values[:min(len(origin.Values), maxOrigins)], origin.Templates[:min(len(origin.Templates), maxOrigins)]
	return origin
}
