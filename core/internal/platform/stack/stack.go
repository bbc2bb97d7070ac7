// Package stack holds what CloudFormation and Heat have in common: the syntax
// of their templates, AWS's functions and conditions, and the choice of gauges.
package stack

import (
	"slices"
	"strings"

	"throughline/core/internal/check"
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
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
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

// Gauges are the measures worth showing.
type Gauges []check.Measure

// Add keeps each measure at 90% or more, and otherwise the fullest of its limit.
func (g *Gauges) Add(m check.Measure) {
	if m.Used*10 < m.Limit.Max*9 {
		if i := slices.IndexFunc(*g, func(known check.Measure) bool { return known.Limit == m.Limit }); i >= 0 {
			if m.Used > (*g)[i].Used {
				(*g)[i] = m
			}
			return
		}
	}
	*g = append(*g, m)
}
