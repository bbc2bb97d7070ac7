package arm

import (
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
)

type kind uint8

const (
	unknown kind = iota
	null
	boolean
	integer
	str
	array
	object
)

// largestSize keeps sums of sizes from overflowing, also where int has 32 bits.
const largestSize = 1 << 29

// value is what an expression gives, as far as that is known before a deployment. It never changes once made.
type value struct {
	kind kind
	// assumed is true for what a deployment may replace, such as a default. A string says so in its parts.
	assumed bool
	// number is 1 or 0 for a boolean.
	number int64
	text   partial.Text
	keys   []string
	items  []value
	// least and likely are the size of an array or an object as compact JSON.
	least, likely int
}

func textOf(text partial.Text) value { return value{kind: str, text: text} }
func numberOf(number int64) value    { return value{kind: integer, number: number} }

func truthOf(truth bool) value {
	if truth {
		return value{kind: boolean, number: 1}
	}
	return value{kind: boolean}
}

func arrayOf(items []value) value { return composite(array, nil, items) }

func composite(k kind, keys []string, items []value) value {
	frame := 1 + max(len(items), 1)
	for _, key := range keys {
		frame += len(key) + len(`"":`)
	}
	v := value{kind: k, keys: keys, items: items, least: frame, likely: frame}
	for _, item := range items {
		least, likely := item.size()
		v.least, v.likely = min(v.least+least, largestSize), min(v.likely+likely, largestSize)
	}
	return v
}

// size is that of v as compact JSON, without escapes.
func (v value) size() (least, likely int) {
	switch v.kind {
	case str:
		return v.text.Least() + 2, v.text.Size() + 2
	case array, object:
		return v.least, v.likely
	case null, boolean:
		least = len("true")
	case integer:
		least = len(strconv.FormatInt(v.number, 10))
	default:
		least = 1
	}
	return least, least
}

// assume marks v as only the likely value.
func (v value) assume() value {
	if v.kind == str {
		v.text = v.text.Assumed(0)
	}
	v.assumed, v.least = true, 0
	return v
}

// given is v as a result that holds only as surely as the values it was chosen by.
func (v value) given(premises ...value) value {
	if slices.ContainsFunc(premises, func(premise value) bool { return !premise.isSure() }) {
		return v.assume()
	}
	return v
}

// isSure does not look into arrays and objects, whose items say so themselves.
func (v value) isSure() bool {
	if v.kind == str {
		return !slices.ContainsFunc(v.text.Parts, func(part partial.Part) bool { return !part.Certain })
	}
	return v.kind != unknown && !v.assumed
}

// likelyText returns a string's content, if it is known once every default is taken.
func (v value) likelyText() (string, bool) {
	text, known := v.text.Likely()
	return text, known && v.kind == str
}

// asText is v as concat writes it.
func (v value) asText(at check.Spot) partial.Text {
	switch v.kind {
	case str:
		return v.text
	case integer:
		return textOf(partial.Known(strconv.FormatInt(v.number, 10), at)).given(v).text
	case boolean:
		return textOf(partial.Known([...]string{"False", "True"}[v.number], at)).given(v).text
	case array, object:
		return partial.Unknown(v.least, v.likely, at)
	default:
		return partial.Unknown(0, 1, at)
	}
}

// get follows properties, in any letter case.
func (v value) get(keys ...string) value {
	for _, key := range keys {
		i := slices.IndexFunc(v.keys, func(have string) bool { return strings.EqualFold(have, key) })
		if i < 0 {
			return value{}
		}
		v = v.items[i].given(v)
	}
	return v
}

func (v value) index(key value) value {
	if name, known := key.likelyText(); known {
		return v.get(name).given(key)
	}
	if v.kind == array && key.kind == integer && key.number >= 0 && key.number < int64(len(v.items)) {
		return v.items[key.number].given(v, key)
	}
	return value{}
}
