package hint

import (
	"slices"

	"throughline/core/internal/eval"
	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// Classify explains the unused leaves. After a failed render, which leaves
// reads out, it keeps to what no template could read under any values.
func (s *Survey) Classify(leaves []Leaf, isPack, complete bool) []Ignored {
	c := s.classifier(isPack)
	var whole []*Ignored
	var unread, presence, waiting []Leaf
	for _, leaf := range leaves {
		if len(whole) > MaxFindings {
			break
		}
		verdict, unreachable := c.judge(leaf)
		switch {
		case verdict != nil:
			if len(verdict.Leaves) == 0 {
				whole = append(whole, verdict)
			}
			verdict.Leaves = append(verdict.Leaves, leaf)
		case isBlank(leaf):
		case unreachable:
			unread = append(unread, leaf)
		case !complete:
		default:
			plans := s.Reach().Plans(leaf.Path, s.Catalog)
			if NeedsCluster(plans) {
				continue
			}
			if leaf.Use&eval.Present != 0 && !slices.ContainsFunc(plans, func(p reach.Plan) bool { return len(p.Needed) > 0 }) {
				presence = append(presence, leaf)
			} else {
				waiting = append(waiting, leaf)
			}
		}
	}

	var found []Ignored
	for _, verdict := range whole {
		harmless := verdict.Nearest == nil && !slices.ContainsFunc(verdict.Leaves, func(leaf Leaf) bool { return !isBlank(leaf) })
		if !harmless && (complete || s.Reach().Knows(verdict.Path) == reach.Unreachable) {
			found = append(found, *verdict)
		}
	}
	for _, block := range s.Cover(unread) {
		if isPack {
			found = append(found, s.Ignore(block, Unsupported, report.Warning, "%s has no effect: this pack does not render it.", block.Name()))
		} else {
			found = append(found, s.Ignore(block, Unread, report.Warning, "%s is declared by the chart, but no template reads it.%s", block.Name(), s.Doubt(block)))
		}
	}
	for _, block := range s.Cover(presence) {
		found = append(found, s.Ignore(block, Unread, report.Warning, "The value of %s is never read: only the key's presence matters.", block.Name()))
	}
	for _, block := range s.Cover(waiting) {
		found = append(found, s.Waiting(block))
	}
	return found
}

// Strangers finds the unknown keys above leaves that were looked at, as a chart that merges all its values looks at each.
func (s *Survey) Strangers(leaves []Leaf) (found []*Ignored, rest []Leaf) {
	c := s.classifier(false)
	c.skipped = nil
	for _, leaf := range leaves {
		verdict, _ := c.judge(leaf)
		if verdict == nil {
			rest = append(rest, leaf)
			continue
		}
		if verdict.Leaves = append(verdict.Leaves, leaf); len(verdict.Leaves) == 1 {
			found = append(found, verdict)
		}
	}
	return found, rest
}

type classifier struct {
	*Survey
	isPack    bool
	verdicts  map[string]*Ignored
	declared  map[string]map[string]bool
	suggested int
	// skipped are the pointers of the blocks that are not judged as a whole.
	skipped map[string]bool
}

func (s *Survey) classifier(isPack bool) *classifier {
	return &classifier{Survey: s, isPack: isPack, verdicts: map[string]*Ignored{}, declared: map[string]map[string]bool{}, skipped: s.inUse}
}

// judge goes down a leaf's path. It returns the verdict on the first key that
// is at fault as a whole, or else whether a declared key on the way is unreadable.
func (c *classifier) judge(leaf Leaf) (verdict *Ignored, unreachable bool) {
	pointer := ""
	for depth := range leaf.Path {
		parent := pointer
		if pointer = tree.Child(pointer, leaf.Path[depth]); c.skipped[pointer] {
			continue
		}
		verdict, known := c.verdicts[pointer]
		if !known {
			verdict = c.judgeKey(leaf, depth, parent)
			c.verdicts[pointer] = verdict
		}
		if verdict != nil {
			return verdict, false
		}
		// A pack's schema may have more to say further down.
		if !c.isPack && c.isUnreachable(leaf.Path[:depth+1]) {
			return nil, true
		}
	}
	return nil, c.isUnreachable(leaf.Path)
}

func (c *classifier) isUnreachable(path []string) bool {
	knows := c.Reach().Knows(path)
	// A pack that goes through a table of its keys would have found this one, were it in the table.
	return knows == reach.Unreachable || c.isPack && knows == reach.Computed && c.isConsulted(path[:len(path)-1]) && c.Annotation(path, "description") == nil
}

// isConsulted reports whether templates looked up keys in the map at path.
func (c *classifier) isConsulted(path []string) bool {
	return len(path) == 0 || c.inUse[tree.Pointer(path)] || len(c.askedKeys(path)) > 0
}

func (c *classifier) judgeKey(leaf Leaf, depth int, parentPointer string) *Ignored {
	block := Block{Key: leaf.Ancestor(depth + 1)}
	parent, key := leaf.Path[:depth], leaf.Path[depth]
	if c.isPack {
		if verdict := c.annotated(block); verdict != nil {
			return verdict
		}
	}
	if _, known := c.declared[parentPointer]; !known {
		c.declared[parentPointer] = map[string]bool{}
		for _, name := range c.declaredKeys(parent) {
			c.declared[parentPointer][name] = true
		}
	}
	knows := c.Reach().Knows(block.Path)
	if knows == reach.Named || block.Entry.KeyRange.Len() == 0 || c.declared[parentPointer][key] {
		return nil
	}
	// Where any key could be read, one is only a stranger among keys that are read by name.
	meant := ""
	if c.compared < maxCompared && knows != reach.Unreachable && len(c.Reach().Keys(parent)) > 0 {
		meant = c.slip(block.Path)
	}
	missesName := meant != "" && slices.Contains(c.Reach().Keys(parent), meant)
	if knows > reach.Walked && (!missesName && !c.isConsulted(parent) || c.mayBeItem(block, knows) || NeedsCluster(c.Reach().Plans(leaf.Path, c.Catalog))) {
		return nil
	}
	verdict := c.Ignore(block, Unknown, report.Warning, "%s is ignored: no template reads a key of that name here.", block.Name())
	if c.suggested += 1 + len(c.declared[parentPointer])/manyKeys; c.suggested <= maxSuggested {
		c.suggest(&verdict)
	}
	if knows > reach.Walked && !missesName && !c.isPack {
		verdict.IfUnread, verdict.Diagnostic = new(verdict.Diagnostic), c.Waiting(block).Diagnostic
	}
	return &verdict
}

// mayBeItem reports whether a key that no template names may be a name of the user's own choice.
func (c *classifier) mayBeItem(block Block, knows reach.Knowledge) bool {
	parent := block.Path[:len(block.Path)-1]
	named := c.Reach().Keys(parent)
	if c.Reach().TakesAll() && len(named) > 0 && len(c.declaredKeys(parent)) > 0 {
		return c.LooksLikeItem(block.Entry.Value, parent)
	}
	return c.Uses[block.Place()] != 0 || knows == reach.FreeForm && (len(named) == 0 || len(c.Reach().ItemKeys(parent)) > 0)
}
