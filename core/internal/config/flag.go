package config

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Flag is one of Helm's flags for values.
type Flag uint8

// The flags, in the order that Helm applies them after the files.
const (
	SetJSON Flag = iota
	Set
	SetString
)

func (f Flag) String() string { return [...]string{"--set-json", "--set", "--set-string"}[f] }

const (
	flagCode = "syntax/flag"
	// These two are Helm's limits.
	maxIndex = 65536
	maxDots  = 30
	// maxIndexSum bounds the empty list items that one flag can ask for.
	maxIndexSum = 16 * maxIndex
)

// ParseFlag reads the nth flag of its kind, counting from 1. An error is a *report.Diagnostic.
func ParseFlag(kind Flag, text string, nth int) (*Layer, error) {
	file := &source.File{Path: kind.String(), Text: text, ReadOnly: true}
	if nth > 1 {
		file.Path = fmt.Sprintf("%s #%d", kind, nth)
	}
	p := flagParser{kind: kind, file: file, written: positions{}}
	layer := &Layer{Values: value.NewMap(0)}
	if kind == SetJSON && strings.HasPrefix(strings.TrimSpace(text), "{") {
		p.skipSpace()
		object, err := p.json("")
		if err != nil {
			return nil, err
		}
		if p.skipSpace(); !p.done() {
			return nil, p.fail(p.at, len(text), "Nothing may follow the JSON object.")
		}
		layer.Values = object.Map()
	}
	for !p.done() {
		a, err := p.assignment()
		if err == nil {
			err = a.intoMap(layer.Values, a.path)
		}
		if err != nil {
			return nil, err
		}
		layer.assignments = append(layer.assignments, a)
	}
	root := p.written.node(value.Of(layer.Values), "")
	root.Range = source.Range{End: len(text)}
	layer.Doc = &tree.Document{File: file, Root: root}
	return layer, nil
}

type flagParser struct {
	kind    Flag
	file    *source.File
	at      int
	written positions
	// indexSum adds up the indexes so far.
	indexSum int
}

func (p *flagParser) done() bool { return p.at == len(p.file.Text) }

func (p *flagParser) fail(start, end int, format string, args ...any) error {
	return p.file.Errorf(source.Range{Start: start, End: end}, flagCode, format, args...)
}

func (p *flagParser) accept(char byte) bool {
	found := !p.done() && p.file.Text[p.at] == char
	if found {
		p.at++
	}
	return found
}

func (p *flagParser) skipSpace() {
	p.at = len(p.file.Text) - len(strings.TrimLeftFunc(p.file.Text[p.at:], unicode.IsSpace))
}

// until reads up to and over one of stops that has no backslash before it. At the end of the text, stop is 0.
func (p *flagParser) until(stops string) (text string, at source.Range, stop rune) {
	var read strings.Builder
	at.Start = p.at
	for escaped := false; !p.done(); {
		char, size := utf8.DecodeRuneInString(p.file.Text[p.at:])
		at.End, p.at = p.at, p.at+size
		if !escaped && strings.ContainsRune(stops, char) {
			return read.String(), at, char
		}
		if escaped = !escaped && char == '\\'; !escaped {
			read.WriteRune(char)
		}
	}
	at.End = p.at
	return read.String(), at, 0
}

func (p *flagParser) trace(pointer, literal string) *value.Trace {
	return value.NewTrace(value.Origin{Place: value.Place{File: p.file.Path, Pointer: pointer}, Literal: literal})
}

func (p *flagParser) assignment() (assignment, error) {
	a := assignment{file: p.file}
	complete, err := p.path(&a)
	if err != nil {
		return a, err
	}
	last := a.path[len(a.path)-1]
	a.unfinished = !complete || p.done() && !last.isIndex && p.kind != SetJSON
	if complete {
		v, err := p.value(last.pointer)
		if err != nil {
			return a, err
		}
		a.value = &v
	}
	end := max(p.written[last.pointer].value.End, last.at.End)
	for i, s := range a.path {
		p.written.setKey(s.pointer, s.at)
		if i+1 < len(a.path) {
			p.written.setValue(s.pointer, source.Range{Start: a.path[i+1].at.Start, End: end})
		}
	}
	return a, nil
}

