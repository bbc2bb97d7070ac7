package heat

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/check"
	"throughline/core/internal/edit"
	"throughline/core/internal/judge"
	"throughline/core/internal/source"
)

const (
	hot     = "heat_template_version: 2021-04-16\nresources:\n"
	cfn     = "HeatTemplateFormatVersion: '2012-12-12'\nResources:\n"
	notify  = "{get_attr: [h, curl_cli]}"
	awsWait = "  H: {Type: AWS::CloudFormation::WaitConditionHandle}\n  W: {Type: AWS::CloudFormation::WaitCondition, Properties: {Handle: {Ref: H}, Timeout: 60}}\n"
)

var workspace = map[string]string{
	"boot.sh":   "#!/bin/sh\necho hello\n",
	"bad.sh":    "#!/bin/sh\nNOTIFY -d '{\"status\": \"ok\"}'\n",
	"node.yaml": hot + node(script("call", "call: {get_param: call}")) + "parameters: {call: {type: string}}\n",
	"loop.yaml": hot + "  a: {type: loop.yaml}\n",
	"wide.yaml": hot + "  a: &a {type: wide.yaml}\n" + strings.ReplaceAll("  b@  c@  d@  e@  f@  g@  h@  i@  j@  k@", "@", ": *a\n"),
}

func checkText(text string) check.Result {
	return Platform.Check(check.Input{Files: []*source.File{{Path: "stack.yaml", Text: text}}, Open: func(path string) *source.File {
		if text, ok := workspace[path]; ok {
			return &source.File{Path: path, Text: text}
		}
		return nil
	}})
}

func findings(result check.Result) string {
	var got []string
	for _, finding := range result.Findings {
		got = append(got, finding.Code+" "+string(finding.Severity))
	}
	for _, fault := range result.Errors {
		got = append(got, fault.Code)
	}
	return strings.Join(got, ", ")
}

func waits(count int) string {
	return fmt.Sprintf("  h: {type: OS::Heat::WaitConditionHandle}\n  w: {type: OS::Heat::WaitCondition, properties: {handle: {get_resource: h}, timeout: 60, count: %d}}\n", count)
}

func script(line, params string) string {
	return "{str_replace: {template: " + edit.Scalar("#!/bin/sh\n"+line+"\n") + ", params: {" + params + "}}}"
}

func signals(arguments string) string { return script("NOTIFY "+arguments, "NOTIFY: "+notify) }

func definition(userData string) string {
	return "{type: OS::Nova::Server, properties: {image: i, flavor: f, user_data_format: RAW, user_data: " + userData + "}}"
}

func node(userData string) string { return "  s: " + definition(userData) + "\n" }

func group(count int, member string) string {
	return fmt.Sprintf("  g: {type: OS::Heat::ResourceGroup, properties: {count: %d, resource_def: %s}}\n", count, member)
}

func instance(userData string) string {
	return "  S: {Type: AWS::EC2::Instance, Properties: {ImageId: i, InstanceType: t, UserData: {'Fn::Base64': " + userData + "}}}\n"
}

const broken, never, missing = "wait/broken warning", "wait/never-signalled warning", "wait/missing hint"

