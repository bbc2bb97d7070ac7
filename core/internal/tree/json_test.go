package tree

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

var lenientJSON = JSONSyntax{Comments: true, TrailingCommas: true, RawBreaks: true}

func TestJSONFaults(t *testing.T) {
	for _, c := range []struct {
		text, says string
		line       int
	}{
		{"{\n\"a\": 1\n\"b\": 2}", "comma is missing", 2},
		{"{\n\"a\": 1,\n}", "no comma before }", 2},
		{"{\n// why\n}", "no comments", 2},
		{"{\"a\":\n [1,\n2", "no closing ]", 2},
		{"{\n\"a\": \"x\n}", "no closing quote", 2},
		{"{\n'a': 1}", "key in double quotes", 2},
		{"[\n01]", "double quotes", 2},
		{"[\n\"C:\\dir\"]", "backslash", 2},
		{"{}\n{}", "end of the file", 2},
		{strings.Repeat("[", 100_000), "levels deep", 1},
	} {
		_, err := ParseJSON(&source.File{Text: c.text}, JSONSyntax{})
		if fault, ok := errors.AsType[*report.Diagnostic](err); !ok || fault.At.Line != c.line || !strings.Contains(fault.Message, c.says) {
			t.Errorf("%.40q: got %+v, want %q on line %d", c.text, err, c.says, c.line)
		}
	}
}

func TestLenientJSON(t *testing.T) {
	file := &source.File{Text: "\t{ // one\n\"a\": 1, /* two */ \"a\": \"x\r\n\\/\\ud83d\\ude00\", \"b\": [1,],}"}
	doc, err := ParseJSON(file, lenientJSON)
	if err != nil {
		t.Fatal(err)
	}
	if got := doc.Root.TextAt("a"); got != "x\r\n/😀" {
		t.Errorf("a is %q", got)
	}
	if len(doc.Duplicates) != 1 || doc.Duplicates[0].Pointer != "/a" || file.Slice(doc.Duplicates[0].Lost.Value.Range) != "1" {
		t.Errorf("duplicates: %+v", doc.Duplicates)
	}
}

// FuzzJSON holds the parser to encoding/json: the same texts pass, and each range holds its node's value.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,true,null],"\u00e9":"\ud800x\n","a":{}}`, `[1,]`, `/**/1`, `"\`, `{"a"`, "[\x00]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		_, lenientErr := ParseJSON(file, lenientJSON)
		doc, err := ParseJSON(file, JSONSyntax{})
		if strings.Trim(text, " \t\r\n") == "" || !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > MaxDepth {
			return
		}
		if want := json.Unmarshal([]byte(text), new(any)); (want == nil) != (err == nil) || err == nil && lenientErr != nil {
			t.Fatalf("ours: %v, lenient: %v, encoding/json: %v", err, lenientErr, want)
		}
		if err == nil {
			decodedAtRange(t, file, doc.Root)
		}
	})
}

func decodedAtRange(t *testing.T, file *source.File, node *Node) any {
	t.Helper()
	object, list := map[string]any{}, []any{}
	for _, entry := range node.Entries {
		object[entry.Key] = decodedAtRange(t, file, entry.Value)
		list = append(list, object[entry.Key])
	}
	got := map[Kind]any{Bool: node.Bool, Number: node.Number, String: node.Text, Map: object, List: list}[node.Kind]
	var want any
	if err := json.Unmarshal([]byte(file.Slice(node.Range)), &want); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q gave %#v (%v)", file.Slice(node.Range), got, err)
	}
	return got
}
