package arm

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/edit"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

const (
	// partSize leaves each part, and what remains, clear of the limit's last tenth.
	partSize = 20000
	// A shorter stretch saves too little over the reference that replaces it.
	shortestPart = 80
)

// stretch is some of an expression's source that can move into variables.
type stretch struct {
	source.Range
	// values are those of the variables, as the template has them.
	values []string
}

// splitFix moves the longest stretches of an expression into new variables, until the rest fits.
func (s *scope) splitFix(at place, text string, x *expression) []report.Fix {
	if characters(text) <= maxExpression {
		return nil
	}
	stretches := stretchesOf(x, text)
	slices.SortStableFunc(stretches, func(a, b stretch) int { return b.Len() - a.Len() })
	section := tree.Child(s.template.Pointer, variables)
	if existing := s.template.get(variables); existing.exists() {
		section = existing.Pointer
	}

	editor, nextName := editorOf(at), s.freshNames(at)
	var edits []report.Edit
	for left, i := len(text), 0; left > partSize && i < len(stretches); i++ {
		var references []string
		for _, content := range stretches[i].values {
			name := nextName()
			editor.Set(tree.Path(tree.Child(section, name)), edit.Scalar(content))
			references = append(references, "variables('"+name+"')")
		}
		reference := strings.Join(references, ", ")
		if len(references) > 1 {
			reference = "concat(" + reference + ")"
		}
		edits = append(edits, report.Edit{Start: stretches[i].Start, End: stretches[i].End, Text: reference})
		left -= stretches[i].Len() - len(reference)
	}
	rest, err := edit.Apply(&source.File{Text: text}, edits)
	if err != nil || characters(rest) > maxExpression {
		return nil
	}
	return editor.Set(tree.Path(at.Pointer), edit.Scalar("["+rest+"]")).Fix("Split it into variables", true)
}

// freshNames makes names such as customDataPart1 that the scope does not have yet.
func (s *scope) freshNames(at place) func() string {
	stem := strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf || r|0x20 < 'a' || r|0x20 > 'z' {
			return -1
		}
		return r
	}, subjectOf(at))
	number := 0
	return func() string {
		for {
			number++
			if name := stem[:min(len(stem), 32)] + "Part" + strconv.Itoa(number); s.declared[variables][strings.ToLower(name)] == nil {
				return name
			}
		}
	}
}

func stretchesOf(x *expression, text string) []stretch {
	switch {
	case x.Len() < shortestPart:
		return nil
	case x.op == opText:
		return []stretch{{x.Range, cut(x.text)}}
	case fitsVariable(x):
		return []stretch{{x.Range, []string{"[" + text[x.Start:x.End] + "]"}}}
	}
	var found []stretch
	for rest := x.args; len(rest) > 0; {
		// Neighbours in a concat can move together.
		count := 0
		for x.calls("concat") && count < len(rest) && rest[count].End-rest[0].Start <= partSize && isMovable(rest[count]) {
			count++
		}
		if count < 2 {
			found, rest = append(found, stretchesOf(rest[0], text)...), rest[1:]
			continue
		}
		if run := (source.Range{Start: rest[0].Start, End: rest[count-1].End}); run.Len() >= shortestPart {
			found = append(found, stretch{run, []string{"[concat(" + text[run.Start:run.End] + ")]"}})
		}
		rest = rest[count:]
	}
	return found
}

func fitsVariable(x *expression) bool { return x.Len() <= partSize && isMovable(x) }

// isMovable reports whether x means the same in a variable. There it is always
// evaluated, and has no loop and no deployed resource to read.
func isMovable(x *expression) bool {
	switch {
	case x.op == opIndex:
		return x.args[1].op == opText && (x.args[0].calls("resourcegroup") || x.args[0].calls("subscription"))
	case x.calls(parameters), x.calls(variables):
		return len(x.args) == 1 && x.args[0].op == opText
	case x.op == opCall:
		return slices.Contains([]string{"concat", "base64", "string", "tolower", "toupper", "trim", "replace", "format", "uniquestring"}, x.text) &&
			!slices.ContainsFunc(x.args, func(arg *expression) bool { return !isMovable(arg) })
	}
	return true
}

// cut makes variables' values of a literal. Plain strings need no quoting, but one that starts with [ could be taken for an expression.
func cut(literal string) []string {
	var values []string
	for literal != "" {
		end := min(partSize, len(literal))
		if literal[0] == '[' {
			end = min(partSize/2, end) // Every character may be a quote, which doubles.
		}
		for end < len(literal) && !utf8.RuneStart(literal[end]) {
			end--
		}
		part := literal[:end]
		if part[0] == '[' {
			part = "[concat('" + strings.ReplaceAll(part, "'", "''") + "')]"
		}
		values, literal = append(values, part), literal[end:]
	}
	return values
}
