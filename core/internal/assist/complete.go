package assist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/analysis"
	"throughline/core/internal/encode"
	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Completion is what may be typed from Column to the cursor.
type Completion struct {
	Column  int      `json:"column"`
	Options []Option `json:"options"`
}

// Option is one key or value.
type Option struct {
	Label string `json:"label"`
	// Insert is the text to write, such as the key with its colon.
	Insert string `json:"insert"`
	// Detail is a key's default, on one line.
	Detail      string `json:"detail"`
	Description string `json:"description"`
}

var (
	word        = pattern.Lazy(`^[\w-]*`)
	wordBefore  = pattern.Lazy(`[\w./-]*$`)
	chainBefore = pattern.Lazy(`\.Values((?:\.\w*)+)$`)
)

// Complete offers keys or values at a position. file is the present text, which need not parse.
func Complete(r *analysis.Result, file *source.File, at Position) Completion {
	offset := at.offset(file)
	if scope, isTemplate := templateScope(r.Root, at.File); isTemplate {
		keys, ok := valuesChain(file, offset)
		if !ok {
			return Completion{at.Column, []Option{}}
		}
		last := len(keys) - 1
		options := keyOptions(r, slices.Concat(scope, keys[:last]), nil, func(key string) string { return key })
		return Completion{at.Column - len(keys[last]), slices.DeleteFunc(options, func(o Option) bool { return strings.ContainsAny(o.Label, "-./ ") })}
	}

	line := file.LineRange(at.Line)
	typed := wordBefore().FindString(file.Text[line.Start:offset])
	replaced := source.Range{Start: offset - len(typed), End: offset + len(word().FindString(file.Text[offset:line.End]))}
	completion := Completion{at.Column - utf8.RuneCountInString(typed), []Option{}}
	path, siblings, isKey := locateMarker(r, file, replaced)
	if path == nil {
		return completion
	}
	path = slices.Concat(defaultsScope(r.Root, at.File), path)
	inQuotes := strings.HasSuffix(file.Text[:replaced.Start], `"`)
	if !isKey {
		for _, text := range allowed(r, path) {
			if inQuotes {
				text = strings.Trim(text, `"'`)
			}
			completion.Options = append(completion.Options, Option{Label: text, Insert: text})
		}
		return completion
	}
	completion.Options = keyOptions(r, path[:len(path)-1], siblings, func(key string) string {
		if inQuotes {
			return key
		}
		if strings.HasPrefix(file.Text[replaced.End:], ":") {
			return encode.String(key)
		}
		return encode.String(key) + ": "
	})
	return completion
}

func keyOptions(r *analysis.Result, parent []string, taken *tree.Node, write func(string) string) []Option {
	options := []Option{}
	keys := append(r.Catalog.Keys(parent), exampleKeys(r, parent)...)
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		path := append(slices.Clip(parent), key)
		if taken.Entry(key) != nil || r.Catalog.Annotation(path, "x-unsupported") != nil || r.Catalog.Annotation(path, "x-moved-to") != nil {
			continue
		}
		option := Option{Label: key, Insert: write(key), Description: description(r, path)}
		if fallback, ok := r.Catalog.Default(path); ok && fallback.Map().Len() == 0 {
			option.Detail = analysis.Shorten(brief(fallback))
		}
		options = append(options, option)
	}
	return options
}

const marker = "throughline-cursor"

// locateMarker finds the cursor's path by writing a marker there, in each way that might make the file parse.
func locateMarker(r *analysis.Result, file *source.File, at source.Range) (path []string, siblings *tree.Node, isKey bool) {
	before, after := file.Text[:at.Start], file.Text[at.End:]
	endings := []string{": 0" + after, after}
	if rest, inQuotes := strings.CutPrefix(after, `"`); inQuotes {
		endings = []string{`": 0` + rest, `": 0,` + rest, after}
	}
	if lead := strings.TrimRight(before, ` "'`); strings.HasSuffix(lead, ":") || strings.HasPrefix(strings.TrimLeft(after, `"'`), ":") {
		endings = []string{after}
	}
	for _, ending := range endings {
		layer, err := r.ParseLayer(&source.File{Path: file.Path, Text: before + marker + ending})
		if err != nil {
			continue
		}
		node, path := layer.Doc.Root.At(at.Start)
		if node != nil && node.Text == marker && len(path) > 0 {
			return path, layer.Doc.Root.Get(path[:len(path)-1]...), path[len(path)-1] == marker
		}
	}
	return nil, nil, false
}
