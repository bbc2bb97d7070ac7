package eval

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"throughline/core/internal/value"
)

// function is a template function. args is only good until run returns.
type function struct {
	name     string
	params   []param
	variadic bool
	// run is nil for `and` and `or`, which evaluate their own arguments.
	run implementation
}

type implementation func(r *run, args []value.Value) value.Value

func (f *function) param(i int) param { return f.params[min(i, len(f.params)-1)] }

// native makes a function that takes the parameters of the Go func signature.
func native(name string, signature any, run implementation) *function {
	goType := reflect.TypeOf(signature)
	f := &function{name: name, variadic: goType.IsVariadic(), run: run, params: make([]param, goType.NumIn())}
	for i := range f.params {
		in := goType.In(i)
		if f.variadic && i == len(f.params)-1 {
			in = in.Elem()
		}
		f.params[i] = param{in.Kind(), in}
	}
	return f
}

// library is every function of Helm's, as a Go func. Those in traced lend only their signature.
var library = sync.OnceValue(func() map[string]any {
	all := sprig.GenericFuncMap()
	delete(all, "env")
	delete(all, "expandenv")
	one, two, many := func(any) {}, func(any, any) {}, func(any, ...any) {}
	maps.Copy(all, map[string]any{
		"and": many, "or": many, "not": one, "len": one, "index": many, "call": many,
		"eq": many, "ne": two, "lt": two, "le": two, "gt": two, "ge": two,
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,

		"include": func(string, any) {}, "tpl": func(string, any) {}, "required": func(string, any) {},
		"toYaml": one, "mustToYaml": one, "toYamlPretty": toYAMLPretty,
		"fromYaml": func(string) {}, "fromYamlArray": func(string) {}, "fromJsonArray": func(string) {},
		"toToml": toTOML, "mustToToml": mustToTOML, "fromToml": fromTOML,
		// As under `helm template`, there is no cluster and no DNS.
		"lookup":        func(_, _, _, _ string) map[string]any { return map[string]any{} },
		"getHostByName": func(string) string { return "" },
	})
	return all
})

// traced are the functions that work on our values, so as to read only what
// they touch and keep origins. Each also stands for its must… twin, unless that is listed.
func traced() map[string]implementation {
	all := map[string]implementation{"and": nil, "or": nil}
	for _, group := range []map[string]implementation{
		logicFunctions, compareFunctions, textFunctions, dictFunctions, listFunctions,
		encodeFunctions, decodeFunctions, templateFunctions(), randomFunctions,
	} {
		maps.Copy(all, group)
	}
	return all
}

var functionTable struct {
	sync.Once
	byName map[string]*function
}

func functions() map[string]*function {
	functionTable.Do(func() {
		own := traced()
		functionTable.byName = make(map[string]*function, len(library()))
		for name, goFunc := range library() {
			run, ok := own[name]
			if twin, must := strings.CutPrefix(name, "must"); must && !ok {
				run, ok = own[strings.ToLower(twin[:1])+twin[1:]]
			}
			if ok {
				functionTable.byName[name] = native(name, goFunc, run)
			} else {
				functionTable.byName[name] = bridged(name, goFunc)
			}
		}
		for _, f := range packFunctions() {
			functionTable.byName[f.name] = f
		}
	})
	return functionTable.byName
}
