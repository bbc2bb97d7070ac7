package value

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"throughline/core/internal/judge"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

func TestMapActsLikeAGoMap(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		m, model := NewMap(0), map[string]any{}
		for i := range rapid.SampledFrom([]int{0, largeMap - 1, largeMap + 9}).Draw(t, "size") {
			m.Set(fmt.Sprint(i), Of(i))
			model[fmt.Sprint(i)] = i
		}
		key := rapid.Map(rapid.IntRange(-9, largeMap), func(i int) string { return fmt.Sprint(i) })
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				k := key.Draw(t, "key")
				m.Set(k, Of(k))
				model[k] = k
			},
			"delete": func(t *rapid.T) {
				k := key.Draw(t, "key")
				m.Delete(k)
				delete(model, k)
			},
			"copy": func(*rapid.T) { m = m.Copy() },
			"list": func(t *rapid.T) {
				if !slices.EqualFunc(m.Entries(), slices.Sorted(maps.Keys(model)), func(e Entry, k string) bool { return e.Key == k }) {
					t.Fatalf("the keys are %v", m.Entries())
				}
			},
			"": func(t *rapid.T) {
				for k, want := range model {
					if got, _ := m.Get(k); got.Data != want || m.Len() != len(model) {
						t.Fatalf("%s is %v, want %v", k, got.Data, want)
					}
				}
			},
		})
	})
}

func TestNativeRoundTripsAndClonesAreApart(t *testing.T) {
	data := map[string]any{"a": []any{map[string]any{"b": nil}}, "s": []string{"x"}, "i": []int{1}, "m": map[string]string{"k": "v"}, "none": []any(nil), "empty": []any{}}
	original := FromNative(data, nil)
	clone := original.Clone()
	list, _ := original.Map().Get("a")
	list.List().Items[0].Map().Set("b", Of(1))
	if got := clone.Native(); !reflect.DeepEqual(got, data) {
		t.Errorf("got %#v, want %#v", got, data)
	}
}

func TestAnAliasGetsItsOwnOrigin(t *testing.T) {
	doc, err := tree.ParseValues(&source.File{Path: "my.yaml", Text: "a: &x {v/1: 1.10}\nb: *x"})
	if err != nil {
		t.Fatal(err)
	}
	got, _ := FromDocument(doc).At("b", "v/1")
	if origin := got.Origin(); got.Data != 1.1 || origin.Place != (Place{"my.yaml", "/b/v~11"}) || origin.Literal != "1.10" {
		t.Errorf("got %v from %+v", got.Data, origin)
	}
}
