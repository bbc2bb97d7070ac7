package analysis

import (
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/manifest"
	"throughline/core/internal/parallel"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// crdCache parses only the definitions of kinds that the output has: charts carry megabytes of others.
type crdCache struct {
	found map[crdKey]*crdSearch
	crds  []*tree.Document
	built *kubernetes.Kinds
}

// maxCustomKinds is there because each kind is looked for in every file of CRDs.
const maxCustomKinds = 300

type crdKey struct {
	file *source.File
	kind string
}

type crdSearch struct {
	crdKey
	definitions []*tree.Document
}

func (c *crdCache) kinds(in Input, root *chart.Instance, documents []*document) *kubernetes.Kinds {
	var crds []*tree.Document
	var custom []string
	for _, d := range documents {
		switch group, _, _ := strings.Cut(d.head.APIVersion, "/"); {
		case kubernetes.IsCRD(d.doc.Root):
			crds = append(crds, d.doc)
		case strings.Contains(group, ".") && len(custom) < maxCustomKinds && !slices.Contains(custom, d.head.Kind) && !kubernetes.IsBuiltIn(d.head.APIVersion, d.head.Kind):
			custom = append(custom, d.head.Kind)
		}
	}
	if len(custom) == 0 {
		crds = nil
	}
	var searches, fresh []*crdSearch
	found := map[crdKey]*crdSearch{}
	for _, kind := range custom {
		for _, file := range crdFiles(slices.Clip(in.CRDs), root) {
			key := crdKey{file, kind}
			if found[key] = c.found[key]; found[key] == nil {
				found[key] = &crdSearch{crdKey: key}
				fresh = append(fresh, found[key])
			}
			searches = append(searches, found[key])
		}
	}
	parallel.Each(fresh, func(s *crdSearch) int { return len(s.file.Text) }, (*crdSearch).run)
	for _, search := range searches {
		crds = append(crds, search.definitions...)
	}
	if len(found) > 0 {
		c.found = found
	}
	if c.built == nil || !slices.Equal(crds, c.crds) {
		c.crds, c.built = crds, kubernetes.NewKinds(crds)
	}
	return c.built
}

func crdFiles(files []*source.File, instance *chart.Instance) []*source.File {
	if instance == nil {
		return files
	}
	for _, file := range instance.Chart.Files {
		if strings.HasPrefix(file.Name, "crds/") {
			files = append(files, file.File)
		}
	}
	for _, sub := range instance.Subcharts {
		files = crdFiles(files, sub)
	}
	return files
}

func (s *crdSearch) run() {
	if !namesKind(s.file.Text, s.kind) {
		return
	}
	for _, part := range manifest.Split(s.file.Text) {
		if text := s.file.Slice(part); namesKind(text, s.kind) && strings.Contains(text, "CustomResourceDefinition") {
			if doc, err := tree.ParseAll(&source.File{Text: text}); err == nil && doc.Root.TextAt("spec", "names", "kind") == s.kind {
				s.definitions = append(s.definitions, doc)
			}
		}
	}
}

// namesKind reports whether some `kind` key in text, in YAML or JSON, has this value.
func namesKind(text, kind string) bool {
	for {
		before, after, found := strings.Cut(text, kind)
		if !found {
			return false
		}
		if strings.HasSuffix(strings.TrimRight(before, ` :"'`), "kind") && (after == "" || strings.ContainsAny(after[:1], " \r\n\"',}")) {
			return true
		}
		text = after
	}
}
