package eval

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"throughline/core/internal/value"
)

// escaper says what to write for the first size bytes of rest. A size of 0 keeps its first byte.
type escaper func(rest string) (written string, size int)

// quoting makes a function that escapes text and puts it between marks, keeping its pieces.
func quoting(mark string, escape escaper) implementation {
	return func(r *run, args []value.Value) value.Value {
		v := r.asTyped(args[0])
		text := v.Text()
		r.step(len(text) / 16)
		out, done := append(make([]byte, 0, len(text)+2), mark...), 0
		advance := func(offset int) int {
			for done < offset {
				if written, size := escape(text[done:]); size > 0 {
					out, done = append(out, written...), done+size
				} else {
					out, done = append(out, text[done]), done+1
				}
			}
			return len(out)
		}
		// The pieces move while the text is written, so the text comes last.
		quoted := v.Moved(advance)
		advance(len(text))
		quoted.Data = string(append(out, mark...))
		return quoted
	}
}

func replacing(old, replacement string) escaper {
	return func(rest string) (string, int) {
		if strings.HasPrefix(rest, old) {
			return replacement, len(old)
		}
		return "", 0
	}
}

// escapeJSON also hides <no value>, which Helm removes from its output.
func escapeJSON(rest string) (string, int) {
	switch c := rest[0]; {
	case c == '"' || c == '\\':
		return `\` + rest[:1], 1
	case c == '\n' || c == '\r' || c == '\t':
		return strconv.Quote(rest[:1])[1:3], 1
	case c < ' ' || c == '<' && strings.HasPrefix(rest, noValue):
		return fmt.Sprintf(`\u%04x`, c), 1
	}
	return "", 0
}

// escapeYAML writes only ASCII, and no ${ or {{, so that a template around the YAML finds nothing to replace.
func escapeYAML(rest string) (string, int) {
	if rest[0] > '~' {
		return escapeRune(rest)
	}
	if strings.HasPrefix(rest, "${") || strings.HasPrefix(rest, "{{") {
		return fmt.Sprintf(`\u%04x`, rest[0]), 1
	}
	return escapeJSON(rest)
}

func escapeHCL(rest string) (string, int) {
	switch c := rest[0]; {
	case c > '~':
		if first, size := utf8.DecodeRuneInString(rest); unicode.IsPrint(first) {
			return rest[:size], size
		}
		return escapeRune(rest)
	case c != '$' && c != '%' || len(rest) == 1:
	case rest[1] == '{':
		return rest[:1] + rest[:2], 2
	case rest[1] == c:
		return escapeRune(rest)
	}
	return escapeJSON(rest)
}

func escapeRune(rest string) (string, int) {
	first, size := utf8.DecodeRuneInString(rest)
	if first > 0xffff {
		return fmt.Sprintf(`\U%08x`, first), size
	}
	return fmt.Sprintf(`\u%04x`, first), size
}

func escapeARM(r *run, args []value.Value) value.Value {
	v := r.asTyped(args[0])
	if text := v.Text(); strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		return r.concat(value.Of("["), v)
	}
	return v
}
