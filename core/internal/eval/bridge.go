package eval

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"throughline/core/internal/cache"
	"throughline/core/internal/value"
)

// Results of these still hold their input's text, so a drifted number in it stays drifted.
var keepsText = []string{"b32enc", "upper", "lower", "title", "nospace", "cat", "println", "urlquery", "printf", "print", "replace"}

// bridged makes a template function of a Go func. Its result depends on all of its arguments.
func bridged(name string, goFunc any) *function {
	keepDrift, cost := slices.Contains(keepsText, name), costs[name]
	// These compile a pattern on each call, and charts call them with the same one again and again.
	compiles := strings.Contains(strings.ToLower(name), "regex") || strings.HasPrefix(name, "semver")
	remembered := compiles || name == "derivePassword"
	return native(name, goFunc, func(r *run, args []value.Value) value.Value {
		union := value.Union{KeepDrift: keepDrift}
		r.readAll(args, &union)
		if cost != nil {
			cost(r, args)
		}
		var result any
		if remembered {
			result = remember(r.results, name, args, func() any { return r.callGo(goFunc, args) })
		} else {
			result = r.callGo(goFunc, args)
		}
		converted := value.FromNative(result, union.Trace())
		r.walk(converted, nil)
		return converted
	})
}

// callLibrary runs the library's own version of a traced function, for a case that ours leaves to it.
func (r *run) callLibrary(name string, args ...value.Value) value.Value {
	return bridged(name, library()[name]).run(r, args)
}

// remember keeps a result by its arguments, which must have been walked.
func remember(results *cache.Cache[string, any], name string, args []value.Value, compute func() any) any {
	key := []byte(name)
	for _, arg := range args {
		if text, ok := arg.Data.(string); ok {
			key = append(append(key, 0, byte(len(text)), byte(len(text)>>8), byte(len(text)>>16)), text...)
		} else {
			key = fmt.Appendf(key, "\x01%#v", arg.Native())
		}
	}
	return results.Get(string(key), len(key)+4*itemBytes, compute)
}

// callGo calls the commonest signatures directly, because reflection is slow in WebAssembly.
func (r *run) callGo(goFunc any, args []value.Value) any {
	bytesPerStep := 8
	if _, onlySearches := goFunc.(func(string, string) bool); onlySearches {
		bytesPerStep = 128
	}
	for _, arg := range args {
		r.step(len(arg.Text()) / bytesPerStep)
	}
	switch f := goFunc.(type) {
	case func(string) string:
		return f(args[0].Text())
	case func(string) bool:
		return f(args[0].Text())
	case func(string, string) bool:
		return f(args[0].Text(), args[1].Text())
	case func(any) int:
		return f(args[0].Native())
	case func(any) int64:
		return f(args[0].Native())
	}
	r.step(8)
	f := reflect.ValueOf(goFunc)
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		if data := arg.Native(); data != nil {
			in[i] = reflect.ValueOf(data)
		} else {
			in[i] = reflect.Zero(native("", goFunc, nil).param(i).goType)
		}
	}
	out := f.Call(in)
	if len(out) == 2 && !out[1].IsNil() {
		r.fail(args, "%s failed: %v.", r.calling.name, out[1].Interface())
	}
	return out[0].Interface()
}
