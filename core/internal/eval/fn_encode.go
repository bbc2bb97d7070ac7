package eval

import (
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"throughline/core/internal/encode"
	"throughline/core/internal/value"
)

var encodeFunctions = map[string]implementation{
	"b64enc":       toBase64,
	"toYaml":       toYAML,
	"toJson":       toJSON(encode.JSONStyle{}),
	"toPrettyJson": toJSON(encode.JSONStyle{Indent: true}),
	"toRawJson":    toJSON(encode.JSONStyle{RawHTML: true}),
}

func toYAML(r *run, args []value.Value) value.Value { return r.encode(args[0], encode.YAML) }

func toJSON(style encode.JSONStyle) implementation {
	return func(r *run, args []value.Value) value.Value {
		return r.encode(args[0], func(out *value.Builder, v value.Value) error { return encode.JSON(out, v, style) })
	}
}

// encode gives "" for what cannot be written, except in the functions that fail on it.
func (r *run) encode(v value.Value, write func(*value.Builder, value.Value) error) value.Value {
	r.walk(v, nil)
	start := r.out.Position()
	err := write(&r.out, v)
	text := r.out.Take(start)
	r.step(len(text.Text()) / 4)
	if err == nil {
		return text
	}
	if name := r.calling.name; strings.HasPrefix(name, "must") || name == "toRawJson" {
		r.fail([]value.Value{text}, "%s failed: %v.", name, err)
	}
	return r.derive("", text)
}

func toYAMLPretty(data any) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if encoder.Encode(data) != nil {
		return ""
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func mustToTOML(data any) (string, error) {
	text, err := toml.Marshal(data)
	return string(text), err
}

func toTOML(data any) string {
	text, err := mustToTOML(data)
	if err != nil {
		return err.Error()
	}
	return text
}

func fromTOML(text string) map[string]any {
	data := map[string]any{}
	if _, err := toml.Decode(text, &data); err != nil {
		data["Error"] = err.Error()
	}
	return data
}
