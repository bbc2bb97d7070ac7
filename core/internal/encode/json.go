// Package encode writes values as YAML and JSON, byte for byte as Helm does,
// with a piece for each key and scalar. Values must have no cycle.
package encode

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"throughline/core/internal/value"
)

// JSONStyle picks among toJson, toPrettyJson and toRawJson.
type JSONStyle struct {
	Indent bool
	// RawHTML leaves <, > and & as they are.
	RawHTML bool
}

// JSON appends v to out. It fails for what JSON cannot hold, such as NaN.
func JSON(out *value.Builder, v value.Value, style JSONStyle) error {
	w := jsonWriter{out: out, JSONStyle: style}
	w.value(v)
	return w.err
}

type jsonWriter struct {
	JSONStyle
	out   *value.Builder
	depth int
	err   error
}

func (w *jsonWriter) value(v value.Value) {
	switch m, list := v.Map(), v.List(); {
	case m.Len() > 0:
		w.open("{")
		for i, entry := range m.Entries() {
			w.separate(i)
			writeKey(w.out, entry, w.scalar(entry.Key))
			w.out.Plain(":")
			if w.Indent {
				w.out.Plain(" ")
			}
			w.value(entry.Value)
		}
		w.close("}")
	case list != nil && len(list.Items) > 0:
		w.open("[")
		for i, item := range list.Items {
			w.separate(i)
			w.value(item)
		}
		w.close("]")
	default:
		writeScalar(w.out, v, w.scalar(v.Data))
	}
}

func (w *jsonWriter) open(bracket string) {
	w.out.Plain(bracket)
	w.depth++
}

func (w *jsonWriter) close(bracket string) {
	w.depth--
	w.separate(0)
	w.out.Plain(bracket)
}

func (w *jsonWriter) separate(index int) {
	if index > 0 {
		w.out.Plain(",")
	}
	if w.Indent {
		w.out.Plain("\n" + strings.Repeat("  ", w.depth))
	}
}

func (w *jsonWriter) scalar(data any) string {
	if text, ok := commonScalar(data); ok {
		return text
	}
	if text, ok := data.(string); ok && !strings.ContainsFunc(text, needsEscape) {
		return `"` + text + `"`
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(!w.RawHTML)
	if w.Indent {
		encoder.SetIndent(strings.Repeat("  ", w.depth), "  ")
	}
	if err := encoder.Encode(data); err != nil {
		w.err = err
	}
	return strings.TrimSuffix(buffer.String(), "\n")
}

func needsEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

// commonScalar writes what looks the same in YAML and JSON. A map or list must be empty.
func commonScalar(data any) (string, bool) {
	switch data := data.(type) {
	case nil:
		return "null", true
	case bool:
		return strconv.FormatBool(data), true
	case int:
		return strconv.Itoa(data), true
	case int64:
		return strconv.FormatInt(data, 10), true
	case float64:
		if data == math.Trunc(data) && math.Abs(data) < 1<<53 && (data != 0 || !math.Signbit(data)) {
			return strconv.FormatInt(int64(data), 10), true
		}
	case *value.Map:
		if data == nil || data.Unset {
			return "null", true
		}
		return "{}", true
	case *value.Table:
		return "{}", true
	case *value.List:
		if data.Items == nil {
			return "null", true
		}
		return "[]", true
	}
	return "", false
}

func writeKey(out *value.Builder, entry value.Entry, written string) {
	if trace := entry.KeyTrace(); trace != nil {
		out.Piece(written, value.Piece{Role: value.Key, Trace: trace})
	} else {
		out.Plain(written)
	}
}

// writeScalar keeps a string's own pieces where its text is written unchanged.
func writeScalar(out *value.Builder, v value.Value, written string) {
	switch text := v.Text(); {
	case v.Trace == nil:
		out.Plain(written)
	case v.Trace.Pieces != nil && written == text:
		out.Traced(text, v.Trace, nil)
	case v.Trace.Pieces != nil && len(written) == len(text)+2 && written[1:len(written)-1] == text:
		out.Plain(written[:1])
		out.Traced(text, v.Trace, nil)
		out.Plain(written[:1])
	default:
		out.Piece(written, value.Piece{Role: value.Encoded, Trace: v.Trace.Flat()})
	}
}
