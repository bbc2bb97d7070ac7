package tree_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"throughline/core/internal/judge"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

func parse(text string) (*tree.Document, error) {
	return tree.ParseAll(&source.File{Path: "a.yaml", Text: text})
}

func native(node *tree.Node) any { return value.FromNode(node, value.Place{}).Native() }

var scalars = []string{
	"word", "two words", "é漢😀", "yes", "Off", "~", "1.10", "0644", "0899", "0x1F", "1_000", "1e3", "-.5", "2024-01-02", "12:30:45", "a#b",
	`"a \" # b"`, `'it''s'`, `""`, `"\\"`, "!!str 1", "&x 1", "&y !!str y", "!!float 1",
}

func genFlow(t *rapid.T, depth int) string {
	shape := rapid.IntRange(0, 2*min(depth, 1)).Draw(t, "flow")
	if shape == 0 {
		return rapid.SampledFrom(scalars).Draw(t, "scalar")
	}
	var items []string
	for i := range rapid.IntRange(0, 3).Draw(t, "items") {
		items = append(items, []string{"", fmt.Sprintf("k%d: ", i)}[shape-1]+genFlow(t, depth-1))
	}
	inner := strings.Join(items, rapid.SampledFrom([]string{", ", " ,", ", # ] }\n            "}).Draw(t, "comma"))
	if len(items) > 0 {
		inner += rapid.SampledFrom([]string{"", ",", " "}).Draw(t, "tail")
	}
	return fmt.Sprintf([]string{"[%s]", "{%s}"}[shape-1], inner)
}

// genBlock writes what follows a key's colon or an item's dash.
func genBlock(t *rapid.T, indent string, depth int) string {
	deeper := indent + "  "
	switch shape := rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "block"); shape {
	case 0, 1:
		return " " + genFlow(t, 2) + rapid.SampledFrom([]string{"", " # note", "\n"}).Draw(t, "after") + "\n"
	case 2:
		header := rapid.SampledFrom([]string{"|", ">", "|-", ">- # c", "&z |"}).Draw(t, "header")
		return " " + header + "\n" + deeper + "one\n\n" + deeper + " # two\n"
	case 3:
		return strings.ReplaceAll(rapid.SampledFrom([]string{"", " # c", " folded\nover lines", " 'folded\nquote'", " &e"}).Draw(t, "loose"), "\n", "\n"+deeper) + "\n"
	default:
		lines := []string{rapid.SampledFrom([]string{"", " &c", " # c", " !!" + []string{"seq", "map"}[shape-4]}).Draw(t, "opening") + "\n"}
		for i := range rapid.IntRange(1, 3).Draw(t, "entries") {
			lines = append(lines, []string{"-", []string{"k:", `"é q":`, "no:"}[i]}[shape-4]+genBlock(t, deeper, depth-1))
		}
		return strings.Join(lines, deeper)
	}
}

func genDocument(t *rapid.T) string {
	text := rapid.SampledFrom([]string{"", "# é\n", "---\n"}).Draw(t, "start") + "a:" + genBlock(t, "", 3) + "b:" + genBlock(t, "", 3)
	if rapid.Bool().Draw(t, "crlf") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

func TestARangeParsesToItsNode(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		doc, err := parse(genDocument(t))
		if err != nil {
			t.Fatal(err)
		}
		var visit func(node *tree.Node)
		visit = func(node *tree.Node) {
			text := doc.File.Slice(node.Range)
			if strings.TrimSpace(text) != text {
				t.Fatalf("%q has blanks around it in %q", text, doc.File.Text)
			}
			// A tag is outside the range, and so a tagged scalar may change its kind.
			again, err := parse(strings.Repeat(" ", doc.File.Locate(node.Range).Column-1) + text + "\n")
			if err != nil || again.Root.Text != node.Text || !node.IsScalar() && !reflect.DeepEqual(native(again.Root), native(node)) {
				t.Fatalf("%q is not the text of %v in %q: %v", text, native(node), doc.File.Text, err)
			}
			for _, entry := range node.Entries {
				if key, _ := parse(doc.File.Slice(entry.KeyRange)); node.Kind == tree.Map && key.Root.AsString() != entry.Key || entry.End > node.End {
					t.Fatalf("wrong range for the entry %+v in %q", entry, doc.File.Text)
				}
				visit(entry.Value)
			}
		}
		visit(doc.Root)
	})
}

