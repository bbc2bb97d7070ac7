package reach

import "strings"

// spellings has each two keys that follow one another in a dotted string of the templates.
// The first is "" at the string's start, and Any where printf fills it in.
type spellings map[[2]string]bool

func (s spellings) add(text string) {
	if strings.ContainsAny(text, " \n") {
		return
	}
	before := ""
	for key := range strings.SplitSeq(text, ".") {
		s[[2]string{before, key}] = true
		if before = key; strings.Contains(key, "%") || key == "" {
			before = Any
		}
	}
}

// onlyByChance reports whether n is on a walk that no string in the templates leads to path.
// One helper that looks values up by their dotted names would otherwise count as a reader of every value.
func (m *Map) onlyByChance(n *node, path []string) bool {
	var start *node
	for ; n != nil; n = n.parent {
		if n.walked {
			start = n
		}
	}
	if start == nil {
		return false
	}
	path = path[len(start.parent.path()):]
	if len(path) == 1 {
		return !m.spelled[[2]string{"", path[0]}]
	}
	last := len(path) - 1
	return !m.spelled[[2]string{path[last-1], path[last]}] && !m.spelled[[2]string{Any, path[last]}]
}
