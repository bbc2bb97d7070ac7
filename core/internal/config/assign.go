package config

import (
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// assignment is one `path=value` of a flag.
type assignment struct {
	file *source.File
	path []step
	// value is nil when the flag ends inside the path, as `a[0]` does.
	value *value.Value
	// unfinished means that the flag ends before a key's value. Helm then adds
	// no list item on the way: `a[0].b=` gives an empty list.
	unfinished bool
}

// step is a key, or a list index.
type step struct {
	key     string
	index   int
	isIndex bool
	at      source.Range
	pointer string
	trace   *value.Trace
}

func (a *assignment) intoMap(m *value.Map, path []step) error {
	if len(path) == 0 {
		return nil
	}
	here, rest := path[0], path[1:]
	old, exists := m.Get(here.key)
	set := func(v value.Value) {
		if here.key != "" {
			m.Set(here.key, v)
		}
	}
	switch {
	case len(rest) == 0:
		if a.value != nil {
			set(a.value.Clone())
		} else if exists && old.Map() == nil {
			return a.conflict(here, "map")
		}
	case rest[0].isIndex:
		if exists && old.List() == nil {
			return a.conflict(here, "list")
		}
		list, err := a.intoList(old.List(), rest)
		set(value.Value{Data: list, Trace: here.trace})
		return err
	default:
		inner := old.Map()
		if !exists {
			inner = value.NewMap(1)
		} else if inner == nil {
			return a.conflict(here, "map")
		}
		if err := a.intoMap(inner, rest); err != nil {
			return err
		}
		if inner.Len() > 0 {
			set(value.Value{Data: inner, Trace: here.trace})
		} else if !a.unfinished {
			return a.file.Errorf(here.at, flagCode, "A key must follow the dot after %s.", here.key)
		}
	}
	return nil
}

// intoList edits list, which may be nil, and returns it.
func (a *assignment) intoList(list *value.List, path []step) (*value.List, error) {
	if list == nil {
		list = value.NewList()
	}
	here, rest := path[0], path[1:]
	var old value.Value
	exists := here.index < len(list.Items)
	if exists {
		old = list.Items[here.index]
	}
	item, err := value.Value{Trace: here.trace}, error(nil)
	switch {
	case len(rest) == 0 && a.value == nil:
		return list, nil
	case len(rest) == 0:
		item = a.value.Clone()
	case rest[0].isIndex:
		if old.Data != nil && old.List() == nil {
			return list, a.conflict(here, "list")
		}
		item.Data, err = a.intoList(old.List(), rest)
		exists = old.Data != nil
	default:
		inner := old.Map()
		if inner == nil {
			inner = value.NewMap(1)
		}
		item.Data, err = inner, a.intoMap(inner, rest)
	}
	if err != nil || a.unfinished && !exists {
		return list, err
	}
	list.Items = append(list.Items, make([]value.Value, max(here.index+1-len(list.Items), 0))...)
	list.Items[here.index] = item
	return list, nil
}

func (a *assignment) conflict(at step, kind string) error {
	written := source.Range{Start: a.path[0].at.Start, End: at.at.End}
	return a.file.Errorf(written, flagCode, "%s is already set to something that is not a %s, so %s cannot reach into it.",
		a.file.Slice(written), kind, a.file.Path)
}