func disagreement(text string) string {
	var want any
	wantErr := yaml.Unmarshal([]byte(text), &want)
	doc, err := parse(text)
	if (err == nil) != (wantErr == nil) {
		return fmt.Sprintf("%q: we say %v, and Helm's library says %v", text, err, wantErr)
	}
	if err == nil && !reflect.DeepEqual(native(doc.Root), want) {
		return fmt.Sprintf("%q: we give %#v, and Helm's library gives %#v", text, native(doc.Root), want)
	}
	return ""
}

func TestValuesAgreeWithHelmsLibrary(t *testing.T) {
	traps := append(strings.Fields(`0b11 -0b11 0o17 +1 1. .e1 1e999 .inf .nan 0x 1__0 _1 ._5 -0 -0.0 0.1_0 1e-7 123456789.5 18446744073709551615 99999999999999999999 = << y N nULL`),
		"!!binary aGk=", "!!binary /w==", "!!binary x", "!!int 1.5", "!!int x", "!!bool yes", "!!null x", "! 1", "!local 1", "!!timestamp 2024-01-02", "!!timestamp x", `!!int "1"`, "[a]", "{{ a }}")
	for _, scalar := range slices.Concat(scalars, traps) {
		for _, text := range []string{"a: " + scalar, scalar + ": a"} {
			if problem := disagreement(text); problem != "" {
				t.Error(problem)
			}
		}
	}
	for _, text := range []string{
		"a: &a {x: 1, z: 1}\nb: {x: 2, <<: *a, z: 3}", "a: &a {x: 1}\nb: &b {x: 2}\nc: {<<: [*a, *b]}", "a: 0b-1", "a: {<<: 1}", "a: {'<<': {x: 1}}",
		"a: &a [{x: 1}]\nb: {<<: *a}", "a: &a [*a]", "a: *b", "&k a: 1\n*k : 2", "a: 1\na: 2", "? a\n: 1\n? b", "[a: b, c]", "a: 1\n---\nb: [", "a: 1\n...\n",
	} {
		if problem := disagreement(text); problem != "" {
			t.Error(problem)
		}
	}
}

func TestGeneratedDocumentsAgreeWithHelmsLibrary(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		if problem := disagreement(genDocument(t)); problem != "" {
			t.Fatal(problem)
		}
	})
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		words string
	}{
		{"a:\n  b: 1\n\tc: 2\nd: 1\n", 3, "tab"},
		{"a:\n\tb: 1\n", 2, "tab"},
		{"a:\n    b: 1\n    c: 1\n  d: 2\ne: 1\n", 4, "indent"},
		{"a: 1\nb: 1\n  c: 2\nd: 1\n", 3, "indent"},
		{"a:\n  - 1\n  - 2\n  b: 1\n", 4, "dash"},
		{"a: 1\nb: \"open\nc: 1\nd: 1\n", 2, "quote"},
		{"a: 'open\nb: 1\nc: 1\n", 1, "quote"},
		{"a: 'two\n  lines'\nb: 1\nc: 'open\nd: 1\n", 4, "quote"},
		{"a: 1\nb: \"open\nc: 1\nd: \"closed\"\ne: 1\n", 2, "quote"},
		{"a: \"open\nb: \"\"\nc: 1\n", 1, "quote"},
		{"a: \"open\nb: \"\"\nc: \"x\"\n", 1, "quote"},
		{"a:\n   b: 1\n  # c\n  c: 1\n  d: 1\n", 2, "indented further"},
		{"a:\n  b 1\n  # c\n  c: 1\n", 2, "colon"},
		{"a:\n  b:1\n  c: 1\n", 2, "colon"},
		{"a: 1\nb: [1, 2\nc: 1\nd: 1\n", 2, "["},
		{"a: [1,\n  2\n  ]\nx: 1\nb: [1, 2\nc: 1\n", 5, "["},
		{"a: 1\nb: {x: 1\nc: 1\n", 2, "{"},
		{"a: 1\nb: [1,\n", 2, "bracket"},
		{"a: 1\nb\nc: 1\n", 2, "colon"},
		{"a: 1\nb: c: d\n", 2, "quote"},
		{"a: 1\nb: @x\n", 2, "Quote"},
		{"a: 1\nb: *gone\nc: 1\n", 2, "anchor"},
		{"a: 1\nb: \"C:\\dir\"\n", 2, "backslash"},
		{"a: 1\nb: \xff\nc: 1\n", 2, "UTF-8"},
		{"a: 1\nb: {{ .x }}\n", 2, "quote"},
		{"a: 1\n--- b\n", 2, "comment"},
		{"# c\n- a\n", 2, "list"},
	} {
		for before, lines := range map[string]int{"": 0, "z: 1\n\n---\n": 3} {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				text := strings.ReplaceAll(before+c.text, "\n", lineEnd)
				_, err := tree.ParseValues(&source.File{Text: text})
				if d := (*report.Diagnostic)(nil); !errors.As(err, &d) {
					t.Errorf("%q: got %v", text, err)
				} else if d.At.Line != c.line+lines || !strings.Contains(d.Message, c.words) {
					t.Errorf("%q: got line %d, %q; want line %d and %q", text, d.At.Line, d.Message, c.line+lines, c.words)
				}
			}
		}
	}
}

