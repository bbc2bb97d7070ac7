package render

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/parallel"
	"throughline/core/internal/source"
)

// Template is a file of a chart, under Helm's Source name.
type Template struct {
	Name string
	// Instance is an index into the instances that it was listed from.
	Instance int
	*parsedFile
}

// parser keeps the latest two parses of each path: the file itself, and a fix that is being tried.
type parser struct{ parsed map[string][2]*parsedFile }

type parsedFile struct {
	source *source.File
	isPack bool
	file   *eval.File
	err    error
}

// find returns the entry for a file, and whether that is new and so has to be parsed.
func (p *parser) find(file *source.File, isPack bool) (entry *parsedFile, isNew bool) {
	recent := p.parsed[file.Path]
	i := slices.IndexFunc(recent[:], func(f *parsedFile) bool { return f != nil && f.source == file && f.isPack == isPack })
	if i < 0 {
		recent[1] = &parsedFile{source: file, isPack: isPack}
	}
	if i != 0 {
		recent[0], recent[1] = recent[1], recent[0]
		p.parsed[file.Path] = recent
	}
	return recent[0], i < 0
}

func (f *parsedFile) parse() {
	if f.isPack {
		f.file, f.err = eval.ParsePack(f.source)
	} else {
		f.file, f.err = eval.Parse(f.source)
	}
}

// Templates parses the templates of some charts. It returns those that write
// output in Helm's order: deepest first, and then backwards by name.
func (p *parser) Templates(instances []*chart.Instance) (eval.Set, []Template, []error) {
	var all []Template
	var unparsed []*parsedFile
	for i, instance := range instances {
		meta := instance.Chart.Metadata
		for _, file := range instance.Chart.Templates {
			if strings.EqualFold(meta.Type, "library") && !isPartial(file.Name) {
				continue
			}
			entry, isNew := p.find(file.File, meta.Annotations[eval.PackAnnotation] == "true")
			if all = append(all, Template{instance.FullPath + "/" + file.Name, i, entry}); isNew {
				unparsed = append(unparsed, entry)
			}
		}
	}
	parallel.Each(unparsed, func(f *parsedFile) int { return len(f.source.Text) }, (*parsedFile).parse)
	slices.SortFunc(all, func(a, b Template) int {
		return cmp.Or(strings.Count(b.Name, "/")-strings.Count(a.Name, "/"), strings.Compare(b.Name, a.Name))
	})
	set := make(eval.Set, 2*len(all))
	var errors []error
	for _, template := range all {
		if template.err != nil {
			errors = append(errors, template.err)
		} else {
			set.Add(template.Name, template.file)
		}
	}
	return set, slices.DeleteFunc(all, func(t Template) bool { return isPartial(t.Name) }), errors
}

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }
