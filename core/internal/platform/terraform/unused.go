package terraform

import (
	"maps"
	"slices"
	"strings"
)

// checkUnused needs the whole module: a file alone cannot show that its siblings do not use something.
func (c *checker) checkUnused() {
	if !c.whole {
		return
	}
	used := map[string]bool{}
	for _, block := range c.blocks {
		block.references(func(address string, _ *setting) {
			// A variable's own validation is no use of it.
			used[address] = used[address] || c.declared[address] != block
		})
	}
	for _, address := range slices.Sorted(maps.Keys(c.declared)) {
		if declaration := c.declared[address]; !used[address] {
			finding := warning("ignored/unread", declaration, "Nothing in this folder uses %s, so its value has no effect. Use it or remove it.", address)
			if c.supplied[address] == nil && !c.overridden[address] {
				finding.Fixes = deletion("Remove "+address, declaration)
			}
			c.add(finding)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(c.supplied)) {
		if c.declared[address] == nil {
			c.add(warning("ignored/unknown", c.supplied[address], "No variable named %s is declared in this folder, so this value has no effect. Declare it or remove it.", strings.TrimPrefix(address, "var.")))
		}
	}
}
