package eval_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"throughline/core/internal/config"
	"throughline/core/internal/eval"
	"throughline/core/internal/judge"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

const oracleValues = `
s: "one two"
e: ""
num: 3
big: -1000000
zero: 0
t: true
f: false
nothing: null
l: [b, a, "", 2, null, b]
el: []
m: {s: " in\nner ", num: 1.5, f: false, nothing: null, m: {e: "", l: [1]}}
em: {}
tp: "<{{ .num }}|{{ .missing }}>"
yml: "a: [1, x]\nb: yes"
`

// oracle is text/template with Sprig, set up as Helm's documentation describes.
func oracle(text string) (string, error) {
	var data map[string]any
	if err := yaml.Unmarshal([]byte(oracleValues), &data); err != nil {
		return "", err
	}
	root := template.New("root").Option("missingkey=zero")
	run := func(t *template.Template, name string, dot any) (string, error) {
		var out strings.Builder
		err := t.ExecuteTemplate(&out, name, dot)
		return out.String(), err
	}
	root.Funcs(sprig.TxtFuncMap()).Funcs(template.FuncMap{
		"include": func(name string, dot any) (string, error) { return run(root, name, dot) },
		"tpl": func(text string, dot any) (string, error) {
			inner, err := template.Must(root.Clone()).New("inner").Parse(text)
			if err != nil {
				return "", err
			}
			out, err := run(inner, "inner", dot)
			return strings.ReplaceAll(out, "<no value>", ""), err
		},
		"toYaml": func(v any) string {
			out, _ := yaml.Marshal(v)
			return strings.TrimSuffix(string(out), "\n")
		},
		// Helm's messages for faulty text differ from ours only in wording.
		"fromYaml": func(text string) map[string]any {
			m := map[string]any{}
			if yaml.Unmarshal([]byte(text), &m) != nil {
				m["Error"] = "wording"
			}
			return m
		},
		"fromJson": func(text string) map[string]any {
			m := map[string]any{}
			if err := json.Unmarshal([]byte(text), &m); err != nil {
				m["Error"] = err.Error()
			}
			return m
		},
	})
	if _, err := root.Parse(text); err != nil {
		return "", err
	}
	out, err := run(root, "root", map[string]any{"V": data})
	return strings.ReplaceAll(out, "<no value>", ""), err
}

func ours(text, values string) (*eval.Output, error) {
	layer, err := config.Parse(&source.File{Path: "values.yaml", Text: values})
	if err != nil {
		return nil, err
	}
	file, err := eval.Parse(&source.File{Path: "root", Text: text})
	if err != nil {
		return nil, err
	}
	set, dot := eval.Set{}, value.NewMap(1)
	set.Add("root", file)
	dot.Set("V", value.Of(layer.Values))
	output := eval.NewMachine().Run(eval.Job{Set: set, Name: "root", Dot: dot, Budget: &eval.Budget{}})
	if output.Failure != nil {
		return output, fmt.Errorf("%s: %s", output.Failure.Code, output.Failure.Message)
	}
	return output, nil
}

// calls gives each function's arguments and then its result: s string, i int, b boolean, l list, m map, a anything.
var calls = strings.Fields(`
	quote:a:s quote:aa:s squote:a:s toString:a:s print:aa:s print:aaa:s println:a:s cat:aa:s printf:Faa:s printf:Fa:s indent:is:s nindent:is:s
	trim:s:s trimAll:ss:s trimPrefix:ss:s trimSuffix:ss:s trunc:is:s replace:sss:s upper:s:s lower:s:s title:s:s b64enc:s:s repeat:is:s substr:iis:s
	join:sa:s toYaml:a:s toJson:a:s toPrettyJson:a:s toRawJson:a:s typeOf:a:s kindOf:a:s html:a:s urlquery:a:s tpl:sm:s include:Na:s
	len:a:i int:a:i add:aa:a max:aa:a float64:a:a not:a:b empty:a:b eq:aa:b eq:ss:b eq:iii:b ne:aa:b lt:aa:b le:ii:b gt:aa:b ge:ss:b
	hasKey:mk:b has:aa:b contains:ss:b kindIs:Ka:b all:aa:b any:aa:b deepEqual:aa:b regexMatch:ss:b
	and:aa:a or:aaa:a default:aa:a coalesce:aa:a ternary:aab:a index:ak:a index:li:a index:aik:a get:mk:a dig:kam:a dig:kkam:a first:l:a last:a:a deepCopy:a:a
	list::l list:aa:l append:la:l prepend:aa:l concat:ll:l rest:l:l initial:l:l reverse:l:l compact:l:l uniq:l:l without:la:l slice:li:l
	splitList:ss:l sortAlpha:a:l toStrings:a:l until:i:l pluck:kmm:l chunk:Pl:l
	dict::m dict:ka:m dict:kak:m set:CkS:m unset:mk:m pick:mkk:m omit:mk:m merge:CC:m mergeOverwrite:CCC:m split:ss:m fromJson:J:m fromYaml:Y:m`)

