package heat

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
)

// replacement is a str_replace or Fn::Replace whose params are written out.
type replacement struct {
	template stack.Place
	params   []stack.Place
}

func (t *template) replacement(function string, argument stack.Place) (replacement, bool) {
	if function != "Replace" {
		return replacement{}, false
	}
	r := replacement{cmp.Or(argument.At("template"), argument.At("1")), t.entries(cmp.Or(argument.At("params"), argument.At("0")))}
	return r, r.template.Exists() && r.params != nil
}

// replace substitutes plain substrings, the longest first, and never inside a value that it has put in.
// It also returns the params that provably match nothing. Without fill, that is all it works out.
func (t *template) replace(r replacement, fill bool) (partial.Text, map[string]bool) {
	type piece struct {
		partial.Part
		done bool
	}
	source := t.Text(r.template)
	_, certain := source.Exact()
	var pieces []piece
	for _, part := range source.Parts {
		pieces = append(pieces, piece{part, part.Likely != len(part.Text) || strings.Contains(part.Text, partial.Hole)})
	}
	params := slices.SortedFunc(slices.Values(r.params), func(a, b stack.Place) int {
		return cmp.Or(len(b.Entry.Key)-len(a.Entry.Key), strings.Compare(a.Entry.Key, b.Entry.Key))
	})
	unmatched, whole := map[string]bool{}, source.Sketch()
	for _, param := range params {
		key := param.Entry.Key
		if key == "" || !t.budget.Spend(source) {
			continue
		}
		var value partial.Text
		if fill && strings.Contains(whole, key) {
			value = t.Text(param)
		}
		next, matched := make([]piece, 0, len(pieces)), false
		for _, p := range pieces {
			t.budget.Step()
			for !p.done {
				before, after, found := strings.Cut(p.Text, key)
				if !found || !t.budget.Spend(value) {
					break
				}
				next, matched = append(next, piece{Part: withText(p.Part, before)}), true
				put := value
				if !p.Certain {
					put = value.Assumed(0)
				}
				for _, part := range put.Parts {
					next = append(next, piece{part, true})
				}
				p.Part = withText(p.Part, after)
			}
			next = append(next, p)
		}
		// A param may also lie across two parts of a computed template.
		pieces, unmatched[key] = next, certain && !matched && (len(source.Parts) == 1 || !strings.Contains(whole, key))
	}
	text := partial.Text{Parts: make([]partial.Part, len(pieces))}
	for i, p := range pieces {
		text.Parts[i] = p.Part
	}
	return text, unmatched
}

func withText(part partial.Part, text string) partial.Part {
	part.Text, part.Likely, part.Least = text, len(text), 0
	if part.Certain {
		part.Least = len(text)
	}
	return part
}
