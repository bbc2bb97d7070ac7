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
