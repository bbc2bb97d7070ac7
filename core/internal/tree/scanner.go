package tree

import (
	"strings"
	"unicode/utf8"
)

// scanner finds what the YAML library does not tell: byte offsets, and where a value ends.
type scanner struct {
	text string
	// The cursor. Nodes come in text order, so finding them all takes one pass.
	base, at, line, col int
}

func newScanner(text string, start int) *scanner {
	if strings.HasPrefix(text[start:], "\uFEFF") {
		start += len("\uFEFF")
	}
	return &scanner{text: text, base: start, at: start, line: 1, col: 1}
}

// offset converts the library's position, which counts runes and YAML 1.1's line breaks.
func (s *scanner) offset(line, column int) int {
	if line < s.line || line == s.line && column < s.col {
		s.at, s.line, s.col = s.base, 1, 1
	}
	for s.at < len(s.text) && (s.line < line || s.line == line && s.col < column) {
		r, size := rune(s.text[s.at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s.text[s.at:])
		}
		s.at += size
		s.col++
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(s.text[s.at:], "\n") {
			s.line, s.col = s.line+1, 1
		}
	}
	return s.at
}

// column is the indent of a block that starts at offset.
func (s *scanner) column(offset int) int {
	if offset == s.at {
		return s.col - 1
	}
	return offset - max(strings.LastIndexByte(s.text[:offset], '\n')+1, s.base)
}

// afterProperties skips an anchor and a tag, and if content follows, the blanks before it.
func (s *scanner) afterProperties(at int, hasContent bool) int {
	end := at
	for range 2 {
		if at >= len(s.text) || s.text[at] != '&' && s.text[at] != '!' {
			break
		}
		// A tag is a URI, which may have brackets and commas in it.
		ends := " \t\r\n"
		if s.text[at] == '&' {
			ends += ",[]{}"
		}
		for at < len(s.text) && !strings.ContainsRune(ends, rune(s.text[at])) {
			at++
		}
		end, at = at, s.skipBlanks(at)
	}
	if hasContent {
		return at
	}
	return end
}

// skipBlanks skips white space and comments.
func (s *scanner) skipBlanks(at int) int {
	for at < len(s.text) {
		switch s.text[at] {
		case ' ', '\t', '\r', '\n':
			at++
		case '#':
			at = s.lineEnd(at)
		default:
			return at
		}
	}
	return at
}

func (s *scanner) lineEnd(at int) int {
	if i := strings.IndexByte(s.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(s.text)
}

func (s *scanner) quotedEnd(start int) int {
	for at := start + 1; at < len(s.text); at++ {
		switch quote := s.text[start]; {
		case quote == '"' && s.text[at] == '\\', quote == '\'' && strings.HasPrefix(s.text[at:], "''"):
			at++
		case s.text[at] == quote:
			return at + 1
		}
	}
	return len(s.text)
}

// plainEnd matches the scalar word by word, since it may be folded over lines.
func (s *scanner) plainEnd(start int, content string) int {
	if strings.HasPrefix(s.text[start:], content) {
		return start + len(content)
	}
	for word := range strings.FieldsSeq(content) {
		if i := strings.Index(s.text[start:], word); i >= 0 {
			start += i + len(word)
		}
	}
	return start
}

// blockEnd finds the end of a block scalar's last line that is not blank.
func (s *scanner) blockEnd(start, parentIndent int) int {
	at := s.lineEnd(start)
	header, _, _ := strings.Cut(s.text[start:at], " ")
	end, least := start+len(strings.TrimSpace(header)), max(parentIndent+1, 1)
	fixed := strings.ContainsAny(header, "123456789")
	for at < len(s.text) {
		next := s.lineEnd(at + 1)
		line := strings.TrimSuffix(s.text[at+1:next], "\r")
		if indent := len(line) - len(strings.TrimLeft(line, " ")); indent < len(line) {
			if indent < least {
				break
			}
			if !fixed {
				least, fixed = indent, true
			}
			end = at + 1 + len(line)
		}
		at = next
	}
	return end
}

// flowEnd finds the closing bracket after a collection's last entry.
func (s *scanner) flowEnd(start, lastEnd int) int {
	// The one-key map of `[a: b]` has no brackets of its own.
	if start >= len(s.text) || s.text[start] != '[' && s.text[start] != '{' {
		return lastEnd
	}
	at := s.skipBlanks(max(lastEnd, start+1))
	for at < len(s.text) && (s.text[at] == ',' || s.text[at] == ':') {
		at = s.skipBlanks(at + 1)
	}
	return min(at+1, len(s.text))
}
