package heat

import (
	"strings"

	"throughline/core/internal/tree"
)

// sentSize estimates the size that Heat measures. The client sends a template's data, and Heat
// takes its length as Python prints it: with quotes and escapes, and no comments or indentation.
func sentSize(root *tree.Node) int {
	const ceiling = 1 << 29 // Aliases can multiply a size past any integer.
	aliased := map[*tree.Node]int{}
	var measure func(node *tree.Node) int
	measure = func(node *tree.Node) int {
		size, known := aliased[node]
		switch {
		case known:
			return size
		case node.Kind == tree.String:
			size = len(`''`) + len(node.Text) + strings.Count(node.Text, "\n") + strings.Count(node.Text, `\`)
		case node.IsScalar():
			size = len(node.Text)
		default:
			size = len("{}") + len(", ")*max(len(node.Entries)-1, 0)
		}
		for _, entry := range node.Entries {
			if size = min(size+measure(entry.Value), ceiling); node.Kind == tree.Map {
				size += len(entry.Key) + len(`'': `)
			}
		}
		if node.Aliased {
			aliased[node] = size
		}
		return size
	}
	return measure(root)
}
