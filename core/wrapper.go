package core

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/config"
	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

// followWrapper fills in what an Argo CD Application or a Flux HelmRelease says and the options do not.
func followWrapper(in *analysis.Input, options Options, layer *config.Layer) Options {
	w := layer.Wrapper
	options.Release, options.Namespace = cmp.Or(options.Release, w.Release), cmp.Or(options.Namespace, w.Namespace)
	options.Set, options.SetString = slices.Concat(w.Set, options.Set), slices.Concat(w.SetString, options.SetString)
	if w.Elsewhere != nil && len(in.Layers) == 1 {
		in.Notes = append(in.Notes, hintAt(layer.Doc.File, w.Elsewhere.KeyRange, "input/values-elsewhere",
			"The values that "+w.Elsewhere.Key+" names are not in this file, so the output lacks them. Add them as a values file before this one."))
	}
	return options
}

func hintAt(file *source.File, at source.Range, code, message string) *report.Diagnostic {
	return &report.Diagnostic{Code: code, Severity: Hint, Message: message, At: file.Locate(at)}
}

var shellSafe = pattern.Lazy(`^[\w@%+=:,./][\w@%+=:,./-]*$`)

// needsChart says how to get a wrapper's chart.
func needsChart(file *source.File, w *config.Wrapper) *report.Diagnostic {
	message := "This " + w.Kind + " holds values for a Helm chart. Add the chart to see what they do."
	if w.Chart != "" && w.Repository != "" {
		words := []string{w.Chart, "--repo", w.Repository}
		// Argo CD writes an OCI registry with no scheme.
		if !strings.HasPrefix(w.Repository, "http") {
			words = []string{"oci://" + strings.TrimPrefix(w.Repository, "oci://") + "/" + w.Chart}
		}
		if w.Version != "" {
			words = append(words, "--version", w.Version)
		}
		for i, word := range words {
			if word != "--repo" && word != "--version" && !shellSafe().MatchString(word) {
				words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		message += " To get it: helm pull " + strings.Join(words, " ")
	}
	return hintAt(file, w.At, "input/needs-chart", message)
}
