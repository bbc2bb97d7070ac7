package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"throughline/core"
)

const valuesFile = "judged-values.yaml"

// subject is one chart, with an engine that is given one values file after another.
type subject struct {
	name, dir string
	values    fstest.MapFS
	engine    *core.Engine
}

func newSubject(dir string) *subject {
	s := &subject{name: filepath.Base(dir), dir: dir, values: fstest.MapFS{}}
	s.engine = core.NewEngine(s)
	return s
}

func (s *subject) Open(name string) (fs.File, error) {
	if name == valuesFile {
		return s.values.Open(name)
	}
	return os.Open(name)
}

// first is the first phase's report for some values.
func (s *subject) first(values map[string]any) (*core.Report, error) {
	text, err := json.MarshalIndent(values, "", "  ")
	if err != nil {
		return nil, err
	}
	s.values[valuesFile] = &fstest.MapFile{Data: text}
	return s.engine.Update(core.Options{Path: s.dir, Values: []string{valuesFile}}, valuesFile)
}

// valueSets are no values file, and then each of the chart's own ci/ files.
func (s *subject) valueSets() [][]string {
	sets := [][]string{nil}
	files, _ := filepath.Glob(filepath.Join(s.dir, "ci", "*.y*ml"))
	for _, file := range files {
		sets = append(sets, []string{file})
	}
	return sets
}

// leaf is one scalar of a chart's defaults.
type leaf struct {
	path  []string
	value any
}

func (s *subject) leaves() ([]leaf, error) {
	c, err := loader.Load(s.dir)
	if err != nil {
		return nil, err
	}
	var found []leaf
	var search func(path []string, data any)
	search = func(path []string, data any) {
		switch data := data.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(data)) {
				search(append(slices.Clip(path), key), data[key])
			}
		case bool, float64, string:
			found = append(found, leaf{path, data})
		}
	}
	search(nil, c.Values)
	return found, nil
}

func (l leaf) pointer() string {
	var pointer strings.Builder
	for _, key := range l.path {
		pointer.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(key))
	}
	return pointer.String()
}

// set returns values that hold only v, at the leaf's path.
func (l leaf) set(v any) map[string]any {
	values := map[string]any{l.path[len(l.path)-1]: v}
	for _, key := range slices.Backward(l.path[:len(l.path)-1]) {
		values = map[string]any{key: values}
	}
	return values
}

// others are values of the leaf's type that differ from its default.
func (l leaf) others() []any {
	var all []any
	switch v := l.value.(type) {
	case bool:
		all = []any{!v}
	case float64:
		all = []any{v + 1, 0.0, v + 1000}
	case string:
		all = []any{"zq7planted", "", "9" + v}
	}
	return slices.DeleteFunc(all, func(v any) bool { return v == l.value })
}

func allText(r *core.Report) string {
	var text strings.Builder
	for _, file := range r.Files {
		text.WriteString(file.Text)
	}
	return text.String()
}
