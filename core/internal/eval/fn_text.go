package eval

import (
	"strconv"
	"strings"
	"unicode"

	"throughline/core/internal/value"
)

var textFunctions = map[string]implementation{
	"toString": func(r *run, args []value.Value) value.Value { return r.toString(args[0]) },
	"print":    sprint,
	"printf":   sprintf,
	"quote": func(r *run, args []value.Value) value.Value {
		return r.words(args, func(v value.Value) value.Value { return goQuoted(r.toString(v)) })
	},
	"squote": func(r *run, args []value.Value) value.Value {
		return r.words(args, func(v value.Value) value.Value { return r.concat(value.Of("'"), r.show(v), value.Of("'")) })
	},
	"cat":     func(r *run, args []value.Value) value.Value { return r.words(args, r.show) },
	"indent":  func(r *run, args []value.Value) value.Value { return r.indent("", args) },
	"nindent": func(r *run, args []value.Value) value.Value { return r.indent("\n", args) },
	"replace": replace,
	"lower":   func(r *run, args []value.Value) value.Value { return r.recase(args[0], strings.ToLower) },
	"upper":   func(r *run, args []value.Value) value.Value { return r.recase(args[0], strings.ToUpper) },

	"trim":    func(_ *run, args []value.Value) value.Value { return trimmed(args[0], unicode.IsSpace) },
	"trimAll": trimAll,
	"trimall": trimAll,
	"trimPrefix": func(r *run, args []value.Value) value.Value {
		text := args[1].Text()
		return args[1].Slice(len(text)-len(strings.TrimPrefix(text, r.text(args[0]))), len(text), false)
	},
	"trimSuffix": func(r *run, args []value.Value) value.Value {
		return args[1].Slice(0, len(strings.TrimSuffix(args[1].Text(), r.text(args[0]))), false)
	},
	"trunc": func(r *run, args []value.Value) value.Value {
		keep, size := r.integer(args[0]), len(args[1].Text())
		if keep < 0 {
			return args[1].Slice(max(size+keep, 0), size, true)
		}
		return args[1].Slice(0, min(keep, size), true)
	},
}

// words writes each argument that is not nil, with spaces between.
func (r *run) words(args []value.Value, write func(value.Value) value.Value) value.Value {
	if len(args) == 1 && args[0].Data != nil {
		return write(args[0])
	}
	var words []value.Value
	for _, arg := range args {
		if arg.Data == nil {
			r.read(arg)
		} else {
			words = append(words, write(arg))
		}
	}
	return r.join(words, " ")
}

func goQuoted(v value.Value) value.Value {
	text := v.Text()
	quoted := strconv.Quote(text)
	done, moved := 0, 1
	return v.Rewritten(quoted, func(offset int) int {
		if len(quoted) == len(text)+2 {
			return offset + 1
		}
		moved += len(strconv.Quote(text[done:offset])) - 2
		done = offset
		return moved
	})
}

func (r *run) indent(prefix string, args []value.Value) value.Value {
	width := r.integer(args[0])
	r.allow(float64(width) * float64(strings.Count(args[1].Text(), "\n")+1))
	lineBreak := "\n" + strings.Repeat(" ", width)
	return args[1].Replace(lineBreak[1-len(prefix):], "\n", lineBreak)
}

func replace(r *run, args []value.Value) value.Value {
	old, replacement := args[0].Text(), args[1].Text()
	matches := strings.Count(args[2].Text(), old)
	// A replacement from the config becomes part of the result, which only the bridge records.
	if old == "" || args[1].Trace != nil && matches > 0 && length(args[1])*length(args[2]) < MaxString {
		return r.callLibrary("replace", args...)
	}
	r.read(args[0])
	r.read(args[1])
	r.allow(float64(matches) * length(args[1]))
	return args[2].Replace("", old, replacement)
}

func (r *run) recase(v value.Value, convert func(string) string) value.Value {
	r.step(len(v.Text()) / 128)
	return v.Rewritten(convert(v.Text()), func(offset int) int { return offset })
}

func trimAll(r *run, args []value.Value) value.Value {
	cutset := r.text(args[0])
	r.step((len(cutset) + 512) * len(args[1].Text()) / 4096)
	return trimmed(args[1], func(c rune) bool { return strings.ContainsRune(cutset, c) })
}

func trimmed(v value.Value, drop func(rune) bool) value.Value {
	text := v.Text()
	rest := strings.TrimLeftFunc(text, drop)
	start := len(text) - len(rest)
	return v.Slice(start, start+len(strings.TrimRightFunc(rest, drop)), false)
}

// sprint puts a space between two arguments when neither is a string.
func sprint(r *run, args []value.Value) value.Value {
	parts := make([]value.Value, 0, len(args))
	for i, arg := range args {
		_, isString := arg.Data.(string)
		if _, afterString := args[max(i-1, 0)].Data.(string); i > 0 && !isString && !afterString {
			parts = append(parts, value.Of(" "))
		}
		parts = append(parts, r.show(arg))
	}
	return r.concat(parts...)
}

// sprintf follows the plain verbs itself, and leaves any other format to fmt.
func sprintf(r *run, args []value.Value) value.Value {
	format := args[0].Text()
	if args[0].Trace != nil && len(args) == 1 && !strings.Contains(format, "%") {
		return args[0]
	}
	if args[0].Trace != nil || countPlainVerbs(format) != len(args)-1 {
		return r.callLibrary("printf", args...)
	}
	var few [8]value.Value
	parts, rest := few[:0], args[1:]
	for format != "" {
		at := strings.IndexByte(format, '%')
		switch {
		case at < 0:
			parts, format = append(parts, value.Of(format)), ""
		case format[at+1] == '%':
			parts, format = append(parts, value.Of(format[:at+1])), format[at+2:]
		default:
			if at > 0 {
				parts = append(parts, value.Of(format[:at]))
			}
			parts, format, rest = append(parts, r.formatPlain(format[at:at+2], rest[0])), format[at+2:], rest[1:]
		}
	}
	return r.concat(parts...)
}

// countPlainVerbs counts %s, %v, %d and %q. It is -1 for a format with any other verb.
func countPlainVerbs(format string) int {
	count := 0
	for {
		at := strings.IndexByte(format, '%')
		switch {
		case at < 0:
			return count
		case at == len(format)-1 || strings.IndexByte("svdq%", format[at+1]) < 0:
			return -1
		case format[at+1] != '%':
			count++
		}
		format = format[at+2:]
	}
}

func (r *run) formatPlain(verb string, v value.Value) value.Value {
	switch _, isString := v.Data.(string); {
	case verb == "%v", verb == "%s" && isString:
		return r.show(v)
	case verb == "%q" && isString:
		return goQuoted(v)
	default:
		return r.format(verb, v)
	}
}