func aliasBomb(levels int) string {
	text := []byte("a0: &a0 [x]\n")
	for i := range levels {
		text = fmt.Appendf(text, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return string(text)
}

func TestLimits(t *testing.T) {
	var documents strings.Builder
	for i := range 50 {
		documents.WriteString(strings.ReplaceAll(aliasBomb(15), "a", fmt.Sprint("d", i, "x")) + "---\n")
	}
	for text, code := range map[string]string{
		aliasBomb(80):      "input/too-large",
		documents.String(): "input/too-large",
		"a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300):                                                 "input/too-deep",
		"a: " + strings.Repeat("[", 20000):                                                                          "input/too-deep",
		"a: &a " + strings.Repeat("[", 150) + strings.Repeat("]", 150) + "\nb:\n" + strings.Repeat("- ", 99) + "*a": "input/too-deep",
	} {
		_, err := tree.ParseValues(&source.File{Text: text})
		if d := (*report.Diagnostic)(nil); !errors.As(err, &d) || d.Code != code {
			t.Errorf("%.30q: got %v, want %s", text, err, code)
		}
	}
}

func TestLaterDocumentsMergeAndDuplicatesAreKept(t *testing.T) {
	doc, err := tree.ParseValues(&source.File{Text: "a: {x: 1, z: 1}\nb: 1\nb: 2\n---\na: {x: 2}\n"})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Append(nil, native(doc.Root))
	for _, d := range doc.Duplicates {
		got = fmt.Appendf(got, " %s:%d>%d", d.Pointer, doc.File.LineOf(d.Lost.KeyRange.Start), doc.File.LineOf(d.Winner.KeyRange.Start))
	}
	if want := "map[a:map[x:2 z:1] b:2] /b:2>3 /a/x:1>5"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPointersRoundTrip(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		path := rapid.SliceOf(rapid.StringOf(rapid.SampledFrom([]rune("a~/01")))).Draw(t, "path")
		pointer := tree.Pointer(path)
		if !slices.Equal(tree.Path(pointer), path) || !tree.Within(tree.Child(pointer, "a"), pointer) || len(path) > 0 && tree.Within(pointer+"a", pointer) {
			t.Fatalf("%q gives %q", path, pointer)
		}
	})
	if got := tree.Dotted([]string{"pools", "0", "a.b"}); got != `pools[0]."a.b"` {
		t.Errorf("got %s", got)
	}
}

func FuzzParseValues(f *testing.F) {
	for seed := range 10 {
		f.Add(rapid.Custom(genDocument).Example(seed))
	}
	f.Add("? a\n: &x !t\n<<: {b: *x}\r---\n\uFEFFc: [d: e]\u2028")
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		doc, err := tree.ParseValues(file)
		if err != nil {
			judge.Placed(t, file, err)
			return
		}
		judge.Ranges(t, file, doc.Root)
	})
}
