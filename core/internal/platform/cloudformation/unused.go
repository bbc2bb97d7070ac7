package cloudformation

import (
	"strings"

	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// checkUnused reports the parameters, mappings and conditions that nothing refers to.
func (t *template) checkUnused() {
	used := map[string]map[string]bool{"Parameters": {}, "Mappings": {}, "Conditions": {}}
	// A macro or an included file can use anything, and a computed name any mapping.
	macro, anyMapping := false, false
	stack.Walk(t.Root.At("Transform").Node(), func(node *tree.Node) {
		macro = macro || node.Kind == tree.String && node.Text != "AWS::Serverless-2016-10-31"
	})
	stack.References(t.doc.Root, func(name string) { used["Parameters"][name] = true })
	stack.Walk(t.doc.Root, func(node *tree.Node) {
		used["Conditions"][node.TextAt("Condition")] = true
		function, entry := stack.CallOf(node)
		if entry != nil {
			node = entry.Value
		}
		switch first := node.Get("0"); {
		case function == "Condition":
			used["Conditions"][node.Text] = true
		case function == "If":
			used["Conditions"][node.TextAt("0")] = true
		case function == "FindInMap" && first != nil:
			used["Mappings"][first.Text] = true
			anyMapping = anyMapping || first.Tag != "" || !first.IsScalar()
		case function == "ValueOf":
			used["Parameters"][node.TextAt("0")] = true
		case function == "Transform", node.Entry("Fn::Transform") != nil, strings.HasPrefix(function, "Rain::"):
			macro = true
		}
	})
	for _, kind := range [][2]string{{"Parameters", "parameter"}, {"Mappings", "mapping"}, {"Conditions", "condition"}} {
		for _, p := range t.Root.At(kind[0]).Children() {
			if name := p.Entry.Key; !macro && !used[kind[0]][name] && (kind[0] != "Mappings" || !anyMapping) {
				t.Report("ignored/unread", report.Warning, p.Key(), "Nothing in the template uses the %s %s, so it has no effect. Use it, or remove it.", kind[1], name).
					Fixes = stack.Removal(t.doc, p)
			}
		}
	}
}
