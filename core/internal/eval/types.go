package eval

import (
	"fmt"
	"reflect"
	"strings"

	"throughline/core/internal/value"
)

// Object is one of Helm's built-in objects that is not a plain map. It must be
// comparable, and equal only to an object with the same content.
type Object interface {
	// Member returns a field's data or a method's func, and nil when there is none.
	Member(name string) any
	// TypeName is what typeOf says.
	TypeName() string
}

// Collection is an Object that templates can also range over and index.
type Collection interface {
	// Contents returns a map[string]any or a []string.
	Contents() any
	Len() int
	// Kind is that of the contents.
	Kind() reflect.Kind
}

// Printer is an Object that prints differently on its own than through a function.
type Printer interface{ Print() string }

// open turns whatever can be ranged over into a map or a list.
func (r *run) open(v value.Value) value.Value {
	switch data := v.Data.(type) {
	case Collection:
		v = value.FromNative(data.Contents(), v.Trace)
		r.step(data.Len())
		for _, entry := range v.Map().Entries() {
			content, _ := entry.Value.Data.([]byte)
			r.charge(len(content))
		}
	case []byte:
		r.build(len(data) * itemBytes)
		items := make([]value.Value, len(data))
		for i, b := range data {
			items[i] = value.Of(b)
		}
		v.Data = value.NewList(items...)
	}
	return v
}

// isTrue is the truth of `if`, and the opposite of `empty`. It records no read.
func (r *run) isTrue(v value.Value) bool {
	switch data := v.Data.(type) {
	case nil:
		return false
	case bool:
		return data
	case string:
		return data != ""
	case float64:
		return data != 0
	case *value.Map, *value.Table:
		return r.size(v.Map()) > 0
	case *value.List:
		return len(data.Items) > 0
	case []byte:
		return len(data) > 0
	case Collection:
		return data.Len() > 0
	default:
		other := reflect.ValueOf(data)
		return other.Kind() == reflect.Struct || !other.IsZero()
	}
}

// test reads v as a condition.
func (r *run) test(v value.Value) bool {
	// What a computed boolean depends on was read when it was computed.
	if _, isBool := v.Data.(bool); isBool || v.Origin() != nil {
		r.reads.add(v.Trace, Checked)
	} else {
		r.read(v)
	}
	return r.isTrue(v)
}

func kindOf(v value.Value) reflect.Kind {
	switch data := v.Data.(type) {
	case heldNil:
		return reflect.Invalid
	case *value.Map, *value.Table:
		return reflect.Map
	case *value.List:
		return reflect.Slice
	case Collection:
		return data.Kind()
	default:
		return reflect.ValueOf(data).Kind()
	}
}

func typeOf(v value.Value) string {
	switch data := v.Data.(type) {
	case *value.Map:
		if data != nil && data.Strings {
			return "map[string]string"
		}
		return "map[string]interface {}"
	case *value.Table:
		return "common.Values"
	case *value.List:
		return [...]string{"[]interface {}", "[]string", "[]int", "[][]interface {}"}[data.Type]
	case Object:
		return data.TypeName()
	default:
		return fmt.Sprintf("%T", data)
	}
}

// describe names a value for a message: "the number 3", "a map".
func describe(v value.Value) string {
	const longest = 40
	switch kind := kindOf(v); {
	case kind == reflect.Invalid:
		return "nothing: the value is not set"
	case kind == reflect.String && len(v.Text()) <= longest:
		return fmt.Sprintf("the string %q", v.Data)
	case kind <= reflect.Float64:
		return fmt.Sprintf("the %s %v", kindWord(kind), v.Data)
	default:
		return withArticle(kindWord(kind))
	}
}

func kindWord(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "boolean"
	case reflect.Float64:
		return "number"
	case reflect.Slice:
		return "list"
	case reflect.Struct, reflect.Pointer:
		return "object"
	default:
		return kind.String()
	}
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeio") {
		return "an " + noun
	}
	return "a " + noun
}
