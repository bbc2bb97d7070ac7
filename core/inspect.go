package core

import (
	"io/fs"
	"slices"
	"testing/fstest"

	"throughline/core/internal/analysis"
	"throughline/core/internal/platform/terraform"
	"throughline/core/internal/report"
	"throughline/core/internal/saved"
	"throughline/core/internal/tree"
)

// inspect looks at how the user's files were saved. What it finds stands in for a syntax error that it explains.
func (l *loader) inspect(in *analysis.Input) {
	forHelm := in.Chart != nil && !in.Reading().AsPack
	for _, name := range slices.Compact(append([]string{l.options.Path}, l.options.Values...)) {
		loaded := l.files[name]
		if loaded == nil {
			continue
		}
		if !loaded.inspected {
			loaded.inspected, loaded.characters = true, saved.Characters(loaded.file)
		}
		in.Notes = append(in.Notes, loaded.characters...)
		if len(loaded.characters) > 0 {
			// A pasted file that they break hides its other errors, which must not count against the fix.
			isYAML := in.Kind != terraform.Platform.Name && !tree.LooksLikeJSON(loaded.file.Text)
			in.Unloaded = in.Unloaded || slices.Contains(in.Pasted, loaded.file) && isYAML && loaded.characters[0].Severity == report.Error
			in.Faults = slices.DeleteFunc(in.Faults, func(fault *report.Diagnostic) bool { return fault.At.File == name && fault.Code == "syntax/yaml" })
		}
	}
	for _, layer := range in.Layers {
		in.Notes = append(in.Notes, saved.Unread(layer.Doc)...)
		if file := layer.Doc.File; forHelm && !file.ReadOnly {
			if in.Notes = slices.Concat(in.Notes, saved.Encoding(file), saved.Separators(file, "Helm")); layer.IsJSON {
				in.Notes = append(in.Notes, saved.JSON(file)...)
			}
		}
	}
	for _, file := range in.Pasted {
		switch in.Kind {
		case analysis.Kubernetes:
			in.Notes = append(in.Notes, saved.Separators(file, "kubectl")...)
		case terraform.Platform.Name:
			in.Notes = append(in.Notes, saved.LineEnds(file, "Terraform")...)
		}
	}
	if forHelm {
		defaults := in.Chart.Defaults.Doc
		in.Notes = slices.Concat(in.Notes, saved.Encoding(defaults.File), saved.Separators(defaults.File, "Helm"), saved.Unread(defaults))
		for _, template := range in.Chart.Templates {
			in.Notes = append(in.Notes, saved.Encoding(template.File)...)
		}
	}
}

// edited is a file system with some texts replaced.
type edited struct {
	fs.FS
	texts map[string]string
}

func (e edited) Open(name string) (fs.File, error) {
	if text, ok := e.texts[name]; ok {
		return fstest.MapFS{"file": {Data: []byte(text)}}.Open("file")
	}
	return e.FS.Open(name)
}

// reload loads from nothing, for trying a fix to an input that did not load.
func (l *loader) reload(texts map[string]string) (analysis.Input, error) {
	fresh := loader{fsys: edited{l.fsys, texts}, packs: l.packs}
	return fresh.load(l.options, changes{all: true})
}
