package encode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"throughline/core/internal/value"
)

// A longer key is written in YAML's explicit form, after a question mark.
const longestSimpleKey = 128

// YAML appends v to out as toYaml does, without the final line break. It fails
// where Helm's detour through JSON would.
func YAML(out *value.Builder, v value.Value) error {
	w := yamlWriter{out: out, start: len(out.Bytes)}
	w.value(v, -1, false)
	if w.atLineStart() {
		out.Bytes = out.Bytes[:len(out.Bytes)-1]
		if last := len(out.Pieces) - 1; last >= 0 {
			out.Pieces[last].End = min(out.Pieces[last].End, int32(len(out.Bytes)))
		}
	}
	return w.err
}

type yamlWriter struct {
	out   *value.Builder
	start int
	err   error
}

// value writes v inside a block that is indented by indent, which is -1 at the top.
func (w *yamlWriter) value(v value.Value, indent int, afterKey bool) {
	v = w.plain(v)
	inner := max(indent+2, 2)
	if m, list := v.Map(), v.List(); m.Len() > 0 || list != nil && len(list.Items) > 0 {
		switch {
		case indent < 0:
			inner = 0
		case afterKey && list != nil:
			inner = indent
		}
		if afterKey {
			w.newLine(inner)
		}
		if list != nil {
			w.items(list, inner)
		} else {
			w.entries(m, inner)
		}
		return
	}
	if afterKey {
		w.out.Plain(" ")
	}
	writeScalar(w.out, v, w.scalar(v.Data, inner))
}

// plain turns a Go value such as a time or a certificate into what JSON makes of it.
func (w *yamlWriter) plain(v value.Value) value.Value {
	switch v.Data.(type) {
	case nil, bool, int, int64, float64, string, *value.Map, *value.Table, *value.List:
		return v
	}
	var native any
	text, err := json.Marshal(v.Data)
	w.err = errors.Join(w.err, err, json.Unmarshal(text, &native))
	return value.FromNative(native, v.Trace)
}

func (w *yamlWriter) items(list *value.List, indent int) {
	for i, item := range list.Items {
		if i > 0 {
			w.newLine(indent)
		}
		w.out.Plain("- ")
		w.value(item, indent, false)
	}
}

func (w *yamlWriter) entries(m *value.Map, indent int) {
	entries := m.Entries()
	byKey := func(a, b value.Entry) int { return compareKeys(a.Key, b.Key) }
	if !slices.IsSortedFunc(entries, byKey) {
		entries = slices.SortedFunc(slices.Values(entries), byKey)
	}
	for i, entry := range entries {
		if i > 0 {
			w.newLine(indent)
		}
		key := w.clean(entry.Key)
		if len(key) <= longestSimpleKey && !strings.ContainsFunc(key, isBreak) {
			writeKey(w.out, entry, yamlString(key, layout{oneLine: true}))
			w.out.Plain(":")
			w.value(entry.Value, indent, true)
			continue
		}
		w.out.Plain("? ")
		writeKey(w.out, entry, w.scalar(key, indent+2))
		w.newLine(indent)
		w.out.Plain(": ")
		w.value(entry.Value, indent, false)
	}
}

func (w *yamlWriter) atLineStart() bool {
	return len(w.out.Bytes) > w.start && w.out.Bytes[len(w.out.Bytes)-1] == '\n'
}

// newLine adds no second break after a block scalar that ends in one.
func (w *yamlWriter) newLine(indent int) {
	if last, _ := utf8.DecodeLastRune(w.out.Bytes[w.start:]); !isBreak(last) {
		w.out.Plain("\n")
	}
	for range indent {
		w.out.Plain(" ")
	}
}

func (w *yamlWriter) scalar(data any, indent int) string {
	if text, ok := commonScalar(data); ok {
		return text
	}
	if number, ok := data.(float64); ok {
		return w.number(number)
	}
	line := w.out.Bytes[w.start:]
	line = line[bytes.LastIndexFunc(line, isBreak)+1:]
	text, _ := data.(string)
	return yamlString(w.clean(text), layout{indent: indent, column: utf8.RuneCount(line)})
}

func (w *yamlWriter) number(number float64) string {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		w.err = errors.New("JSON has no such number")
	}
	digits := strconv.FormatFloat(number, 'f', -1, 64)
	if whole, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if _, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return digits
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// clean does to a string what writing it as JSON and reading that as YAML does.
func (w *yamlWriter) clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x7f }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r == '\u0085' {
			return ' '
		}
		if r >= 0x7f && r < 0xa0 || r == 0xfffe || r == 0xffff {
			w.err = errors.New("control characters are not allowed")
		}
		return r
	}, text)
}

// compareKeys is the YAML library's order: digits compare as numbers, and letters come after all else.
func compareKeys(a, b string) int {
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	if at == len(a) || at == len(b) {
		return len(a) - len(b)
	}
	for at > 0 && !utf8.RuneStart(a[at]) {
		at--
	}
	runeA, _ := utf8.DecodeRuneInString(a[at:])
	runeB, _ := utf8.DecodeRuneInString(b[at:])
	switch letterA, letterB := unicode.IsLetter(runeA), unicode.IsLetter(runeB); {
	case letterA && letterB:
		return cmp.Compare(runeA, runeB)
	case letterA:
		return 1
	case letterB:
		return -1
	}
	// A zero is significant after other digits, as in 10 against 19.
	var lead int64
	shared := a[len(strings.TrimRightFunc(a[:at], unicode.IsDigit)):at]
	if (runeA == '0' || runeB == '0') && strings.Trim(shared, "0") != "" {
		lead = 1
	}
	numberA, digitsA := leadingNumber(lead, a[at:])
	numberB, digitsB := leadingNumber(lead, b[at:])
	return cmp.Or(cmp.Compare(numberA, numberB), digitsA-digitsB, cmp.Compare(runeA, runeB))
}

func leadingNumber(lead int64, text string) (number int64, digits int) {
	number = lead
	for _, r := range text {
		if !unicode.IsDigit(r) {
			break
		}
		number, digits = number*10+int64(r-'0'), digits+1
	}
	return number, digits
}
