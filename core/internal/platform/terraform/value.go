package terraform

import (
	"math"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
)

type kind uint8

const (
	unknown kind = iota
	null
	text
	number
	boolean
	list
	object
)

// value is what is known of an expression before a plan. The zero value is unknown, and may be null.
type value struct {
	kind kind
	// content is a scalar as Terraform would convert it to a string.
	content partial.Text
	items   []item
	// assumed is true for what rests on a variable's default. It holds for the items too.
	assumed bool
	// resource is the address of the resource that an unknown value belongs to.
	resource string
}

// item is an element of a list or an object.
type item struct {
	key, value value
	at         *setting
}

func scalar(of kind, content string, at check.Spot) value {
	return value{kind: of, content: partial.Known(content, at)}
}

func truth(is bool, at check.Spot) value { return scalar(boolean, strconv.FormatBool(is), at) }

func literal(v cty.Value, at check.Spot) value {
	switch {
	case !v.IsKnown():
	case v.IsNull():
		return value{kind: null}
	case v.Type() == cty.String:
		return scalar(text, v.AsString(), at)
	case v.Type() == cty.Bool:
		return truth(v.True(), at)
	case v.Type() == cty.Number:
		if n, _ := v.AsBigFloat().Float64(); math.Abs(n) < 1<<53 {
			return scalar(number, strconv.FormatFloat(n, 'f', -1, 64), at)
		}
	}
	return value{}
}

func (v value) isScalar() bool { return v.kind == text || v.kind == number || v.kind == boolean }

// asText gives what is unknown no size, so that only known text counts against a limit.
func (v value) asText() partial.Text {
	switch {
	case !v.isScalar():
		return partial.Unknown(0, 0, check.Spot{})
	case v.assumed:
		return v.content.Assumed(0)
	}
	return v.content
}

// likely is a scalar's content with every variable at its default, if all of that is known.
func (v value) likely() (string, bool) {
	content, known := v.content.Likely()
	return content, known && v.isScalar()
}

func (v value) is(content string) bool {
	if v.content.Size() != len(content) {
		return false
	}
	likely, known := v.likely()
	return known && likely == content
}

// Terraform 0.11 wrote booleans as 1 and 0 too.
func (v value) isTrue() bool  { return v.is("true") || v.is("1") }
func (v value) isFalse() bool { return v.is("false") || v.is("0") }
func (v value) isOff() bool   { return v.kind == null || v.isFalse() }

func (v value) integer() (int, bool) {
	content, known := v.likely()
	n, err := strconv.Atoi(content)
	return n, known && err == nil
}

func (v value) isAssumed() bool {
	return v.assumed || slices.ContainsFunc(v.content.Parts, func(part partial.Part) bool { return !part.Certain && part.Text != partial.Hole })
}

// restingOn marks v as assumed if any of the values that chose it is.
func (v value) restingOn(others ...value) value {
	v.assumed = v.assumed || slices.ContainsFunc(others, value.isAssumed)
	return v
}

// elements are the items, each as assumed as the whole.
func (v value) elements() []item {
	if !v.assumed {
		return v.items
	}
	items := slices.Clone(v.items)
	for i := range items {
		items[i].key.assumed, items[i].value.assumed = true, true
	}
	return items
}