var operands = map[byte][]string{
	's': {`$.V.s`, `$.V.e`, `$.V.m.s`, `$.V.tp`, `"o"`, `"\n"`, `""`, `" "`, `"a\"é"`},
	'i': {`0`, `1`, `2`, `-2`, `5`},
	'P': {`1`, `2`},
	'b': {`true`, `false`, `$.V.t`, `$.V.f`},
	'l': {`$.V.l`, `$.V.el`, `$.V.m.m.l`},
	'm': {`$.V`, `$.V.m`, `$.V.em`, `$.V.m.m`},
	'k': {`"s"`, `"m"`, `"f"`, `"l"`, `"nothing"`, `"missing"`},
	'K': {`"map"`, `"slice"`, `"invalid"`, `"float64"`},
	'F': {`"%s-%v"`, `"%d%%"`, `"%q"`, `"%5v|%-3s"`, `"%v"`, `"%[1]v%[1]v"`, `"%"`},
	'N': {`"helper"`, `"helper"`, `"absent"`},
	// Only these go into a map, so that none comes to hold itself, which text/template does not survive.
	'S': {`1`, `"x"`, `$.V.nothing`, `(list 1)`},
	'C': {`(deepCopy $.V.m)`, `(deepCopy $.V)`, `(dict "f" 1 "m" (dict "e" 2) "l" (list))`, `(dict "m" (dict) "s" nil)`, `(dict)`},
	'J': {`(toJson $.V)`, `(toJson $.V.l)`, `"null"`, `$.V.e`},
	'Y': {`(toYaml $.V)`, `$.V.yml`, `$.V.e`, `(printf "a: %s\n%s: 1" $.V.s $.V.s)`},
	'a': {
		`.`, `.s`, `.m.num`, `$x`, `$x.s`, `$.V.num`, `$.V.big`, `$.V.zero`, `$.V.nothing`, `$.V.missing`, `$.V.missing.deeper`,
		`($.V.missing).deeper`, `$.V.s.deeper`, `nil`, `1.0`, `0x10`, `'a'`, `1e3`,
	},
}

func expression(t *rapid.T, kind byte, depth int) string {
	if strings.IndexByte("siblm", kind) >= 0 && rapid.IntRange(0, 15).Draw(t, "wrong type") == 15 {
		kind = 'a'
	}
	if kind == 'a' {
		kind = rapid.SampledFrom([]byte("aaasiblm")).Draw(t, "kind")
	}
	var fitting []string
	for _, call := range calls {
		if call[len(call)-1] == kind {
			fitting = append(fitting, call)
		}
	}
	if depth == 0 || fitting == nil || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		return rapid.SampledFrom(operands[kind]).Draw(t, "operand")
	}
	call := strings.Split(rapid.SampledFrom(fitting).Draw(t, "call"), ":")
	words := call[:1:1]
	for _, param := range []byte(call[1]) {
		words = append(words, expression(t, param, depth-1))
	}
	if last := len(words) - 1; last > 0 && rapid.Bool().Draw(t, "piped") {
		return "(" + words[last] + " | " + strings.Join(words[:last], " ") + ")"
	}
	return "(" + strings.Join(words, " ") + ")"
}

