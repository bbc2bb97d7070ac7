package cloudformation

import (
	"fmt"
	"strings"
	"testing"

	"throughline/core/internal/check"
	"throughline/core/internal/source"
)

func checkText(text string) check.Result {
	return Platform.Check(check.Input{Files: []*source.File{{Path: "stack.yaml", Text: text}}})
}

func machine(count int, userData string) string {
	return fmt.Sprintf("Resources:\n  Host:\n    Type: AWS::EC2::Instance\n    CreationPolicy: {ResourceSignal: {Count: %d}}\n    Properties:\n      UserData: %s\n", count, userData)
}

const wait = "  Handle: {Type: AWS::CloudFormation::WaitConditionHandle}\n  Wait: {Type: AWS::CloudFormation::WaitCondition, Properties: {Handle: !Ref Handle}}\n"

func TestFindings(t *testing.T) {
	for text, want := range map[string]string{
		machine(1, `!Base64 "cfn-signal --resource Host"`):               "",
		machine(1, `!Base64 "cfn-signal --resource $NAME"`):              "",
		machine(1, `!Base64 {Ref: Script}`) + "Parameters: {Script: {}}": "",
		machine(1, `!Base64 {"Fn::Sub": "cfn-signal ${Handle}"}`) + wait: "",
		machine(1, `!Base64 "# cfn-signal --resource Host"`):             "wait/never-signalled warning",
		machine(1, `!Base64 "curl https://example.com | sh"`):            "wait/never-signalled hint",
		machine(1, `!Base64 "cfn-signal --resource Other"`):              "wait/broken warning",
		machine(2, `!Base64 "cfn-signal --resource Host"`):               "wait/broken warning",
		"Resources:\n" + wait: "wait/never-signalled warning",
		"Resources:\n" + wait + "  A: {DependsOn: [Wait], Metadata: !Ref Handle}": "wait/broken warning",
		"Parameters: {A: {}}\nOutputs: {B: {Value: !Sub '${!A}'}}":                "ignored/unread warning",
		"Conditions: {A: !Not [!Condition B], B: !Equals [a, b]}":                 "ignored/unread warning",
		"Mappings: {A: {}}":                     "ignored/unread warning",
		"Transform: Macro\nParameters: {A: {}}": "",
	} {
		result := checkText(text)
		var got []string
		for _, finding := range result.Findings {
			got = append(got, finding.Code+" "+string(finding.Severity))
		}
		if strings.Join(got, ", ") != want || result.Errors != nil {
			t.Errorf("%s\ngot %q %v, want %q", text, got, result.Errors, want)
		}
	}
}

func TestUserDataIsMeasuredAfterSubstitution(t *testing.T) {
	const rest = "Parameters: {P: {Default: abcde, MinLength: 2}}\nMappings: {M: {a: {b: xyz}}}\nConditions: {C: !Equals [!Ref P, abcde]}\n"
	for data, want := range map[string][2]int{
		`!Base64 {"Fn::Sub": "1${P}${!x}"}`:                            {10, 3},
		`{"Fn::Base64": !Sub ["${v}${v}", {v: !FindInMap [M, a, b]}]}`: {6, 0},
		`{"Fn::Base64": !Join ["--", [a, !Ref "AWS::NoValue", b]]}`:    {4, 0},
		`!If [C, !Base64 abcdefg, !Base64 ab]`:                         {7, 5},
		`aGVsbG8=`:                                                     {5, 0},
	} {
		var got [2]int
		for _, m := range checkText(machine(0, data) + rest).Measures {
			if m.Limit == userData {
				got = [2]int{m.Used, m.Uncertain}
			}
		}
		if got != want {
			t.Errorf("%s: size and uncertainty are %v, want %v", data, got, want)
		}
	}
}

func TestGrowthIsRefused(t *testing.T) {
	data := "x"
	for range 60 {
		data = `!Sub ["${a}${a}", {a: ` + data + `}]`
	}
	if result := checkText(machine(0, data)); len(result.Errors) != 1 || result.Errors[0].Code != "input/too-much-work" {
		t.Errorf("errors: %v", result.Errors)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(machine(1, `!If [C, !Join [a, [!Select [0, [b]]]], !Sub "${"]`) + wait + "Conditions: {C: !Or [!Condition C]}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range checkText(text).Measures {
			if m.Entry == nil || m.Uncertain < 0 && m.Used >= 0 || m.Uncertain > max(m.Used, 0) {
				t.Fatalf("%+v", m)
			}
		}
	})
}
