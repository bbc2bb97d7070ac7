package value

// Native converts v to the plain Go data that Helm would hold. v must have no cycle.
func (v Value) Native() any {
	if list := v.List(); list != nil {
		switch list.Type {
		case StringList:
			return nativeItems[string](list)
		case IntList:
			return nativeItems[int](list)
		case ListList:
			return nativeItems[[]any](list)
		default:
			return nativeItems[any](list)
		}
	}
	switch m := v.Map(); {
	case m == nil && v.Data == any(m):
		return map[string]any(nil)
	case m == nil:
		return v.Data
	case m.Strings:
		return nativeEntries[string](m)
	default:
		return nativeEntries[any](m)
	}
}

func nativeItems[T any](list *List) []T {
	if list.Items == nil {
		return nil
	}
	items := make([]T, len(list.Items))
	for i, item := range list.Items {
		items[i], _ = item.Native().(T)
	}
	return items
}

func nativeEntries[T any](m *Map) map[string]T {
	entries := make(map[string]T, m.Len())
	for _, entry := range m.entries {
		entries[entry.Key], _ = entry.Value.Native().(T)
	}
	return entries
}

// FromNative converts plain Go data, giving every value in it the same trace.
func FromNative(data any, trace *Trace) Value {
	switch native := data.(type) {
	case map[string]any:
		data = mapOf(native, trace)
	case map[string]string:
		m := mapOf(native, trace)
		m.Strings, m.Unset, data = true, native == nil, m
	case []any:
		data = listOf(native, AnyList, trace)
	case []map[string]any:
		data = listOf(native, AnyList, trace)
	case []string:
		data = listOf(native, StringList, trace)
	case []int:
		data = listOf(native, IntList, trace)
	}
	return Value{data, trace}
}

func mapOf[T any](native map[string]T, trace *Trace) *Map {
	m := NewMap(len(native))
	for key, data := range native {
		m.Set(key, FromNative(data, trace))
	}
	return m
}

func listOf[T any](native []T, listType ListType, trace *Trace) *List {
	list := &List{Type: listType}
	if native != nil {
		list.Items = make([]Value, len(native))
	}
	for i, data := range native {
		list.Items[i] = FromNative(data, trace)
	}
	return list
}
