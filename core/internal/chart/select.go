package chart

import (
	"slices"
	"strings"

	"throughline/core/internal/value"
)

const (
	tagsKey = "tags"
	// maxInstances bounds how far aliases can multiply subcharts.
	maxInstances = 5000
)

// selector builds the tree of instances, and decides which are enabled.
type selector struct {
	root  *Chart
	reads []*value.Origin
	// decisions has a byte for each dependency that was weighed.
	decisions []byte
	instances int
}

func (s *selector) run(root *Instance, user *value.Map) error {
	if s.expand(root, false); s.instances > maxInstances {
		return s.tooMany()
	}
	var values *value.Map
	if root.Dependencies != nil {
		values = s.root.forSwitches(user)
	}
	return s.choose(root, values)
}

func (s *selector) tooMany() error {
	return s.root.faultInMetadata([]string{"dependencies"}, "input/too-large", "With its aliases, this chart has more than %d subcharts.", maxInstances)
}

func (in *Instance) descendants() int {
	count := len(in.Subcharts)
	for _, sub := range in.Subcharts {
		count += sub.descendants()
	}
	return count
}

// expand gives in its subcharts, and those theirs. Aliases apply only if listed
// is true, and only to the first level: Helm gets to them one level at a time.
func (s *selector) expand(in *Instance, listed bool) {
	c := in.Chart
	s.instances -= in.descendants()
	in.Subcharts, in.Dependencies = nil, c.Metadata.Dependencies
	add := func(sub *Chart, name string) {
		if s.instances++; s.instances > maxInstances {
			return
		}
		child := &Instance{Chart: sub, Name: name, FullPath: in.FullPath + "/charts/" + name, Scope: append(slices.Clip(in.Scope), name)}
		s.expand(child, false)
		in.Subcharts = append(in.Subcharts, child)
	}
	for i, sub := range c.Subcharts {
		if !listed || !slices.ContainsFunc(c.memo.matches, func(matches []int) bool { return slices.Contains(matches, i) }) {
			add(sub, sub.Metadata.Name)
		}
	}
	if !listed {
		return
	}
	for i, dependency := range c.Metadata.Dependencies {
		if matches := c.memo.matches[i]; len(matches) > 0 {
			add(c.Subcharts[matches[0]], dependency.key())
		}
		for _, sub := range in.Subcharts {
			if sub.Name == dependency.key() {
				sub.Switches = switches(dependency, in.Scope)
			}
		}
	}
}

// choose weighs in's dependencies against values, which start at the root.
// With nil values, as under a disabled chart, it only names them.
func (s *selector) choose(in *Instance, values *value.Map) error {
	// Helm looks no deeper than a chart that lists no dependencies.
	if in.Dependencies == nil {
		return nil
	}
	if s.expand(in, true); s.instances > maxInstances {
		return s.tooMany()
	}
	if values != nil {
		// Helm lays even a subchart's defaults under the root's values here, so its tags count.
		values = values.Clone()
		if err := (coalescer{defaults: s.root.defaultsForSwitches, root: s.root}).chart(in, values); err != nil {
			return err
		}
		s.disable(in, values)
	}
	for _, sub := range in.Subcharts {
		if err := s.choose(sub, values); err != nil {
			return err
		}
	}
	for _, sub := range in.Disabled {
		if err := s.choose(sub, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *selector) disable(in *Instance, values *value.Map) {
	in.Dependencies = nil
	for _, dependency := range in.Chart.Metadata.Dependencies {
		if dependency.Name = dependency.key(); s.enabled(dependency, in.Scope, values) {
			dependency.Enabled = true
			in.Dependencies = append(in.Dependencies, dependency)
			s.decisions = append(s.decisions, 1)
			continue
		}
		s.decisions = append(s.decisions, 0)
		in.Subcharts = slices.DeleteFunc(in.Subcharts, func(sub *Instance) bool {
			if sub.Name == dependency.Name {
				in.Disabled = append(in.Disabled, sub)
			}
			return sub.Name == dependency.Name
		})
	}
}

func (s *selector) enabled(dependency Dependency, scope []string, values *value.Map) bool {
	read := func(path ...string) (on, isSet bool) {
		found, _ := values.At(path...)
		if origin := found.Origin(); origin != nil && found.Map() == nil {
			s.reads = append(s.reads, origin)
		}
		on, isSet = found.Data.(bool)
		return on, isSet
	}
	anyOn, anySet := false, false
	for _, tag := range dependency.Tags {
		on, isSet := read(tagsKey, tag)
		anyOn, anySet = anyOn || on, anySet || isSet
	}
	for _, condition := range conditions(dependency, scope) {
		if on, isSet := read(condition.Path...); isSet {
			return on
		}
	}
	return anyOn || !anySet
}

// conditions keeps a space after a comma as part of the key, as Helm does.
func conditions(dependency Dependency, scope []string) []Switch {
	var all []Switch
	for condition := range strings.SplitSeq(strings.TrimSpace(dependency.Condition), ",") {
		if condition != "" {
			all = append(all, Switch{slices.Concat(scope, strings.Split(condition, "."))})
		}
	}
	return all
}

func switches(dependency Dependency, scope []string) []Switch {
	all := conditions(dependency, scope)
	for _, tag := range dependency.Tags {
		all = append(all, Switch{[]string{tagsKey, tag}})
	}
	return all
}
