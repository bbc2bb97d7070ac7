// Package cloudformation checks CloudFormation templates, in JSON or in YAML with short tags.
package cloudformation

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Platform is CloudFormation.
var Platform = check.Platform{Limits: limits.All, Name: "cloudformation", Recognise: recognise, Check: checkFiles}

var (
	resourcesKey = pattern.Lazy(`(?m)^["']?Resources["']?\s*:|"Resources"\s*:`)
	awsType      = pattern.Lazy(`Type["']?\s*:\s*["']?(AWS|Custom|Alexa)::`)
	versionKey   = pattern.Lazy(`(?m)^["']?AWSTemplateFormatVersion|"AWSTemplateFormatVersion"\s*:`)
)

func recognise(file *source.File) bool {
	text := file.Text
	return (strings.Contains(text, "AWSTemplateFormatVersion") && versionKey().MatchString(text) ||
		strings.Contains(text, "Resources") && resourcesKey().MatchString(text) && awsType().MatchString(text)) &&
		!stack.IsHeat(text)
}

// template is one file, and what has been found in it.
type template struct {
	doc *tree.Document
	*check.Result
	*stack.Evaluator
	unpacked map[string]bootData
	// resources are listed once, because each wait looks at all of them.
	resources []stack.Place
}

func checkFiles(input check.Input) check.Result {
	var result check.Result
	for _, file := range input.Files {
		doc, err := stack.Parse(file)
		if result.Failed(err) {
			continue
		}
		t := &template{doc: doc, Result: &result, Evaluator: stack.NewEvaluator(doc, &partial.Budget{}), unpacked: map[string]bootData{}}
		t.resources = t.Root.At("Resources").Children()
		t.measure()
		t.checkWaits()
		t.checkUnused()
		if t.Budget.Exhausted() {
			result.Errors = append(result.Errors, stack.TooMuchWork(file))
		}
	}
	return result
}
