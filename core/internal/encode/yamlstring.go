package encode

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"throughline/core/internal/pattern"
	"throughline/core/internal/tree"
)

// Past this column, a string is folded at its next space.
const foldColumn = 80

// layout is where a string starts, and how far its further lines are indented.
type layout struct {
	column, indent int
	oneLine        bool
}

// String writes text as a one-line YAML scalar that reads back as that string.
func String(text string) string {
	if strings.ContainsFunc(text, isBreak) {
		return doubleQuoted(text, layout{oneLine: true})
	}
	return yamlString(text, layout{oneLine: true})
}

// yamlString picks the plainest style that holds text.
func yamlString(text string, at layout) string {
	switch multiline := strings.Contains(text, "\n"); {
	case strings.ContainsFunc(text, isUnprintable), hasPair(text, isSpace, isBreak),
		multiline && strings.HasSuffix(text, " "), !multiline && (looksTyped(text) || hasPair(text, isBreak, isSpace)):
		return doubleQuoted(text, at)
	case multiline:
		return literalBlock(text, at.indent)
	case canBePlain(text):
		return folded(text, "", at)
	default:
		return folded(text, "'", at)
	}
}

func isSpace(r rune) bool { return r == ' ' }

func isBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// isUnprintable includes tabs and emoji, which the YAML library escapes.
func isUnprintable(r rune) bool {
	return r < ' ' && r != '\n' || r > '~' && r < 0xa0 || r == 0xfeff || r > 0xfffd
}

func hasPair(text string, first, second func(rune) bool) bool {
	after := false
	for _, r := range text {
		if after && second(r) {
			return true
		}
		after = first(r)
	}
	return false
}

var (
	sexagesimal = pattern.Lazy(`^[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?$`)
	dateLayouts = []string{"2006-1-2", "2006-1-2T15:4:5.999999999Z07:00", "2006-1-2t15:4:5.999999999Z07:00", "2006-1-2 15:4:5.999999999"}
)

// looksTyped reports whether some YAML reader would take the bare text for other than a string.
func looksTyped(text string) bool {
	if tree.Resolve(text).Kind != tree.String {
		return true
	}
	if !strings.ContainsRune("+-0123456789", rune(text[0])) {
		return false
	}
	if len(text) > 4 && text[4] == '-' {
		for _, layout := range dateLayouts {
			if _, err := time.Parse(layout, text); err == nil {
				return true
			}
		}
	}
	return strings.Contains(text, ":") && sexagesimal().MatchString(text)
}

func canBePlain(text string) bool {
	first, last := text[0], text[len(text)-1]
	switch {
	case strings.IndexByte(" #,[]{}&*!|>'\"%@`", first) >= 0, last == ' ', last == ':':
		return false
	case (first == '-' || first == '?') && (len(text) == 1 || text[1] == ' '):
		return false
	}
	return !strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "...") &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #") && !strings.ContainsFunc(text, isBreak)
}

// lineWriter tracks the column while a string is written.
type lineWriter struct {
	strings.Builder
	layout
}

func (w *lineWriter) write(text string) {
	w.WriteString(text)
	w.column += utf8.RuneCountInString(text)
}

// canFold reports whether the space at text[i] may become a line break.
func (w *lineWriter) canFold(text string, i int) bool {
	return !w.oneLine && w.column > foldColumn && i > 0 && i < len(text)-1 && text[i-1] != ' '
}

func (w *lineWriter) breakLine(lineBreak string) {
	w.WriteString(lineBreak)
	w.column = 0
}

func (w *lineWriter) pad() { w.write(strings.Repeat(" ", w.indent)) }

// folded writes a bare or single-quoted string.
func folded(text, quote string, at layout) string {
	if quote == "" && (at.oneLine || at.column+len(text) <= foldColumn || !strings.Contains(text, " ")) {
		return text
	}
	w := lineWriter{layout: at}
	w.write(quote)
	for i, r := range text {
		switch {
		case isBreak(r):
			w.breakLine(string(r))
		case r == ' ' && w.canFold(text, i) && text[i+1] != ' ':
			w.breakLine("\n")
		default:
			if w.column == 0 && i > 0 {
				w.pad()
			}
			if r == '\'' {
				w.write(quote)
			}
			w.write(string(r))
		}
	}
	w.write(quote)
	return w.String()
}

var shortEscapes = map[rune]string{
	0: `\0`, '\a': `\a`, '\b': `\b`, '\t': `\t`, '\n': `\n`, '\v': `\v`, '\f': `\f`, '\r': `\r`, 0x1b: `\e`,
	'"': `\"`, '\\': `\\`, 0x85: `\N`, 0xa0: `\_`, 0x2028: `\L`, 0x2029: `\P`,
}

func doubleQuoted(text string, at layout) string {
	w := lineWriter{layout: at}
	w.write(`"`)
	// After a byte order mark at the start, the library escapes everything.
	escapeAll := strings.HasPrefix(text, "\uFEFF")
	for i, r := range text {
		switch {
		case escapeAll || isUnprintable(r) || isBreak(r) || r == '"' || r == '\\':
			w.write(escape(r))
		case r == ' ' && w.canFold(text, i):
			w.breakLine("\n")
			w.pad()
			if text[i+1] == ' ' {
				w.write(`\`)
			}
		default:
			w.write(string(r))
		}
	}
	w.write(`"`)
	return w.String()
}

func escape(r rune) string {
	switch short, ok := shortEscapes[r]; {
	case ok:
		return short
	case r <= 0xff:
		return fmt.Sprintf(`\x%02X`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04X`, r)
	default:
		return fmt.Sprintf(`\U%08X`, r)
	}
}

func literalBlock(text string, indent int) string {
	w := lineWriter{layout: layout{indent: indent}}
	w.write("|")
	if first, _ := utf8.DecodeRuneInString(text); first == ' ' || isBreak(first) {
		w.write("2")
	}
	body := strings.TrimRightFunc(text, isBreak)
	switch breaks := utf8.RuneCountInString(text[len(body):]); {
	case breaks == 0:
		w.write("-")
	case breaks > 1 || body == "":
		w.write("+")
	}
	w.breakLine("\n")
	for text != "" {
		end := strings.IndexFunc(text, isBreak)
		if end != 0 {
			w.pad()
		}
		if end < 0 {
			w.WriteString(text)
			break
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		w.WriteString(text[:end+size])
		text = text[end+size:]
	}
	return w.String()
}
