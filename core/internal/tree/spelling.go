package tree

import (
	"slices"
	"strings"
)

// LooksLikeJSON reports whether text starts as a JSON object does, or with one of JSON's comments.
func LooksLikeJSON(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

// Respell gives each key the spelling of the known key that differs from it only
// in letter case. Two spellings of one key become a duplicate. Call it before the tree is shared.
func (d *Document) Respell(known func(path []string) []string) {
	d.typed = map[int]string{}
	d.respell(d.Root, nil, known)
}

func (d *Document) respell(node *Node, path []string, known func(path []string) []string) {
	if node.Kind == Map {
		names := known(path)
		if len(names) == 0 {
			return
		}
		written := node.Entries
		node.Entries = make([]Entry, 0, len(written))
		set := entrySet{node: node}
		for _, entry := range written {
			if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, entry.Key) }); i >= 0 && names[i] != entry.Key {
				d.typed[entry.KeyRange.Start], entry.Key = entry.Key, names[i]
			}
			if lost, replaced := set.put(entry); replaced && !lost.Merged {
				d.Duplicates = append(d.Duplicates, Duplicate{Child(Pointer(path), entry.Key), lost, entry})
			}
		}
	}
	for _, entry := range node.Entries {
		d.respell(entry.Value, append(path, entry.Key), known)
	}
}

// IsRespelled reports whether Respell changed any key.
func (d *Document) IsRespelled() bool { return len(d.typed) > 0 }

// AsTyped returns a path in the file's own spelling. last, if not nil, is the
// entry that it ends at, which may be a duplicate that the tree has lost.
func (d *Document) AsTyped(path []string, last *Entry) []string {
	if !d.IsRespelled() {
		return path
	}
	path = slices.Clone(path)
	for i, node := 0, d.Root; i < len(path); i++ {
		entry := node.Entry(path[i])
		if i == len(path)-1 && last != nil {
			entry = last
		}
		if entry == nil {
			break
		}
		if typed, ok := d.typed[entry.KeyRange.Start]; ok && entry.KeyRange.Len() > 0 {
			path[i] = typed
		}
		node = entry.Value
	}
	return path
}
