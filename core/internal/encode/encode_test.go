package encode_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"throughline/core/internal/encode"
	"throughline/core/internal/judge"
	"throughline/core/internal/value"
)

var fragments = []string{
	"a", "Zz", "word word", " ", "  ", "\n", "\n\n", "\t", "\r", ": ", ":", " #", "#", "-", "- ", "?", "'", `"`, `\`, "---", "...",
	"0", "1", "09", "10", "1.5", "1e3", "0x1F", "true", "no", "~", "null", "12:30", "2024-01-02", "é", "世", "😀", "\u00a0", "\u2028", "\ufeff",
	"{", "[", "*", "<", "&", "|", "%", "_", "\x1b", "\x7f", "\xff", "a long run of short words that goes on for a while",
}

func texts() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 6), func(parts []string) string { return strings.Join(parts, "") })
}

func data(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		texts().AsAny(), texts().AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil), rapid.Int64().AsAny(), rapid.Float64().AsAny(),
	}
	if depth > 0 {
		keys := rapid.Map(texts(), func(key string) string { return strings.ToValidUTF8(key, "") })
		// The library's key order is not transitive for some mixes of digits and letters, so maps stay small.
		kinds = append(kinds, rapid.SliceOfN(data(depth-1), 0, 3).AsAny(), rapid.MapOfN(keys, data(depth-1), 0, 2).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestYAMLEqualsHelmsLibrary(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		for range 20 {
			native := data(3).Draw(t, "data")
			want, wantErr := yaml.Marshal(native)
			var out value.Builder
			err := encode.YAML(&out, value.FromNative(native, nil))
			if (err != nil) != (wantErr != nil) || err == nil && string(out.Bytes) != strings.TrimSuffix(string(want), "\n") {
				t.Fatalf("got %q, %v\nwant %q, %v", out.Bytes, err, want, wantErr)
			}
		}
	})
}

func TestJSONEqualsTheStandardLibrary(t *testing.T) {
	judge.Property(t, func(t *rapid.T) {
		native, indent := data(3).Draw(t, "data"), rapid.Bool().Draw(t, "indent")
		want, _ := json.Marshal(native)
		if indent {
			want, _ = json.MarshalIndent(native, "", "  ")
		}
		var out value.Builder
		if err := encode.JSON(&out, value.FromNative(native, nil), encode.JSONStyle{Indent: indent}); err != nil || string(out.Bytes) != string(want) {
			t.Fatalf("got %q, %v\nwant %q", out.Bytes, err, want)
		}
	})
}
