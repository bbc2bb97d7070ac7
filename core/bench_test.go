package core_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"throughline/core"
)

// overlay is the disk with one values file in memory.
type overlay struct{ files fstest.MapFS }

func (o overlay) Open(name string) (fs.File, error) {
	if o.files[name] != nil {
		return o.files.Open(name)
	}
	return os.Open(name)
}

// eachChart runs over the chart folders in $CHARTS.
func eachChart(b *testing.B, run func(b *testing.B, fsys overlay, options core.Options)) {
	b.Helper()
	charts, _ := filepath.Glob(filepath.Join(os.Getenv("CHARTS"), "*", "Chart.yaml"))
	if len(charts) == 0 {
		b.Skip("set CHARTS to a folder of chart folders")
	}
	for _, file := range charts {
		dir := filepath.Dir(file)
		b.Run(filepath.Base(dir), func(b *testing.B) {
			b.ReportAllocs()
			fsys := overlay{fstest.MapFS{"my.yaml": {Data: []byte("nameOverride: web\nreplicaCuont: 2\n")}}}
			run(b, fsys, core.Options{Path: dir, Values: []string{"my.yaml"}})
		})
	}
}

// BenchmarkAnalyze is both phases from cold, as `throughline check` runs them.
func BenchmarkAnalyze(b *testing.B) {
	eachChart(b, func(b *testing.B, fsys overlay, options core.Options) {
		b.Helper()
		for b.Loop() {
			if _, err := core.Analyze(fsys, options); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkEdit is the worst keystroke: one in the name that nearly every template reads.
func BenchmarkEdit(b *testing.B) {
	eachChart(b, func(b *testing.B, fsys overlay, options core.Options) {
		b.Helper()
		engine := core.NewEngine(fsys)
		edit := func(n int) {
			fsys.files["my.yaml"].Data = fmt.Appendf(nil, "nameOverride: web%d\n", n)
			if _, err := engine.Update(options, "my.yaml"); err != nil {
				b.Fatal(err)
			}
		}
		edit(0)
		for n := 1; b.Loop(); n++ {
			edit(n)
		}
	})
}

// BenchmarkScale is both phases on one input, and on one ten times its size.
func BenchmarkScale(b *testing.B) {
	const head = "apiVersion: v1\nkind: ConfigMap\n"
	chart := func(template, values string) map[string]string {
		return map[string]string{"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "app/templates/a.yaml": head + template, "my.yaml": values}
	}
	for _, input := range []struct {
		name  string
		files func(times int) map[string]string
	}{
		{"keys", func(times int) map[string]string {
			return chart("metadata: {name: a}\ndata:\n"+numbered(1000*times, "  k%d: {{ .Values.k%[1]d }}\n"), numbered(1000*times, "k%d: v\n"))
		}},
		{"output", func(times int) map[string]string {
			return chart("metadata: {name: a}\ndata:\n{{- range until (int .Values.lines) }}\n  k{{ . }}: v{{ end }}", fmt.Sprint("lines: ", 3000*times))
		}},
		{"templates", func(times int) map[string]string {
			files := chart("metadata: {name: a}", "name: shop")
			for i := range 100 * times {
				files[fmt.Sprintf("app/templates/t%d.yaml", i)] = fmt.Sprintf(head+"metadata: {name: {{ .Values.name }}-%d}", i)
			}
			return files
		}},
		{"pools", func(times int) map[string]string {
			return map[string]string{"app": "cloudprovider: linode\ncluster: {name: a}\nnodepools:\n" + numbered(10*times, "- {name: p%d, worker: true, quantity: 2}\n"), "my.yaml": ""}
		}},
	} {
		for _, times := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", input.name, times), func(b *testing.B) {
				b.ReportAllocs()
				fsys := workspace(input.files(times))
				for b.Loop() {
					if report, err := core.Analyze(fsys, core.Options{Path: "app", Values: []string{"my.yaml"}}); err != nil || !report.Rendered {
						b.Fatal(err, report)
					}
				}
			})
		}
	}
}
