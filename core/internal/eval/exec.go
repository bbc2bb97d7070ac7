package eval

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"text/template/parse"

	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// flow says how a list of statements ended.
type flow uint8

const (
	finished flow = iota
	broke
	continued
)

type variable struct {
	name  string
	value value.Value
}

// frame is one running template.
type frame struct {
	name   string
	caller *value.Site
	// For `tpl`: the text as a file, and its trace.
	inline *source.File
	text   *value.Trace
}

// In WebAssembly, yielding empties the browser's stack, which is far smaller than Go's.
const yieldEvery = 64

// capture runs a template and returns what it wrote.
func (r *run) capture(template *Template, dot value.Value, f frame) value.Value {
	start := r.out.Position()
	r.enter(template, dot, f)
	return r.out.Take(start)
}

func (r *run) enter(template *Template, dot value.Value, f frame) {
	if len(r.frames) >= MaxCallDepth {
		r.refuse("input/too-deep", "Templates call each other more than %d levels deep, last %s. One of them probably calls itself without end.", MaxCallDepth, f.name)
	}
	outerStart, at := r.frameStart, r.at
	r.frames, r.frameStart = append(r.frames, f), len(r.variables)
	r.variables = append(r.variables, variable{"$", dot})
	r.execute(&template.body, dot)
	r.variables = r.variables[:r.frameStart]
	r.frames, r.frameStart, r.at = r.frames[:len(r.frames)-1], outerStart, at
}

func (r *run) execute(b *block, dot value.Value) flow {
	if r.depth++; r.depth%yieldEvery == 0 {
		runtime.Gosched()
	}
	code, ended := b.statements(), finished
	for i := 0; i < len(code) && ended == finished; i++ {
		ended = r.statement(&code[i], dot)
	}
	r.depth--
	return ended
}

func (r *run) statement(s *statement, dot value.Value) flow {
	r.at = &s.site
	r.step(1)
	switch s.kind {
	case parse.NodeText:
		r.charge(len(s.text) + itemBytes)
		r.out.Piece(s.text, value.Piece{Role: value.Literal, Site: &s.site})
	case parse.NodeAction:
		if result := r.pipeline(s.pipeline, dot); len(s.pipeline.variables) == 0 {
			r.print(result, &s.site)
		}
	case parse.NodeIf, parse.NodeWith:
		return r.branch(s, dot)
	case parse.NodeRange:
		return r.loop(s, dot)
	case parse.NodeTemplate:
		template, f := r.mustFind(s.text), frame{name: s.text, caller: &s.site}
		if dot = r.pipeline(s.pipeline, dot); r.isHelperCall(dot) {
			text := r.callHelper(template, f)
			r.out.Traced(text.Text(), text.Trace, nil)
		} else {
			r.enter(template, dot, f)
		}
	case parse.NodeBreak:
		return broke
	case parse.NodeContinue:
		return continued
	}
	return finished
}

func (r *run) mustFind(name string) *Template {
	template := r.lookup(name)
	if template == nil {
		r.fail(nil, "No template is named %q.", name)
	}
	return template
}

func (r *run) print(v value.Value, site *value.Site) {
	r.at = site
	switch data := v.Data.(type) {
	case nil:
		v.Data = noValue
	case Printer:
		v.Data = data.Print()
	}
	v = r.show(v)
	pieces := len(r.out.Pieces)
	r.out.Traced(v.Text(), v.Trace, site)
	r.charge(len(v.Text()) + (len(r.out.Pieces)-pieces)*itemBytes)
}

func (r *run) branch(s *statement, dot value.Value) flow {
	variables := len(r.variables)
	condition := r.pipeline(s.pipeline, dot)
	r.conditions = append(r.conditions, condition.Trace)
	var ended flow
	switch {
	case !r.test(condition):
		start := r.out.Position()
		ended = r.execute(s.orElse, dot)
		r.notePassedOver(s, condition, start)
	case s.kind == parse.NodeWith:
		ended = r.execute(s.body, condition)
	default:
		ended = r.execute(s.body, dot)
	}
	r.variables, r.conditions = r.variables[:variables], r.conditions[:len(r.conditions)-1]
	return ended
}

