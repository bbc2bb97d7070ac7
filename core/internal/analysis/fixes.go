package analysis

import (
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/check"
	"throughline/core/internal/edit"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

const quoteTitle = "Put the value in quotes"

// Rename proposes another name for a key. If the file has that one too, two maps merge.
func (r *Result) Rename(key *blame.Key, to string) []report.Fix {
	parent := slices.Clip(key.Path[:len(key.Path)-1])
	editor := r.Editor(key.Doc)
	if key.Doc.Root.Get(parent...).Entry(to) == nil {
		editor.Rename(key.Entry, to)
	} else {
		editor.Move(key.Path, append(parent, to))
	}
	return editor.Fix("Rename it to "+to, true)
}

func (r *Result) quoteValue(key *blame.Key) []report.Fix {
	return r.Editor(key.Doc).Quote(key.Entry.Value).Fix(quoteTitle, true)
}

// fixesFor proposes fixes for a check's finding, in the file that the fault came from.
func (r *Result) fixesFor(p placed[*check.Finding], by *cause) []report.Fix {
	f := p.found
	switch hasKey := by != nil && by.key != nil; {
	case p.in.Pasted:
		return pastedFixes(p)
	case f.RenameTo != "" && hasKey && by.Piece.Role == value.Key:
		return r.Rename(by.key, f.RenameTo)
	case f.RenameTo != "":
		return renameInTemplate(p)
	case f.WantsString && hasKey && by.Piece.Role == value.Encoded:
		return r.quoteValue(by.key)
	case f.WantsString:
		return r.quoteInTemplate(p, by)
	}
	return nil
}

func pastedFixes(p placed[*check.Finding]) []report.Fix {
	f := p.found
	var fixes []report.Fix
	if f.Fixes != nil {
		fixes = f.Fixes()
	}
	// The edits are made in the document's own text, and then moved to its place in the file.
	editor := edit.New(&tree.Document{File: f.File}, tree.ParseAll)
	var local []report.Fix
	if f.RenameTo != "" {
		local = editor.Rename(f.Entry, f.RenameTo).Fix("Rename it to "+f.RenameTo, true)
	} else if f.WantsString {
		local = editor.Quote(f.Entry.Value).Fix(quoteTitle, true)
	}
	for _, fix := range local {
		for i := range fix.Edits {
			change := &fix.Edits[i]
			change.File, change.Start, change.End = p.in.File.Path, change.Start+p.base, change.End+p.base
		}
	}
	return append(fixes, local...)
}

func templateFix(title string, site *value.Site, at source.Range, text string) []report.Fix {
	return []report.Fix{{Title: title, Safe: true, Edits: []report.Edit{{File: site.File.Path, Start: at.Start, End: at.End, Text: text}}}}
}

// literalRange finds output text in the template, if it stands there once on its line.
func literalRange(p placed[*check.Finding]) (*value.Site, source.Range, bool) {
	at := shifted(p.found.Range(), p.base)
	pieces := value.Overlapping(p.in.Pieces, at.Start, at.End)
	if len(pieces) != 1 || pieces[0].Role != value.Literal {
		return nil, at, false
	}
	site, text := pieces[0].Site, p.in.File.Slice(at)
	location, _ := p.in.Template(at)
	line := site.File.LineRange(location.Line)
	line.Start, line.End = max(line.Start, site.Start), min(line.End, site.End)
	if line.Len() < 0 || strings.Count(site.File.Slice(line), text) != 1 {
		return nil, at, false
	}
	start := line.Start + strings.Index(site.File.Slice(line), text)
	return site, source.Range{Start: start, End: start + len(text)}, true
}

func renameInTemplate(p placed[*check.Finding]) []report.Fix {
	if site, at, ok := literalRange(p); ok {
		return templateFix("Rename it to "+p.found.RenameTo+" in the template", site, at, p.found.RenameTo)
	}
	return nil
}

// quoteInTemplate needs the whole value to come from one action, or from none.
func (r *Result) quoteInTemplate(p placed[*check.Finding], by *cause) []report.Fix {
	if site, at, ok := literalRange(p); ok {
		return templateFix("Put the value in quotes in the template", site, at, edit.Scalar(site.File.Slice(at)))
	}
	at := shifted(p.found.Range(), p.base)
	pieces := value.Overlapping(p.in.Pieces, at.Start, at.End)
	if len(pieces) == 0 || slices.ContainsFunc(pieces, func(piece value.Piece) bool { return piece.Site != pieces[0].Site || piece.Role == value.Literal }) {
		return nil
	}
	site := pieces[0].Site
	action := strings.TrimSuffix(site.File.Slice(site.Range), "}}")
	end := site.Start + len(strings.TrimRight(strings.TrimSuffix(action, " -"), " \t\r\n"))
	fixes := templateFix("Add | quote in the template", site, source.Range{Start: end, End: end}, " | quote")
	// Quoting alone would keep 1.10 as "1.1".
	if by != nil && by.key != nil && len(by.Piece.Trace.Losses) > 0 {
		fixes[0].Edits = append(fixes[0].Edits, r.Editor(by.key.Doc).Quote(by.key.Entry.Value).Edits()...)
	}
	return fixes
}
