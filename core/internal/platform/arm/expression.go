package arm

import (
	"fmt"
	"strconv"
	"strings"

	"throughline/core/internal/source"
)

// maxNesting bounds the recursion of everything that walks an expression.
const maxNesting = 200

type operation uint8

const (
	opText   operation = iota // 'text'
	opNumber                  // 12
	opCall                    // name(args)
	opIndex                   // args[0][args[1]], and args[0].name
)

// expression is one node of what stands between a string's brackets.
type expression struct {
	op operation
	// text is a literal's content, or a function's name in lower case.
	text   string
	number int64
	args   []*expression
	// Range is in the text between the brackets.
	source.Range
}

func (x *expression) calls(name string) bool { return x.op == opCall && x.text == name }

// unbracket tells an expression from plain text, and returns its source or that text.
func unbracket(text string) (inner string, isExpression bool) {
	switch {
	case len(text) < 2 || text[0] != '[' || text[len(text)-1] != ']':
		return text, false
	case text[1] == '[':
		return text[1:], false
	}
	return text[1 : len(text)-1], true
}

type syntaxError struct {
	want, text string
	at         int
}

func (e *syntaxError) Error() string {
	if e.at == len(e.text) {
		return fmt.Sprintf("it ends where it needs %s", e.want)
	}
	found := strings.ToValidUTF8(e.text[e.at:min(e.at+20, len(e.text))], "")
	return fmt.Sprintf("at character %d it needs %s, and has %q", characters(e.text[:e.at])+1, e.want, found)
}

type parser struct {
	text string
	at   int
	err  error
}

func parseExpression(text string) (*expression, error) {
	p := parser{text: text}
	x := p.expression(0)
	if p.peek(); p.at < len(text) {
		p.fail("the closing bracket")
	}
	if p.err != nil {
		return nil, p.err
	}
	return x, nil
}

// fail jumps to the end, where every loop ends.
func (p *parser) fail(want string) {
	if p.err == nil {
		p.err = &syntaxError{want, p.text, p.at}
	}
	p.at = len(p.text)
}

// peek skips space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c
		}
	}
	return 0
}

func (p *parser) take(c byte) bool {
	found := p.peek() == c
	if found {
		p.at++
	}
	return found
}

func (p *parser) expression(depth int) *expression {
	x := p.operand(depth)
	for next := p.peek(); next == '.' || next == '['; next = p.peek() {
		p.at++
		depth++
		var key *expression
		if next == '.' {
			key = &expression{text: p.name("a property's name"), Range: source.Range{Start: p.at, End: p.at}}
		} else if key = p.expression(depth); !p.take(']') {
			p.fail("]")
		}
		p.limit(depth)
		x = &expression{op: opIndex, args: []*expression{x, key}, Range: source.Range{Start: x.Start, End: p.at}}
	}
	return x
}

func (p *parser) limit(depth int) {
	if depth > maxNesting {
		p.fail(fmt.Sprintf("to nest no more than %d deep, which is as far as Throughline reads", maxNesting))
	}
}

func (p *parser) operand(depth int) *expression {
	p.limit(depth)
	first := p.peek()
	x := &expression{Range: source.Range{Start: p.at}}
	switch {
	case first == '\'':
		x.text = p.quoted()
	case first == '-' || first == '+' || isDigit(first):
		for p.at++; p.at < len(p.text) && isDigit(p.text[p.at]); {
			p.at++
		}
		number, err := strconv.ParseInt(p.text[x.Start:p.at], 10, 64)
		if x.op, x.number = opNumber, number; err != nil {
			p.at = x.Start
			p.fail("a whole number of 64 bits")
		}
	default:
		p.call(x, depth)
	}
	x.End = p.at
	return x
}

func (p *parser) call(x *expression, depth int) {
	x.op, x.text = opCall, p.name("a function, a number or text in single quotes")
	if p.take('.') {
		x.text += "." + p.name("a function's name")
	}
	if x.text = strings.ToLower(x.text); !p.take('(') {
		p.fail("(")
	}
	for p.err == nil && !p.take(')') {
		if len(x.args) > 0 && !p.take(',') {
			p.fail("a comma or )")
		}
		x.args = append(x.args, p.expression(depth+1))
	}
}

func (p *parser) name(want string) string {
	p.peek()
	start := p.at
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; (c|0x20 < 'a' || c|0x20 > 'z') && !isDigit(c) && c < 0x80 && strings.IndexByte("_$#", c) < 0 {
			break
		}
	}
	name := p.text[start:p.at]
	if name == "" {
		p.fail(want)
	}
	return name
}

func (p *parser) quoted() string {
	start := p.at + 1
	for end := start; ; end += 2 {
		next := strings.IndexByte(p.text[end:], '\'')
		if next < 0 {
			p.fail("a closing quote for the text that starts here")
			return ""
		}
		if end += next; end+1 == len(p.text) || p.text[end+1] != '\'' {
			p.at = end + 1
			return strings.ReplaceAll(p.text[start:end], "''", "'")
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// characters counts as Azure does, in UTF-16 units.
func characters(text string) (count int) {
	for i := range len(text) {
		if c := text[i]; c >= 0xf0 {
			count += 2
		} else if c&0xc0 != 0x80 {
			count++
		}
	}
	return count
}
