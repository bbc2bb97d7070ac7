package hint

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/eval"
	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/spell"
	"throughline/core/internal/tree"
)

// The codes of ignored values.
const (
	Unknown     = "ignored/unknown"
	Misplaced   = "ignored/misplaced"
	SwitchedOff = "ignored/switched-off"
	Swallowed   = "ignored/swallowed"
	Overridden  = "ignored/overridden"
	Duplicate   = "ignored/duplicate"
	Unread      = "ignored/unread"
	Unsupported = "ignored/unsupported"
)

// Ignored is a block of values with no effect.
type Ignored struct {
	report.Diagnostic
	Block
	Survey *Survey
	// Nearest are the known keys that an unknown one may stand for, and MovedTo is where a schema says that a key now is.
	Nearest, MovedTo []string
	// Kin is a known key with a longer or shorter name. It is more of a guess than the nearest.
	Kin string
	// IfUnread takes the diagnostic's place in the second phase. It calls a key unknown that only a render can tell from one that is switched off.
	IfUnread *report.Diagnostic
}

// Ignore makes a finding of a block.
func (s *Survey) Ignore(block Block, code string, severity report.Severity, format string, args ...any) Ignored {
	return Ignored{Diagnostic: block.Diagnostic(code, severity, fmt.Sprintf(format, args...)), Block: block, Survey: s}
}

// PresenceMatters reports whether a template looked at one of the block's keys, though not at its value.
func (b Block) PresenceMatters() bool {
	return slices.ContainsFunc(b.Leaves, func(leaf Leaf) bool { return leaf.Use&eval.Present != 0 })
}

// Suggestions cost a comparison with every known key, so a file of thousands of strangers gets only so many.
const maxSuggested = 200

const maxCompared = 20_000

// MaxFindings is how many of one kind are worth making. Fewer than that are shown.
const MaxFindings = 2000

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

// Waiting is the finding for a block that other settings might let through.
func (s *Survey) Waiting(block Block) Ignored {
	return s.Ignore(block, SwitchedOff, report.Hint, "%s has no effect with the other settings as they are.%s", block.Name(), s.Doubt(block))
}

// Doubt is a sentence for an ignored block where any key would do, but one is a slip away from a known key.
func (s *Survey) Doubt(block Block) string {
	for _, leaf := range block.Leaves {
		for depth := len(block.Path); depth <= len(leaf.Path) && s.compared < maxCompared; depth++ {
			if meant := s.slip(leaf.Path[:depth]); meant != "" {
				return fmt.Sprintf(" And by %s, did you mean %s?", leaf.Path[depth-1], meant)
			}
		}
	}
	return ""
}

// slip returns the known key that the last key of path narrowly misses, or "".
func (s *Survey) slip(path []string) string {
	parent, key := path[:len(path)-1], path[len(path)-1]
	if _, isDefault := s.Default(path); isDefault || s.Reach().Knows(path) == reach.Named {
		return ""
	}
	known := s.unsortedKeys(parent)
	s.compared += len(known) + 1
	if slices.Contains(known, key) {
		return ""
	}
	for _, near := range spell.Nearest(key, known) {
		if spell.IsSlip(key, near) && s.Layer.Doc.Root.Get(parent...).Entry(near) == nil {
			return near
		}
	}
	return ""
}

// isBlank reports whether a leaf asks for nothing.
func isBlank(leaf Leaf) bool {
	return !leaf.Entry.Value.IsScalar() || leaf.Entry.Value.Kind == tree.Null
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
	return len(path) == 0 || c.inUse[tree.Pointer(path)] || len(c.Asked(path)) > 0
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
		for _, name := range c.Declared(parent) {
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
	named, itemKeys := c.Reach().Keys(parent), c.Reach().ItemKeys(parent)
	if c.Reach().TakesAll() && len(named) > 0 && len(c.Declared(parent)) > 0 {
		return slices.ContainsFunc(block.Entry.Value.Entries, func(e tree.Entry) bool { return slices.Contains(itemKeys, e.Key) })
	}
	return c.Uses[block.Place()] != 0 || knows == reach.FreeForm && (len(named) == 0 || len(itemKeys) > 0)
}

// suggest names the key that an unknown one may stand for. Keys that the file does not have yet come first.
func (c *classifier) suggest(verdict *Ignored) {
	parent, key := verdict.Path[:len(verdict.Path)-1], verdict.Path[len(verdict.Path)-1]
	siblings, known := verdict.Doc.Root.Get(parent...), c.unsortedKeys(parent)
	var fresh, taken []string
	for _, near := range spell.Nearest(key, known) {
		if siblings.Entry(near) == nil {
			fresh = append(fresh, near)
		} else {
			taken = append(taken, near)
		}
	}
	var meant string
	if verdict.Nearest = slices.Concat(fresh, taken); len(verdict.Nearest) > 0 {
		meant = verdict.Nearest[0]
	} else if kin := spell.Kin(key, known); kin != "" && siblings.Entry(kin) == nil {
		verdict.Kin, meant = kin, kin
	} else {
		return
	}
	verdict.Message += fmt.Sprintf(" Did you mean %s?", meant)
}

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
