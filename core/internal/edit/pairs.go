package edit

import (
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// Pair turns the block of scalars at path into a list whose items have a name and a value.
func (e *Editor) Pair(path []string) *Editor {
	entry, _ := e.find(path)
	if e.failed = e.failed || entry.Value.Aliased || entry.Value.Kind != tree.Map || entry.Value.Style == tree.Flow; e.failed {
		return e
	}
	var text strings.Builder
	at := entry.Value.Start
	for _, child := range entry.Value.Entries {
		key := child.KeyRange
		if e.failed = child.Merged || child.End > e.line(key.Start).End; e.failed {
			return e
		}
		text.WriteString(e.file.Text[at:key.Start] + "- name: " + keyLike(e.file.Slice(key), child.Key) + "\n" + strings.Repeat(" ", e.column(key.Start)+2) + "value")
		at = key.End
	}
	e.replace(source.Range{Start: entry.Value.Start, End: at}, text.String())
	return e
}
