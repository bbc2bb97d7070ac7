package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"throughline/core/internal/value"
)

func TestInstancesKnowTheirSwitches(t *testing.T) {
	r := mustResolve(t, mustLoad(t, sample()), "db: {enabled: false}\ntags: {back: true}")
	if len(r.Root.Subcharts) != 0 || len(r.Root.Disabled) != 1 {
		t.Fatalf("the condition must outweigh the tag: %+v", r.Root)
	}
	db := r.Root.Disabled[0]
	if got := fmt.Sprint(db.FullPath, db.Scope, db.Switches); got != "app/charts/db[db] [{[db enabled]} {[tags back]}]" || db.Values != nil {
		t.Errorf("got %s", got)
	}
	var reads []string
	for _, origin := range r.Reads {
		reads = append(reads, origin.File+origin.Pointer)
	}
	if want := []string{"my.yaml/tags/back", "my.yaml/db/enabled"}; !slices.Equal(reads, want) {
		t.Errorf("got %v, want %v", reads, want)
	}
}

func TestValuesKeepTheirOrigins(t *testing.T) {
	r := mustResolve(t, mustLoad(t, sample()), "a: {c: 2}")
	for path, want := range map[string]string{
		"a": "my.yaml/a", "a.b": "app/values.yaml/a/b", "db.port": "app/charts/db.tgz/values.yaml/port", "db.global.x.w.z": "app/values.yaml/global/x/w/z",
	} {
		if v, _ := r.Root.Values.At(strings.Split(path, ".")...); v.Origin().File+v.Origin().Pointer != want {
			t.Errorf("%s comes from %v, want %s", path, v.Origin().Place, want)
		}
	}
	if block, _ := r.Root.Values.Get("db"); block.Map() != r.Root.Subcharts[0].Values {
		t.Error("a subchart's values must be the map in its parent's")
	}
}

func TestTemplatesCannotChangeTheDefaults(t *testing.T) {
	c := mustLoad(t, sample())
	var scribble func(m *value.Map)
	scribble = func(m *value.Map) {
		for _, entry := range m.Entries() {
			if inner := entry.Value.Map(); inner != nil {
				scribble(inner)
			}
		}
		if m.Frozen() {
			defer m.Borrow()()
		}
		m.Set("scribble", value.Of(true))
	}
	first := mustResolve(t, c, "").Root.Values
	want := toJSON(value.Of(first).Native())
	scribble(first)
	if got := toJSON(value.Of(mustResolve(t, c, "").Root.Values).Native()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAliasesCannotMultiplyWithoutEnd(t *testing.T) {
	texts, dir := files{}, "app/"
	for range 20 {
		texts[dir+"Chart.yaml"] = chartYAML("s", "dependencies: [{name: s, version: '*', alias: a}, {name: s, version: '*', alias: b}]")
		dir += "charts/s/"
	}
	_, err := Resolve(mustLoad(t, texts), nil)
	wantFault(t, err, "input/too-large", "app/Chart.yaml", 4)
}

// BenchmarkEdit is one keystroke on a chart with a subchart, 5,000 defaults and a schema for them all.
func BenchmarkEdit(b *testing.B) {
	defaults, blocks := map[string]any{}, map[string]any{}
	for i := range 250 {
		block, properties := map[string]any{}, map[string]any{}
		for j := range 20 {
			block[fmt.Sprint("key", j)], properties[fmt.Sprint("key", j)] = j, map[string]any{"type": "integer"}
		}
		defaults[fmt.Sprint("block", i)] = block
		blocks[fmt.Sprint("block", i)] = map[string]any{"type": "object", "additionalProperties": false, "properties": properties}
	}
	texts := sample()
	texts["app/values.yaml"], texts["app/values.schema.json"] = toJSON(defaults), toJSON(map[string]any{"properties": blocks})
	c := mustLoad(b, texts)
	mustResolve(b, c, "").Validate()
	for _, stage := range []string{"resolve", "resolve and validate"} {
		b.Run(stage, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if r := mustResolve(b, c, fmt.Sprintf("block7: {key3: %d}", i)); stage != "resolve" && r.Validate() != nil {
					b.Fatal("the values are valid")
				}
			}
		})
	}
}