var findingCases = [][2]string{
	{hot + waits(1) + node(signals("")), ""},
	{hot + waits(1) + node(signals(`-d '{"status": "FAILURE", "reason": "a", "data": {"B": 1}, "id": "x"}'`)), ""},
	{hot + waits(1) + node(signals(`-d "{\"status\": \"$S\"}"`)), ""},
	{hot + waits(1) + node(signals(`-d '{"Status": "SUCCESS"}'`)), broken},
	{hot + waits(1) + node(signals(`--data-binary "{\"status\": \"success\"}"`)), broken},
	{hot + waits(1) + node(signals(`-d '{"status": "SUCCESS", "more": 1}'`)), broken},
	{hot + waits(1) + node("{str_replace: {template: {get_file: bad.sh}, params: {NOTIFY: "+notify+"}}}"), broken},
	{hot + waits(1) + node("{str_replace: {template: {get_file: absent.sh}, params: {NOTIFY: "+notify+"}}}"), ""},
	{hot + waits(1) + node(script("cfn-signal URL", "URL: {get_resource: h}")), broken},
	{hot + strings.Replace(waits(1), "Handle}", "Handle, properties: {signal_transport: CFN_SIGNAL}}", 1) + node(signals("")), broken},
	{hot + strings.Replace(waits(1), "get_resource: h", "get_resource: s", 1) + node(signals("")), broken},
	{hot + waits(1) + strings.Replace(node(signals("")), "{type", "{depends_on: [w], type", 1), broken},
	{hot + waits(1) + node(script("NOTIFY DATA", "NOTIFY: "+notify+", DATA: {get_attr: [w, data]}")), broken},
	{hot + waits(1), never},
	{hot + waits(1) + "outputs: {a: {value: " + notify + "}}", ""},
	{hot + waits(1) + "  x: {type: absent.yaml, properties: {a: " + notify + "}}", ""},
	{hot + waits(1) + "  x: {type: OS::Heat::None, depends_on: elsewhere}", "wait/never-signalled hint"},
	{hot + waits(1) + node(script("# NOTIFY", "NOTIFY: "+notify)), never},
	{hot + waits(1) + node(script("notify", "NOTIFY: "+notify)), "ignored/unread warning, " + never},

	{hot + waits(2) + node(signals("")), broken},
	{hot + waits(2) + node(signals("\nNOTIFY")), ""},
	{hot + waits(2) + node(script("for i in 1 2; do\n  NOTIFY\ndone", "NOTIFY: "+notify)), ""},
	{hot + waits(2) + node(script(`call="NOTIFY"`, "NOTIFY: "+notify)), ""},
	{hot + waits(3) + group(3, definition(signals(""))), ""},
	{hot + waits(3) + group(2, definition(signals(""))), broken},
	{hot + waits(3) + group(3, definition(signals(`-d '{"id": "node"}'`))), broken},
	{hot + waits(3) + group(3, definition(signals(`-d '{"id": "node%index%"}'`))), ""},
	{hot + waits(3) + group(3, definition(signals(`--retry 5 -d '{"status": "SUCCESS"}'`))), broken},
	{hot + waits(3) + group(3, "{type: node.yaml, properties: {call: "+notify+"}}"), ""},
	{hot + waits(3) + group(2, "{type: node.yaml, properties: {call: "+notify+"}}"), broken},
	{hot + group(2, "{type: node.yaml, properties: {call: date}}"), missing},
	{hot + waits(0) + node(signals("")), "schema/invalid error"},

	{cfn + awsWait + instance(`{'Fn::Join': ['', ["#!/bin/sh\ncfn-signal ", {Ref: H}]]}`), ""},
	{cfn + awsWait + instance(`{'Fn::Replace': [{URL: {Ref: H}}, "curl -d '{\"Status\": \"SUCCESS\"}' URL"]}`), broken},
	{cfn + awsWait + "  S: {Type: OS::Nova::Server, Metadata: {os-collect-config: {}, completion-handle: {Ref: H}}}", ""},
	{cfn + instance(`"#cloud-config\n{}"`), "ignored/dropped warning, " + missing},
	{hot + node(`"#cloud-config\n{}"`), missing},
	{hot + node(`"#!/bin/sh\ndate"`) + "  d: {type: OS::Heat::SoftwareDeployment, properties: {server: {get_resource: s}}}", ""},
	{hot + node("{get_param: data}") + "parameters: {data: {type: string}}", ""},
	{hot + "  s: {type: OS::Nova::Server, properties: {metadata: {a/b: c}}}", "schema/invalid error"},

	{hot + "parameters: {a: {}, b: {}}\noutputs: {o: {value: {get_param: [b, 0]}}}", "ignored/unread warning"},
	{hot + "outputs: {o: {value: {str_replace: {template: $AB, params: {$A: 1, $AB: 2}}}}}", "ignored/unread warning"},
	{hot + "outputs: {o: {value: {str_replace_strict: {template: a, params: {b: 1}}}}}", "ignored/unread error"},
	{"heat_template_version: newton\noutputs: {o: {value: {str_replace_strict: {template: a, params: {a: 1}}}}}", "schema/invalid error"},
	{hot + "  a: {type: wide.yaml}", "input/too-much-work"},
}

func TestFindings(t *testing.T) {
	for _, c := range findingCases {
		if got := findings(checkText(c[0])); got != c[1] {
			t.Errorf("%s\ngot %q, want %q", c[0], got, c[1])
		}
	}
}