// path reads up to and over the `=`, and reports whether there was one.
func (p *flagParser) path(a *assignment) (bool, error) {
	start, pointer, dots := p.at, "", 0
	add := func(s step) {
		pointer = tree.Child(pointer, s.key)
		s.pointer, s.trace = pointer, p.trace(pointer, "")
		a.path = append(a.path, s)
	}
	for {
		key, at, stop := p.until("=[,.")
		if stop == ',' || stop == 0 && key != "" {
			return false, p.fail(start, at.End, "%q has no value. Write key=value, and \\, for a comma inside a value.", p.file.Text[start:at.End])
		}
		add(step{key: key, at: at})
		if stop == '.' {
			dots++
		}
		for stop == '[' && len(a.path) <= tree.MaxDepth {
			index, closed, err := p.index()
			if !closed {
				// Helm stops at an open bracket without a word, and drops the key before it.
				if last := &a.path[len(a.path)-1]; !last.isIndex {
					last.key = ""
				}
				return false, nil
			}
			if err != nil {
				return false, err
			}
			add(index)
			var extra string
			if extra, at, stop = p.until("[.="); extra != "" {
				return false, p.fail(at.Start, at.End, "Only =, a dot or another index may follow an index.")
			}
		}
		if dots > maxDots || len(a.path) > tree.MaxDepth {
			return false, p.fail(start, p.at, "This key nests too deeply. Helm allows %d dots.", maxDots)
		}
		if stop != '.' {
			return stop == '=', nil
		}
	}
}

func (p *flagParser) index() (s step, closed bool, err error) {
	digits, at, stop := p.until("]")
	at = source.Range{Start: at.Start - 1, End: p.at}
	index, err := strconv.Atoi(digits)
	if err != nil || index < 0 || index > maxIndex {
		return s, stop != 0, p.fail(at.Start, at.End, "An index is a number from 0 to %d in brackets, as in hosts[0].", maxIndex)
	}
	if p.indexSum += index; p.indexSum > maxIndexSum {
		return s, stop != 0, p.file.Errorf(at, "input/too-large", "The indexes of one flag may add up to %d at most.", maxIndexSum)
	}
	return step{key: strconv.Itoa(index), index: index, isIndex: true, at: at}, stop != 0, nil
}

// value reads what follows `=`, and the comma after it.
func (p *flagParser) value(pointer string) (value.Value, error) {
	if p.kind == SetJSON {
		return p.jsonOrNothing(pointer)
	}
	start := p.at
	if !p.accept('{') {
		v, _ := p.scalar(pointer, ",")
		return v, nil
	}
	list := value.NewList()
	for stop := ','; stop == ','; {
		var item value.Value
		if item, stop = p.scalar(tree.Child(pointer, strconv.Itoa(len(list.Items))), ",}"); stop == 0 {
			return item, p.fail(start, p.at, "This list has no closing }.")
		}
		list.Items = append(list.Items, item)
	}
	p.written.setValue(pointer, source.Range{Start: start, End: p.at})
	p.accept(',')
	return value.Value{Data: list, Trace: p.trace(pointer, "")}, nil
}

func (p *flagParser) scalar(pointer, stops string) (value.Value, rune) {
	text, at, stop := p.until(stops)
	p.written.setValue(pointer, at)
	var data any = text
	literal := ""
	switch number, err := strconv.ParseInt(text, 10, 64); {
	case p.kind == SetString:
	case strings.EqualFold(text, "null"):
		data = nil
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		data, literal = strings.EqualFold(text, "true"), text
	case err == nil && (text == "0" || text[0] != '0'):
		data, literal = number, text
	}
	return value.Value{Data: data, Trace: p.trace(pointer, literal)}, stop
}
