package tree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
)

// JSONSyntax is what a platform accepts beyond strict JSON.
type JSONSyntax struct {
	Comments       bool // both // and /* */
	TrailingCommas bool
	RawBreaks      bool // line breaks and tabs inside strings, which stay in the text
}

var jsonNumber = pattern.Lazy(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)

// ParseJSON reads a whole file as JSON. An error is a *report.Diagnostic.
func ParseJSON(file *source.File, syntax JSONSyntax) (*Document, error) {
	if err := checkItems(file, source.Range{End: len(file.Text)}, MaxFileItems); err != nil {
		return nil, err
	}
	p := jsonParser{builder: builder{doc: &Document{File: file}}, JSONSyntax: syntax, text: file.Text}
	if p.skip(); p.at == len(p.text) {
		p.doc.Root = &Node{}
	} else {
		p.doc.Root = p.value()
		if p.skip(); p.at < len(p.text) {
			p.unexpected("the end of the file")
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.doc, nil
}

type jsonParser struct {
	builder
	JSONSyntax
	text string
	at   int
}

// stop records a fault and jumps to the end, where every loop ends.
func (p *jsonParser) stop(start, end int, format string, args ...any) {
	p.fail(source.Range{Start: start, End: min(end, len(p.text))}, "syntax/json", format, args...)
	p.at = len(p.text)
}

func (p *jsonParser) unexpected(want string) {
	found, size := utf8.DecodeRuneInString(p.text[p.at:])
	if size == 0 {
		end := len(strings.TrimRight(p.text, " \t\r\n"))
		p.stop(end, end, "The file ends where JSON needs %s.", want)
		return
	}
	p.stop(p.at, p.at+size, "JSON needs %s here, and found %q.", want, string(found))
}

// skip passes over space and comments.
func (p *jsonParser) skip() {
	for p.at < len(p.text) {
		switch rest := p.text[p.at:]; {
		case rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\t' || rest[0] == '\r':
			p.at++
		case rest[0] != '/' || len(rest) == 1 || rest[1] != '/' && rest[1] != '*':
			return
		case !p.Comments:
			p.stop(p.at, p.at+2, "This kind of file takes no comments. Remove it.")
		case rest[1] == '/':
			line, _, _ := strings.Cut(rest, "\n")
			p.at += len(line)
		default:
			if end := strings.Index(rest[2:], "*/"); end >= 0 {
				p.at += end + 4
			} else {
				p.stop(p.at, p.at+2, "This comment has no closing */.")
			}
		}
	}
}

// next skips to the next token and returns its first byte, or 0 at the end.
func (p *jsonParser) next() byte {
	if p.skip(); p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *jsonParser) value() *Node {
	first := p.next()
	node := &Node{Range: source.Range{Start: p.at, End: p.at}}
	switch {
	case len(p.path) > MaxDepth:
		p.failTooDeep(node.Range)
		p.at = len(p.text)
	case first == '{':
		node.Kind, node.Style = Map, Flow
		p.entries(node, '}')
	case first == '[':
		node.Kind, node.Style = List, Flow
		p.entries(node, ']')
	case first == '"':
		node.Kind, node.Style, node.Text = String, Quoted, p.quoted()
	default:
		p.word(node)
	}
	node.End = p.at
	return node
}

func (p *jsonParser) word(node *Node) {
	for p.at < len(p.text) && strings.IndexByte(" \t\r\n,:[]{}\"/", p.text[p.at]) < 0 {
		p.at++
	}
	switch node.Text = p.text[node.Start:p.at]; node.Text {
	case "":
		p.unexpected("a value")
	case "null":
	case "true", "false":
		node.Kind, node.Bool = Bool, node.Text == "true"
	default:
		number, err := strconv.ParseFloat(node.Text, 64)
		if err != nil || !jsonNumber().MatchString(node.Text) {
			p.stop(node.Start, p.at, "This is not a value that JSON can hold. If it is text, put it in double quotes.")
		}
		node.Kind, node.Number = Number, number
	}
}

func (p *jsonParser) entries(node *Node, closing byte) {
	set := entrySet{node: node}
	p.at++
	for p.err == nil && p.next() != closing {
		if p.at == len(p.text) {
			p.stop(node.Start, node.Start+1, "This bracket has no closing %c.", closing)
			return
		}
		entry := p.entry(node)
		if node.Kind == Map {
			p.put(&set, entry)
		} else {
			node.Entries = append(node.Entries, entry)
		}
		switch after := p.next(); {
		case after == ',':
			comma := p.at
			if p.at++; p.next() == closing && !p.TrailingCommas {
				p.stop(comma, comma+1, "JSON takes no comma before %c. Remove it.", closing)
			}
		case after == '"' || after == '{' || after == '[':
			p.stop(entry.End-1, entry.End, "A comma is missing after this value.")
		case after != closing && p.at < len(p.text):
			p.unexpected("a comma or " + string(closing))
		}
	}
	p.at = min(p.at+1, len(p.text))
}

func (p *jsonParser) entry(parent *Node) Entry {
	entry := Entry{KeyRange: source.Range{Start: p.at, End: p.at}}
	switch {
	case parent.Kind == List:
		entry.Key = strconv.Itoa(len(parent.Entries))
	case p.text[p.at] != '"':
		p.unexpected("a key in double quotes")
	default:
		entry.Key = p.quoted()
		if entry.KeyRange.End = p.at; p.next() == ':' {
			p.at++
		} else {
			p.unexpected("a colon")
		}
	}
	p.path = append(p.path, entry.Key)
	entry.Value = p.value()
	p.path = p.path[:len(p.path)-1]
	entry.End = entry.Value.End
	return entry
}

func (p *jsonParser) quoted() string {
	start := p.at
	var text []byte
	copied := start + 1
	for p.at++; p.at < len(p.text); {
		switch c := p.text[p.at]; {
		case c == '"':
			last := p.text[copied:p.at]
			if p.at++; text == nil {
				return last
			}
			return string(append(text, last...))
		case c == '\\':
			text = append(text, p.text[copied:p.at]...)
			text = utf8.AppendRune(text, p.escape())
			copied = p.at
		case c >= ' ', p.RawBreaks && (c == '\n' || c == '\r' || c == '\t'):
			p.at++
		case c == '\n' || c == '\r':
			p.stop(start, p.at, `This text has no closing quote on its line. Write a line break inside it as \n.`)
		default:
			p.stop(p.at, p.at+1, `JSON takes no tab or control character inside text. Write it as \u%04x.`, c)
		}
	}
	p.stop(start, start+1, "This text has no closing quote.")
	return ""
}

// escape reads one escape, or the two that make a surrogate pair.
func (p *jsonParser) escape() rune {
	if p.at+1 < len(p.text) {
		if i := strings.IndexByte(`"\/bfnrt`, p.text[p.at+1]); i >= 0 {
			p.at += 2
			return rune("\"\\/\b\f\n\r\t"[i])
		}
	}
	unit, ok := codeUnit(p.text[p.at:])
	if !ok {
		p.stop(p.at, p.at+2, `JSON has no such escape. Write a backslash as \\.`)
		return 0
	}
	p.at += 6
	low, _ := codeUnit(p.text[p.at:])
	if pair := utf16.DecodeRune(unit, low); pair != utf8.RuneError {
		p.at += 6
		return pair
	}
	return unit
}

func codeUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}
