package core

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/pattern"
	"throughline/core/internal/source"
)

// Gather collects the files that an analysis reads, for a link. They get short
// paths, which tell nothing of where they are kept. withChart false leaves a chart's own files out.
func Gather(fsys fs.FS, options Options, withChart bool) (Shared, error) {
	engine := NewEngine(fsys)
	if _, err := engine.Analyze(options); err != nil {
		return Shared{}, err
	}
	l := &engine.loader
	s := Shared{Files: map[string]string{}, Options: options}
	taken := map[string]bool{}
	unused := func(name string) string {
		base := path.Base(strings.ReplaceAll(name, `\`, "/"))
		if base == "-" || !fs.ValidPath(base) || base == "." {
			base = "input.yaml"
		}
		name = base
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%d-%s", n, base)
		}
		taken[name] = true
		return name
	}

	// What a template names by a relative path keeps its place beside that template.
	renamed := map[string]string{}
	folder, into := path.Dir(options.Path), ""
	switch {
	case l.isChart && engine.result.Chart == nil:
		return Shared{}, &engine.report.Diagnostics[0]
	case l.isChart:
		name := engine.result.Chart.Metadata.Name
		if s.Options.Path = unused(name); withChart {
			s.addChart(s.Options.Path, engine.result.Chart, mentionsFiles(engine.result.Chart))
		} else {
			whole := Shared{Files: map[string]string{}}
			whole.addChart(name, engine.result.Chart, false)
			s.Chart, s.marked = &AbsentChart{Name: name}, whole.markedNames()
		}
	case l.files[options.Path] == nil:
		s.Options.Path = unused("files")
		folder, into = path.Clean(options.Path), s.Options.Path+"/"
	default:
		s.Options.Path = unused(options.Path)
		renamed[options.Path] = s.Options.Path
	}
	s.Options.Values, s.Options.CRDs = slices.Clone(options.Values), slices.Clone(options.CRDs)
	for _, list := range [...][]string{s.Options.Values, s.Options.CRDs} {
		for i, name := range list {
			if renamed[name] == "" {
				renamed[name] = unused(name)
			}
			list[i] = renamed[name]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.files)) {
		if relative := strings.TrimPrefix(name, folder+"/"); renamed[name] == "" && fs.ValidPath(relative) {
			renamed[name] = into + relative
		}
		if renamed[name] != "" {
			s.add(renamed[name], []byte(l.files[name].file.Text))
		}
	}
	return s, nil
}

// checkedFiles are those that the engine reads itself, whatever the templates do.
var checkedFiles = pattern.Lazy(`^(crds/|questions\.ya?ml$|requirements\.yaml$)`)

// mentionsFiles reports whether any template of a chart or its subcharts may read .Files.
func mentionsFiles(c *chart.Chart) bool {
	return slices.ContainsFunc(c.Subcharts, mentionsFiles) ||
		slices.ContainsFunc(c.Templates, func(file chart.File) bool { return strings.Contains(file.Text, ".Files") })
}

func (s *Shared) addChart(folder string, c *chart.Chart, readsFiles bool) {
	own := map[string]*source.File{"Chart.yaml": c.MetadataFile, "values.yaml": c.Defaults.Doc.File, schemaName: c.SchemaFile}
	for _, file := range c.Templates {
		own[file.Name] = file.File
	}
	// A README, a changelog and tests would make up most of a link.
	for _, file := range c.Files {
		if readsFiles && !strings.HasSuffix(file.Name, ".md") || checkedFiles().MatchString(file.Name) {
			own[file.Name] = file.File
		}
	}
	for name, file := range own {
		if file != nil {
			s.add(folder+"/"+name, []byte(file.Text))
		}
	}
	for _, sub := range c.Subcharts {
		name := folder + "/charts/" + sub.Metadata.Name
		if _, twice := s.Files[name+"/Chart.yaml"]; twice {
			name += "-" + sub.Metadata.Version
		}
		s.addChart(name, sub, readsFiles)
	}
}
