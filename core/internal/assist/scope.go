package assist

import (
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/source"
)

// valuesChain returns the keys after .Values that end at offset. The last may be empty.
func valuesChain(file *source.File, offset int) ([]string, bool) {
	match := chainBefore().FindStringSubmatch(file.Text[file.LineRange(file.LineOf(offset)).Start:offset])
	if match == nil {
		return nil, false
	}
	return strings.Split(match[1], ".")[1:], true
}

// findChart returns the first instance, enabled or not, whose chart passes a test.
func findChart(instance *chart.Instance, matches func(*chart.Chart) bool) *chart.Instance {
	if matches(instance.Chart) {
		return instance
	}
	for _, sub := range instance.All() {
		if found := findChart(sub, matches); found != nil {
			return found
		}
	}
	return nil
}

// templateScope is where in the root's values a template's .Values is.
func templateScope(root *chart.Instance, path string) (scope []string, isTemplate bool) {
	owner := findChart(root, func(c *chart.Chart) bool {
		return slices.ContainsFunc(c.Templates, func(file chart.File) bool { return file.Path == path })
	})
	if owner == nil {
		return nil, false
	}
	return owner.Scope, true
}

// defaultsScope is the same for a subchart's values.yaml, and empty for any other config.
func defaultsScope(root *chart.Instance, path string) []string {
	if owner := findChart(root, func(c *chart.Chart) bool { return c.Defaults.Doc.File.Path == path }); owner != nil {
		return owner.Scope
	}
	return nil
}
