package hint

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// DeadDefaults finds, in a survey of a chart's own values.yaml, the defaults that no template can read.
func (s *Survey) DeadDefaults() []Ignored {
	var dead []Leaf
	for _, leaf := range s.Unused {
		// A parent chart reads these two: in import-values, and as the usual condition.
		forParent := leaf.Path[0] == "exports" || len(leaf.Path) == 1 && leaf.Path[0] == "enabled"
		if !forParent && leaf.Use == 0 && !s.isImported(leaf.Path) && s.Reach().Knows(leaf.Path) == reach.Unreachable {
			dead = append(dead, leaf)
		}
	}
	var found []Ignored
	for _, block := range s.Cover(dead) {
		found = append(found, s.Ignore(block, Unread, report.Warning, "%s has a default, but no template can read it.", block.Name()))
	}
	return found
}

// isImported reports whether import-values may copy path out of a subchart.
func (s *Survey) isImported(path []string) bool {
	for _, dependency := range s.Root.Chart.Metadata.Dependencies {
		if len(dependency.ImportValues) > 0 && (path[0] == dependency.Name || path[0] == dependency.Alias) {
			return true
		}
	}
	return false
}

// DeadQuestions finds the variables of a Rancher questions.yaml that neither a template nor another question reads.
func (c *Catalog) DeadQuestions(doc *tree.Document) []report.Diagnostic {
	type question struct {
		pointer string
		node    *tree.Node
	}
	var questions []question
	var conditions []string
	var collect func(list *tree.Node, pointer string)
	collect = func(list *tree.Node, pointer string) {
		if list == nil {
			return
		}
		for _, item := range list.Entries {
			questions = append(questions, question{tree.Child(pointer, item.Key), item.Value})
			conditions = append(conditions, strings.FieldsFunc(item.Value.TextAt("show_if"), func(r rune) bool { return strings.ContainsRune("=!&|()<> ", r) })...)
			collect(item.Value.Get("subquestions"), tree.Child(pointer, item.Key)+"/subquestions")
		}
	}
	collect(doc.Root.Get("questions"), "/questions")

	var found []report.Diagnostic
	for _, q := range questions {
		variable := q.node.TextAt("variable")
		if variable == "" || q.node.Get("subquestions") != nil || slices.Contains(conditions, variable) {
			continue
		}
		path := SplitName(variable)
		if len(path) > 0 && !strings.ContainsAny(variable, `"'\`) && c.Reach().Knows(path) == reach.Unreachable {
			found = append(found, report.Diagnostic{
				Code: Unread, Severity: report.Warning, Pointer: q.pointer + "/variable", At: doc.File.Locate(q.node.Get("variable").Range),
				Message: fmt.Sprintf("This question sets %s, which no template can read.", variable),
			})
		}
	}
	return found
}
