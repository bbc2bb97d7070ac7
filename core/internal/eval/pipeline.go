package eval

import (
	"reflect"
	"strings"
	"text/template/parse"

	"throughline/core/internal/value"
)

// heldNil is a nil that came straight out of a map or list. Go's templates
// tell it from no value at all: it has no fields and fits no typed parameter.
// A pipeline's result is never one, which is why (.a).b is safe and .a.b is not.
type heldNil struct{}

func boxed(v value.Value) value.Value {
	if v.Data == nil {
		v.Data = heldNil{}
	}
	return v
}

func unboxed(v value.Value) value.Value {
	if _, held := v.Data.(heldNil); held {
		v.Data = nil
	}
	return v
}

// call is what follows a command's head: its arguments, and the value piped into it.
type call struct {
	args []operand
	// piped is an index into the run's stack, plus one. A pointer would move the value to the heap.
	piped int
}

func (c call) count() int {
	if c.piped > 0 {
		return len(c.args) + 1
	}
	return len(c.args)
}

func (r *run) pipeline(p *pipeline, dot value.Value) value.Value {
	var result value.Value
	for i := range p.commands {
		c, base := call{args: p.commands[i].args}, len(r.stack)
		if i > 0 {
			r.stack, c.piped = append(r.stack, result), base+1
		}
		result = unboxed(r.operand(&p.commands[i].head, dot, c))
		r.stack = r.stack[:base]
	}
	for _, name := range p.variables {
		if p.assigns {
			*r.variable(name) = result
		} else {
			r.variables = append(r.variables, variable{name, result})
		}
	}
	return result
}

func (r *run) operand(o *operand, dot value.Value, c call) value.Value {
	r.at = &o.site
	r.step(1)
	switch o.kind {
	case parse.NodeIdentifier:
		return r.call(o.function, o, dot, c)
	case parse.NodeField:
		return r.fields(o, dot, dot, c)
	case parse.NodeChain:
		return r.fields(o, r.operand(o.receiver, dot, call{}), dot, c)
	case parse.NodeVariable:
		if len(o.fields) > 0 {
			return r.fields(o, *r.variable(o.variable), dot, c)
		}
	}
	if c.count() > 0 {
		r.fail(nil, "This is given arguments, but it is not a function.")
	}
	switch {
	case o.kind == parse.NodeVariable:
		return *r.variable(o.variable)
	case o.kind == parse.NodeDot:
		return dot
	case o.kind == parse.NodePipe:
		return r.pipeline(o.pipeline, dot)
	case o.kind == parse.NodeNil:
		r.fail(nil, "nil is not a command.")
	case o.constant == nil:
		r.fail(nil, "%s is too large for an int.", o.number.Text)
	}
	return value.Of(o.constant)
}

func (r *run) fields(o *operand, receiver, dot value.Value, c call) value.Value {
	r.at = &o.site
	last := len(o.fields) - 1
	for i := range last {
		receiver = r.field(o, i, receiver, dot, call{})
	}
	return r.field(o, last, receiver, dot, c)
}

func (r *run) field(o *operand, index int, receiver, dot value.Value, c call) value.Value {
	name := o.fields[index]
	var member any
	switch receiver.Data.(type) {
	case nil:
		return value.Value{}
	case heldNil:
		r.fail([]value.Value{receiver}, "%s is not set, so it has no .%s (Helm: nil pointer evaluating interface {}.%[2]s).", o.spelled(index), name)
	case *value.Map:
		return r.key(receiver, name, c)
	case *value.Table:
		if member = tableMethod(receiver, name); member == nil {
			return r.key(receiver, name, c)
		}
	default:
		member = memberOf(receiver.Data, name)
	}
	switch method, isNative := member.(*function); {
	case member == nil:
		r.fail([]value.Value{receiver}, "%s is %s, so it has no .%s.", o.spelled(index), describe(receiver), name)
	case isNative:
		return r.call(method, o, dot, c)
	case reflect.TypeOf(member).Kind() == reflect.Func:
		result := r.call(goMethod(name, member), o, dot, c)
		if receiver.Trace != nil {
			return r.derive(result.Data, result, receiver)
		}
		return result
	case c.count() > 0:
		r.fail(nil, ".%s is given arguments, but it is not a function.", name)
	}
	return value.FromNative(member, receiver.Trace)
}

func (r *run) key(container value.Value, name string, c call) value.Value {
	if c.count() > 0 {
		r.fail(nil, ".%s is given arguments, but it is not a function.", name)
	}
	return boxed(r.getOrZero(container, name))
}

// getOrZero is Helm's missingkey=zero.
func (r *run) getOrZero(container value.Value, key string) value.Value {
	found, ok := r.get(container, key)
	if m := container.Map(); !ok && m != nil && m.Strings {
		found.Data = ""
	}
	return found
}

// spelled is the operand up to its field at index.
func (o *operand) spelled(index int) string {
	switch head := strings.Join(append([]string{o.variable}, o.fields[:index]...), "."); {
	case o.receiver != nil:
		return "(…)" + head
	case head == "":
		return "The dot"
	default:
		return head
	}
}

func (r *run) call(f *function, o *operand, dot value.Value, c call) value.Value {
	if count, want := c.count(), len(f.params); f.variadic && count < want-1 {
		r.fail(nil, "%s takes at least %d arguments, and got %d.", f.name, want-1, count)
	} else if !f.variadic && count != want {
		r.fail(nil, "%s takes %d arguments, and got %d.", f.name, want, count)
	}
	if f.run == nil {
		return r.shortCircuit(f.name, o, dot, c)
	}
	base := len(r.stack)
	for i := range c.args {
		arg := r.argument(f, f.param(i), &c.args[i], dot)
		r.stack = append(r.stack, arg)
	}
	r.at, r.calling = &o.site, f
	if c.piped > 0 {
		r.stack = append(r.stack, r.coerce(f, f.param(len(c.args)), r.stack[c.piped-1]))
	}
	for _, arg := range r.stack[base:] {
		r.Budget.steps += len(arg.Text()) >> 9
	}
	result := f.run(r, r.stack[base:len(r.stack):len(r.stack)])
	r.stack = r.stack[:base]
	if data, ok := result.Data.([]byte); ok {
		r.build(len(data))
	} else if text, ok := result.Data.(string); ok {
		r.build(len(text))
		if result.Trace != nil {
			r.charge(len(result.Trace.Pieces) * itemBytes)
		}
	}
	return result
}

// shortCircuit is `and` and `or`, which stop at the argument that decides.
func (r *run) shortCircuit(name string, o *operand, dot value.Value, c call) value.Value {
	var result, previous value.Value
	for i := range c.count() {
		previous = result
		if i < len(c.args) {
			result = r.argument(nil, anyParam, &c.args[i], dot)
		} else {
			result = r.stack[c.piped-1]
		}
		// Between two switches, `or` is logic and not a fallback.
		if _, isSwitch := result.Data.(bool); name == "or" && (!isSwitch || result.Trace == nil) {
			r.at = &o.site
			result = r.instead(previous, result, name)
		}
		if i < c.count()-1 && r.test(result) == (name == "or") {
			break
		}
	}
	return result
}

func (r *run) argument(f *function, p param, o *operand, dot value.Value) value.Value {
	switch {
	case o.kind == parse.NodeNil:
		return r.coerce(f, p, value.Value{})
	case o.number != nil && p.kind != reflect.Interface:
		if number, ok := p.literal(o.number); ok {
			return value.Of(number)
		}
	}
	return r.coerce(f, p, r.operand(o, dot, call{}))
}
