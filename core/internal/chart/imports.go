package chart

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// maxImported bounds the values that import-values may give one chart.
const maxImported = 400_000

// withImportsSpelledOut gives each import as a child path and a parent path.
func withImportsSpelledOut(dependencies []Dependency) []Dependency {
	dependencies = slices.Clone(dependencies)
	for i, dependency := range dependencies {
		dependencies[i].ImportValues = nil
		for _, paths := range imports(dependency) {
			dependencies[i].ImportValues = append(dependencies[i].ImportValues, paths)
		}
	}
	return dependencies
}

func imports(dependency Dependency) []map[string]string {
	var all []map[string]string
	for _, written := range dependency.ImportValues {
		switch written := written.(type) {
		case string:
			all = append(all, map[string]string{"child": "exports." + written, "parent": "."})
		case map[string]any:
			all = append(all, map[string]string{"child": fmt.Sprint(written["child"]), "parent": fmt.Sprint(written["parent"])})
		}
	}
	return all
}

// importAll works from the leaves up. A chart with dependencies takes all of their
// defaults into its own, even with no import-values, which changes what a null does.
func (d defaultsByScope) importAll(in *Instance, root *Chart) error {
	for _, sub := range in.Subcharts {
		if err := d.importAll(sub, root); err != nil {
			return err
		}
	}
	if in.Dependencies == nil {
		return nil
	}
	all, imported := value.NewMap(0), value.NewMap(0)
	if err := (coalescer{defaults: d.of, keepNulls: true, root: root}).chart(in, all); err != nil {
		return err
	}
	for _, dependency := range in.Dependencies {
		for _, paths := range imports(dependency) {
			block, _ := all.At(strings.Split(dependency.Name+"."+paths["child"], ".")...)
			if block.Map() == nil {
				continue
			}
			budget := maxImported
			if graft(imported, nest(block, paths["parent"]), 0, &budget); !fits(imported, 0, &budget) {
				return in.Chart.faultInMetadata([]string{"dependencies"}, "input/too-large",
					"The import-values of %s put a block inside itself, or give more than %d values.", dependency.Name, maxImported)
			}
		}
	}
	all = all.Clone()
	filler{}.fill(all, imported, true)
	d[in.scopeKey()] = all
	return nil
}

func nest(block value.Value, parent string) *value.Map {
	if parent != "." {
		for _, key := range slices.Backward(strings.Split(parent, ".")) {
			outer := value.NewMap(1)
			outer.Set(key, block)
			block = value.Of(outer)
		}
	}
	return block.Map()
}

// graft is fill without copying. Helm shares imported blocks with the subchart's
// values, so two imports to one place also change those.
func graft(into, from *value.Map, depth int, budget *int) {
	if *budget -= from.Len(); *budget < 0 || depth > tree.MaxDepth {
		return
	}
	for _, entry := range slices.Clone(into.Entries()) {
		if entry.Value.Data == nil {
			from.Set(entry.Key, entry.Value)
		}
	}
	for _, entry := range slices.Clone(from.Entries()) {
		if own, isSet := into.Get(entry.Key); !isSet {
			into.Set(entry.Key, entry.Value)
		} else if own.Map() != nil && entry.Value.Map() != nil {
			graft(own.Map(), entry.Value.Map(), depth+1, budget)
		}
	}
}

// fits reports whether m, written out, stays within budget and has no cycle.
func fits(m *value.Map, depth int, budget *int) bool {
	*budget -= m.Len()
	return *budget >= 0 && depth <= tree.MaxDepth && !slices.ContainsFunc(m.Entries(), func(entry value.Entry) bool {
		return entry.Value.Map() != nil && !fits(entry.Value.Map(), depth+1, budget)
	})
}
