package chart

import (
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"throughline/core/internal/cache"
	"throughline/core/internal/value"
)

// maxSelections bounds the sets of enabled subcharts whose defaults are kept.
const maxSelections = 16

// valuesMemo holds what Resolve works out from a chart alone. It outlives edits to templates.
type valuesMemo struct {
	// matches gives, for each dependency, the indexes of the subcharts that satisfy it.
	matches [][]int
	// switchKeys and switchDefaults are all that can bear on a condition or a tag.
	switchKeys     map[string]bool
	switchDefaults map[*value.Map]*value.Map
	imported       map[string]defaultsByScope
	shared         sharedDefaults
	// supported is the last Kubernetes version that was found to be in range.
	supported string
}

func memoFor(c, earlier *Chart) *valuesMemo {
	sameMemo := func(a, b *Chart) bool { return a.memo == b.memo }
	if c.Defaults == earlier.Defaults && slices.Equal(c.metadataFiles, earlier.metadataFiles) && slices.EqualFunc(c.Subcharts, earlier.Subcharts, sameMemo) {
		return earlier.memo
	}
	memo := &valuesMemo{switchDefaults: map[*value.Map]*value.Map{}, imported: map[string]defaultsByScope{}}
	memo.shared = sharedDefaults{map[blockParts]*value.Map{}, cache.New[blockPlace, **value.Map](keptBlocks)}
	if earlier.memo != nil {
		memo.shared.byPlace = earlier.memo.shared.byPlace
	}
	for _, dependency := range c.Metadata.Dependencies {
		var matches []int
		for i, sub := range c.Subcharts {
			if sub.Metadata.Name == dependency.Name && inRange(dependency.Version, sub.Metadata.Version) {
				matches = append(matches, i)
			}
		}
		memo.matches = append(memo.matches, matches)
	}
	return memo
}

// Supports reports whether the chart's kubeVersion allows a version of Kubernetes.
func (c *Chart) Supports(version string) bool {
	if wanted := c.Metadata.KubeVersion; version != c.memo.supported && (wanted == "" || inRange(wanted, version)) {
		c.memo.supported = version
	}
	return version == c.memo.supported
}

// inRange reports whether a version satisfies a constraint. It is false when either is malformed.
func inRange(constraint, version string) bool {
	allowed, err := semver.NewConstraint(constraint)
	if err != nil {
		return false
	}
	parsed, err := semver.NewVersion(version)
	return err == nil && allowed.Check(parsed)
}

// forSwitches copies the part of values that can bear on which of c's subcharts
// are on. Merging treats each key on its own, so the rest can be left out.
func (c *Chart) forSwitches(values *value.Map) *value.Map {
	if c.memo.switchKeys == nil {
		c.memo.switchKeys = map[string]bool{tagsKey: true, globalKey: true}
		c.addSwitchKeys(c.memo.switchKeys)
	}
	kept := value.NewMap(0)
	for _, entry := range values.Entries() {
		if c.memo.switchKeys[entry.Key] {
			if inner := entry.Value.Map(); inner != nil {
				entry.Value.Data = c.forSwitches(inner)
			}
			kept.Set(entry.Key, entry.Value)
		}
	}
	return kept
}

func (c *Chart) addSwitchKeys(keys map[string]bool) {
	for _, dependency := range c.Metadata.Dependencies {
		for _, s := range switches(dependency, nil) {
			for _, key := range s.Path {
				keys[key] = true
			}
		}
		keys[dependency.key()] = true
	}
	for _, sub := range c.Subcharts {
		keys[sub.Metadata.Name] = true
		sub.addSwitchKeys(keys)
	}
}

func (c *Chart) defaultsForSwitches(in *Instance) *value.Map {
	all := in.Chart.Defaults.Values
	if c.memo.switchDefaults[all] == nil {
		c.memo.switchDefaults[all] = c.forSwitches(all)
	}
	return c.memo.switchDefaults[all]
}

// defaultsByScope holds the defaults of charts that have taken in their subcharts' values.
type defaultsByScope map[scopeKey]*value.Map

// scopeKey tells apart two versions of a chart that share a name.
type scopeKey struct {
	scope string
	memo  *valuesMemo
}

func (in *Instance) scopeKey() scopeKey { return scopeKey{strings.Join(in.Scope, "/"), in.Chart.memo} }

func (d defaultsByScope) of(in *Instance) *value.Map {
	if values := d[in.scopeKey()]; values != nil {
		return values
	}
	return in.Chart.Defaults.Values
}

// importedDefaults depends on the user only through selection, which says what is enabled.
func (m *valuesMemo) importedDefaults(root *Instance, selection string) (defaultsByScope, error) {
	if m.imported[selection] == nil {
		defaults := defaultsByScope{}
		if err := defaults.importAll(root, root.Chart); err != nil {
			return nil, err
		}
		if len(m.imported) == maxSelections {
			clear(m.imported)
			clear(m.shared.byParts)
		}
		m.imported[selection] = defaults
	}
	return m.imported[selection], nil
}
