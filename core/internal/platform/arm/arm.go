// Package arm checks Azure Resource Manager templates and their parameter files.
package arm

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Platform is Azure Resource Manager.
var Platform = check.Platform{Limits: limits.All, Name: "arm", Recognise: recognise, Check: checkFiles}

var schemaKey = pattern.Lazy(`(?i)"\$schema"\s*:\s*"[^"]*deployment(Template|Parameters)\.json|"contentVersion"\s*:`)

// recognise takes JSON with ARM's keys at the top. Where it does not parse, they may be anywhere.
func recognise(file *source.File) bool {
	if !tree.LooksLikeJSON(file.Text) || !schemaKey().MatchString(file.Text) {
		return false
	}
	doc, err := parseFile(file)
	return err != nil || doc.Root.Field("contentVersion") != nil || strings.Contains(strings.ToLower(rootOf(doc).get("$schema").text()), "deployment")
}

func parseFile(file *source.File) (*tree.Document, error) {
	return tree.ParseJSON(file, tree.JSONSyntax{Comments: true, TrailingCommas: true, RawBreaks: true})
}

// checker holds what the checks of one input share.
type checker struct {
	check.Result
	budget partial.Budget
	depth  int
	// guesses counts the branches being evaluated that a deployment may not take.
	guesses int
	parsed  map[string]parsed
	// fullest has each limit's largest measure among those that are not near it.
	fullest check.Gauges
	// longest is the longest string that an expression gave.
	longest   partial.Text
	longestAt place
}

type parsed struct {
	*expression
	err error
}

func checkFiles(input check.Input) check.Result {
	c := &checker{parsed: map[string]parsed{}}
	var templates []place
	supplied := map[string]value{}
	for _, file := range input.Files {
		doc, err := parseFile(file)
		if c.Failed(err) {
			continue
		}
		c.reportDuplicates(doc)
		switch root := rootOf(doc); {
		case !root.is(tree.Map):
			c.Errors = append(c.Errors, file.Errorf(file.LineContent(1), "syntax/template", "An ARM template is a JSON object, with $schema and resources."))
		case strings.Contains(strings.ToLower(root.get("$schema").text()), "deploymentparameters"):
			c.readParameterFile(root, supplied)
		default:
			templates = append(templates, root)
		}
	}
	for _, template := range templates {
		s := c.newScope(template)
		s.supplied = supplied
		s.checkExpressions()
		frame{scope: s}.checkTemplate(template, true)
		if file := template.File; c.budget.Exhausted() {
			c.Errors = append(c.Errors, file.Errorf(file.LineContent(1), "input/too-large",
				"This template's expressions grow past what Throughline evaluates, so its sizes are not all measured. Look for variables that repeat each other many times."))
		}
	}
	if c.longestAt.exists() {
		c.measure(lengthOf(c.longest, stringLength, "the longest string of an expression", c.longestAt))
	}
	c.Measures = append(c.Measures, c.fullest...)
	return c.Result
}

// readParameterFile takes strings as they stand: a parameter file has no expressions.
func (c *checker) readParameterFile(root place, supplied map[string]value) {
	size := check.Measure{Limit: parameterFileSize, Subject: "the parameter file", Used: len(root.File.Text), Spot: root.Spot}
	for parameter := range root.get(parameters).children() {
		size.Shares = append(size.Shares, check.Share{Spot: parameter.Spot, Size: parameter.Entry.Value.Len()})
		if at := parameter.get("value"); at.is(tree.String) {
			supplied[strings.ToLower(parameter.Entry.Key)] = textOf(partial.Known(at.text(), at.Spot))
		} else {
			supplied[strings.ToLower(parameter.Entry.Key)] = value{}
		}
	}
	c.measure(size)
}

func (c *checker) reportDuplicates(doc *tree.Document) {
	for i := range doc.Duplicates {
		duplicate := &doc.Duplicates[i]
		at := check.Spot{File: doc.File, Pointer: duplicate.Pointer, Entry: &duplicate.Lost, OnKey: true}
		c.Report("render/duplicate-key", report.Warning, at, "%s is set again on line %d. Keep one of the two.", duplicate.Lost.Key, doc.File.LineOf(duplicate.Winner.KeyRange.Start))
	}
}

func (c *checker) parse(text string) (*expression, error) {
	known, ok := c.parsed[text]
	if !ok {
		known.expression, known.err = parseExpression(text)
		c.parsed[text] = known
	}
	return known.expression, known.err
}

// measure keeps what is near its limit, every machine's boot data, and the fullest of the rest.
func (c *checker) measure(m check.Measure) {
	switch {
	case m.Used == 0:
	case m.IsNear() || m.Limit == customData:
		c.Measures = append(c.Measures, m)
	default:
		c.fullest.Add(m)
	}
}

// noteString prefers a string that is surely too long to one that is only likely so.
func (c *checker) noteString(text partial.Text, at place) {
	if text.Size() > c.longest.Size() && (text.Least() >= c.longest.Least() || c.longest.Least() <= maxStringLength) {
		c.longest, c.longestAt = text, at
	}
}

// lengthOf measures text in characters.
func lengthOf(text partial.Text, limit *check.Limit, subject string, at place) check.Measure {
	m := text.Measure(limit, subject, at.Spot)
	m.Used -= surplus(text)
	m.Uncertain = min(m.Uncertain, m.Used)
	return m
}
