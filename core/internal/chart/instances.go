package chart

import (
	"slices"
	"strings"
)

// All returns the instance's own subcharts, enabled or not, by name.
func (in *Instance) All() []*Instance {
	all := slices.Concat(in.Subcharts, in.Disabled)
	slices.SortStableFunc(all, func(a, b *Instance) int { return strings.Compare(a.Name, b.Name) })
	return all
}
