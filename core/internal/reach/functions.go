package reach

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/pattern"
)

// function follows the functions that move values around or make conditions. Any other uses its arguments whole.
func (a *analyser) function(name string, args []shape) shape {
	if twin, ok := strings.CutPrefix(name, "must"); ok {
		name = strings.ToLower(twin[:1]) + twin[1:]
	}
	for _, group := range [...]func(string, []shape) (shape, bool){a.building, a.selecting, a.choosing, a.testing, a.calling} {
		if result, ok := group(name, args); ok {
			return result
		}
	}
	return a.opaque(args)
}

// opaque is the result of a function that we do not follow, which uses its arguments whole.
func (a *analyser) opaque(args []shape) shape {
	terms := make([]*condition, len(args))
	for i, arg := range args {
		a.use(arg, true)
		terms[i] = arg.condition()
	}
	return unknown(combine(dependsOn, terms...))
}

func (a *analyser) building(name string, args []shape) (shape, bool) {
	switch {
	case name == "dict":
		_, built := a.newDict()
		for pair := range slices.Chunk(args, 2) {
			a.store(built, pair[0], pair[len(pair)-1])
		}
		return built, true
	case name == "list" || name == "tuple":
		d, built := a.newDict()
		for i, arg := range args {
			d.fields[strconv.Itoa(i)] = arg
		}
		return built, true
	case name == "set" && len(args) == 3:
		a.store(args[0], args[1], args[2])
		return args[0], true
	case name == "deepCopy" && len(args) == 1:
		d, built := a.newDict()
		d.bases = args[0]
		return built, true
	case (name == "merge" || name == "mergeOverwrite") && len(args) > 0:
		sources := a.union(args[1:]...)
		a.change(args[0], sources, func(d *dict) { d.bases = a.union(d.bases, sources) })
		return a.union(args[0], sources), true
	case (name == "append" || name == "push" || name == "prepend") && len(args) == 2:
		return a.listOf(a.union(a.elements(args[0]), args[1]), args...), true
	case name == "concat" || name == "values" || name == "rest" || name == "initial" || name == "reverse" || name == "compact":
		items := a.elements(a.union(args...))
		if name == "compact" {
			a.use(items, false)
		}
		return a.listOf(items, args...), true
	}
	return shape{}, false
}

func (a *analyser) listOf(items shape, from ...shape) shape {
	d, built := a.newDict()
	d.rest, built.truth = items, combine(dependsOn, a.union(from...).condition())
	return built
}

func (a *analyser) store(target, key, v shape) {
	a.use(key, true)
	keys, known := key.keys()
	a.change(target, v, func(d *dict) {
		if !known {
			d.rest = a.union(d.rest, v)
		}
		for _, name := range keys {
			if old, ok := d.fields[name]; ok {
				d.fields[name] = a.union(old, v)
			} else {
				d.fields[name] = v
			}
		}
	})
}

// change puts v into target. Where the running template did not build target, others may read v through it.
func (a *analyser) change(target, v shape, apply func(*dict)) {
	shared := len(target.atoms) == 0
	for _, one := range target.atoms {
		if one.dict != nil {
			apply(one.dict)
		}
		shared = shared || one.dict == nil || one.dict.owner != a.call
	}
	if shared {
		a.escape(v)
	}
}

func (a *analyser) selecting(name string, args []shape) (shape, bool) {
	last := len(args) - 1
	switch {
	case last < 0:
	case name == "asList" || name == "asMap":
		return args[0], true
	case name == "index" || name == "get" || name == "valueAt":
		return a.follow(args[0], args[1:]), true
	case name == "dig" && last >= 2:
		found := a.follow(args[last], args[:last-1])
		return a.union(found, args[last-1].onlyWhen(not(found.condition()))), true
	case name == "pluck":
		return a.listOf(a.index(a.union(args[1:]...), args[0])), true
	case name == "first" || name == "last":
		return a.elements(args[0]), true
	case name == "pick":
		_, picked := a.newDict()
		for _, key := range args[1:] {
			a.store(picked, key, a.index(args[0], key))
		}
		return picked, true
	case name == "omit" || name == "unset":
		a.opaque(args[1:])
		return args[0], true
	case name == "keys":
		a.elements(a.union(args...))
		return unknown(a.union(args...).condition()), true
	}
	return shape{}, false
}

func (a *analyser) follow(from shape, keys []shape) shape {
	for _, key := range keys {
		from = a.index(from, key)
	}
	return from
}

func (a *analyser) choosing(name string, args []shape) (shape, bool) {
	switch {
	case name == "default" && len(args) == 2:
		return a.firstSet(args[1], args[0]), true
	case name == "coalesce":
		return a.firstSet(args...), true
	case name == "ternary" && len(args) == 3:
		a.use(args[2], false)
		holds := args[2].condition()
		return a.union(args[0].onlyWhen(holds), args[1].onlyWhen(not(holds))), true
	case name == "required" && len(args) == 2:
		a.use(args[0], true)
		return args[1], true
	}
	return shape{}, false
}

