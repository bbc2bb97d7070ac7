// Package partial holds strings that are only partly known before a template
// is deployed, with the least and the likely size of each part.
package partial

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// Hole stands in a Sketch for text that is not known.
const Hole = "\uFFFC"

// Text is a string in parts. The zero value is the empty string. It never changes once made.
type Text struct {
	Parts []Part
	// encodes is the text that this one is the base64 of.
	encodes *Text
}

// Part is a stretch of text that one place in a file contributes.
type Part struct {
	// Text is the likely content, with a Hole wherever that is not known.
	Text string
	// Least and Likely are sizes in bytes.
	Least, Likely int
	// Certain is true when no deployment can give other content than Text.
	Certain bool
	Spot    check.Spot
}

// Known is text that stands in the template.
func Known(text string, at check.Spot) Text {
	return Text{Parts: []Part{{text, len(text), len(text), true, at}}}
}

// Unknown is text that only a deployment gives, such as a resource's id.
func Unknown(least, likely int, at check.Spot) Text {
	return Text{Parts: []Part{{Hole, least, max(least, likely), false, at}}}
}

// Assumed is t as a default, which a deployment may replace with text of least bytes or more.
func (t Text) Assumed(least int) Text {
	assumed := Text{Parts: make([]Part, len(t.Parts))}
	for i, part := range t.Parts {
		part.Least, part.Certain = min(least, part.Likely), false
		least -= part.Least
		assumed.Parts[i] = part
	}
	if t.encodes != nil {
		assumed.encodes = new(t.encodes.Assumed(max(assumed.Least()/4*3-2, 0)))
	}
	if len(t.Parts) == 0 {
		assumed.Parts = []Part{{}}
	}
	return assumed
}

// Either is a choice that only a deployment makes, and that likely goes the first way.
func Either(likely, other Text) Text {
	either := likely.Assumed(min(likely.Least(), other.Least()))
	if likely.encodes != nil && other.encodes != nil {
		either.encodes = new(Either(*likely.encodes, *other.encodes))
	}
	return either
}

// Concat joins texts with nothing between.
func Concat(texts ...Text) Text { return Join(texts, Text{}) }

// Join puts separator between texts.
func Join(texts []Text, separator Text) Text {
	if len(texts) == 1 {
		return texts[0]
	}
	if text, certain := separator.Exact(); certain && text == "" {
		separator = Text{}
	}
	joined := Text{Parts: make([]Part, 0, len(texts)*(1+len(separator.Parts)))}
	for i, text := range texts {
		if i > 0 {
			joined.Parts = append(joined.Parts, separator.Parts...)
		}
		joined.Parts = append(joined.Parts, text.Parts...)
	}
	return joined
}

// Least is the size that no deployment goes below.
func (t Text) Least() (size int) {
	for i := range t.Parts {
		size += t.Parts[i].Least
	}
	return size
}

// Size is the likely size.
func (t Text) Size() (size int) {
	for i := range t.Parts {
		size += t.Parts[i].Likely
	}
	return size
}

// Sketch is the likely content, with a Hole for each stretch that is not known.
func (t Text) Sketch() string {
	if len(t.Parts) == 1 {
		return t.Parts[0].Text
	}
	var sketch strings.Builder
	for i := range t.Parts {
		sketch.WriteString(t.Parts[i].Text)
	}
	return sketch.String()
}

// Likely returns the content when every default is taken, if all of that is known.
func (t Text) Likely() (string, bool) {
	sketch := t.Sketch()
	return sketch, !strings.Contains(sketch, Hole)
}

// Exact returns the content, if no deployment can change it.
func (t Text) Exact() (string, bool) {
	for i := range t.Parts {
		if !t.Parts[i].Certain {
			return "", false
		}
	}
	return t.Sketch(), true
}

// Shares sums the likely size by place, in order of first appearance.
func (t Text) Shares() []check.Share {
	var shares []check.Share
	index := map[*tree.Entry]int{}
	for _, part := range t.Parts {
		if part.Likely == 0 || part.Spot.Entry == nil {
			continue
		}
		if i, seen := index[part.Spot.Entry]; seen {
			shares[i].Size += part.Likely
		} else {
			index[part.Spot.Entry] = len(shares)
			shares = append(shares, check.Share{Spot: part.Spot, Size: part.Likely})
		}
	}
	return shares
}

// Measure is t's size in bytes against a limit.
func (t Text) Measure(limit *check.Limit, subject string, at check.Spot) check.Measure {
	size := t.Size()
	return check.Measure{Limit: limit, Subject: subject, Used: size, Uncertain: size - t.Least(), Spot: at, Shares: t.Shares()}
}
