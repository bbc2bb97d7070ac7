// Package stack holds what CloudFormation and Heat have in common: the syntax
// of their templates, and AWS's functions and conditions.
package stack

import (
	"throughline/core/internal/edit"
	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

var (
	jsonStart   = pattern.Lazy(`^\s*(\{\s*"|\{?\s*/[/*])`)
	heatVersion = pattern.Lazy(`(?m)(^["']?|[{,]\s*"|^\{\s*)(HeatTemplateFormatVersion|heat_template_version)["']?\s*:`)
	resources   = pattern.Lazy(`(?m)^["']?[Rr]esources["']?\s*:|"[Rr]esources"\s*:`)
	heatType    = pattern.Lazy(`(?m)^[^#\n]*\b[Tt]ype["']?\s*:\s*["']?(OS|Rackspace)::`)
	// Heat's images have heat-cfntools, where Amazon's have aws-cfn-bootstrap.
	heatTools = pattern.Lazy(`(?m)^[^#\n]*-cfntools\b`)
)

// IsHeat reports whether a text is a template for Heat. One in AWS's format is known only by what it uses.
func IsHeat(text string) bool {
	has := func(words ...string) bool { return pattern.HasAny(text, words...) }
	return has("HeatTemplateFormatVersion", "heat_template_version") && heatVersion().MatchString(text) ||
		has("OS::", "Rackspace::") && resources().MatchString(text) && heatType().MatchString(text) ||
		has("-cfntools") && has("AWSTemplateFormatVersion") && heatTools().MatchString(text)
}

// Parse reads a template in JSON or YAML.
func Parse(file *source.File) (*tree.Document, error) {
	if !jsonStart().MatchString(file.Text) {
		return tree.ParseAll(file)
	}
	return tree.ParseJSON(file, tree.JSONSyntax{})
}

// TooMuchWork is the error for a template that exhausts its budget.
func TooMuchWork(file *source.File) *report.Diagnostic {
	return file.Errorf(source.Range{}, "input/too-much-work",
		"This template's functions build too much text to follow. Look for a value that is substituted into itself many times over.")
}

// Removal is the fix that deletes an entry.
func Removal(doc *tree.Document, p Place) func() []report.Fix {
	return func() []report.Fix {
		return edit.New(doc, Parse).Delete(tree.Path(p.Pointer)).Fix("Remove "+p.Entry.Key, false)
	}
}
