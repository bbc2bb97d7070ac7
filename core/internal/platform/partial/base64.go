package partial

import (
	"encoding/base64"
	"strings"
)

// Base64 encodes t. Each part grows in proportion.
func (t Text) Base64() Text {
	text, known := t.Likely()
	content := Hole
	if known {
		content = base64.StdEncoding.EncodeToString([]byte(text))
	}
	encoded := t.Resized(content, base64.StdEncoding.EncodedLen(t.Least()), base64.StdEncoding.EncodedLen(t.Size()))
	encoded.encodes = &t
	return encoded
}

// Decoded undoes base64. It reports false for text that is known and is not base64.
func (t Text) Decoded() (Text, bool) {
	if t.encodes != nil {
		return *t.encodes, true
	}
	least := max(t.Least()/4*3-2, 0)
	text, known := t.Likely()
	if !known {
		return t.Resized(Hole, least, t.Size()/4*3), true
	}
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return t, false
	}
	if _, certain := t.Exact(); certain {
		least = len(data)
	}
	return t.Resized(string(data), min(least, len(data)), len(data)), true
}

// Resized is the result of a function of all of t, whose size t's parts share
// in proportion. content is Hole when the result is not known.
func (t Text) Resized(content string, least, likely int) Text {
	_, certain := t.Exact()
	certain = certain && content != Hole
	resized := Text{Parts: make([]Part, max(len(t.Parts), 1))}
	copy(resized.Parts, t.Parts)
	total, before, given := int64(t.Size()), int64(0), 0
	for i := range resized.Parts {
		part := &resized.Parts[i]
		before += int64(part.Likely)
		upTo := likely
		if total > 0 {
			upTo = int(int64(likely) * before / total)
		}
		part.Text, part.Certain, part.Likely = "", certain, upTo-given
		part.Least = min(least, part.Likely)
		given, least = upTo, least-part.Least
	}
	resized.Parts[0].Text = content
	return resized
}
