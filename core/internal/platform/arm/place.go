package arm

import (
	"iter"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// place is a value in a file. The zero place is one that is absent, and has nothing in it.
type place struct{ check.Spot }

func rootOf(doc *tree.Document) place {
	entry := &tree.Entry{Value: doc.Root, End: doc.Root.End}
	entry.KeyRange.Start, entry.KeyRange.End = doc.Root.Start, doc.Root.Start
	return place{check.Spot{File: doc.File, Entry: entry}}
}

func (p place) exists() bool { return p.Entry != nil }

func (p place) is(kind tree.Kind) bool { return p.exists() && p.Entry.Value.Kind == kind }

func (p place) child(entry *tree.Entry) place {
	return place{check.Spot{File: p.File, Pointer: tree.Child(p.Pointer, entry.Key), Entry: entry}}
}

// nearest follows keys, in any letter case, as far as they lead.
func (p place) nearest(keys ...string) (found place, whole bool) {
	for _, key := range keys {
		if !p.exists() {
			return p, false
		}
		entry := p.Entry.Value.Field(key)
		if entry == nil {
			return p, false
		}
		p = p.child(entry)
	}
	return p, true
}

func (p place) get(keys ...string) place {
	if found, whole := p.nearest(keys...); whole {
		return found
	}
	return place{}
}

func (p place) text() string {
	if !p.exists() {
		return ""
	}
	return p.Entry.Value.Text
}

// named reports whether the place's own key is name.
func (p place) named(name string) bool { return strings.EqualFold(p.Entry.Key, name) }

func (p place) children() iter.Seq[place] {
	return func(yield func(place) bool) {
		for i := 0; p.exists() && i < len(p.Entry.Value.Entries); i++ {
			if !yield(p.child(&p.Entry.Value.Entries[i])) {
				return
			}
		}
	}
}

// isLoops reports whether p is a `copy` that makes lists beside it, and not a property of that name.
func (p place) isLoops() bool {
	return p.is(tree.List) && p.named("copy") && len(p.Entry.Value.Entries) > 0 && p.Entry.Value.Entries[0].Value.Field("input") != nil
}
