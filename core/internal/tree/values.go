package tree

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/source"
)

// ParseValues reads a values file as Helm 4 does: each document must be a map,
// and later ones merge over earlier ones. The root is always a Map.
func ParseValues(file *source.File) (*Document, error) {
	if err := CheckFile(file, maxItems); err != nil {
		return nil, err
	}
	parts, err := Split(file)
	if err != nil {
		return nil, err
	}
	all, size := merger{&Document{File: file, Root: &Node{Kind: Map}, limit: maxConfigValues}, map[*Node]*entrySet{}}, tally{limit: maxConfigValues}
	for _, part := range parts {
		doc, err := parse(file, part, &size)
		if err != nil {
			return nil, err
		}
		switch root := doc.Root; {
		case root.Kind == Null:
		case root.Kind != Map:
			return nil, file.Errorf(file.LineContent(file.LineOf(root.Start)), "syntax/values",
				"Values are written as `key: value` lines, but this is a %s.", root.Kind)
		case len(all.Root.Entries) == 0:
			all.Root, all.reparsable = root, doc.reparsable && part.End == len(file.Text)
		default:
			all.reparsable = false
			all.Root = all.overlay("", all.Root, root)
		}
		all.Stray = cmp.Or(all.Stray, doc.Stray)
		all.Duplicates = append(all.Duplicates, doc.Duplicates...)
	}
	return all.Document, nil
}

// Split cuts a file at its `---` lines, as Kubernetes' reader does.
func Split(file *source.File) ([]source.Range, error) {
	var parts []source.Range
	start, at := 0, 0
	for line := range strings.Lines(file.Text) {
		if rest, ok := strings.CutPrefix(line, "---"); ok {
			if rest = strings.TrimSpace(rest); rest != "" && rest[0] != '#' {
				return nil, file.Errorf(file.LineContent(file.LineOf(at)), "syntax/yaml", "Only a comment may follow --- on its line.")
			}
			parts = append(parts, source.Range{Start: start, End: at})
			start = at + len(line)
		}
		at += len(line)
	}
	return append(parts, source.Range{Start: start, End: at}), nil
}

// merger lays documents over one another.
type merger struct {
	*Document
	// copies are the maps that it has copied, and so may change: no alias shares them.
	copies map[*Node]*entrySet
}

func (m merger) overlay(pointer string, earlier, later *Node) *Node {
	entries := m.copies[earlier]
	if entries == nil {
		entries = &entrySet{node: new(*earlier)}
		entries.node.Entries = slices.Clone(earlier.Entries)
		m.copies[entries.node] = entries
	}
	for _, entry := range later.Entries {
		if i := entries.find(entry.Key); i >= 0 {
			if old := entries.node.Entries[i]; old.Value.Kind == Map && entry.Value.Kind == Map {
				entry.Value = m.overlay(Child(pointer, entry.Key), old.Value, entry.Value)
			} else {
				m.Duplicates = append(m.Duplicates, Duplicate{Child(pointer, entry.Key), old, entry})
			}
		}
		entries.put(entry)
	}
	return entries.node
}
