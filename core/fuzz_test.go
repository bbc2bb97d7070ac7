package core_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"throughline/core"
)

// survives fails on a fault of our own, and on a fix that does not fit its file.
func survives(t *testing.T, fsys fstest.MapFS, options core.Options) {
	t.Helper()
	report, err := core.Analyze(fsys, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range report.Diagnostics {
		if d.Code == "input/internal" || d.At.Line < 1 {
			t.Fatalf("%+v", d)
		}
		for _, fix := range d.Fixes {
			if _, err := core.Apply(fsys, fix); err != nil {
				t.Fatalf("%s: %v", fix.Title, err)
			}
		}
	}
}

// FuzzChart replaces one file, to reach the readers of metadata, schemas, wrappers and output, and the fixes.
func FuzzChart(f *testing.F) {
	files := maps.Clone(sharingChart)
	files["app/values.schema.json"] = `{"properties": {"name": {"type": "string", "pattern": "^[a-z]+$"}, "sub": {"$ref": "#"}}}`
	files["my.yaml"], files["prod.yaml"] = "naem: web # a note\ntag: 1.10\nlabels:\u00a0{n: “7”}\n", "{\"size\": 0, /* why */ \"size\": 1}"
	paths := slices.Sorted(maps.Keys(files))
	for i, path := range paths {
		f.Add(uint8(i), files[path])
	}
	for _, text := range append(slices.Clip(valueLines), "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source:\n    helm:\n      parameters: [{name: a.b, value: c}]\n      values: |\n        naem: a\n") {
		f.Add(uint8(slices.Index(paths, "my.yaml")), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		fsys := workspace(files)
		fsys[paths[int(which)%len(paths)]].Data = []byte(text)
		survives(t, fsys, sharingOptions)
	})
}

// FuzzFile goes through detection to the packs and the checks of pasted files.
func FuzzFile(f *testing.F) {
	configs, _ := filepath.Glob("../testdata/packs/*")
	for _, path := range configs {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, lables: {}}\ndata:\n  a: 1\n---\n{}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		survives(t, fstest.MapFS{"input": {Data: text}}, core.Options{Path: "input"})
	})
}
