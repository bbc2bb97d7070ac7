package assist

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/encode"
	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// About is what is known of a key. Its values are YAML, cut to a few lines; an empty one is not set.
type About struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Default     string   `json:"default"`
	Effective   string   `json:"effective"`
	Allowed     []string `json:"allowed"`
}

// Describe tells of the key at a position in a config, or after .Values in a template. file is the present text.
func Describe(r *analysis.Result, file *source.File, at Position) *About {
	var path []string
	if scope, isTemplate := templateScope(r.Root, at.File); isTemplate {
		offset := at.offset(file)
		offset += len(word().FindString(file.Text[offset:file.LineRange(at.Line).End]))
		if keys, ok := valuesChain(file, offset); ok {
			path = slices.Concat(scope, keys)
		}
	} else if key := keyAt(r, at); key != nil && key.Doc.File.Text == file.Text {
		path = slices.Concat(defaultsScope(r.Root, at.File), key.Path)
	}
	if len(path) == 0 {
		return nil
	}
	about := &About{Name: tree.Dotted(path), Description: description(r, path), Allowed: allowed(r, path)}
	if fallback, ok := r.Catalog.Default(path); ok {
		about.Default = brief(fallback)
	}
	if effective := r.Effective(path); effective.Data != nil {
		about.Effective = brief(effective)
	}
	return about
}

const briefLines = 8

func brief(v value.Value) string {
	var out value.Builder
	if encode.YAML(&out, v) != nil {
		return ""
	}
	return firstLines(string(out.Bytes))
}

func firstLines(text string) string {
	lines := strings.SplitN(text, "\n", briefLines+1)
	for i, line := range lines {
		if lines[i] = analysis.Shorten(line); i == briefLines {
			lines[i] = "…"
		}
	}
	return strings.Join(lines, "\n")
}

// allowed lists the schema's choices, or else the words that templates compare the value with.
func allowed(r *analysis.Result, path []string) []string {
	choices, _ := r.Catalog.Annotation(path, "enum").([]any)
	fallback, _ := r.Catalog.Default(path)
	if _, isSwitch := fallback.Data.(bool); choices == nil && (isSwitch || r.Catalog.Annotation(path, "type") == "boolean") {
		choices = []any{true, false}
	}
	if choices == nil {
		if choices = r.Catalog.Reach().ComparedWith(path); choices != nil && fallback.Text() != "" {
			choices = append([]any{fallback.Data}, choices...)
		}
	}
	texts := []string{}
	for _, choice := range choices {
		text := fmt.Sprint(choice)
		if word, isString := choice.(string); isString {
			text = encode.String(word)
		}
		if choice != nil && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// description prefers the schema's to the comments in values.yaml, and ends with the chart's example.
func description(r *analysis.Result, path []string) string {
	text, _ := r.Catalog.Annotation(path, "description").(string)
	if key := defaultKey(r, path); text == "" && key != nil {
		text = comment(key, r.Catalog.Keys(path[:len(path)-1]))
	}
	if found := exampleAt(r, path); found.node != nil {
		text = strings.TrimSpace(text + "\nFor example:\n" + firstLines(found.text))
	}
	return text
}

// commentMark is the # and what documentation generators put after it.
var commentMark = pattern.Lazy(`^#+\s*(--\s*)?(@(param|extra)\s+\S+\s*(\[[^\]]*\]\s*)?)?`)

// comment is the text above a key, or else beside it. It starts below any of the siblings that is commented out.
func comment(key *blame.Key, siblings []string) string {
	file := key.Doc.File
	// In Bitnami's style, a block's comment has one line for each key in it.
	if i := strings.Index(file.Text, "@param "+key.Name()+" "); i >= 0 {
		return commentMark().ReplaceAllString(file.Slice(file.LineContent(file.LineOf(i))), "")
	}
	var lines []string
	prose := 0
	own := file.LineOf(key.Entry.KeyRange.Start)
	for n := own - 1; n >= 1 && len(lines) < 2*briefLines; n-- {
		line := file.Slice(file.LineContent(n))
		if !strings.HasPrefix(line, "#") {
			break
		}
		text := commentMark().ReplaceAllString(line, "")
		if name, _, isKey := strings.Cut(text, ":"); isKey && name != key.Entry.Key && slices.Contains(siblings, name) {
			// What stood between them and is indented is that sibling's value.
			lines = lines[:prose]
			break
		}
		if text != "" && !strings.HasPrefix(text, "@") && !strings.Contains(line, "@param") {
			if lines = append(lines, text); !strings.HasPrefix(strings.TrimLeft(line, "#"), "  ") && !strings.HasPrefix(text, "- ") {
				prose = len(lines)
			}
		}
		// helm-docs starts a description with --; what is above belongs to another key.
		if strings.HasPrefix(line, "# --") {
			break
		}
	}
	slices.Reverse(lines)
	if end := file.LineRange(own).End; len(lines) == 0 && key.Entry.End < end {
		if rest := strings.TrimSpace(file.Text[key.Entry.End:end]); strings.HasPrefix(rest, "#") && !strings.Contains(rest, "@schema") {
			return commentMark().ReplaceAllString(rest, "")
		}
	}
	return strings.Join(lines, "\n")
}
