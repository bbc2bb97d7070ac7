package reason

import (
	"throughline/core/internal/analysis"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/value"
)

// change alters the user's merged values.
type change func(user *value.Map)

// with returns the input with some settings made and then some changes.
func (q *inquiry) with(settings []reach.Setting, changes ...change) analysis.Input {
	in := q.base.Input
	in.Release.Trial = true
	var all []change
	for _, setting := range settings {
		if setting.API != "" {
			in.Release.Capabilities = in.Release.Capabilities.WithAPI(setting.API)
		} else {
			all = append(all, q.put(setting.Path, example(setting.Value)))
		}
	}
	in.Adjust = func(user *value.Map) {
		for _, apply := range append(all, changes...) {
			apply(user)
		}
	}
	return in
}

func example(data any) value.Value {
	switch data.(type) {
	case reach.OneItem:
		data = []any{map[string]any{}}
	case reach.OneKey:
		data = map[string]any{"x": map[string]any{}}
	}
	return value.FromNative(data, nil)
}

func (q *inquiry) put(path []string, v value.Value) change {
	return func(user *value.Map) { q.base.Catalog.Put(user, path, v) }
}

func unset(path []string) change {
	return func(user *value.Map) {
		if holder, _ := hint.At(value.Of(user), path[:len(path)-1]); holder.Map() != nil {
			holder.Map().Delete(path[len(path)-1])
		}
	}
}
