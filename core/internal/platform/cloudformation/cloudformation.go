// Package cloudformation checks CloudFormation templates, in JSON or in YAML with short tags.
package cloudformation

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Platform is CloudFormation.
var Platform = check.Platform{Name: "cloudformation", Recognise: recognise, Check: checkFiles}

var (
	resourcesKey = regexp.MustCompile(`(?m)^["']?Resources["']?\s*:|"Resources"\s*:`)
	awsType      = regexp.MustCompile(`Type["']?\s*:\s*["']?(AWS|Custom|Alexa)::`)
	heatMark     = regexp.MustCompile(`HeatTemplateFormatVersion|heat_template_version|Type["']?\s*:\s*["']?OS::`)
	versionKey   = regexp.MustCompile(`(?m)^["']?AWSTemplateFormatVersion|"AWSTemplateFormatVersion"\s*:`)
	jsonStart    = regexp.MustCompile(`^\s*\{\s*"`)
)

func recognise(file *source.File) bool {
	text := file.Text
	return (strings.Contains(text, "AWSTemplateFormatVersion") && versionKey.MatchString(text) ||
		strings.Contains(text, "Resources") && resourcesKey.MatchString(text) && awsType.MatchString(text)) &&
		(!strings.Contains(text, "OS::") && !strings.Contains(text, "eatTemplate") && !strings.Contains(text, "heat_") || !heatMark.MatchString(text))
}

func parse(file *source.File) (*tree.Document, error) {
	if !jsonStart.MatchString(file.Text) {
		return tree.ParseAll(file)
	}
	return tree.ParseJSON(file, tree.JSONSyntax{})
}

// template is one file, and what has been found in it.
type template struct {
	doc *tree.Document
	*check.Result
	root                              place
	parameters, resources, conditions map[string]place
	decided                           map[string]truth
	unpacked                          map[string]bootData
	budget                            partial.Budget
}

func checkFiles(input check.Input) check.Result {
	var result check.Result
	for _, file := range input.Files {
		doc, err := parse(file)
		if fault, failed := errors.AsType[*report.Diagnostic](err); failed {
			result.Errors = append(result.Errors, fault)
			continue
		}
		t := &template{doc: doc, Result: &result, decided: map[string]truth{}, unpacked: map[string]bootData{}}
		t.root = place{File: file, Entry: &tree.Entry{Value: doc.Root}}
		t.parameters, t.resources, t.conditions = t.root.at("Parameters").byKey(), t.root.at("Resources").byKey(), t.root.at("Conditions").byKey()
		t.measure()
		t.checkWaits()
		t.checkUnused()
		if t.budget.Exhausted() {
			result.Errors = append(result.Errors, file.Errorf(source.Range{}, "input/too-much-work",
				"This template's functions build too much text to follow. Look for a value that is substituted into itself many times over."))
		}
	}
	return result
}

func (t *template) report(code string, severity report.Severity, at check.Spot, format string, args ...any) *check.Finding {
	t.Findings = append(t.Findings, check.Finding{Code: code, Severity: severity, Spot: at, Message: fmt.Sprintf(format, args...)})
	return &t.Findings[len(t.Findings)-1]
}
