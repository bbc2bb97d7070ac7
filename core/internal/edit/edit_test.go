package edit_test

import (
	"strings"
	"testing"

	"throughline/core/internal/edit"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

func TestEditsKeepLayoutAndComments(t *testing.T) {
	path := func(dotted string) []string { return strings.Split(dotted, ".") }
	move := func(from, to string) func(*edit.Editor) {
		return func(e *edit.Editor) { e.Move(path(from), path(to)) }
	}
	remove := func(key string) func(*edit.Editor) { return func(e *edit.Editor) { e.Delete(path(key)) } }
	set := func(key string) func(*edit.Editor) { return func(e *edit.Editor) { e.Set(path(key), "true") } }
	const refused = "refused"
	for _, c := range []struct {
		before string
		change func(*edit.Editor)
		after  string
	}{
		{"a:\n    x: 1 # why\n    z: 2\nb: 3\n", move("a.x", "x"), "a:\n    z: 2\nb: 3\nx: 1 # why\n"},
		{"a:\n    z: 2\nx:\n    k: |\n        text\n", move("x", "a.b.x"), "a:\n    z: 2\n    b:\n        x:\n            k: |\n                text\n"},
		{"a: # block\n  x: 1\nb: {}\n", move("a.x", "b.x"), "# block\nb:\n  x: 1\n"},
		{"a:\n  p: 1\nb:\n  a:\n    q: 2\n  c: 3\n", move("b.a", "a"), "a:\n  p: 1\n  q: 2\nb:\n  c: 3\n"},
		{"a: {p: 1}\nx:\n  - one\n  - t,wo\n", move("x", "a.x"), "a: {p: 1, x: [one, \"t,wo\"]}\n"},
		{"{\n  \"a\": {\n    \"x\": 1,\n    \"z\": 2\n  }\n}\n", move("a.x", "x"), "{\n  \"a\": {\n    \"z\": 2\n  },\n  \"x\": 1\n}\n"},
		{"l:\n- x: 1\n  a:\n    z: 2\n", move("l.0.x", "l.0.a.x"), "l:\n- a:\n    z: 2\n    x: 1\n"},
		{"a:\n  p: 1\n\nx: 2\n\nb: 3\n", move("x", "a.x"), "a:\n  p: 1\n  x: 2\n\nb: 3\n"},
		{"image: nginx\n", move("image", "image.name"), "image:\n  name: nginx\n"},
		{"a: {p: 1}\nx: 1 # why\n", move("x", "a.x"), refused},
		{"a: 1\nb:\n  a: 2\n", move("b.a", "a"), refused},
		{"a: &x {k: 1, j: 2}\nb: *x\n", remove("b.k"), refused},
		{"a:\n  x: 1 # why\n  # more\n  z: '#'\nb: 2", remove("a"), "# why\n# more\nb: 2"},
		{"a:\n  b:\n    x: 1\nc: 2\n", remove("a.b.x"), "c: 2\n"},
		{"a: {x: 1, z: 2}\n", remove("a.z"), "a: {x: 1}\n"},
		{"l:\n- x: 1\n", remove("l.0.x"), "l:\n- {}\n"},
		{"a:\r\n  x: 1\r\n", set("a.on"), "a:\r\n  x: 1\r\n  \"on\": true\r\n"},
		{"a: # none\nb: 1", set("a.x"), "a: # none\n  x: true\nb: 1"},
		{"a: false # off\n", set("a"), "a: true # off\n"},
		{"# empty", set("a.x"), "# empty\na:\n  x: true\n"},
		{"a:\n  x: 1\n  z: 2\n", func(e *edit.Editor) { e.Wrap(path("a")) }, "a:\n  - x: 1\n    z: 2\n"},
	} {
		file := &source.File{Path: "values.yaml", Text: c.before}
		doc, err := tree.ParseValues(file)
		if err != nil {
			t.Fatal(err)
		}
		editor := edit.New(doc, tree.ParseValues)
		c.change(editor)
		got := refused
		if edits := editor.Edits(); edits != nil {
			got, err = edit.Apply(file, edits)
		}
		if err != nil || got != c.after {
			t.Errorf("%q\ngot  %q, %v\nwant %q", c.before, got, err, c.after)
		}
	}
}