func statements(t *rapid.T, depth int) string {
	forms := []string{"{{ E }}", "{{ E }}", " {{- E -}} x", "{{ $x = E }}", "{{ $x := E }}", `{{ template "helper" E }}`, `{{ $_ := set $.V.m "s" 7 }}`}
	if depth > 0 {
		forms = append(forms,
			"{{ if E }}B{{ else if E }}B{{ else }}B{{ end }}", "{{ with E }}B{{ else }}B{{ end }}", "{{ with $x := E }}B{{ end }}",
			"{{ range E }}B{{ else }}B{{ end }}", "{{ range $k, $x := E }}{{ $k }}B{{ end }}", "{{ range $x = E }}B{{ end }}",
			"{{ range $.V.l }}B{{ if E }}{{ break }}{{ end }},{{ end }}", "{{ range $.V.m }}{{ with E }}{{ continue }}{{ end }}B{{ end }}")
	}
	var text strings.Builder
	for _, c := range strings.Join(rapid.SliceOfN(rapid.SampledFrom(forms), 1, 2).Draw(t, "forms"), "") {
		switch c {
		case 'E':
			text.WriteString(expression(t, 'a', 2))
		case 'B':
			text.WriteString(statements(t, depth-1))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

const preamble = `{{ define "helper" }}[{{ . }}{{ with $ }}!{{ end }}]{{ end }}{{ $x := .V.m }}{{ with .V }}`

func TestEvaluatorEqualsTextTemplate(t *testing.T) {
	var succeeded, failed int
	judge.Property(t, func(t *rapid.T) {
		for range 15 {
			text := preamble + statements(t, rapid.IntRange(0, 2).Draw(t, "depth")) + "{{ end }}"
			want, wantErr := oracle(text)
			got, err := ours(text, oracleValues)
			if (err != nil) != (wantErr != nil) || err == nil && got.Text != want {
				t.Fatalf("%s\ngot  %+v, %v\nwant %q, %v", text[len(preamble):], got, err, want, wantErr)
			}
			if err != nil {
				failed++
				continue
			}
			succeeded++
			checkPieces(t, got)
		}
	})
	if min(succeeded, failed)*5 < succeeded+failed {
		t.Errorf("%d templates ran and %d failed; the test needs plenty of both", succeeded, failed)
	}
}

// checkPieces wants the pieces to cover the text, in order, each with a place in a template.
func checkPieces(t rapid.TB, output *eval.Output) {
	var end int32
	for _, piece := range output.Pieces {
		if piece.Start != end || piece.End < piece.Start || piece.Site == nil {
			t.Fatalf("the piece %+v follows offset %d in %q", piece, end, output.Text)
		}
		end = piece.End
	}
	if int(end) != len(output.Text) {
		t.Fatalf("the pieces end at %d in %q", end, output.Text)
	}
}

// Whatever a run does not report as read can change without changing its output.
func TestUnreadValuesHaveNoEffect(t *testing.T) {
	changes := map[string][2]string{
		"/s": {`s: "one two"`, `s: "other"`}, "/e": {"\ne: \"\"", "\ne: full"}, "/num": {"num: 3", "num: 0"}, "/zero": {"zero: 0", "zero: 4"},
		"/t": {"t: true", "t: false"}, "/f": {"\nf: false", "\nf: true"}, "/l/0": {"[b, a", "[a, a"}, "/l/2": {`a, "", 2`, `a, z, 2`},
		"/m/s": {`" in\nner "`, `""`}, "/m/f": {"1.5, f: false", "1.5, f: true"}, "/m/m/e": {`{e: ""`, `{e: z`}, "/m/m/l/0": {"l: [1]", "l: [0]"},
	}
	judge.Property(t, func(t *rapid.T) {
		for range 10 {
			text := preamble + statements(t, 1) + "{{ end }}"
			before, err := ours(text, oracleValues)
			for pointer, change := range changes {
				if err != nil || slices.ContainsFunc(before.Uses, func(read eval.Read) bool { return read.Pointer == pointer && read.Use != eval.Present }) {
					continue
				}
				if after, err := ours(text, strings.Replace(oracleValues, change[0], change[1], 1)); err != nil || after.Text != before.Text {
					t.Fatalf("%s\ndoes not read %s, yet %q became %q, %v", text[len(preamble):], pointer, before.Text, after.Text, err)
				}
			}
		}
	})
}

func FuzzEvaluator(f *testing.F) {
	for _, call := range calls {
		f.Add("{{ " + strings.Split(call, ":")[0] + ` .V.s | nindent 2 }}{{ range $k, $v := .V.m }}{{ $k }}{{ toYaml $v | fromYaml }}{{ end }}`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if output, err := ours(text, oracleValues); err == nil {
			checkPieces(t, output)
		} else if output != nil && (output.Failure.Site.File == nil || strings.Contains(output.Failure.Message, "nil pointer dereference")) {
			t.Fatal(err)
		}
	})
}
