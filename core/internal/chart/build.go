package chart

import (
	"path"
	"slices"
	"strings"

	"throughline/core/internal/config"
	"throughline/core/internal/parallel"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

const (
	// maxChartSize is Helm's limit on an unpacked archive. Here it holds for all of a chart's archives together.
	maxChartSize = 100 << 20
	maxFiles     = 100_000
	// maxNesting bounds folders in folders, and charts in charts.
	maxNesting = 64
)

// builder sorts files into charts, keeping whatever an earlier chart made of the same files.
type builder struct {
	unpacked, files, parts, depth int
}

func buildRoot(dir string, inputs []input, earlier *Chart) (*Chart, error) {
	return checkAPIVersion(new(builder).chart(dir, inputs, earlier))
}

// checkAPIVersion is for the top chart only, as in Helm.
func checkAPIVersion(c *Chart, err error) (*Chart, error) {
	if err == nil && c.Metadata.APIVersion != "v1" && c.Metadata.APIVersion != "v2" {
		return nil, c.faultInMetadata([]string{"apiVersion"}, "input/chart", "A chart's apiVersion is v1 or v2, not %q.", c.Metadata.APIVersion)
	}
	return c, err
}

// chart takes sorted inputs. earlier may be nil.
func (b *builder) chart(dir string, inputs []input, earlier *Chart) (*Chart, error) {
	if earlier == nil || earlier.dir != dir {
		earlier = &Chart{}
	} else if slices.Equal(earlier.inputs, inputs) && earlier.archive == nil {
		return b.reuse(earlier)
	}
	if b.depth++; b.depth > maxNesting {
		return nil, faultAt(dir, "input/too-deep", "Charts nest more than %d levels deep here.", maxNesting)
	}
	defer func() { b.depth-- }()
	c, before := &Chart{dir: dir, inputs: inputs}, *b
	if err := c.readMetadata(earlier); err != nil {
		return nil, err
	}
	var nested []input
	for _, in := range inputs {
		if name, ok := strings.CutPrefix(in.name, "charts/"); ok && path.Ext(name) != ".prov" {
			nested = append(nested, input{name, in.blob})
		} else if err := b.count(in); err != nil {
			return nil, err
		} else if err := c.add(in, earlier, b.depth == 1); err != nil {
			return nil, err
		}
	}
	if err := b.subcharts(c, nested, earlier); err != nil {
		return nil, err
	}
	if c.Defaults == nil {
		c.Defaults = noDefaults(dir, earlier)
	}
	c.unpacked, c.parts, c.memo = b.unpacked-before.unpacked, b.parts-before.parts, memoFor(c, earlier)
	return c, nil
}

func (b *builder) reuse(earlier *Chart) (*Chart, error) {
	b.unpacked += earlier.unpacked
	return earlier, b.addParts(earlier.parts, earlier.dir)
}

func noDefaults(dir string, earlier *Chart) *config.Layer {
	if earlier.Defaults != nil && findInput(earlier.inputs, "values.yaml") == nil {
		return earlier.Defaults
	}
	file := &source.File{Path: path.Join(dir, "values.yaml"), ReadOnly: true}
	return &config.Layer{Doc: &tree.Document{File: file, Root: &tree.Node{Kind: tree.Map}}, Values: value.NewMap(0)}
}

func (c *Chart) add(in input, earlier *Chart, isRoot bool) (err error) {
	switch name := in.name; {
	case name == "Chart.yaml":
	case name == "values.yaml":
		c.Defaults, err = in.values(earlier.Defaults)
	case name == "values.schema.json":
		if c.SchemaFile, err = in.text(); err == nil && in.schema == nil {
			in.schema = newSchema(c.SchemaFile)
			if isRoot {
				parallel.Ahead(in.schema.validator)
			}
		}
		c.schema = in.schema
	case strings.HasPrefix(name, "templates/"):
		var file *source.File
		file, err = in.text()
		c.Templates = append(c.Templates, File{name, file})
	case name == "Chart.lock":
		err = checkLock(in.blob)
	case name == "requirements.lock", name == "requirements.yaml":
		if name == "requirements.lock" {
			err = checkLock(in.blob)
		}
		if c.Metadata.APIVersion == "v1" {
			c.Files = append(c.Files, File{name, in.raw})
		}
	default:
		c.Files = append(c.Files, File{name, in.raw})
	}
	return err
}

// subcharts takes the files under charts/, named from there.
func (b *builder) subcharts(c *Chart, nested []input, earlier *Chart) error {
	known := make(map[string]*Chart, len(earlier.Subcharts))
	for _, sub := range earlier.Subcharts {
		known[sub.dir] = sub
	}
	for len(nested) > 0 {
		first := nested[0]
		name, _, isFolder := strings.Cut(first.name, "/")
		var inputs []input
		for ; isFolder && len(nested) > 0 && strings.HasPrefix(nested[0].name, name+"/"); nested = nested[1:] {
			inputs = append(inputs, input{nested[0].name[len(name)+1:], nested[0].blob})
		}
		if !isFolder {
			nested = nested[1:]
		}
		var sub *Chart
		var err error
		switch dir := path.Join(c.dir, "charts", name); {
		case name[0] == '_' || name[0] == '.':
			continue
		case isFolder == (path.Ext(name) == ".tgz"):
			err = faultAt(dir, "input/chart", "Helm takes everything in charts/ for a chart, but %s is neither a chart folder nor a .tgz file. Move it, or start its name with _.", name)
		case isFolder:
			sub, err = b.chart(dir, inputs, known[dir])
		default:
			sub, err = b.packed(first.blob, known[dir])
		}
		if err != nil {
			return err
		}
		c.Subcharts = append(c.Subcharts, sub)
	}
	return nil
}

// packed builds the chart in an archive.
func (b *builder) packed(archive *blob, earlier *Chart) (*Chart, error) {
	var known []input
	if earlier != nil {
		if earlier.archive == archive {
			return b.reuse(earlier)
		}
		known = earlier.inputs
	}
	before := b.unpacked
	inputs, err := b.unpack(archive.raw, known)
	if err != nil {
		return nil, err
	}
	c, err := b.chart(archive.raw.Path, inputs, earlier)
	if err == nil {
		c.archive, c.unpacked = archive, b.unpacked-before
	}
	return c, err
}
