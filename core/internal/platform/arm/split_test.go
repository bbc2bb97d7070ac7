package arm

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/edit"
	"throughline/core/internal/judge"
	"throughline/core/internal/source"
)

// afterSplit applies the fix to a template's over-long expression, and requires that none is left.
func afterSplit(tb interface{ Fatal(...any) }, text string) string {
	for _, m := range checkText(text).Measures {
		if m.Limit != expressionLength || m.Used <= maxExpression {
			continue
		}
		fixes := m.Fixes()
		if len(fixes) != 1 {
			tb.Fatal("no fix")
		}
		var err error
		if text, err = edit.Apply(&source.File{Path: m.File.Path, Text: text}, fixes[0].Edits); err != nil {
			tb.Fatal(err)
		}
	}
	after := checkText(text)
	for _, m := range after.Measures {
		if m.Limit == expressionLength && m.Used > maxExpression {
			tb.Fatal(m.Subject, "still has", m.Used)
		}
	}
	if after.Errors != nil {
		tb.Fatal(after.Errors)
	}
	return text
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func TestSplitKeepsTheValue(t *testing.T) {
	unit := rapid.StringOfN(rapid.RuneFrom([]rune("[]'\"\\\r\n,()aé😀")), 1, 5, -1)
	argument := rapid.Custom(func(t *rapid.T) string {
		literal := quoted(strings.Repeat(unit.Draw(t, "unit"), rapid.SampledFrom([]int{1, 40, 3000, 9000}).Draw(t, "times")))
		return rapid.SampledFrom([]string{
			literal, "base64(" + literal + ")", "my.twice(" + literal + ")", "if(true(), " + literal + ", div(1, 0))",
			"variables('l')[1]", strings.Repeat("parameters('p'), ',', ", 1200) + "1",
		}).Draw(t, "form")
	})
	judge.Property(t, func(t *rapid.T) {
		text := withOutput("concat(" + strings.Join(rapid.SliceOfN(argument, 1, 4).Draw(t, "arguments"), ", ") + ")")
		if outputOf(t, afterSplit(t, text)).Sketch() != outputOf(t, text).Sketch() {
			t.Fatal("the value changed")
		}
	})
}

func TestSplitLeavesWhatCannotMove(t *testing.T) {
	long := quoted(strings.Repeat("x", 30000))
	text := afterSplit(t, templateWith(`"Variables": {"NamePart1": 1}, // kept`+"\n"+machineWith(`"name": "[concat(copyIndex(), `+long+`, reference('a').b)]"`, ``)))
	for _, want := range []string{"// kept", `[concat(copyIndex(), concat(variables('namePart2'), variables('namePart3')), reference('a').b)]`} {
		if !strings.Contains(text, want) || strings.Contains(text, `"variables"`) {
			t.Errorf("no %s in %s", want, strings.ReplaceAll(text, "xx", ""))
		}
	}
	for _, m := range checkText(templateWith(`"parameters": {"p": {"defaultValue": "[concat(` + long + `)]"}}`)).Measures {
		if m.Fixes != nil {
			t.Error("a default cannot read variables, and has a fix")
		}
	}
}

// Bicep reads expressions with Azure's own parser, which refuses more than 81,920 characters.
func TestBicepTakesASplitExpression(t *testing.T) {
	expression := edit.Scalar("[concat(" + quoted(strings.Repeat("[it's]\n", 11000)) + ", resourceGroup().name)]")
	text := templateWith(`"resources": [], "outputs": {"o": {"type": "string", "value": ` + expression + `}}`)
	if _, err := judge.Bicep(t, text); err == nil || !strings.Contains(err.Error(), "81920") {
		t.Errorf("Bicep does not refuse the original for its length: %.300v", err)
	}
	if _, err := judge.Bicep(t, afterSplit(t, text)); err != nil {
		t.Errorf("%.600v", err)
	}
}
