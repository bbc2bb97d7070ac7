package chart

import (
	"strings"

	"throughline/core/internal/tree"
)

const (
	// maxParts bounds the time and memory that parsing a chart takes, which its size in bytes says little about.
	maxParts = 2_000_000
	// What a template, an action, and an item of YAML or JSON count for. A word in an action counts for one.
	fileParts   = 100
	actionParts = 5
	itemParts   = 4
)

// count adds a file that will be parsed to the chart's total.
func (b *builder) count(in input) error {
	switch {
	case in.parts > 0:
	case strings.HasPrefix(in.name, "templates/"):
		in.parts = fileParts + templateParts(in.raw.Text)
	case in.name == "values.yaml" || in.name == "values.schema.json":
		in.parts = 1 + itemParts*tree.CountItems(in.raw.Text)
	}
	return b.addParts(in.parts, in.raw.Path)
}

func (b *builder) addParts(parts int, path string) error {
	if b.parts += parts; b.parts > maxParts {
		return faultAt(path, "input/too-large", "With %s, the chart's templates, values and schemas have more than %d parts. Check its subcharts one at a time.", path, maxParts)
	}
	return nil
}

// templateParts is an estimate that is quick to make: it knows nothing of quotes.
func templateParts(text string) (parts int) {
	// Each use of a variable is looked for among all that are declared.
	parts = strings.Count(text, ":=") * strings.Count(text, "$") / 200
	for {
		_, rest, found := strings.Cut(text, "{{")
		if !found {
			return parts
		}
		var action string
		action, text, _ = strings.Cut(rest, "}}")
		if parts += actionParts; strings.HasPrefix(strings.TrimLeft(action, "- "), "/*") {
			continue
		}
		for i := 1; i < len(action); i++ {
			if c := action[i]; c == '|' || c == '(' || c > ' ' && action[i-1] <= ' ' {
				parts++
			}
		}
	}
}
