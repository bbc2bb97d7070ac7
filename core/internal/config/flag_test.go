package config

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/judge"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

type flagCase struct {
	kind Flag
	text string
}

const base = "m: {x: 1}\nl: [{x: 1}, [2], 3]\ns: text\nz: null\n"

func mergeOver(file string, flags ...flagCase) (*value.Map, error) {
	layer, err := Parse(&source.File{Path: "my.yaml", Text: file})
	layers := []*Layer{layer}
	for i := 0; i < len(flags) && err == nil; i++ {
		layer, err = ParseFlag(flags[i].kind, flags[i].text, i+1)
		layers = append(layers, layer)
	}
	if err != nil {
		return nil, err
	}
	return Merge(layers)
}

func toJSON(m *value.Map) string {
	text, _ := json.Marshal(value.Of(m).Native())
	return string(text)
}

func genFlag(t *rapid.T) flagCase {
	kind := rapid.SampledFrom([]Flag{Set, SetJSON, SetString}).Draw(t, "kind")
	values := []string{"1", "", "null", "{a,2}", "TRUE", "007", "-0", "1.5", `a\,b`, "{}", "a=b", "é"}
	if kind == SetJSON {
		values = []string{"1", "", "null", ` {"x": [1e3, {}], "x/y": true} `, `"a,b"`, "[]"}
	}
	var parts []string
	for range rapid.IntRange(1, 3).Draw(t, "parts") {
		parts = append(parts, rapid.SampledFrom([]string{"m", "l", "a", "b", `c\.d`}).Draw(t, "key")+
			strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{".x", "[0]", "[1]", "[4]", ".y"}), 0, 3).Draw(t, "path"), "")+
			"="+rapid.SampledFrom(values).Draw(t, "value"))
	}
	return flagCase{kind, strings.Join(parts, ",")}
}

