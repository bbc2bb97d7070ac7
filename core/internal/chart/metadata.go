package chart

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/Masterminds/semver/v3"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// Metadata is Chart.yaml, under the names that templates use.
type Metadata struct {
	Name         string
	Home         string
	Sources      []string
	Version      string
	Description  string
	Keywords     []string
	Maintainers  []Maintainer
	Icon         string
	APIVersion   string
	Condition    string
	Tags         string
	AppVersion   string
	Deprecated   bool
	Annotations  map[string]string
	KubeVersion  string
	Dependencies []Dependency
	Type         string
}

// Maintainer is one of a chart's maintainers.
type Maintainer struct{ Name, Email, URL string }

// Dependency is a chart that another one lists.
type Dependency struct {
	Name       string
	Version    string
	Repository string
	Condition  string
	Tags       []string
	Enabled    bool
	// ImportValues are plain Go data. In an Instance, each is a map[string]string with a child and a parent.
	ImportValues []any
	Alias        string
}

// key is the name that the dependency's values go under.
func (d Dependency) key() string { return cmp.Or(d.Alias, d.Name) }

// readMetadata reads Chart.yaml, and over it the requirements.yaml of older charts.
func (c *Chart) readMetadata(earlier *Chart) error {
	if findInput(c.inputs, "Chart.yaml") == nil {
		return faultAt(path.Join(c.dir, "Chart.yaml"), "input/chart", "%s has no Chart.yaml, so it is not a chart.", c.dir)
	}
	names := []string{"Chart.yaml", "requirements.yaml"}
	if !slices.ContainsFunc(names, func(name string) bool { return findInput(c.inputs, name) != findInput(earlier.inputs, name) }) {
		c.Metadata, c.MetadataFile, c.metadataFiles = earlier.Metadata, earlier.MetadataFile, earlier.metadataFiles
		return nil
	}
	for _, name := range names {
		if file := findInput(c.inputs, name); file != nil {
			d, root, err := decodeFields(file)
			if err != nil {
				return err
			}
			if d.metadata(&c.Metadata, root); d.Err != nil {
				return d.Err
			}
			c.metadataFiles = append(c.metadataFiles, d.File)
		}
	}
	c.MetadataFile = c.metadataFiles[0]
	c.Metadata.APIVersion = cmp.Or(c.Metadata.APIVersion, "v1")
	return c.validateMetadata()
}

func checkLock(file *blob) error {
	d, root, err := decodeFields(file)
	if err != nil {
		return err
	}
	d.Want(root.Field("dependencies"), tree.List)
	return d.Err
}

type fieldDecoder struct{ tree.Decoder }

func decodeFields(b *blob) (*fieldDecoder, *tree.Node, error) {
	file, err := b.text()
	if err == nil && b.fields == nil {
		b.fields, err = tree.ParseAll(file)
	}
	if err != nil {
		return nil, nil, err
	}
	d := &fieldDecoder{tree.Decoder{File: file, Code: "input/chart"}}
	return d, d.Root(b.fields), nil
}

// line reads text as one printable line, as Helm does with most fields.
func (d *fieldDecoder) line(entry *tree.Entry) string {
	var line strings.Builder
	for _, char := range d.String(entry) {
		if unicode.IsSpace(char) {
			line.WriteByte(' ')
		} else if unicode.IsPrint(char) {
			line.WriteRune(char)
		}
	}
	return line.String()
}

func (d *fieldDecoder) lines(entry *tree.Entry) []string {
	return tree.Items(&d.Decoder, entry, d.line)
}

func (d *fieldDecoder) item(entry *tree.Entry) *tree.Node {
	if entry.Value.Kind == tree.Null {
		d.Fail(entry.Head(d.File), "This item is empty. Fill it in or remove it.")
	}
	return d.Want(entry, tree.Map)
}

// assign leaves target alone when the key is absent.
func assign[T any](target *T, entry *tree.Entry, read func(*tree.Entry) T) {
	if entry != nil {
		*target = read(entry)
	}
}

func (d *fieldDecoder) metadata(m *Metadata, root *tree.Node) {
	assign(&m.Name, root.Field("name"), d.line)
	assign(&m.Home, root.Field("home"), d.line)
	assign(&m.Sources, root.Field("sources"), d.lines)
	assign(&m.Version, root.Field("version"), d.String)
	assign(&m.Description, root.Field("description"), d.line)
	assign(&m.Keywords, root.Field("keywords"), d.lines)
	assign(&m.Icon, root.Field("icon"), d.line)
	assign(&m.APIVersion, root.Field("apiVersion"), d.String)
	assign(&m.Condition, root.Field("condition"), d.line)
	assign(&m.Tags, root.Field("tags"), d.line)
	assign(&m.AppVersion, root.Field("appVersion"), d.line)
	assign(&m.Deprecated, root.Field("deprecated"), d.boolean)
	assign(&m.Annotations, root.Field("annotations"), d.StringMap)
	assign(&m.KubeVersion, root.Field("kubeVersion"), d.line)
	assign(&m.Type, root.Field("type"), d.String)
	if entry := root.Field("maintainers"); entry != nil {
		m.Maintainers = tree.Items(&d.Decoder, entry, d.maintainer)
	}
	if entry := root.Field("dependencies"); entry != nil {
		m.Dependencies = tree.Items(&d.Decoder, entry, d.dependency)
	}
}

func (d *fieldDecoder) boolean(entry *tree.Entry) bool { return d.Want(entry, tree.Bool).Bool }

func (d *fieldDecoder) maintainer(entry *tree.Entry) Maintainer {
	node := d.item(entry)
	return Maintainer{d.line(node.Field("name")), d.line(node.Field("email")), d.line(node.Field("url"))}
}

func (d *fieldDecoder) dependency(entry *tree.Entry) Dependency {
	node := d.item(entry)
	return Dependency{
		Name:       d.line(node.Field("name")),
		Version:    d.line(node.Field("version")),
		Repository: d.line(node.Field("repository")),
		Condition:  d.line(node.Field("condition")),
		Tags:       d.lines(node.Field("tags")),
		Enabled:    d.boolean(node.Field("enabled")),
		Alias:      d.String(node.Field("alias")),
		ImportValues: tree.Items(&d.Decoder, node.Field("import-values"), func(item *tree.Entry) any {
			return value.FromNode(item.Value, value.Place{}).Native()
		}),
	}
}

func (c *Chart) validateMetadata() error {
	m := &c.Metadata
	fault := func(key, format string, args ...any) error {
		return c.faultInMetadata([]string{key}, "input/chart", format, args...)
	}
	_, versionErr := semver.NewVersion(m.Version)
	switch {
	case m.Name == "":
		return fault("name", "Chart.yaml needs a name.")
	case m.Name == "." || m.Name == ".." || strings.Contains(m.Name, "/"):
		return fault("name", "%q cannot be a chart's name, because it is a path.", m.Name)
	case m.Version == "":
		return fault("version", "Chart.yaml needs a version, such as 0.1.0.")
	case versionErr != nil:
		return fault("version", "%q is not a semantic version, such as 0.1.0.", m.Version)
	case m.Type != "" && m.Type != "application" && m.Type != "library":
		return fault("type", "A chart's type is application or library, not %q.", m.Type)
	}
	seen := map[string]bool{}
	for i, dependency := range m.Dependencies {
		if strings.Trim(strings.ToLower(dependency.Alias), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return c.faultInDependency(i, "input/chart", "The alias %q may only have letters, digits, - and _.", dependency.Alias)
		}
		if seen[dependency.key()] {
			return c.faultInDependency(i, "input/chart", "Two dependencies are called %q. Give one of them another alias.", dependency.key())
		}
		seen[dependency.key()] = true
	}
	return nil
}

func (c *Chart) faultInDependency(index int, code, format string, args ...any) error {
	return c.faultInMetadata([]string{"dependencies", strconv.Itoa(index)}, code, format, args...)
}

// faultInMetadata is an error on a key of Chart.yaml or requirements.yaml, or else on the first line.
func (c *Chart) faultInMetadata(key []string, code, format string, args ...any) error {
	for _, file := range slices.Backward(c.metadataFiles) {
		if doc, err := tree.ParseAll(file); err == nil {
			if entry := doc.Root.Find(key...); entry != nil {
				return file.Errorf(entry.Head(file), code, format, args...)
			}
		}
	}
	return c.MetadataFile.Errorf(source.Range{}, code, format, args...)
}
