package assist

import (
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// example is YAML that a chart's values.yaml keeps in a comment, in place of a default:
//
//	ingress:
//	  # className: nginx
//	  tls: []
//	  #  - secretName: web-tls
type example struct {
	text string
	node *tree.Node
}

// exampleAt returns the example for the key at path, if its default is missing or empty.
func exampleAt(r *analysis.Result, path []string) example {
	name := path[len(path)-1]
	if key := defaultKey(r, path); key != nil {
		if len(key.Entry.Value.Entries) > 0 || key.Entry.Value.IsScalar() && key.Entry.Value.Kind != tree.Null {
			return example{}
		}
		file := key.Doc.File
		below := uncommented(file, file.LineOf(key.Entry.End)+1)
		if found := exampleIn(below, name); found.node != nil {
			return found
		}
		// Unless it is a list or is indented, what follows is about the next key.
		column := key.Entry.KeyRange.Start - file.LineRange(file.LineOf(key.Entry.KeyRange.Start)).Start
		if start := slices.IndexFunc(below, startsYAML().MatchString); start > 0 {
			below = below[start:]
		}
		return exampleIn(append([]string{strings.Repeat(" ", column) + name + ":"}, below...), name)
	}
	parent := defaultKey(r, path[:len(path)-1])
	if parent == nil {
		return example{}
	}
	file := parent.Doc.File
	first := file.LineOf(parent.Entry.KeyRange.Start)
	for n := first + 1; n <= file.LineOf(parent.Entry.End)+1; n++ {
		if lines := uncommented(file, n); len(lines) > 0 {
			if found := exampleIn(lines, name); found.node != nil {
				return found
			}
			n += len(lines)
		}
	}
	return example{}
}

// defaultKey is where a chart's values.yaml declares path, or nil.
func defaultKey(r *analysis.Result, path []string) *blame.Key {
	fallback, _ := r.Catalog.Default(path)
	if origin := fallback.Origin(); origin != nil && len(path) > 0 {
		return r.Configs.Find(origin.Place)
	}
	return nil
}

var (
	commentStart = pattern.Lazy(`^( *)#+ ?`)
	startsYAML   = pattern.Lazy(`^ *(- |[\w./-]+:( |$))`)
)

// uncommented returns the comment lines that start at line n, without their marks.
func uncommented(file *source.File, n int) (lines []string) {
	for last := file.LineOf(len(file.Text)); n <= last; n++ {
		line := file.Slice(file.LineRange(n))
		if !commentStart().MatchString(line) {
			break
		}
		lines = append(lines, commentStart().ReplaceAllString(strings.TrimRight(line, " \r"), "$1"))
	}
	return lines
}

// exampleIn finds the line that starts with a key, and reads it with the lines that are under it.
func exampleIn(lines []string, name string) example {
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), name+":") })
	if start < 0 {
		return example{}
	}
	indent, _, _ := strings.Cut(lines[start], name)
	own := []string{lines[start][len(indent):]}
	for _, line := range lines[start+1:] {
		rest, ok := strings.CutPrefix(line, indent)
		if !ok || !strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, "- ") {
			break
		}
		own = append(own, rest)
	}
	text := strings.Join(own, "\n")
	doc, err := tree.ParseAll(&source.File{Text: text})
	if err != nil || doc.Root.Get(name) == nil || doc.Root.Get(name).Kind == tree.Null {
		return example{}
	}
	return example{text, doc.Root.Get(name)}
}

// exampleKeys returns the keys that an example gives under path. Its items stand for any item.
func exampleKeys(r *analysis.Result, path []string) (keys []string) {
	var collect func(node *tree.Node, rest []string)
	collect = func(node *tree.Node, rest []string) {
		for _, entry := range node.Entries {
			switch {
			case len(rest) == 0 && node.Kind == tree.Map:
				keys = append(keys, entry.Key)
			case len(rest) > 0 && (node.Kind == tree.List || entry.Key == rest[0]):
				collect(entry.Value, rest[1:])
			}
		}
	}
	for depth := range path {
		if found := exampleAt(r, path[:depth+1]); found.node != nil {
			collect(found.node, path[depth+1:])
		}
	}
	return keys
}
