package arm

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"throughline/core/internal/check"
	"throughline/core/internal/source"
)

func templateWith(sections string) string {
	return `{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#", "contentVersion": "1.0.0.0",
` + sections + "}"
}

func checkText(texts ...string) check.Result {
	var input check.Input
	for i, text := range texts {
		input.Files = append(input.Files, &source.File{Path: fmt.Sprint(i, ".json"), Text: text})
	}
	return Platform.Check(input)
}

func repeated(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func machineWith(fields, profile string) string {
	return `"resources": [{"type": "Microsoft.Compute/virtualMachines", ` + fields + `, "properties": {"osProfile": {` + profile + `}}}]`
}

func scaleSetWith(profile string) string {
	return `"resources": [{"type": "microsoft.compute/VirtualMachineScaleSets", "name": "s", "properties": {"virtualMachineProfile": {` + profile + `}}}]`
}

func TestEveryLimitIsMeasured(t *testing.T) {
	x := func(count int) string { return strings.Repeat("x", count) }
	covered := map[*check.Limit]bool{}
	for _, c := range []struct {
		name, sections  string
		limit           *check.Limit
		used, uncertain int
	}{
		{"without its brackets, in UTF-16 units", `"outputs": {"o": {"value": "[concat('é😀', 1)]"}}`, expressionLength, 16, 0},
		{"a string made of variables", `"variables": {"a": "` + x(70000) + `", "b": "[concat(variables('a'), variables('A'))]"}`, stringLength, 140000, 0},
		{"parameters", `"parameters": {` + repeated(257, `"p%d": {}`) + `}`, parameterCount, 257, 0},
		{"a loop is one variable", `"variables": {"copy": [` + repeated(2, `{"name": "l%d", "count": 9, "input": 1}`) + `], ` + repeated(511, `"v%d": 1`) + `}`, variableCount, 513, 0},
		{"outputs", `"outputs": {` + repeated(65, `"o%d": {}`) + `}`, outputCount, 65, 0},
		{"copies and children", `"resources": [{"copy": {"count": "[mul(2, 400)]"}}, {"resources": [{}]}]`, resourceCount, 802, 0},
		{"copies by a default", `"parameters": {"n": {"defaultValue": 900}}, "resources": [{"copy": {"count": "[parameters('n')]"}}, {}]`, resourceCount, 901, 900},
		{"symbolic names", `"languageVersion": "2.0", "resources": {"a": {}, "b": {"existing": true}}`, resourceCount, 1, 0},
		{"a property loop", `"resources": [{"p": {"copy": [{"name": "l", "count": 800, "input": "` + x(2000) + `"}]}}]`, resourceSize, 800*2003 + 13, 0},
		{"copies of a resource", `"resources": [{"copy": {"count": 500}, "p": "` + x(9992) + `"}]`, templateSize, 500 * 10000, 499 * 10000},
		{"before base64", machineWith(`"name": "m"`, `"customData": "[base64('`+x(9000)+`')]"`), customData, 9000, 0},
		{"already base64", machineWith(`"name": "m"`, `"CustomData": "`+x(88000)+`"`), customData, 66000, 0},
		{"not base64", machineWith(`"name": "m"`, `"customData": "#`+x(88000)+`"`), encodedCustomData, 88001, 0},
		{"a default", `"parameters": {"d": {"defaultValue": "` + x(600) + `"}},` + machineWith(`"name": "m"`, `"customData": "[base64(concat('ab', parameters('d')))]"`), customData, 602, 600},
		{"the last copy", machineWith(`"name": "[concat('m', copyIndex(1))]", "copy": {"name": "c", "count": 10}`, ``), machineName, 3, 0},
		{"a middle copy", machineWith(`"name": "[createArray('a', 'long', 'b')[copyIndex('C')]]", "copy": {"name": "c", "count": 3}`, ``), machineName, 4, 0},
		{"maybe not deployed", machineWith(`"name": "abc", "condition": "[reference('x').y]"`, ``), machineName, 3, 3},
		{"Linux", machineWith(`"name": "m"`, `"computerName": "[concat('vm', uniqueString('a'))]", "windowsConfiguration": null`), linuxName, 15, 0},
		{"Windows", machineWith(`"name": "m"`, `"computerName": "[take(guid('a'), 16)]", "windowsConfiguration": {}`), windowsName, 16, 0},
		{"a Linux scale set", scaleSetWith(`"osProfile": {"computerNamePrefix": "né"}`), linuxPrefix, 2, 0},
		{"Windows by its image", scaleSetWith(`"osProfile": {"computerNamePrefix": "0123456789"}, "storageProfile": {"imageReference": {"publisher": "MicrosoftWindowsServer"}}`), windowsPrefix, 10, 0},
		{"passed to a nested template", nested("inner", `"parameters": {"n": {"value": "passed"}},`, `"parameters": {"n": {}},`+machineWith(`"name": "[parameters('n')]"`, ``)), machineName, 6, 0},
	} {
		covered[c.limit] = true
		measures := checkText(templateWith(c.sections)).Measures
		i := slices.IndexFunc(measures, func(m check.Measure) bool { return m.Limit == c.limit })
		if i < 0 {
			t.Errorf("%s, %s: not measured", c.limit.ID, c.name)
		} else if m := measures[i]; m.Used != c.used || m.Uncertain != c.uncertain {
			t.Errorf("%s, %s: %d with %d uncertain, want %d with %d", c.limit.ID, c.name, m.Used, m.Uncertain, c.used, c.uncertain)
		}
	}
	for _, limit := range limits.All() {
		if !covered[limit] && limit != parameterFileSize {
			t.Errorf("%s has no case", limit.ID)
		}
	}
}

func TestParameterFile(t *testing.T) {
	file := `{"$schema": "x/deploymentParameters.json#", "parameters": {"NAME": {"value": "[text]"}}}`
	got := map[string]int{}
	for _, m := range checkText(templateWith(`"parameters": {"name": {"maxLength": 5}},`+machineWith(`"name": "[parameters('name')]"`, ``)), file).Measures {
		got[m.Limit.ID] = m.Used - m.Uncertain
	}
	if got[parameterFileSize.ID] != len(file) || got[machineName.ID] != 6 || got["arm/parameter-length"] != 6 {
		t.Error(got)
	}
}

func TestCustomDataIsSharedOutByPart(t *testing.T) {
	sections := `"variables": {"a": "123456", "b": "12"},` + machineWith(`"name": "m"`, `"customData": "[base64(format('{0}-{1}{0}', variables('a'), variables('b')))]"`)
	var got []string
	for _, m := range checkText(templateWith(sections)).Measures {
		for _, share := range m.Shares {
			if m.Limit == customData {
				got = append(got, fmt.Sprint(share.Entry.Key, share.Size))
			}
		}
	}
	if want := []string{"a12", "customData1", "b2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASizeIsSharedOutByItsLongStrings(t *testing.T) {
	sections := `"variables": {"long": "` + strings.Repeat("x", 1000) + `"}, "resources": [{"copy": {"count": 3}, "a": "short", "b": ["[variables('long')]"]}]`
	for _, m := range checkText(templateWith(sections)).Measures {
		total, long := 0, 0
		for _, share := range m.Shares {
			if total += share.Size; share.Pointer == "/variables/long" {
				long += share.Size
			}
		}
		if want, ok := map[*check.Limit]int{resourceSize: 1000, templateSize: 4002}[m.Limit]; ok && (total != m.Used || long != want) {
			t.Errorf("%s: shares of %d for %d, with %d for the variable", m.Limit.ID, total, m.Used, long)
		}
	}
}

func nested(scope, fields, sections string) string {
	return `"resources": [{"type": "Microsoft.Resources/deployments", "properties": {"expressionEvaluationOptions": {"scope": "` + scope + `"},` + fields + `"template": {` + sections + `}}}]`
}

func TestFindings(t *testing.T) {
	const declared = `"parameters": {"p": {}}, "variables": {"disk1": 1, "v": 2}, `
	output := func(text string) string { return `"outputs": {"o": {"value": "` + text + `"}}` }
	unread := func(pointers ...string) (want []string) {
		for _, pointer := range pointers {
			want = append(want, "ignored/unread "+pointer)
		}
		return want
	}
	const p, disk, v = "/parameters/p", "/variables/disk1", "/variables/v"
	for _, c := range []struct {
		name, sections string
		want           []string
	}{
		{"any letter case, over lines", declared + output("[concat(PARAMETERS('P'),\r\n\tVariables( 'V' ))]"), unread(disk)},
		{"escaped or quoted", declared + `"a": "[[parameters('p')]", ` + output("[concat('variables(''v'')')]"), unread(p, disk, v)},
		{"in a key", declared + `"resources": [{"tags": {"[parameters('p')]": 1}}]`, unread(disk, v)},
		{"a computed name", declared + output("[variables(concat('Disk', parameters('p')))]"), unread(v)},
		{"a formatted name", declared + output("[variables(format('{0}1', 'disk'))]"), unread(p, v)},
		{"any name", declared + output("[variables(parameters('p'))]"), nil},
		{"the deployment", declared + output("[deployment().properties.parameters]"), nil},
		{"the deployment's address", declared + output("[deployment().properties.templateLink.uri]"), unread(p, disk, v)},
		{"a function's own parameter", declared + `"functions": [{"members": {"f": {"output": {"value": "[parameters('p')]"}}}}]`, unread(p, disk, v)},
		{"outer scope", declared + nested("outer", "", output("[parameters('p')]")), unread(disk, v)},
		{"inner scope", declared + nested("inner", "", `"parameters": {"p": {}, "q": {}},`+output("[parameters('p')]")), unread("/resources/0/properties/template/parameters/q", p, disk, v)},
		{"loops", `"variables": {"copy": [{"name": "a", "input": 1}, {"name": "b", "input": 1}]},` + output("[variables('a')]"), unread("/variables/copy/1")},
		{"undeclared", output("[variables('gone')]"), []string{"render/undeclared /outputs/o/value"}},
		{"undeclared in a branch", output("[if(true(), 1, variables('gone'))]"), nil},
		{"a cycle", `"variables": {"a": "[variables('b')]", "b": "[variables('a')]"}`, []string{"render/cycle /variables/a"}},
		{"broken", `"variables": {"v": 1},` + output("[concat(variables('v'), 'a)]"), []string{"syntax/expression /outputs/o/value"}},
		{"brackets in prose", `"resources": [{"comments": "[a] or [b]"}]`, nil},
		{"a key twice", `"resources": [], "resources": []`, []string{"render/duplicate-key /resources"}},
	} {
		var got []string
		result := checkText(templateWith(c.sections))
		for _, finding := range result.Findings {
			got = append(got, finding.Code+" "+finding.Pointer)
		}
		if !slices.Equal(got, c.want) || result.Errors != nil {
			t.Errorf("%s: got %v %v, want %v", c.name, got, result.Errors, c.want)
		}
	}
}

func TestGrowthIsRefused(t *testing.T) {
	for _, grow := range []string{"concat(%[1]s, %[1]s)", "replace(%[1]s, 'x', %[1]s)", "format('{0}{0}', %[1]s)", "join(createArray(%[1]s, 1), %[1]s)"} {
		chain := []string{`"v0": "xx"`}
		for i := range 100 {
			chain = append(chain, fmt.Sprintf(`"v%d": "[%s]"`, i+1, fmt.Sprintf(grow, fmt.Sprintf("variables('v%d')", i))))
		}
		if faults := checkText(templateWith(`"variables": {` + strings.Join(chain, ",") + "}")).Errors; len(faults) != 1 || faults[0].Code != "input/too-large" {
			t.Errorf("%s: %v", grow, faults)
		}
	}
}

func TestRecognise(t *testing.T) {
	for text, want := range map[string]bool{
		"// first\n" + templateWith(`"resources": []`): true,
		templateWith(`"resources": [`):                 true,
		`{"values": ` + templateWith(`"a": 1`) + `}`:   false,
		"template: " + templateWith(`"a": 1`):          false,
	} {
		if got := Platform.Recognise(&source.File{Text: text}); got != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	machine := `{"type": "Microsoft.Compute/virtualMachines", "name": "[concat(variables('v%[1]d'), copyIndex())]", "copy": {"name": "c%[1]d", "count": 10},
		"properties": {"osProfile": {"computerName": "[variables('v%[1]d')]", "customData": "[base64(concat('` + strings.Repeat("echo hello\\n", 1000) + `', variables('v%[1]d')))]"}}}`
	text := templateWith(`"parameters": {` + repeated(100, `"p%d": {"type": "string", "defaultValue": "a"}`) + `}, "variables": {` +
		repeated(100, `"v%[1]d": "[toLower(concat(parameters('p%[1]d'), '-', uniqueString(resourceGroup().id)))]"`) + `}, "resources": [` + repeated(10, machine) + `]`)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		checkText(text)
	}
}
