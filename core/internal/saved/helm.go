package saved

import (
	"encoding/json"
	"strings"

	"throughline/core/internal/edit"
	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// Encoding reports UTF-16, which we read and Helm does not.
func Encoding(file *source.File) []*report.Diagnostic {
	if !file.UTF16 {
		return nil
	}
	diagnostic := file.Errorf(file.LineContent(1), "input/encoding", "This file is UTF-16, as PowerShell writes it. Helm needs UTF-8.")
	diagnostic.Fixes = []report.Fix{{Title: "Save it as UTF-8", Safe: true, Edits: []report.Edit{{File: file.Path, UTF8: true}}}}
	return []*report.Diagnostic{diagnostic}
}

// LineEnds reports lone CRs in a file whose reader ends a line only at LF.
func LineEnds(file *source.File, reader string) []*report.Diagnostic {
	if !file.CR {
		return nil
	}
	diagnostic := file.Errorf(file.LineContent(1), "input/encoding", "This file's lines end in a lone CR, which %s refuses or misreads.", reader)
	diagnostic.Fixes = []report.Fix{{Title: "End its lines with LF", Safe: true, Edits: []report.Edit{{File: file.Path, UTF8: true}}}}
	return []*report.Diagnostic{diagnostic}
}

// Separators is LineEnds for YAML, where a CR is a line end to all but the code that looks for ---.
func Separators(file *source.File, reader string) []*report.Diagnostic {
	if file.CR && strings.Contains("\n"+file.Text, "\n---") {
		return LineEnds(file, reader)
	}
	return nil
}

var (
	jsonToken     = pattern.Lazy(`"(?:[^"\\]|\\.)*"|//[^\r\n]*|(?s:/\*.*?\*/)`)
	foreignEscape = pattern.Lazy(`(?:^|[^\\])(?:\\\\)*\\(?:/|u[dD][89a-fA-F])`)
)

// JSON reports what Helm, which reads JSON as YAML, refuses or misreads: comments and two escapes.
func JSON(file *source.File) []*report.Diagnostic {
	var edits []report.Edit
	for _, m := range jsonToken().FindAllStringIndex(file.Text, -1) {
		change := report.Edit{File: file.Path, Start: m[0], End: m[1]}
		var text string
		switch token := file.Text[m[0]:m[1]]; {
		case strings.HasPrefix(token, "//"):
			change.Text = " #" + token[2:]
		case strings.HasPrefix(token, "/*"):
			change.Text = " #" + strings.ReplaceAll(token[2:len(token)-2], "\n", "\n#") + file.LineEnd()
		case foreignEscape().MatchString(token) && json.Unmarshal([]byte(token), &text) == nil:
			change.Text = edit.Scalar(text)
		default:
			continue
		}
		if m[0] == 0 || strings.ContainsRune(" \t\n", rune(file.Text[m[0]-1])) {
			change.Text = strings.TrimPrefix(change.Text, " ")
		}
		edits = append(edits, change)
	}
	if edits == nil {
		return nil
	}
	diagnostic := file.Errorf(source.Range{Start: edits[0].Start, End: edits[0].End}, "syntax/json",
		`Helm reads JSON as YAML, which has # for comments, no \/ and no \u pairs. It refuses or misreads this.`)
	diagnostic.Fixes = []report.Fix{{Title: "Write it as YAML does", Safe: true, Edits: edits}}
	return []*report.Diagnostic{diagnostic}
}
