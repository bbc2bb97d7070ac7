package edit

import (
	"encoding/json"
	"slices"
	"strings"

	"throughline/core/internal/encode"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Rename gives an entry of the present text another key.
func (e *Editor) Rename(entry *tree.Entry, key string) *Editor {
	if !e.failed {
		e.replace(entry.KeyRange, keyLike(e.file.Slice(entry.KeyRange), key))
	}
	return e
}

// keyLike writes a key in quotes if its neighbour has them.
func keyLike(neighbour, key string) string {
	if strings.HasPrefix(neighbour, `"`) || strings.ContainsAny(key, ",[]{}") {
		return Scalar(key)
	}
	return encode.String(key)
}

// Scalar writes a string, number, boolean or nil as text that is both YAML and JSON.
func Scalar(data any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data) // Scalars from a config always encode.
	return strings.TrimSpace(text.String())
}

// Quote turns a bare scalar of the present text into a string of the same characters.
func (e *Editor) Quote(node *tree.Node) *Editor {
	e.failed = e.failed || !node.IsScalar() || node.Style != tree.Plain || node.Kind == tree.Null
	e.replace(node.Range, Scalar(node.Text))
	return e
}

// Set gives path a value, which is one line of YAML or JSON, adding the keys that are missing.
func (e *Editor) Set(path []string, text string) *Editor {
	if e.root().Find(path...) == nil {
		e.add(path, fragment{block: ": " + text, flow: text})
	} else if entry, _ := e.find(path); entry != nil {
		e.failed = isAlias(entry) || entry.Value.Aliased || len(entry.Value.Entries) > 0
		if entry.Value.Len() == 0 {
			text = " " + text
		}
		e.replace(entry.Value.Range, text)
	}
	return e
}

// Wrap turns the value at path into a list of one item.
func (e *Editor) Wrap(path []string) *Editor {
	entry, _ := e.find(path)
	if e.failed = e.failed || entry.Value.Aliased; e.failed {
		return e
	}
	if node := entry.Value; node.Style == tree.Plain && !node.IsScalar() {
		e.replace(node.Range, "- "+reindent(e.file.Slice(node.Range), 2))
	} else {
		e.replace(node.Range, "["+e.file.Slice(node.Range)+"]")
	}
	return e
}

// Delete removes the key at path and any map that it leaves empty. Its comments stay.
func (e *Editor) Delete(path []string) *Editor {
	e.remove(path, true)
	return e
}

// remove also takes the maps that it would leave empty: an empty key is null, which deletes a chart's defaults.
func (e *Editor) remove(path []string, keepComments bool) {
	entry, parent := e.find(path)
	if e.failed = e.failed || parent.Kind != tree.Map; e.failed {
		return
	}
	siblings := written(parent)
	if len(siblings) == 1 && len(parent.Entries) == 1 && len(path) > 1 {
		if _, outer := e.find(path[:len(path)-1]); outer.Kind == tree.Map && !parent.Aliased {
			if parent.Style != tree.Flow {
				e.cut(entry, keepComments)
			}
			e.remove(path[:len(path)-1], true)
			return
		}
		e.replace(parent.Range, "{}")
		return
	}
	i := slices.IndexFunc(siblings, func(sibling tree.Entry) bool { return sibling.Key == entry.Key })
	switch start := entry.KeyRange.Start; {
	case parent.Style != tree.Flow && e.startsLine(start):
		e.cut(entry, keepComments)
	case i+1 < len(siblings):
		e.drop(source.Range{Start: start, End: siblings[i+1].KeyRange.Start}, entry)
	case i > 0:
		e.drop(source.Range{Start: siblings[i-1].End, End: entry.End}, entry)
	default:
		e.drop(source.Range{Start: start, End: entry.End}, entry)
	}
}

// drop removes an entry that shares its lines with others, unless a comment would go with it.
func (e *Editor) drop(r source.Range, entry *tree.Entry) {
	e.failed = e.failed || len(e.comments(r, entry)) > 0
	e.replace(r, "")
}

// cut removes the whole lines of an entry.
func (e *Editor) cut(entry *tree.Entry, keepComments bool) {
	lines := source.Range{Start: e.line(entry.KeyRange.Start).Start, End: e.afterLine(entry.End)}
	var kept strings.Builder
	if keepComments {
		for _, comment := range e.comments(lines, entry) {
			kept.WriteString(e.file.Text[lines.Start:entry.KeyRange.Start] + comment + "\n")
		}
	}
	// An entry that stood between blank lines takes one of them along.
	if before, after := e.file.Text[:lines.Start], e.file.Text[lines.End:]; kept.Len() == 0 && strings.HasPrefix(after, "\n") && (before == "" || strings.HasSuffix(before, "\n\n")) {
		lines.End++
	}
	e.replace(lines, kept.String())
}

// comments finds the comments in r, which holds no keys or values but entry's.
func (e *Editor) comments(r source.Range, entry *tree.Entry) []string {
	var found []string
	at := r.Start
	skipTo := func(next source.Range) {
		if next.Start < at || next.End > r.End {
			return
		}
		for line := range strings.Lines(e.file.Text[at:next.Start]) {
			if i := strings.IndexAny(line, "#/"); i >= 0 {
				found = append(found, strings.TrimSpace(line[i:]))
			}
		}
		at = next.End
	}
	var visit func(entry *tree.Entry)
	visit = func(entry *tree.Entry) {
		skipTo(entry.KeyRange)
		if entry.Value.IsScalar() {
			skipTo(entry.Value.Range)
		}
		if !isAlias(entry) {
			for _, child := range written(entry.Value) {
				visit(&child)
			}
		}
	}
	visit(entry)
	skipTo(source.Range{Start: r.End, End: r.End})
	return found
}
