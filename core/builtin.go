package core

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"throughline/core/internal/analysis"
	"throughline/core/internal/chart"
	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/packs"
)

const (
	detectAnnotation = "throughline/detect"
	// schemaAnnotation names the folder whose values.schema.json a pack has in place of its own.
	schemaAnnotation = "throughline/schema"
	// A pack's dependency with this repository is another folder of the packs.
	siblingRepository = "file://../"
)

// pack is what detection needs of a built-in pack.
type pack struct {
	name string
	// signs are alternatives. Each lists values that a config must all have.
	signs [][]sign
}

// sign is a key that a config has, with a text that matches.
type sign struct {
	path    []string
	pattern func() *regexp.Regexp
}

// builtInPacks reads only each Chart.yaml. It panics on a faulty one, which any test of that pack finds.
var builtInPacks = sync.OnceValue(func() []pack {
	parse := func(text string) *tree.Node {
		doc, err := tree.ParseAll(&source.File{Text: text})
		if err != nil {
			panic(err)
		}
		return doc.Root
	}
	var all []pack
	for _, name := range packs.Names() {
		text, _ := fs.ReadFile(packs.FS, packs.Prefix+name+"/Chart.yaml")
		annotations := parse(string(text)).Get("annotations")
		if annotations.Get(analysis.PlatformAnnotation) == nil {
			continue
		}
		p := pack{name: name}
		for _, alternative := range parse(annotations.TextAt(detectAnnotation)).Entries {
			var signs []sign
			for _, entry := range alternative.Value.Entries {
				signs = append(signs, sign{tree.Path(entry.Key), pattern.Lazy(entry.Value.Text)})
			}
			p.signs = append(p.signs, signs)
		}
		all = append(all, p)
	}
	return all
})

// find takes keys in any letter case. A pack that minds the case then says which key is misspelt.
func (s sign) find(node *tree.Node) *tree.Node {
	for _, key := range s.path {
		entry := cmp.Or(node.Entry(key), node.Field(key))
		if entry == nil {
			return nil
		}
		node = entry.Value
	}
	return node
}

func (p pack) recognises(root *tree.Node) bool {
	return slices.ContainsFunc(p.signs, func(signs []sign) bool {
		return !slices.ContainsFunc(signs, func(s sign) bool {
			found := s.find(root)
			return found == nil || !s.pattern().MatchString(found.Text)
		})
	})
}

// packCache is each engine's own, because a chart caches what is worked out from it.
type packCache map[string]*chart.Chart

func (c *packCache) load(name string) (*chart.Chart, error) {
	if loaded := (*c)[name]; loaded != nil {
		return loaded, nil
	}
	loaded, err := new(chart.Loader).Load(packs.FS, packs.Prefix+name)
	if err != nil {
		return nil, err
	}
	loaded.Defaults.Doc.File.ReadOnly = true
	for _, file := range slices.Concat(loaded.Templates, loaded.Files) {
		file.ReadOnly = true
	}
	if owner := loaded.Metadata.Annotations[schemaAnnotation]; owner != "" {
		library, err := c.load(owner)
		if err != nil {
			return nil, err
		}
		loaded.UseSchemaOf(library)
	}
	for _, dependency := range loaded.Metadata.Dependencies {
		if sibling, ok := strings.CutPrefix(dependency.Repository, siblingRepository); ok {
			library, err := c.load(sibling)
			if err != nil {
				return nil, err
			}
			loaded.Subcharts = append(loaded.Subcharts, library)
		}
	}
	if *c == nil {
		*c = packCache{}
	}
	(*c)[name] = loaded
	return loaded, nil
}

// PackFiles returns a pack as an ordinary chart folder, by path, for a user to change.
func PackFiles(name string) (map[string]string, error) {
	loaded, err := new(packCache).load(name)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	if loaded.SchemaFile != nil {
		files[schemaName] = loaded.SchemaFile.Text
	}
	folders := map[string]string{name: ""}
	for _, library := range loaded.Subcharts {
		folders[library.Metadata.Name] = "charts/" + library.Metadata.Name + "/"
	}
	for folder, into := range folders {
		root := packs.Prefix + folder
		err = errors.Join(err, fs.WalkDir(packs.FS, root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				var data []byte
				data, err = fs.ReadFile(packs.FS, path)
				files[into+strings.TrimPrefix(path, root+"/")] = string(data)
			}
			return err
		}))
	}
	return files, err
}
