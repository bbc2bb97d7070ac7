package chart

import (
	"slices"
	"strings"
)

// All returns the instance's own subcharts, enabled or not, by name.
func (i *Instance) All() []*Instance {
	all := slices.Concat(i.Subcharts, i.Disabled)
	slices.SortStableFunc(all, func(a, b *Instance) int { return strings.Compare(a.Name, b.Name) })
	return all
}
