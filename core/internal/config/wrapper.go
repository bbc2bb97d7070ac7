package config

import (
	"cmp"
	"slices"
	"strings"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Wrapper is an Argo CD Application or a Flux HelmRelease: a manifest that names a chart and holds its values.
type Wrapper struct {
	Kind, Chart, Repository, Version string
	Release, Namespace               string
	// Set and SetString are Argo CD's parameters, in the syntax of Helm's flags.
	Set, SetString []string
	// Elsewhere is the key that names values outside the file, or nil.
	Elsewhere *tree.Entry
	// At is the manifest's `kind`.
	At source.Range

	doc *tree.Document
	// values is the path to the inline values, or nil.
	values []string
}

// FindWrapper returns the first such manifest in a file. It is nil where there is none, or the file does not parse.
func FindWrapper(file *source.File) *Wrapper {
	if !strings.Contains(file.Text, "argoproj.io/") && !strings.Contains(file.Text, "helm.toolkit.fluxcd.io/") {
		return nil
	}
	parts, _ := tree.Split(file)
	for _, part := range parts {
		doc, err := tree.Parse(file, part)
		if err != nil {
			break
		}
		var w *Wrapper
		switch group, _, _ := strings.Cut(doc.Root.TextAt("apiVersion"), "/"); group + " " + doc.Root.TextAt("kind") {
		case "argoproj.io Application":
			w = application(doc.Root)
		case "helm.toolkit.fluxcd.io HelmRelease":
			w = helmRelease(doc.Root)
		}
		if w != nil {
			w.doc, w.At = doc, doc.Root.Get("kind").Range
			return w
		}
	}
	return nil
}

var escapeCommas = strings.NewReplacer(`\,`, `\,`, ",", `\,`)

func application(root *tree.Node) *Wrapper {
	path := []string{"spec", "source"}
	if sources := root.Get("spec", "sources"); sources != nil {
		for _, entry := range slices.Backward(sources.Entries) {
			if entry.Value.Get("helm") != nil || entry.Value.Get("chart") != nil {
				path = []string{"spec", "sources", entry.Key}
			}
		}
	}
	from := root.Get(path...)
	helm := from.Get("helm")
	if helm == nil && from.Get("chart") == nil {
		return nil
	}
	w := &Wrapper{
		Kind: "Argo CD Application", Chart: from.TextAt("chart"), Repository: from.TextAt("repoURL"), Version: from.TextAt("targetRevision"),
		Release: cmp.Or(helm.TextAt("releaseName"), root.TextAt("metadata", "name")), Namespace: root.TextAt("spec", "destination", "namespace"),
		Elsewhere: helm.Entry("valueFiles"),
	}
	// Argo CD reads `values` only where there is no `valuesObject`.
	for _, key := range [...]string{"values", "valuesObject"} {
		if helm.Get(key) != nil {
			w.values = append(slices.Clip(path), "helm", key)
		}
	}
	if parameters := helm.Get("parameters"); parameters != nil {
		for _, entry := range parameters.Entries {
			text := entry.Value.TextAt("value")
			if !strings.HasPrefix(text, "{") {
				text = escapeCommas.Replace(text)
			}
			if flag := entry.Value.TextAt("name") + "=" + text; entry.Value.TextAt("forceString") == "true" {
				w.SetString = append(w.SetString, flag)
			} else {
				w.Set = append(w.Set, flag)
			}
		}
	}
	return w
}

func helmRelease(root *tree.Node) *Wrapper {
	spec := root.Get("spec")
	name, target := root.TextAt("metadata", "name"), spec.TextAt("targetNamespace")
	if target != "" {
		name = target + "-" + name
	}
	w := &Wrapper{
		Kind: "Flux HelmRelease", Chart: spec.TextAt("chart", "spec", "chart"), Version: spec.TextAt("chart", "spec", "version"),
		Release: cmp.Or(spec.TextAt("releaseName"), name), Namespace: cmp.Or(target, root.TextAt("metadata", "namespace")),
		Elsewhere: spec.Entry("valuesFrom"),
	}
	if spec.Get("values") != nil {
		w.values = []string{"spec", "values"}
	}
	return w
}

// layer is the inline values, with their places in the manifest.
func (w *Wrapper) layer() (*Layer, error) {
	file := w.doc.File
	doc := &tree.Document{File: file, Root: &tree.Node{Kind: tree.Map}}
	switch node := w.doc.Root.Get(w.values...); {
	case w.values == nil || node.Kind == tree.Null || node.Kind == tree.String && strings.TrimSpace(node.Text) == "":
		// There is no block that a fix could add a key to.
		doc.File = &source.File{Path: file.Path, Text: file.Text, ReadOnly: true}
	case node.Kind == tree.Map:
		doc.Root = node
		for _, duplicate := range w.doc.Duplicates {
			if inner, ok := strings.CutPrefix(duplicate.Pointer, tree.Pointer(w.values)+"/"); ok {
				duplicate.Pointer = "/" + inner
				doc.Duplicates = append(doc.Duplicates, duplicate)
			}
		}
	case node.Style == tree.Block && file.Text[node.Start] == '|':
		// A literal block is the same YAML, further in.
		inner, err := tree.Parse(file, source.Range{Start: file.LineRange(file.LineOf(node.Start) + 1).Start, End: min(node.End+1, len(file.Text))})
		if err != nil {
			return nil, err
		}
		if inner.Root.Kind == tree.Map {
			doc = inner
		} else if inner.Root.Kind != tree.Null {
			return nil, file.Errorf(inner.Root.Range, "syntax/values", "Values are written as `key: value` lines, but this is a %s.", inner.Root.Kind)
		}
	default:
		return nil, file.Errorf(node.Range, "syntax/values", "Write these values as a map, or as a block after |, so that their lines can be followed.")
	}
	doc.Base = w.values
	return &Layer{Doc: doc, Values: value.FromDocument(doc), Wrapper: w}, nil
}
