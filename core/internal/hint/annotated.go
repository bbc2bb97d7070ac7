package hint

import (
	"strings"

	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// annotated follows what a pack's schema says of a key.
func (c *classifier) annotated(block Block) *Ignored {
	if target, ok := c.Annotation(block.Path, "x-moved-to").(string); ok {
		to := tree.Path(target)
		for i, key := range to {
			if _, isIndex := tree.Index(block.Path[min(i, len(block.Path)-1)]); key == "*" && isIndex {
				to[i] = block.Path[i]
			} else if key == "*" {
				to[i] = "0"
			}
		}
		verdict := c.Ignore(block, Misplaced, report.Warning, "%s is ignored here: it belongs at %s.", block.Name(), tree.Dotted(to))
		verdict.MovedTo = to
		return &verdict
	}
	if target, ok := c.Annotation(block.Path, "x-target").(string); ok && target != c.Root.Chart.Metadata.Name {
		verdict := c.Ignore(block, Unsupported, report.Hint, "%s has no effect here: it is read only with target: %s.", block.Name(), target)
		return &verdict
	}
	reason, ok := c.Annotation(block.Path, "x-unsupported").(string)
	if !ok {
		return nil
	}
	verdict := c.Ignore(block, Unsupported, report.Warning, "%s has no effect. %s", block.Name(), strings.TrimSpace(reason))
	return &verdict
}