// notePassedOver records a block that was skipped for an explicit false or 0.
// Most are plain switches; a later phase finds those that lose the value.
func (r *run) notePassedOver(s *statement, condition value.Value, elseStart value.Position) {
	if !isExplicitZero(condition) {
		return
	}
	loss := value.Loss{Kind: value.Swallowed, Origin: condition.Origin(), By: "if", Site: &s.site}
	if s.kind == parse.NodeWith {
		loss.By, loss.Became = "with", strings.TrimSpace(r.out.Since(elseStart))
	}
	r.reads.swallow(loss)
}

func (r *run) loop(s *statement, dot value.Value) flow {
	variables := len(r.variables)
	over := r.open(r.pipeline(s.pipeline, dot))
	r.at = &s.site
	r.read(over)
	count, next := r.sequence(over, len(s.pipeline.variables) > 1)
	inner, ended := len(r.variables), finished
	for i := 0; i < count && ended != broke; i++ {
		r.step(1)
		key, element := next(i)
		element = boxed(element)
		r.bind(s.pipeline, key, element)
		ended = r.execute(s.body, element)
		r.variables = r.variables[:inner]
	}
	ended = finished
	// Go lets a `break` in the else branch end only this range, and passes a `continue` on.
	if count <= 0 && r.execute(s.orElse, dot) == continued {
		ended = continued
	}
	r.variables = r.variables[:variables]
	return ended
}

// sequence returns how many turns a range has, and the key and element of each.
func (r *run) sequence(over value.Value, keyed bool) (int, func(int) (key, element value.Value)) {
	switch data := over.Data.(type) {
	case nil:
		return 0, nil
	case *value.List:
		return len(data.Items), func(i int) (value.Value, value.Value) { return value.Of(i), data.Items[i] }
	case *value.Map, *value.Table:
		entries := slices.Clone(r.entries(over.Map()))
		r.step(len(entries))
		return len(entries), func(i int) (key, element value.Value) {
			if keyed {
				key = keyOf(entries[i])
			}
			return key, entries[i].Value
		}
	}
	number := reflect.ValueOf(over.Data)
	if !number.CanInt() && !number.CanUint() || keyed {
		r.fail([]value.Value{over}, "range needs a list or a map, and got %s.", describe(over))
	}
	count := number.Convert(reflect.TypeFor[int]()).Int()
	return int(count), func(i int) (key, element value.Value) {
		return key, value.Of(reflect.ValueOf(i).Convert(number.Type()).Interface())
	}
}

// keyOf returns an entry's key as a string, whose use is no use of the entry's value.
func keyOf(entry value.Entry) value.Value {
	key := value.Of(entry.Key)
	if trace := entry.KeyTrace(); trace != nil {
		key.Trace = &value.Trace{Pieces: []value.Piece{{End: int32(len(entry.Key)), Role: value.Key, Trace: trace}}}
	}
	return key
}

func (r *run) bind(p *pipeline, key, element value.Value) {
	for i, name := range p.variables {
		v := element
		if i < len(p.variables)-1 {
			v = key
		}
		if p.assigns {
			*r.variable(name) = v
		} else {
			r.variables[len(r.variables)-len(p.variables)+i].value = v
		}
	}
}

func (r *run) variable(name string) *value.Value {
	r.Budget.steps += (len(r.variables) - r.frameStart) >> 5
	for i := len(r.variables) - 1; i >= r.frameStart; i-- {
		if r.variables[i].name == name {
			return &r.variables[i].value
		}
	}
	r.fail(nil, "The variable %s is not defined here.", name)
	return nil
}
