package render

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"throughline/core/internal/chart"
	"throughline/core/internal/encode"
	"throughline/core/internal/value"
)

// files is .Files, or a selection of it. The list is sorted by name.
type files struct{ list []chart.File }

func (*files) TypeName() string { return "engine.files" }

func (f *files) MarshalJSON() ([]byte, error) { return json.Marshal(f.Contents()) }

func (f *files) Contents() any {
	contents := make(map[string]any, len(f.list))
	for _, file := range f.list {
		contents[file.Name] = []byte(file.Text)
	}
	return contents
}

func (*files) Kind() reflect.Kind { return reflect.Map }

// Len spares a test for emptiness from copying the contents.
func (f *files) Len() int { return len(f.list) }

func (f *files) Member(name string) any {
	switch name {
	case "Get":
		return f.get
	case "GetBytes":
		return func(name string) []byte { return []byte(f.get(name)) }
	case "Glob":
		return f.glob
	case "Lines":
		return f.lines
	case "AsConfig":
		return func() string { return f.asYAML(func(text string) string { return text }) }
	case "AsSecrets":
		return func() string {
			return f.asYAML(func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) })
		}
	}
	return []byte(f.get(name))
}

func (f *files) get(name string) string {
	i, ok := slices.BinarySearchFunc(f.list, name, func(file chart.File, name string) int { return strings.Compare(file.Name, name) })
	if !ok {
		return ""
	}
	return f.list[i].Text
}

// glob selects every file when the pattern is malformed, as Helm does.
func (f *files) glob(pattern string) (*files, error) {
	// The matcher's time grows exponentially with these.
	const mostWildcards = 10
	if strings.Count(strings.ReplaceAll(pattern, "**", "*"), "*")+strings.Count(pattern, "{") > mostWildcards {
		return nil, fmt.Errorf("the pattern has more than %d of * and {", mostWildcards)
	}
	selected := f
	if matcher, err := glob.Compile(pattern, '/'); err == nil {
		selected = &files{slices.DeleteFunc(slices.Clone(f.list), func(file chart.File) bool { return !matcher.Match(file.Name) })}
	}
	return selected, nil
}

func (f *files) lines(name string) []string {
	text := f.get(name)
	if text == "" {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func (f *files) asYAML(convert func(string) string) string {
	byBase := value.NewMap(len(f.list))
	for _, file := range f.list {
		byBase.Set(path.Base(file.Name), value.Of(convert(file.Text)))
	}
	var out value.Builder
	if encode.YAML(&out, value.Of(byBase)) != nil {
		return ""
	}
	return string(out.Bytes)
}
