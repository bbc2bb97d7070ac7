package eval

import (
	"fmt"
	"strconv"
	"strings"

	"throughline/core/internal/value"
)

// show turns any value into a string as %v does.
func (r *run) show(v value.Value) value.Value {
	switch data := v.Data.(type) {
	case string:
		return v
	case bool:
		return r.shown(v, strconv.FormatBool(data))
	case int:
		return r.shown(v, strconv.Itoa(data))
	case float64:
		return r.shown(v, strconv.FormatFloat(data, 'g', -1, 64))
	}
	return r.format("%v", v)
}

// toString is Sprig's conversion, which differs from show for bytes.
func (r *run) toString(v value.Value) value.Value {
	if data, ok := v.Data.([]byte); ok {
		return value.Value{Data: string(data), Trace: v.Trace}
	}
	return r.show(v)
}

// format prints v with one fmt verb.
func (r *run) format(verb string, v value.Value) value.Value {
	if v.Map() == nil && v.List() == nil {
		return r.shown(v, fmt.Sprintf(verb, v.Native()))
	}
	union := value.Union{KeepDrift: true}
	r.walk(v, func(part value.Value) { union.Add(part.Trace) })
	shown := value.Value{Data: fmt.Sprintf(verb, v.Native()), Trace: union.Trace()}
	if origin := v.Origin(); origin != nil && r.isTrue(v) {
		shown.Trace = shown.Trace.With(&value.Loss{Kind: value.Drifted, Origin: origin, Became: shown.Text(), Site: r.at})
	}
	return shown
}

// shown gives text, which was made from the scalar v, its trace. It notes when
// that is not the text that the config has.
func (r *run) shown(v value.Value, text string) value.Value {
	if v.Trace == nil {
		return value.Of(text)
	}
	trace := v.Trace.Flat()
	if origin := v.Origin(); origin != nil && origin.Literal != "" && !strings.EqualFold(origin.Literal, text) {
		trace = trace.With(&value.Loss{Kind: value.Drifted, Origin: origin, Became: text, Site: r.at})
	}
	return printedAs(text, trace)
}

// printedAs makes text one piece, so that it is no longer the config value itself.
func printedAs(text string, trace *value.Trace) value.Value {
	if trace == nil {
		return value.Of(text)
	}
	return value.Value{Data: text, Trace: &value.Trace{Pieces: []value.Piece{{End: int32(len(text)), Trace: trace}}}}
}

// concat joins strings, keeping their pieces.
func (r *run) concat(parts ...value.Value) value.Value { return r.join(parts, "") }

func (r *run) join(parts []value.Value, separator string) value.Value {
	size := 0.0
	for _, part := range parts {
		size += length(part) + float64(len(separator))
	}
	r.allow(size)
	r.step(len(parts) / 4)
	start := r.out.Position()
	for i, part := range parts {
		if i > 0 {
			r.out.Plain(separator)
		}
		r.out.Traced(part.Text(), part.Trace, nil)
	}
	return r.out.Take(start)
}
