package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

var decodeFunctions = map[string]implementation{
	"fromYaml":      func(r *run, args []value.Value) value.Value { return r.fromYAML(args[0], tree.Map) },
	"fromYamlArray": func(r *run, args []value.Value) value.Value { return r.fromYAML(args[0], tree.List) },
	"fromJson":      func(r *run, args []value.Value) value.Value { return r.fromJSON(args[0], tree.Map, &map[string]any{}) },
	"fromJsonArray": func(r *run, args []value.Value) value.Value { return r.fromJSON(args[0], tree.List, &[]any{}) },
	"mustFromJson":  func(r *run, args []value.Value) value.Value { return r.callLibrary("mustFromJson", args...) },
}

func (r *run) parseYAML(text string) (*tree.Document, error) {
	r.step(parseSteps + len(text)/8 + itemSteps*tree.CountItems(text))
	known := r.decoded.Get(text, len(text)+itemBytes, func() parsed[*tree.Document] {
		doc, err := tree.ParseAll(&source.File{Text: text})
		return parsed[*tree.Document]{doc, err}
	})
	if refusal, ok := errors.AsType[*report.Diagnostic](known.err); ok && strings.HasPrefix(refusal.Code, "input/") {
		r.refuse(refusal.Code, "%s", refusal.Message)
	}
	return known.result, known.err
}

// fromYAML returns a fault inside its result, as Helm does.
func (r *run) fromYAML(text value.Value, want tree.Kind) value.Value {
	doc, err := r.parseYAML(text.Text())
	switch {
	case err != nil:
		if libraryErr := tree.LibraryError(text.Text()); libraryErr != nil {
			err = libraryErr
		}
		err = fmt.Errorf("error converting YAML to JSON: %w", err)
	case doc.Root.Kind == want:
		return r.untangle(doc, text)
	case doc.Root.Kind != tree.Null:
		found := [...]string{tree.Bool: "bool", tree.Number: "number", tree.String: "string", tree.Map: "object", tree.List: "array"}
		goType := [...]string{tree.Map: "map[string]interface {}", tree.List: "[]interface {}"}
		err = fmt.Errorf("error unmarshaling JSON: while decoding JSON: json: cannot unmarshal %s into Go value of type %s", found[doc.Root.Kind], goType[want])
	}
	return r.undecoded(text, want, err)
}

// undecoded is the result for a text that is empty or faulty.
func (r *run) undecoded(text value.Value, want tree.Kind, err error) value.Value {
	m, items := map[string]any{}, []any{}
	if err != nil {
		m["Error"], items = err.Error(), append(items, err.Error())
	}
	if want == tree.List {
		return value.FromNative(items, r.derive(nil, text).Trace)
	}
	return value.FromNative(m, r.derive(nil, text).Trace)
}

func (r *run) fromJSON(text value.Value, want tree.Kind, into any) value.Value {
	r.step(len(text.Text())/8 + itemSteps*tree.CountItems(text.Text()))
	jsonCost(r, []value.Value{text})
	if err := json.Unmarshal([]byte(text.Text()), into); err != nil {
		return r.undecoded(text, want, err)
	}
	// JSON is YAML, whose tree has the positions, unless it has what YAML takes for a line break.
	if text.Trace != nil && !strings.ContainsAny(text.Text(), "\u0085\u2028\u2029") {
		if doc, err := r.parseYAML(text.Text()); err == nil && doc.Root.Kind == want {
			return r.untangle(doc, text)
		}
	}
	result := r.callLibrary("mustFromJson", text)
	switch {
	case result.Data != nil:
	case want == tree.Map:
		result.Data = (*value.Map)(nil)
	default:
		result.Data = &value.List{}
	}
	return result
}

// untangler gives each value of a parsed text the pieces that it was written from.
type untangler struct {
	*run
	text   string
	pieces []value.Piece
	// claimed marks the pieces that lie inside one scalar.
	claimed []bool
}

func (r *run) untangle(doc *tree.Document, text value.Value) value.Value {
	whole := text.Rewritten(text.Text(), func(offset int) int { return offset })
	u := untangler{run: r, text: text.Text()}
	if whole.Trace != nil {
		u.pieces = slices.DeleteFunc(whole.Trace.Pieces, func(p value.Piece) bool { return p.Trace == nil })
		u.claimed = make([]bool, len(u.pieces))
	}
	result := u.value(doc.Root)
	// Any other piece shaped the document, so all of it depends on that piece.
	for i, piece := range u.pieces {
		if !u.claimed[i] && piece.Role != value.Key {
			r.read(value.Value{Trace: piece.Trace})
		}
	}
	return result
}

func (u *untangler) value(node *tree.Node) value.Value {
	u.step(1)
	u.charge(itemBytes)
	v := value.Of(value.Scalar(node))
	switch node.Kind {
	case tree.Map:
		m := value.NewMap(len(node.Entries))
		for _, entry := range node.Entries {
			m.Set(entry.Key, u.entry(entry))
		}
		v.Data = m
	case tree.List:
		items := make([]value.Value, len(node.Entries))
		for i, entry := range node.Entries {
			items[i] = u.value(entry.Value)
		}
		v.Data = value.NewList(items...)
	}
	if len(node.Entries) == 0 {
		v.Trace = u.trace(node)
	}
	return v
}

// entry restores a map's or list's own origin from its key.
func (u *untangler) entry(entry tree.Entry) value.Value {
	v := u.value(entry.Value)
	for _, piece := range value.Overlapping(u.pieces, entry.KeyRange.Start, entry.KeyRange.End) {
		if piece.Role != value.Key {
			continue
		}
		if len(entry.Value.Entries) > 0 {
			v.Trace = piece.Trace
		} else if v.Origin() != piece.Trace.Origins[0] {
			u.notice(value.Value{Trace: piece.Trace})
		}
	}
	return v
}

func (u *untangler) trace(node *tree.Node) *value.Trace {
	pieces := value.Overlapping(u.pieces, node.Start, node.End)
	if len(pieces) == 0 {
		return nil
	}
	first := cap(u.pieces) - cap(pieces)
	for i, piece := range pieces {
		if int(piece.Start) >= node.Start && int(piece.End) <= node.End+1 {
			u.claimed[first+i] = true
		}
	}
	if only := pieces[0]; len(pieces) == 1 && only.Role == value.Encoded && int(only.Start) == node.Start {
		return only.Trace
	}
	start := node.Start
	if node.Style == tree.Quoted {
		start++
	}
	if node.Kind == tree.String && strings.HasPrefix(u.text[start:], node.Text) {
		whole := value.Value{Data: u.text, Trace: &value.Trace{Pieces: pieces}}
		return whole.Rewritten(node.Text, func(offset int) int { return offset - start }).Trace
	}
	union := value.Union{KeepDrift: node.Kind == tree.String}
	union.Add(&value.Trace{Pieces: pieces})
	return union.Trace()
}
