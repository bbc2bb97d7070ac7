package config

import (
	"encoding/json"
	"strconv"
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// jsonOrNothing reads the value of `--set-json key=`, where nothing means null.
func (p *flagParser) jsonOrNothing(pointer string) (value.Value, error) {
	p.skipSpace()
	if start := p.at; p.done() || p.accept(',') {
		p.written.setValue(pointer, source.Range{Start: start, End: start})
		return value.Value{Trace: p.trace(pointer, "")}, nil
	}
	v, err := p.json(pointer)
	p.skipSpace()
	p.accept(',')
	return v, err
}

// json reads one JSON value.
func (p *flagParser) json(pointer string) (value.Value, error) {
	r := jsonReader{p, json.NewDecoder(strings.NewReader(p.file.Text[p.at:])), p.at}
	return r.value(pointer, strings.Count(pointer, "/"))
}

type jsonReader struct {
	*flagParser
	decoder *json.Decoder
	base    int
}

func (r jsonReader) token() (json.Token, source.Range, error) {
	text := r.file.Text
	start := len(text) - len(strings.TrimLeft(text[r.at:], " \t\r\n,:"))
	token, err := r.decoder.Token()
	if err != nil {
		return nil, source.Range{}, r.fail(start, len(text), "This is not valid JSON: %v. Text needs double quotes, and each bracket its partner.", err)
	}
	r.at = r.base + int(r.decoder.InputOffset())
	return token, source.Range{Start: start, End: r.at}, nil
}

func (r jsonReader) value(pointer string, depth int) (value.Value, error) {
	data, at, err := r.token()
	if err != nil {
		return value.Value{}, err
	}
	if depth > tree.MaxDepth {
		return value.Value{}, r.file.Errorf(at, "input/too-deep", "This JSON nests more than %d levels deep.", tree.MaxDepth)
	}
	literal := ""
	switch token := data.(type) {
	case bool, float64:
		literal = r.file.Slice(at)
	case json.Delim:
		if data, err = r.collection(token == '{', pointer, depth); err != nil {
			return value.Value{}, err
		}
	}
	r.written.setValue(pointer, source.Range{Start: at.Start, End: r.at})
	return value.Value{Data: data, Trace: r.trace(pointer, literal)}, nil
}

func (r jsonReader) collection(isObject bool, pointer string, depth int) (any, error) {
	object, list := value.NewMap(0), value.NewList()
	for r.decoder.More() {
		key := strconv.Itoa(len(list.Items))
		if isObject {
			token, at, err := r.token()
			if err != nil {
				return nil, err
			}
			key, _ = token.(string)
			r.written.setKey(tree.Child(pointer, key), at)
		}
		v, err := r.value(tree.Child(pointer, key), depth+1)
		if err != nil {
			return nil, err
		}
		if isObject {
			object.Set(key, v)
		} else {
			list.Items = append(list.Items, v)
		}
	}
	_, _, err := r.token()
	if isObject {
		return object, err
	}
	return list, err
}
