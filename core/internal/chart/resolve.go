package chart

import (
	"slices"

	"throughline/core/internal/value"
)

// Instance is one use of a chart in a render.
type Instance struct {
	Chart *Chart
	// Name is the chart's alias, if it has one.
	Name string
	// FullPath starts the Source name of the chart's templates: app/charts/cache.
	FullPath string
	// Scope is the keys from the root's values to this chart's.
	Scope []string
	// Dependencies are as .Chart.Dependencies shows them.
	Dependencies []Dependency
	// Values is the very map that sits in the parent's. It is nil for a disabled chart.
	Values *value.Map
	// Subcharts are the enabled ones.
	Subcharts, Disabled []*Instance
	// Switches can turn this subchart on or off. The first that is set to a boolean
	// decides, except that one true tag outweighs false ones.
	Switches []Switch
}

// Switch is a condition or a tag, as keys from the root's values.
type Switch struct{ Path []string }

// Resolved is a chart with the values for one render.
type Resolved struct {
	Root *Instance
	// Reads are the conditions and tags that Helm consults.
	Reads []*value.Origin
}

// Resolve decides which subcharts are on, and lays user, which it takes over, on
// their defaults. The result has frozen maps. An error is a *report.Diagnostic.
func Resolve(c *Chart, user *value.Map) (*Resolved, error) {
	if err := c.checkInstallable(); err != nil {
		return nil, err
	}
	if user == nil {
		user = value.NewMap(0)
	}
	root := &Instance{Chart: c, Name: c.Metadata.Name, FullPath: c.Metadata.Name}
	s := selector{root: c}
	if err := s.run(root, user); err != nil {
		return nil, err
	}
	defaults, err := c.memo.importedDefaults(root, string(s.decisions))
	if err != nil {
		return nil, err
	}
	if err := (coalescer{defaults: defaults.of, root: c, shared: &c.memo.shared}).chart(root, user); err != nil {
		return nil, err
	}
	root.bind(user)
	return &Resolved{Root: root, Reads: s.reads}, nil
}

func (c *Chart) checkInstallable() error {
	if c.Metadata.Type == "library" {
		return c.faultInMetadata([]string{"type"}, "input/chart", "%s is a library chart, which renders nothing by itself. Open a chart that depends on it.", c.Metadata.Name)
	}
	for i, dependency := range c.Metadata.Dependencies {
		if !slices.ContainsFunc(c.Subcharts, func(sub *Chart) bool { return sub.Metadata.Name == dependency.Name }) {
			return c.faultInDependency(i, "input/missing-dependency", "The dependency %s is not in charts/. Run `helm dependency build` to fetch it.", dependency.Name)
		}
	}
	return nil
}

func (in *Instance) bind(values *value.Map) {
	in.Values = values
	in.Dependencies = withImportsSpelledOut(in.Dependencies)
	for _, sub := range in.Subcharts {
		own, _ := values.Get(sub.Name)
		sub.bind(own.Map())
	}
}