func TestRecognise(t *testing.T) {
	const aws = "AWSTemplateFormatVersion: '2010-09-09'\nResources:\n"
	for text, want := range map[string]bool{
		hot: true, cfn: true, `{"HeatTemplateFormatVersion": "2012-12-12"}`: true,
		aws + "  A: {Type: OS::Nova::Server}":                                        true,
		aws + "  A: {Type: AWS::EC2::Instance, Properties: {ImageId: F17-cfntools}}": true,
		aws + "  # Was Type: OS::Nova::Server, with heat_template_version: 1":        false,
		"resource_registry: {OS::My::Node: node.yaml}":                               false,
	} {
		if got := Platform.Recognise(&source.File{Text: text}); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func measured(text string, limit *check.Limit) (fullest check.Measure) {
	for _, m := range checkText(text).Measures {
		if m.Limit == limit && m.Used >= fullest.Used {
			fullest = m
		}
	}
	return fullest
}

func TestMeasures(t *testing.T) {
	server := func(properties string) string {
		return hot + "  s: {type: OS::Nova::Server, properties: {" + properties + "}}"
	}
	tried := map[*check.Limit]bool{}
	for _, c := range []struct {
		text  string
		limit *check.Limit
		want  int
	}{
		{hot + node("abc"), userDataSize, 3},
		{hot + node("{get_file: boot.sh}"), userDataSize, len(workspace["boot.sh"])},
		{hot + node("{if: [{not: c}, a, {list_join: [-, [b, c]]}]}") + "conditions: {c: {equals: [1, 1]}}", userDataSize, 3},
		{server("user_data: abc"), userDataSize, 8122},
		{server("user_data_format: SOFTWARE_CONFIG, user_data: {get_resource: c}") + "\n  c: {type: OS::Heat::SoftwareConfig, properties: {config: abc}}", userDataSize, 3141},
		{cfn + instance("abc"), userDataSize, 8122},
		{server("name: äöü"), serverName, 3},
		{server("metadata: {ab: cde}"), metadataKey, 2},
		{server("metadata: {ab: cde}"), metadataValue, 3},
		{server("metadata: {a: b, c: d}"), metadataCount, 2},
		{hot + group(600, "{type: node.yaml}"), resourceCount, 1201},
		{hot + "  a: {type: loop.yaml}", nestingDepth, 6},
		{hot + waits(1), waitTimeout, 60},
		{hot + strings.Replace(waits(1), "60", "6000", 1), stackTimeout, 6000},
		{"# no part of it\nheat_template_version: wallaby\ndescription: |\n    a\nresources: {a: {type: b, depends_on: [], x: [1, 2]}}", templateSize,
			len(`{'heat_template_version': 'wallaby', 'description': 'a\n', 'resources': {'a': {'type': 'b', 'depends_on': [], 'x': [1, 2]}}}`)},
		{hot + node("{get_file: boot.sh}"), requestSize, len(hot + node("{get_file: boot.sh}") + workspace["boot.sh"])},
	} {
		tried[c.limit] = true
		if got := measured(c.text, c.limit).Used; got != c.want {
			t.Errorf("%s: %s is %d, want %d", c.text, c.limit.ID, got, c.want)
		}
	}
	if len(tried) != len(limits.All()) {
		t.Error("a limit has no case")
	}
}

func TestReplaceTakesLongestParamsFirstAndOnce(t *testing.T) {
	word := rapid.StringMatching(`[ab$]{1,3}`)
	judge.Property(t, func(t *rapid.T) {
		text, params := rapid.StringMatching(`[ab$ ]{1,12}`).Draw(t, "text"), rapid.MapOfN(word, word, 1, 4).Draw(t, "params")
		var keys, written []string
		for key, value := range params {
			keys, written = append(keys, key), append(written, fmt.Sprintf("%q: %q", key, value))
		}
		slices.Sort(keys)
		slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
		// Each match becomes a digit, which no later param matches.
		want := text
		for i, key := range keys {
			want = strings.ReplaceAll(want, key, fmt.Sprint(i))
		}
		want = regexp.MustCompile(`\d`).ReplaceAllStringFunc(want, func(digit string) string { return params[keys[digit[0]-'0']] })
		stack := hot + node(fmt.Sprintf("{str_replace: {template: %q, params: {%s}}}", text, strings.Join(written, ", ")))
		if got := measured(stack, userDataSize); got.Used != len(want) || got.Uncertain != 0 {
			t.Fatalf("%d bytes, want those of %q", got.Used, want)
		}
	})
}

const blockServer = "  s:\n    type: OS::Nova::Server\n    properties:\n      image: i\n      flavor: f\n      user_data:"

var fixable = []string{
	hot + blockServer + " |\n        #!/bin/bash\n        date # wc_notify\n\n  # next\n  n: {type: OS::Heat::None}\n",
	strings.ReplaceAll(hot+blockServer+" |\n        #!/bin/bash\n        date\n", "\n", "\r\n"),
	hot + blockServer + "\n        str_replace:\n          template: |\n            #!/bin/sh\n            echo $A\n          params:\n            $A: b\n",
	hot + blockServer + "\n        get_file: boot.sh\n",
	hot + node(`"#!/bin/sh\ndate"`),
	hot + node(script("echo status", "status: b")),
	hot + node("{get_resource: c}") + `  c: {type: OS::Heat::SoftwareConfig, properties: {config: "#!/bin/sh\ndate"}}`,
	hot + group(3, definition("{get_file: boot.sh}")),
	hot + "  s:\n    type: OS::Nova::Server\n    properties: {image: i, flavor: f}\n    metadata:\n      os-collect-config: {}\n",
	cfn + "  S:\n    Type: OS::Nova::Server\n    Properties: {image: i, flavor: f}\n    Metadata: {os-collect-config: {}}\n",
	cfn + instance(`"#!/bin/sh\ndate"`),
	cfn + "  S:\n    Type: AWS::EC2::Instance\n    Properties:\n      ImageId: i\n      InstanceType: t\n      UserData:\n        Fn::Join:\n        - \"\\n\"\n        - - '#!/bin/sh'\n          - date\n",
	`{"AWSTemplateFormatVersion": "2010-09-09", "Resources": {"S": {"Type": "AWS::EC2::Instance", "Properties": {"ImageId": "i", "InstanceType": "t",
  "UserData": {"Fn::Base64": {"Fn::Join": ["", ["#!/bin/sh\n", "date"]]}}}}}}`,
	`{"heat_template_version": "2013-05-23", "resources": {"s": {"type": "OS::Nova::Server", "properties": {"image": "i", "flavor": "f", "user_data": "#!/bin/sh\ndate"}}}}`,
}

func withWait(t *testing.T, text string) string {
	t.Helper()
	result := checkText(text)
	if findings(result) != missing {
		t.Fatalf("%s\ngot %q", text, findings(result))
	}
	fixes := result.Findings[0].Fixes()
	if fixes == nil {
		return ""
	}
	fixed, err := edit.Apply(result.Findings[0].File, fixes[0].Edits)
	if err != nil {
		t.Fatal(err)
	}
	return fixed
}

func TestTheAddedWaitIsSignalled(t *testing.T) {
	for _, text := range fixable {
		fixed := withWait(t, text)
		if got := findings(checkText(fixed)); got != "" || !strings.Contains(fixed, "1800") {
			t.Errorf("%s\nbecame\n%s\nwith %q", text, fixed, got)
		}
	}
}

func TestTheAddedSignalsAreJSON(t *testing.T) {
	const standIns = `hostname() { echo one; }; curl() { for a; do case $a in {*) echo "$a";; esac; done; };`
	for call, want := range map[string]string{
		"curl" + hotSignal: `{"status": "SUCCESS", "id": "one"}`,
		awsSignal + "'":    `{"Status": "SUCCESS", "Reason": "Booted", "Data": "", "UniqueId": "one"}`,
	} {
		if out, err := exec.CommandContext(t.Context(), "sh", "-c", standIns+call).Output(); err != nil || string(out) != want+"\n" {
			t.Errorf("%s sends %s: %v", call, out, err)
		}
	}
}

func TestHeatTakesTheAddedWait(t *testing.T) {
	var stacks []string
	for _, text := range fixable {
		stacks = append(stacks, withWait(t, text))
	}
	if err := judge.Heat(t, stacks, workspace); err != nil {
		t.Error(err)
	}
}

func TestNoWaitIsAddedWithoutItsSignal(t *testing.T) {
	for _, body := range []string{"#cloud-config\n{}", "#!/usr/bin/python3\npass", "#!/bin/sh\ndate\nexit 0", "#!/bin/sh\nreboot", "#!/bin/sh\nexec httpd", "#!/bin/sh\necho \\\n"} {
		if fixed := withWait(t, hot+node(edit.Scalar(body))); fixed != "" {
			t.Errorf("%q has a fix:\n%s", body, fixed)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, c := range findingCases[:len(findingCases)-1] {
		f.Add(c[0])
	}
	for _, text := range fixable {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := checkText(text)
		for _, finding := range result.Findings {
			if at := finding.Range(); at.End > len(finding.File.Text) {
				t.Errorf("%s is at %v", finding.Code, at)
			}
			if finding.Fixes != nil {
				finding.Fixes()
			}
		}
		for _, m := range result.Measures {
			if m.Entry == nil || m.Uncertain > m.Used {
				t.Errorf("%+v", m)
			}
		}
	})
}