func (a *analyser) firstSet(options ...shape) shape {
	var reached *condition
	for i, option := range options {
		options[i] = option.onlyWhen(reached)
		reached = combine(allOf, reached, not(option.condition()))
	}
	return a.union(options...)
}

func (a *analyser) testing(name string, args []shape) (shape, bool) {
	last := len(args) - 1
	switch {
	case last < 0:
	case name == "not" || name == "empty":
		a.use(args[0], false)
		return depending(not(args[0].condition())), true
	case name == "len":
		a.use(args[0], false)
		return depending(args[0].condition()), true
	case name == "hasKey" && last == 1:
		found := a.index(args[0], args[1])
		a.use(found, false)
		return depending(combine(dependsOn, found.condition())), true
	case strings.HasPrefix(name, "kind") || strings.HasPrefix(name, "type"):
		a.use(args[last], false)
		return unknown(nil), true
	case name == "toString" || name == "lower" || name == "trim" || name == "int" || name == "int64" || name == "float64":
		// A test of the result is, near enough, a test of the argument.
		a.use(args[0], true)
		if _, known := args[0].keys(); known && name == "lower" {
			return unknown(nil), true
		}
		return args[0], true
	case last >= 1 && slices.Contains([]string{"eq", "ne", "gt", "ge", "has"}, name):
		fallback := a.opaque(args)
		if holds := a.comparison(name, args); holds != nil {
			return depending(holds), true
		}
		return fallback, true
	}
	return shape{}, false
}

// comparison is nil unless a config value is compared with constants.
func (a *analyser) comparison(name string, args []shape) *condition {
	subject, against := args[0], a.union(args[1:]...)
	if name == "has" {
		against = a.elements(args[1])
	}
	isConstant := func(s shape) bool {
		return len(s.atoms) > 0 && !slices.ContainsFunc(s.atoms, func(one atom) bool { return one.constant == nil || one.constant == Any })
	}
	if isConstant(subject) && (name == "eq" || name == "ne") {
		subject, against = against, subject
	}
	if !isConstant(against) {
		return nil
	}
	if bound, isInt := against.atoms[0].constant.(int); name == "gt" || name == "ge" {
		if name == "gt" {
			bound++
		}
		switch {
		case !isInt:
			return nil
		case bound == 1:
			return subject.condition()
		}
		return subject.test(atLeast, bound)
	}
	var terms []*condition
	for _, one := range against.atoms {
		terms = append(terms, subject.test(equals, one.constant))
	}
	if name == "ne" {
		return not(combine(anyOf, terms...))
	}
	return combine(anyOf, terms...)
}

var plainVerb = pattern.Lazy(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (a *analyser) calling(name string, args []shape) (shape, bool) {
	switch {
	case name == "include" && len(args) == 2:
		return a.include(args[0], args[1]), true
	case name == "tpl" && len(args) == 2:
		a.tpl(args[0], args[1])
		return unknown(combine(dependsOn, args[0].condition())), true
	case name == "diagnose":
		return unknown(nil), true
	case name == "lookup":
		a.opaque(args)
		return unknown(&condition{operator: outside}), true
	case (name == "print" || name == "printf") && len(args) > 0:
		result := a.opaque(args)
		result.atoms = constant(printed(name, args)).atoms
		return result, true
	}
	return shape{}, false
}

// tpl cannot know its text. Those in the defaults and files are followed with
// the chart's dot, so only what else the text is handed gets away.
func (a *analyser) tpl(text, dot shape) {
	a.usesTpl = true
	a.use(text, true)
	for _, one := range text.atoms {
		if known, ok := one.constant.(string); ok {
			a.followText(strings.ReplaceAll(known, Any, "x"), dot)
		}
	}
	for _, one := range dot.atoms {
		if one.dict == nil {
			a.escape(shape{atoms: []atom{one}})
		} else if one.dict.scope == "" {
			for _, key := range slices.Sorted(maps.Keys(one.dict.fields)) {
				if key != "Values" {
					a.escape(one.dict.fields[key])
				}
			}
		}
	}
}

// printed is the text that print or printf makes, with Any for each unknown part.
func printed(name string, args []shape) string {
	const longest = 200
	next := func() string {
		if len(args) == 0 {
			return Any
		}
		arg := args[0]
		if args = args[1:]; len(arg.atoms) != 1 || arg.atoms[0].constant == nil {
			return Any
		}
		return fmt.Sprint(arg.atoms[0].constant)
	}
	text := next()
	if name == "printf" {
		text = plainVerb().ReplaceAllStringFunc(text, func(verb string) string {
			if part := next(); verb == "%s" || verb == "%v" || verb == "%d" {
				return part
			}
			return Any
		})
	}
	for name == "print" && len(args) > 0 {
		text += next()
	}
	if len(text) > longest || strings.Trim(text, Any) == "" {
		return Any
	}
	return text
}
