package core

import (
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/config"
	"throughline/core/internal/manifest"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// The kinds of input that are no pack or platform.
const (
	kindHelm    = "helm"
	kindValues  = "values"
	kindUnknown = "unknown"
)

// Kinds lists what Options.Pack may be: the packs, and then the platforms of pasted templates.
func Kinds() []string {
	var kinds []string
	for _, p := range builtInPacks() {
		kinds = append(kinds, p.name)
	}
	kinds = append(kinds, analysis.Kubernetes)
	for _, platform := range analysis.Platforms {
		kinds = append(kinds, platform.Name)
	}
	return kinds
}

// A manifest has both keys at the top, in YAML or JSON. This also holds for one that does not parse yet.
var (
	apiVersionKey = pattern.Lazy(`(?m)(\A(\s*(#|---).*\n)*\s*|^|^\{\s*|^  "|^    "|^\t"|^\{.*[ ,"])"?apiVersion"?\s*:`)
	kindKey       = pattern.Lazy(`(?m)^[ \t]*"?kind"?\s*:|^\{.*\bkind"?\s*:`)
)

// detect decides what a single file is.
func (l *loader) detect(in *analysis.Input, loaded *loadedFile) error {
	file := loaded.file
	kind, err := l.options.Pack, error(nil)
	if kind == "" {
		kind, err = recognise(loaded)
	}
	in.Kind = kind
	switch {
	case err != nil:
		return err
	case kind == kindValues:
		return file.Errorf(file.LineContent(1), "input/needs-chart",
			"These look like values for a Helm chart. Add the chart to see what they do, or choose a pack: %s.", packNames())
	case kind == kindUnknown:
		return file.Errorf(file.LineContent(1), "input/unrecognised",
			"This is no config that Throughline knows. It takes a Helm chart with its values, a config for a pack (%s), or a finished template or manifest.", packNames())
	case kind == analysis.Kubernetes || analysis.PlatformNamed(kind) != nil:
		if kind == analysis.Kubernetes {
			if err := tree.CheckFile(file, tree.MaxFileItems); err != nil {
				return err
			}
		}
		in.Pasted = []*source.File{file}
		if wrapper := config.FindWrapper(file); wrapper != nil {
			in.Notes = append(in.Notes, needsChart(file, wrapper))
		}
		return nil
	}
	in.Chart, err = l.packs.load(kind)
	return err
}

func packNames() string { return strings.Join(Kinds()[:len(builtInPacks())], ", ") }

func recognise(loaded *loadedFile) (string, error) {
	file := loaded.file
	for _, platform := range analysis.Platforms {
		if platform.Recognise(file) {
			return platform.Name, nil
		}
	}
	if strings.Contains(file.Text, "apiVersion") && apiVersionKey().MatchString(file.Text) && kindKey().MatchString(file.Text) && isManifest(file) {
		return analysis.Kubernetes, nil
	}
	layer, err := loaded.values(analysis.Reading{AsPack: true})
	if err != nil {
		if analysis.AsDiagnostic(err).Code == "syntax/values" {
			return kindUnknown, nil
		}
		return kindUnknown, err
	}
	for _, p := range builtInPacks() {
		if p.recognises(layer.Doc.Root) {
			return p.name, nil
		}
	}
	if len(layer.Doc.Root.Entries) == 0 {
		return kindUnknown, nil
	}
	return kindValues, nil
}

// isManifest looks at the first document that is not empty. One that does not parse may well be a manifest.
func isManifest(file *source.File) bool {
	for _, part := range manifest.Split(file.Text) {
		part.Start = file.LineRange(file.LineOf(part.Start)).Start
		if doc, err := tree.Parse(file, part); err != nil || doc.Root.Kind != tree.Null {
			return err != nil || kubernetes.IsObject(doc.Root)
		}
	}
	return false
}
