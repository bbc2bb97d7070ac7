package packs_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"throughline/core"
)

// benchmarkEdit gives the key that config ends with a new number each time.
func benchmarkEdit(b *testing.B, config string) {
	b.Helper()
	files := fstest.MapFS{}
	engine := core.NewEngine(files)
	for i := 0; b.Loop(); i++ {
		files["cluster.yaml"] = &fstest.MapFile{Data: fmt.Appendf(nil, "%s %d\n", config, 30+i)}
		if _, err := engine.Analyze(core.Options{Path: "cluster.yaml"}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGKEEdit(b *testing.B)     { benchmarkEdit(b, gkeFull(b)+"    diskSizeGB:") }
func BenchmarkHeatEdit(b *testing.B)    { benchmarkEdit(b, heatFull(b)+"    diskSizeGB:") }
func BenchmarkKubeAWSEdit(b *testing.B) { benchmarkEdit(b, kubeAWSFull(b)+"workerRootVolumeSize:") }