func TestFlagsAgreeWithHelm(t *testing.T) {
	var cases []flagCase
	for _, text := range []string{
		"", "a", "a,b=1", "a=1,", "=1", "a.=1", "a.", "s.", "a[0]", "a[0].b=", "l[2].b=", "l[0].b=", "l[1][0].b=", "a[0]=", "a[-1]=1",
		"a[x]=1", "a[0", "s[0", "s.x[0", "a[0][1", "a[0].b[1", "a[0]b=1", "a[65537]=1", "a={1", "a={1}b=2", `a=b\`, "s.x=1", "z.x=1", "m[0]=1", "l[0][0]=1", "l[2].x=1",
		"l[1][3]=9223372036854775808", "a=1,a.b=2", "a..b=1", strings.Repeat("a.", 30) + "a=1", strings.Repeat("a.", 31) + "a=1",
	} {
		cases = append(cases, flagCase{Set, text})
	}
	for _, text := range []string{` {"m": {"y": null}, "l": [1]} `, `{"a": 1} x`, `a=1 b=2`, `a=x`, `a=[1,]`, `a={"b" 1}`, `a=[1`, `a=1e999`, `a=:1`, `l[1]=,b=`, `a=truex=1`} {
		cases = append(cases, flagCase{SetJSON, text})
	}
	for seed := range 100 {
		cases = append(cases, rapid.Custom(genFlag).Example(seed))
	}
	chart := map[string]string{"Chart.yaml": "name: app\nversion: 1.0.0", "templates/a.yaml": "# {{ toJson .Values }}", "my.yaml": base}
	for _, c := range cases {
		out, helmErr := judge.Helm(t, chart, ".", "-f", "my.yaml", c.kind.String(), c.text)
		got, err := mergeOver(base, c)
		if (err == nil) != (helmErr == nil) {
			t.Errorf("%s %s: we say %v, and Helm says %v", c.kind, c.text, err, helmErr)
		} else if err == nil && !strings.HasSuffix(out, "# "+toJSON(got)+"\n") {
			t.Errorf("%s %s: we give %s, and Helm gives %s", c.kind, c.text, toJSON(got), out)
		}
	}
}

func TestNumbersKeepHelmsTypes(t *testing.T) {
	got, err := mergeOver("a: 1", flagCase{SetJSON, "b=1"}, flagCase{Set, "c=1"}, flagCase{SetString, "d=1"})
	if err != nil {
		t.Fatal(err)
	}
	var types []string
	for _, entry := range got.Entries() {
		types = append(types, fmt.Sprintf("%T", entry.Value.Data))
	}
	if want := []string{"float64", "float64", "int64", "string"}; !slices.Equal(types, want) {
		t.Errorf("got %v, want %v", types, want)
	}
}

func TestFlagTreePointsIntoItsText(t *testing.T) {
	for _, c := range []struct {
		flagCase
		pointer, key, value string
	}{
		{flagCase{Set, `x=1,a.b\.c=two`}, "/a/b.c", `b\.c`, "two"},
		{flagCase{Set, "a[2].b={x,yy}"}, "/a/2/b/1", "yy", "yy"},
		{flagCase{Set, "a=1,a=22"}, "/a", "a", "22"},
		{flagCase{SetJSON, `a={"b": [1, "é"]},c=2`}, "/a/b", `"b"`, `[1, "é"]`},
		{flagCase{SetJSON, ` {"a/b": 1.50}`}, "/a~1b", `"a/b"`, "1.50"},
	} {
		layer, err := ParseFlag(c.kind, c.text, 2)
		if err != nil {
			t.Fatal(err)
		}
		file, entry := layer.Doc.File, layer.Doc.Root.Find(tree.Path(c.pointer)...)
		if entry == nil || file.Slice(entry.Head(file)) != c.key || file.Slice(entry.Value.Range) != c.value {
			t.Errorf("%s: %s is %+v", c.text, c.pointer, entry)
		}
		if file.Path != c.kind.String()+" #2" || !file.ReadOnly || layer.Doc.Root.Find("a", "0") != nil {
			t.Errorf("%s: wrong file, or an entry for a hole: %+v", c.text, file)
		}
	}
}

func TestMergeKeepsOrigins(t *testing.T) {
	got, err := mergeOver(base, flagCase{Set, "m.y=2"}, flagCase{Set, "l[2]=4"})
	if err != nil {
		t.Fatal(err)
	}
	m, _ := got.Get("m")
	x, _ := got.At("m", "x")
	l, _ := got.Get("l")
	for want, v := range map[value.Place]value.Value{
		{File: "--set", Pointer: "/m"}: m, {File: "my.yaml", Pointer: "/m/x"}: x,
		{File: "my.yaml", Pointer: "/l/1"}: l.List().Items[1], {File: "--set #2", Pointer: "/l/2"}: l.List().Items[2],
	} {
		if v.Origin().Place != want {
			t.Errorf("got %v, want %v", v.Origin().Place, want)
		}
	}
}

func TestMergeNeverChangesALayer(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		file, _ := Parse(&source.File{Text: base})
		layers, before := []*Layer{file, file}, []string{toJSON(file.Values), toJSON(file.Values)}
		for _, c := range rapid.SliceOfN(rapid.Custom(genFlag), 1, 3).Draw(t, "flags") {
			if layer, err := ParseFlag(c.kind, c.text, 1); err == nil {
				layers, before = append(layers, layer), append(before, toJSON(layer.Values))
			}
		}
		first, _ := Merge(layers)
		if second, _ := Merge(layers); first != nil && toJSON(first) != toJSON(second) {
			t.Fatalf("merging again gives %s, not %s", toJSON(second), toJSON(first))
		}
		for i, layer := range layers {
			if toJSON(layer.Values) != before[i] {
				t.Fatalf("%s became %s", before[i], toJSON(layer.Values))
			}
		}
	})
}

func FuzzParseFlag(f *testing.F) {
	for _, text := range []string{`a.b[1][0].c={x,y},d=\,`, `a={"b":[1,null]},c=`, `{"a":1}`, "a[0].b=", strings.Repeat("[0]", 300), "a=" + strings.Repeat("[", 300)} {
		f.Add(uint8(Set), text)
		f.Add(uint8(SetJSON), text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		layer, err := ParseFlag(Flag(kind%3), text, 1)
		if err != nil {
			judge.Placed(t, &source.File{Text: text}, err)
			return
		}
		judge.Ranges(t, layer.Doc.File, layer.Doc.Root)
		if merged, err := Merge([]*Layer{layer}); err != nil || toJSON(merged) != toJSON(layer.Values) {
			t.Fatalf("merged alone, the layer changes: %v", err)
		}
	})
}
