package heat

import (
	"strings"

	"throughline/core/internal/edit"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/tree"
)

// fields is a map to be written. A value is fields again, or text that is ready for the file.
type (
	fields []field
	field  struct {
		key   string
		value any
	}
)

func (t *template) isJSON() bool { return tree.LooksLikeJSON(t.doc.File.Text) }

var plainWord = pattern.Lazy(`^[A-Za-z_]([\w.-]|::\w)*$`)

// word writes a string as the file would.
func (t *template) word(text string) string {
	if t.isJSON() || !plainWord().MatchString(text) || tree.Resolve(text).Kind != tree.String {
		return edit.Scalar(text)
	}
	return text
}

func (t *template) ref(name string) string {
	function := "Ref"
	if t.hot {
		function = "get_resource"
	}
	return "{" + t.word(function) + ": " + t.word(name) + "}"
}

// put adds a key to the map at p.
func (t *template) put(e *edit.Editor, p stack.Place, key string, value any) {
	block, inline := t.write(value, "\n  ")
	e.Add(append(tree.Path(p.Pointer), key), block, inline)
}

// write returns a value in the two forms that Editor.Add takes.
func (t *template) write(value any, newLine string) (block, inline string) {
	all, isMap := value.(fields)
	if text, isText := value.(string); isText || !isMap {
		return ": " + text, text
	}
	block = ":"
	var items []string
	for _, f := range all {
		b, i := t.write(f.value, newLine+"  ")
		block, items = block+newLine+f.key+b, append(items, t.word(f.key)+": "+i)
	}
	return block, "{" + strings.Join(items, ", ") + "}"
}

// flow writes a value of the file on one line.
func flow(node *tree.Node) string {
	var items []string
	for _, entry := range node.Entries {
		item := flow(entry.Value)
		if node.Kind == tree.Map {
			item = edit.Scalar(entry.Key) + ": " + item
		}
		items = append(items, item)
	}
	switch node.Kind {
	case tree.Map:
		return "{" + strings.Join(items, ", ") + "}"
	case tree.List:
		return "[" + strings.Join(items, ", ") + "]"
	case tree.String:
		return edit.Scalar(node.Text)
	case tree.Null:
		return "null"
	}
	return node.Text
}

func (t *template) editor() *edit.Editor { return edit.New(t.doc, stack.Parse) }
