package arm

import (
	"strings"
	"testing"

	"throughline/core/internal/edit"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/source"
)

// outputOf evaluates a template's output o.
func outputOf(tb interface{ Fatal(...any) }, text string) partial.Text {
	doc, err := parseFile(&source.File{Text: text})
	if err != nil {
		tb.Fatal(err)
	}
	root := rootOf(doc)
	at := root.get("outputs", "o", "value")
	return frame{scope: (&checker{parsed: map[string]parsed{}}).newScope(root)}.evaluate(at).asText(at.Spot)
}

func withOutput(expression string) string {
	return templateWith(`"parameters": {"p": {"type": "string", "defaultValue": "dflt"}, "free": {"type": "string"}},
"variables": {"o": {"Name": "n", "list": [1, 2]}, "copy": [{"name": "l", "count": 3, "input": "[concat('i', copyIndex('l', 1))]"}]},
"functions": [{"namespace": "my", "members": {"twice": {"parameters": [{"name": "p"}], "output": {"value": "[concat(parameters('p'), parameters('p'))]"}}}}],
"resources": [], "outputs": {"o": {"type": "string", "value": ` + edit.Scalar("["+expression+"]") + `}}`)
}

// A result that starts with ~ holds only with the defaults, and ? stands for what is not known.
func TestEvaluate(t *testing.T) {
	for expression, want := range map[string]string{
		"concat('it''s ', -1, true())": "it's -1True",
		"variables('O').name":          "n",
		"variables('o')['list'][1]":    "2",
		"join(variables('l'), '+')":    "i1+i2+i3",
		"My.Twice('a')":                "aa",
		"format('{{{1}}}{0}', 'a', 2)": "{2}a",
		"base64ToString(base64('é'))":  "é",
		"base64('one')":                "b25l",
		"replace('a-b-c', '-', '')":    "abc",
		"toUpper(trim(' a '))":         "A",
		"concat(substring('abcd', 1, 2), skip('ab', 9), take('xyz', -1))": "bc",
		"padLeft(7, 3, '0')":                                        "007",
		"last(split('a/b', '/'))":                                   "b",
		"length(concat(range(0, 2), createArray(1)))":               "3",
		"createObject('k', div(mod(17, 10), 2)).K":                  "3",
		"max(1, int('5'), 3)":                                       "5",
		"if(and(less(1, 2), not(empty('a'))), 'y', reference('x'))": "y",
		"if(or(reference('x'), true()), 'y', 'n')":                  "y",
		"if(equals('a', 'A'), 'y', 'n')":                            "n",
		"parameters('p')":                                           "~dflt",
		"length(parameters('p'))":                                   "~4",
		"if(equals(parameters('p'), 'dflt'), 'y', 'n')":             "~y",
		"if(reference('x'), 'long', 'n')":                           "~n",
		"replace('a-b', '-', parameters('free'))":                   "~a?b",
		"concat('a', resourceGroup().name)":                         "~a?",
		"div(1, 0)":                                                 "~?",
	} {
		text := outputOf(t, withOutput(expression))
		got := strings.ReplaceAll(text.Sketch(), partial.Hole, "?")
		if _, exact := text.Exact(); !exact {
			got = "~" + got
		}
		if got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}

func TestBadExpressions(t *testing.T) {
	for _, text := range []string{"", "a", "f(1,)", "f(1 2)", "'a", "f().", "f()[1", "f() g()", "-", `f("a")`, strings.Repeat("f(", 1e5), "f()" + strings.Repeat(".a", 1e5)} {
		if _, err := parseExpression(text); err == nil {
			t.Errorf("%.20s parses", text)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		"concat('a''b', variables('l')[0], parameters('p').x)", "my.twice(format('{0}}}{', -1))", "substring(padLeft('é', 9), 1, 2)",
		"if(less(1, 2), range(1, 3), split('a', ''))", "replace(take(base64ToString('YQ=='), 1), 'a', skip(guid(1), 2))",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range checkText(withOutput(text)).Measures {
			if m.Used < 0 || m.Uncertain < 0 || m.Uncertain > m.Used {
				t.Errorf("%s is %d with %d uncertain", m.Limit.ID, m.Used, m.Uncertain)
			}
		}
		if x, err := parseExpression(text); err == nil {
			if again, err := parseExpression(text[x.Start:x.End]); err != nil || again.Len() != x.Len() || again.text != x.text {
				t.Errorf("the range %v is not the expression's: %v", x.Range, err)
			}
		}
	})
}
