package heat

import (
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// The likely size of what only a deployment knows.
const (
	handleSize     = 500
	idSize         = 36
	partHeaderSize = 160
)

// evaluate has the functions that are Heat's own, or that differ from CloudFormation's.
func (t *template) evaluate(function string, argument, call stack.Place) (partial.Text, bool) {
	if r, ok := t.replacement(function, argument); ok {
		text, _ := t.replace(r, true)
		return text, true
	}
	ref, isReference := t.resolve(function, argument, call)
	switch {
	case function == "Base64": // Heat's does nothing.
		return t.Text(argument), true
	case function == "File":
		if file := t.open(call.File, argument.Node().Text); file != nil {
			return partial.Known(file.Text, spotAt(check.Spot{File: file}, source.Range{End: len(file.Text)})), true
		}
	case function == "Join" && len(argument.Node().Entries) > 2, function == "Sub":
	case !isReference:
		return partial.Text{}, false
	case ref.to == nil && argument.Node().IsScalar():
		return t.parameter(ref.name, call), true
	case ref.to == nil:
	case ref.to.role == handle:
		// An entry of its own tells this use from the same text in another use of the file.
		call.Entry = new(*call.Entry)
		t.handles[call.Entry] = ref
		return partial.Unknown(0, handleSize, call.Value()), true
	case len(argument.Node().Entries) == 2 && (ref.to.kind == valueType && ref.attribute == "value" || ref.to.role == carrier && ref.attribute == "config"):
		return ref.to.text(), true
	}
	return partial.Unknown(0, idSize, call.Value()), true
}

func (t *template) parameter(name string, at stack.Place) partial.Text {
	if given := t.given(name); given.Exists() && given.Node().Kind != tree.Null {
		text := t.owner.in.Text(given)
		if t.owner.variesByIndex(text.Sketch()) {
			return text.Assumed(0)
		}
		return text
	}
	if fallback := t.Parameters[name].At(t.key("Default")); fallback.Exists() && fallback.Node().IsScalar() {
		return partial.Known(fallback.Node().TextAt(), fallback.Value()).Assumed(0)
	}
	return partial.Unknown(0, idSize, at.Value())
}

// text is what a carrier holds.
func (r *resource) text() partial.Text {
	if r.content != nil {
		return *r.content
	}
	t, text := r.in, partial.Unknown(0, idSize, r.at.Key())
	r.content = new(text) // What a carrier that refers to itself sees.
	switch r.kind {
	case valueType:
		text = t.Text(r.properties.At("value"))
	case scriptType:
		text = t.Text(r.properties.At("config"))
	case cloudConfigType:
		text = partial.Concat(partial.Known(cloudConfigMark+"\n", r.at.Key()), t.dump(r.properties.At("cloud_config")))
	case multipartType:
		parts := []partial.Text{partial.Unknown(0, partHeaderSize, r.at.Key())}
		for _, part := range r.properties.At("parts").Children() {
			body, _ := t.body(part.At("config"))
			parts = append(parts, partial.Unknown(0, partHeaderSize, part.Value()), t.Paid(body, part))
		}
		text = partial.Join(parts, partial.Known("\n", r.at.Key()))
	}
	r.content = &text
	return text
}

// body evaluates a place that takes either text or a config resource.
func (t *template) body(p stack.Place) (partial.Text, *resource) {
	function, argument := t.Call(p)
	ref, _ := t.resolve(function, argument, p)
	if given := t.given(ref.name); function == "Ref" && ref.to == nil && given.Exists() {
		if text, config := t.owner.in.body(given); config != nil {
			return text, config
		}
	}
	if function == "Ref" && ref.to != nil && ref.to.role == carrier && ref.to.kind != valueType {
		return ref.to.text(), ref.to
	}
	return t.Text(p), nil
}

// dump stands in for data that Heat writes as YAML or JSON: each key and value, with little of the syntax.
func (t *template) dump(p stack.Place) partial.Text {
	if function, _ := t.Call(p); function != "" || p.Node().IsScalar() {
		return t.Text(p)
	}
	var parts []partial.Text
	for _, child := range p.Children() {
		if p.Node().Kind == tree.Map {
			parts = append(parts, partial.Known(child.Entry.Key+": ", child.Key()))
		}
		parts = append(parts, t.Paid(t.dump(child), child), partial.Known("\n", child.Key()))
	}
	return partial.Concat(parts...)
}

// spotAt narrows a spot to a range of its file.
func spotAt(spot check.Spot, at source.Range) check.Spot {
	spot.Entry = &tree.Entry{KeyRange: source.Range{Start: at.Start, End: at.Start}, End: at.End, Value: &tree.Node{Kind: tree.String, Range: at}}
	return spot
}

// find narrows a spot to some text in it, if that is written there as it is.
func find(spot check.Spot, text string) check.Spot {
	within := spot.Range()
	if i := strings.Index(spot.File.Slice(within), text); i >= 0 {
		return spotAt(spot, source.Range{Start: within.Start + i, End: within.Start + i + len(text)})
	}
	return spot
}
