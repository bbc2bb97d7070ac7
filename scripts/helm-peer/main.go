//go:build js && wasm

// Command helm-peer is the benchmark's peer: Helm's own engine, compiled to
// WebAssembly. It sets globalThis.helm, whose methods return a string or an Error.
package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall/js"

	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
)

type peer struct{ chart *chart.Chart }

func main() {
	var p peer
	js.Global().Set("helm", map[string]any{
		"load":   method(p.load),
		"render": method(p.render),
		"accept": method(p.accept),
	})
	select {}
}

// method wraps a call whose first argument is the bytes of a values file.
func method(call func(values map[string]any, args []js.Value) (string, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		var result string
		values, err := loader.LoadValues(bytes.NewReader(bytesOf(args[0])))
		if err == nil {
			result, err = call(values, args[1:])
		}
		if err != nil {
			return js.Global().Get("Error").New(err.Error())
		}
		return result
	})
}

// load takes the chart as [path, bytes] pairs, and settles which subcharts are on.
func (p *peer) load(values map[string]any, args []js.Value) (string, error) {
	files := make([]*archive.BufferedFile, args[0].Length())
	for i := range files {
		pair := args[0].Index(i)
		files[i] = &archive.BufferedFile{Name: pair.Index(0).String(), Data: bytesOf(pair.Index(1))}
	}
	var err error
	if p.chart, err = loader.LoadFiles(files); err != nil {
		return "", fmt.Errorf("loading the chart: %w", err)
	}
	return "", chartutil.ProcessDependencies(p.chart, values)
}

// render is the timed work: merging and rendering, with no validation. The
// output stays in Go, so Helm does not pay to hand it over.
func (p *peer) render(values map[string]any, _ []js.Value) (string, error) {
	_, err := p.files(values, true)
	return "", err
}

// accept returns the output. It fails where `helm template` would: on the
// schema, in a template, or on output that is not YAML.
func (p *peer) accept(values map[string]any, _ []js.Value) (string, error) {
	files, err := p.files(values, false)
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, "NOTES.txt") })
	_, _, err = releaseutil.SortManifests(files, nil, releaseutil.InstallOrder)
	return strings.Join(slices.Collect(maps.Values(files)), "\n"), err
}

func (p *peer) files(values map[string]any, skipSchema bool) (map[string]string, error) {
	release := common.ReleaseOptions{Name: "release-name", Namespace: "default", Revision: 1, IsInstall: true}
	merged, err := commonutil.ToRenderValuesWithSchemaValidation(p.chart, values, release, common.DefaultCapabilities, skipSchema)
	if err != nil {
		return nil, err
	}
	return engine.Render(p.chart, merged)
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
