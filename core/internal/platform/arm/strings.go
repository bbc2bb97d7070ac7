package arm

import (
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/platform/partial"
)

func (f frame) texts(values []value) []partial.Text {
	texts := make([]partial.Text, len(values))
	for i, v := range values {
		texts[i] = v.asText(f.at.Spot)
	}
	return texts
}

func concat(f frame, args []value) value {
	if !slices.ContainsFunc(args, func(v value) bool { return v.kind == array }) {
		if allAre(unknown, args) {
			return value{}
		}
		return textOf(partial.Concat(f.texts(args)...))
	}
	var items []value
	for _, arg := range args {
		if arg.kind != array || !f.afford(len(arg.items), 0) {
			return value{}
		}
		items = append(items, arg.items...)
	}
	return arrayOf(items).given(args...)
}

func join(f frame, args []value) value {
	list, separator := args[0], args[1].asText(f.at.Spot)
	if list.kind != array {
		return value{}
	}
	texts := f.texts(list.items)
	for _, text := range texts {
		if !f.budget.Spend(text) || !f.budget.Spend(separator) {
			return value{}
		}
	}
	return textOf(partial.Join(texts, separator)).given(list)
}

// format follows .NET: {0} is an argument, and a doubled brace is one brace.
func format(f frame, args []value) value {
	pattern, known := args[0].likelyText()
	if !known || pattern == "" {
		return value{}
	}
	var texts []partial.Text
	home := args[0].text.Parts[0].Spot
	for pattern != "" {
		var next partial.Text
		switch brace := strings.IndexAny(pattern, "{}"); {
		case brace < 0:
			next, pattern = partial.Known(pattern, home), ""
		case brace > 0:
			next, pattern = partial.Known(pattern[:brace], home), pattern[brace:]
		case len(pattern) > 1 && pattern[1] == pattern[0]:
			next, pattern = partial.Known(pattern[:1], home), pattern[2:]
		default:
			var item string
			item, pattern, _ = strings.Cut(pattern[1:], "}")
			next = partial.Unknown(0, 1, home) // An item with a width or a number format.
			if i, err := strconv.Atoi(item); err == nil && i >= 0 && i < len(args)-1 {
				next = args[i+1].asText(f.at.Spot)
			}
		}
		if texts = append(texts, next); !f.budget.Spend(next) {
			return value{}
		}
	}
	return textOf(partial.Concat(texts...)).given(args[0])
}

// rewritten is the result of a function of subject's text, which keeps subject's shares.
func rewritten(subject value, text string, premises ...value) value {
	return textOf(subject.text.Resized(text, len(text), len(text))).given(subject).given(premises...)
}

func replace(f frame, args []value) value {
	subject := args[0]
	old, known := args[1].likelyText()
	if subject.kind != str || !known || old == "" {
		return value{}
	}
	sketch, with := subject.text.Sketch(), args[2].asText(f.at.Spot)
	count := strings.Count(sketch, old)
	if count == 0 {
		return subject.given(subject, args[1])
	}
	if !f.afford(count/16, int(min(int64(count)*int64(with.Size()+len(partial.Hole)), largestSize))) {
		return value{}
	}
	likely := max(subject.text.Size()+count*(with.Size()-len(old)), 0)
	least := likely - count*(with.Size()-with.Least())
	result := subject.text.Resized(strings.ReplaceAll(sketch, old, with.Sketch()), least, likely)
	if !textOf(with).isSure() {
		result = result.Assumed(least)
	}
	return textOf(result).given(subject, args[1])
}

func split(f frame, args []value) value {
	text, knowsText := args[0].likelyText()
	separator, knowsSeparator := args[1].likelyText()
	if !knowsText || !knowsSeparator || separator == "" || !f.afford(strings.Count(text, separator), 0) {
		return value{}
	}
	var items []value
	for item := range strings.SplitSeq(text, separator) {
		items = append(items, f.known(item))
	}
	return arrayOf(items).given(args...)
}

// slice gives at most count characters or items, from start on.
func slice(subject, start, count value) value {
	if start.kind != integer || count.kind != integer {
		return value{}
	}
	bounds := func(size int) (int, int) {
		from := min(max(start.number, 0), int64(size))
		return int(from), int(from + min(max(count.number, 0), int64(size)-from))
	}
	text, known := subject.likelyText()
	switch {
	case subject.kind == array:
		from, to := bounds(len(subject.items))
		return arrayOf(subject.items[from:to]).given(subject, start, count)
	case known && characters(text) == len(text):
		from, to := bounds(len(text))
		return rewritten(subject, text[from:to], start, count)
	case subject.kind == str:
		leastFrom, leastTo := bounds(subject.text.Least() - surplus(subject.text))
		from, to := bounds(subject.text.Size() - surplus(subject.text))
		return textOf(subject.text.Resized(partial.Hole, leastTo-leastFrom, to-from)).given(start, count)
	}
	return value{}
}

// surplus is by how much the bytes of a text outnumber its characters.
func surplus(text partial.Text) (extra int) {
	for _, part := range text.Parts {
		extra += len(part.Text) - characters(part.Text) - strings.Count(part.Text, partial.Hole)*(len(partial.Hole)-1)
	}
	return extra
}

func take(f frame, args []value) value { return substring(f, []value{args[0], numberOf(0), args[1]}) }
func skip(f frame, args []value) value { return substring(f, args[:2]) }

func substring(f frame, args []value) value {
	if !f.afford(len(args[0].items), 0) {
		return value{}
	}
	if len(args) == 2 {
		return slice(args[0], args[1], numberOf(largestSize))
	}
	return slice(args[0], args[1], args[2])
}

func padLeft(f frame, args []value) value {
	subject, pad := textOf(args[0].asText(f.at.Spot)), " "
	text, known := subject.likelyText()
	if len(args) > 2 {
		pad = args[2].text.Sketch()
	}
	if width := args[1].number; known && args[1].kind == integer && len(pad) == 1 && width >= 0 && width <= maxStringLength {
		return rewritten(subject, strings.Repeat(pad, max(int(width)-characters(text), 0))+text, args...)
	}
	return value{}
}

func recased(change func(string) string) function {
	return func(_ frame, args []value) value {
		if args[0].kind != str {
			return value{}
		}
		parts := slices.Clone(args[0].text.Parts)
		for i := range parts {
			parts[i].Text = change(parts[i].Text)
		}
		return textOf(partial.Text{Parts: parts})
	}
}

func trim(_ frame, args []value) value {
	if text, known := args[0].likelyText(); known {
		return rewritten(args[0], strings.TrimSpace(text))
	}
	return args[0].assume()
}

func fromBase64(_ frame, args []value) value {
	if decoded, ok := args[0].text.Decoded(); ok && args[0].kind == str {
		return textOf(decoded)
	}
	return value{}
}
