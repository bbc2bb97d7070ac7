package hint

import (
	"maps"
	"slices"
	"strings"

	"throughline/core/internal/chart"
	"throughline/core/internal/eval"
	"throughline/core/internal/reach"
	"throughline/core/internal/render"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// manyKeys is the size from which a map's keys are too many to search one by one.
const manyKeys = 256

// Catalog is what a chart knows of its keys: from its defaults, its schemas and its templates.
type Catalog struct {
	Root         *chart.Instance
	Capabilities render.Capabilities
	// Reach is called only when it is needed, since it takes longer than a render.
	Reach func() *reach.Map
	// Rendered has the keys that templates asked for in vain.
	Rendered *render.Result

	instances []*chart.Instance
	absent    map[string][]string
}

func (c *Catalog) all() []*chart.Instance {
	if c.instances == nil {
		c.instances = []*chart.Instance{c.Root}
		for i := 0; i < len(c.instances); i++ {
			c.instances = append(c.instances, c.instances[i].All()...)
		}
	}
	return c.instances
}

// owners visits each chart whose values hold path, outermost first, with the path as that chart sees it.
func (c *Catalog) owners(path []string, visit func(owner *chart.Chart, inner []string) (done bool)) {
	for _, instance := range c.all() {
		shared := 0
		for shared < min(len(instance.Scope), len(path)) && instance.Scope[shared] == path[shared] {
			shared++
		}
		isGlobal := shared < len(path) && path[shared] == "global"
		if (shared == len(instance.Scope) || isGlobal) && visit(instance.Chart, path[shared:]) {
			return
		}
	}
}

// At follows a path through maps and lists.
func At(v value.Value, path []string) (value.Value, bool) {
	for _, key := range path {
		ok := false
		if list := v.List(); list == nil {
			v, ok = v.Map().Get(key)
		} else if i, isIndex := tree.Index(key); isIndex && i < len(list.Items) {
			v, ok = list.Items[i], true
		}
		if !ok {
			return value.Value{}, false
		}
	}
	return v, true
}

// SplitName returns the keys of a name such as hosts[0].name.
func SplitName(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

// Put sets a path in the user's values, making maps on the way. A list that they lack is copied from the defaults.
func (c *Catalog) Put(user *value.Map, path []string, v value.Value) {
	holder := value.Of(user)
	for depth, key := range path {
		next, _ := At(holder, path[depth:depth+1])
		if depth == len(path)-1 {
			next = v.Clone()
		} else if next.Map() == nil && next.List() == nil {
			if next, _ = c.Default(path[:depth+1]); next.List() == nil {
				next = value.Of(value.NewMap(1))
			}
			next = next.Clone()
		}
		if index, isIndex := tree.Index(key); holder.Map() != nil {
			holder.Map().Set(key, next)
		} else if isIndex && index < len(holder.List().Items) {
			holder.List().Items[index] = next
		}
		holder = next
	}
}

// Default returns the value that path has when the user sets nothing.
func (c *Catalog) Default(path []string) (found value.Value, ok bool) {
	c.owners(path, func(owner *chart.Chart, inner []string) bool {
		found, ok = At(value.Of(owner.Defaults.Values), inner)
		return ok
	})
	return found, ok
}

// declaredKeys returns the keys under path that the defaults, the schemas or the dependencies give.
func (c *Catalog) declaredKeys(path []string) []string {
	var keys []string
	c.owners(path, func(owner *chart.Chart, inner []string) bool {
		if block, ok := At(value.Of(owner.Defaults.Values), inner); ok {
			for _, entry := range block.Map().Entries() {
				keys = append(keys, entry.Key)
			}
		}
		keys = append(keys, owner.SchemaKeys(inner)...)
		return false
	})
	for _, instance := range c.all()[1:] {
		if last := len(instance.Scope) - 1; slices.Equal(instance.Scope[:last], path) {
			keys = append(keys, instance.Name)
		}
	}
	return keys
}

// Keys returns every key known under path, sorted.
func (c *Catalog) Keys(path []string) []string {
	keys := c.unsortedKeys(path)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// unsortedKeys leaves out the repeats that are cheap to find: most keys are both declared and named.
func (c *Catalog) unsortedKeys(path []string) []string {
	keys := c.Reach().Keys(path)
	named := len(keys)
	for _, key := range slices.Concat(c.declaredKeys(path), c.askedKeys(path)) {
		if named > manyKeys || !slices.Contains(keys[:named], key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// askedKeys returns the keys that templates looked for under path and did not find.
func (c *Catalog) askedKeys(path []string) []string { return c.absences()[tree.Pointer(path)] }

// absences has those keys for each map, by its pointer.
func (c *Catalog) absences() map[string][]string {
	if c.absent == nil {
		c.absent = map[string][]string{}
		seen := map[eval.Absence]bool{}
		for _, file := range c.Rendered.Files {
			for _, absence := range file.Absent {
				if !seen[absence] {
					seen[absence] = true
					c.absent[absence.Pointer] = append(c.absent[absence.Pointer], absence.Key)
				}
			}
		}
	}
	return c.absent
}

// Paths returns the known paths that end in key, sorted. reach.Any in one stands for any key or index.
func (c *Catalog) Paths(key string) [][]string {
	found := map[string][]string{}
	add := func(path []string) { found[tree.Pointer(path)] = path }
	for _, path := range c.Reach().Paths(key) {
		add(path)
	}
	var search func(path []string, m *value.Map)
	search = func(path []string, m *value.Map) {
		for _, entry := range m.Entries() {
			if entry.Key == key {
				add(append(slices.Clone(path), key))
			}
			search(append(path, entry.Key), entry.Value.Map())
		}
	}
	for _, instance := range c.all() {
		search(slices.Clone(instance.Scope), instance.Chart.Defaults.Values)
	}
	for pointer, keys := range c.absences() {
		if slices.Contains(keys, key) {
			add(append(tree.Path(pointer), key))
		}
	}
	paths := make([][]string, 0, len(found))
	for _, pointer := range slices.Sorted(maps.Keys(found)) {
		paths = append(paths, found[pointer])
	}
	return paths
}

// LooksLikeItem reports whether a map has a key that templates read in the items at path.
func (c *Catalog) LooksLikeItem(node *tree.Node, path []string) bool {
	itemKeys := c.Reach().ItemKeys(path)
	return slices.ContainsFunc(node.Entries, func(e tree.Entry) bool { return slices.Contains(itemKeys, e.Key) })
}

// Annotation returns a keyword of the schema for path, or nil.
func (c *Catalog) Annotation(path []string, keyword string) (found any) {
	c.owners(path, func(owner *chart.Chart, inner []string) bool {
		for _, schema := range owner.SchemaAt(inner) {
			if found = schema[keyword]; found != nil {
				return true
			}
		}
		return false
	})
	return found
}

// ValueAt returns the value in effect, or for a subchart that is off, its default.
func (c *Catalog) ValueAt(path []string) value.Value {
	found, ok := At(value.Of(c.Root.Values), path)
	if !ok && slices.ContainsFunc(c.all(), func(i *chart.Instance) bool {
		return i.Values == nil && len(i.Scope) < len(path) && slices.Equal(i.Scope, path[:len(i.Scope)])
	}) {
		found, _ = c.Default(path)
	}
	return found
}

// HasAPI reports whether the cluster serves an API version.
func (c *Catalog) HasAPI(api string) bool { return c.Capabilities.APIVersions.Has(api) }

// IsEnabled reports whether a subchart is on.
func (c *Catalog) IsEnabled(fullPath string) bool {
	return slices.ContainsFunc(c.all(), func(i *chart.Instance) bool { return i.FullPath == fullPath && i.Values != nil })
}

// NeedsCluster reports whether only `lookup` or an upgrade stands between the plans and their goal.
func NeedsCluster(plans []reach.Plan) bool {
	return slices.ContainsFunc(plans, func(plan reach.Plan) bool { return plan.Outside && len(plan.Needed) == 0 })
}
