package eval

import (
	"reflect"
	"text/template/parse"

	"throughline/core/internal/value"
)

// param is a parameter's Go type. Go's templates convert no value, so Helm
// refuses `indent .Values.width`, and so must we.
type param struct {
	kind   reflect.Kind
	goType reflect.Type
}

var anyParam = param{kind: reflect.Interface}

// literal types a number in the template as the parameter wants it.
func (p param) literal(n *parse.NumberNode) (any, bool) {
	var number any
	switch zero := reflect.Zero(p.goType); {
	case p.kind == reflect.Int && n.IsInt:
		return int(n.Int64), true
	case zero.CanInt() && n.IsInt:
		number = n.Int64
	case zero.CanUint() && n.IsUint:
		number = n.Uint64
	case zero.CanFloat() && n.IsFloat:
		number = n.Float64
	default:
		return nil, false
	}
	return reflect.ValueOf(number).Convert(p.goType).Interface(), true
}

func (p param) accepts(v value.Value) bool {
	switch data := v.Data.(type) {
	case nil:
		return p.kind == reflect.Map || p.kind == reflect.Slice || p.kind == reflect.Pointer
	case string:
		return p.kind == reflect.String
	case *value.Map:
		return p.kind == reflect.Map && (data == nil || !data.Strings)
	case *value.Table:
		return p.kind == reflect.Map
	case *value.List:
		return p.kind == reflect.Slice && data.Type == value.AnyList
	default:
		return reflect.TypeOf(data) == p.goType
	}
}

func (r *run) coerce(f *function, p param, v value.Value) value.Value {
	if p.kind == reflect.Interface {
		return unboxed(v)
	}
	if !p.accepts(v) {
		advice := ""
		if _, isNumber := v.Data.(float64); isNumber && p.kind == reflect.String {
			advice = " Put the value in quotes, or pass it through toString."
		}
		r.fail([]value.Value{v}, "%s needs %s here, and got %s.%s", f.name, withArticle(kindWord(p.kind)), describe(v), advice)
	}
	return v
}
