package chart

import (
	"slices"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

const globalKey = "global"

// coalescer fills values in from charts' defaults, copying only what it takes.
type coalescer struct {
	defaults func(*Instance) *value.Map
	// keepNulls is for defaults that will be coalesced again, when their nulls take effect.
	keepNulls bool
	root      *Chart
}

func (c coalescer) chart(in *Instance, values *value.Map) error {
	for _, entry := range c.defaults(in).Entries() {
		own, isSet := values.Get(entry.Key)
		switch {
		case !isSet:
			takeDefault(values, entry, c.keepNulls)
		case own.Data == nil && !c.keepNulls:
			values.Delete(entry.Key)
		case own.Map() != nil && entry.Value.Map() != nil:
			// Nulls in a subchart's block are for the subchart's own defaults.
			isSubchart := slices.ContainsFunc(in.Subcharts, func(sub *Instance) bool { return sub.Name == entry.Key })
			fill(own.Map(), entry.Value.Map(), c.keepNulls || isSubchart)
		}
	}
	for _, sub := range in.Subcharts {
		block, isSet := values.Get(sub.Name)
		if !isSet {
			block = value.Of(value.NewMap(0))
			values.Set(sub.Name, block)
		} else if block.Map() == nil {
			return c.notABlock(sub, block)
		}
		passGlobals(values, block.Map())
		if err := c.chart(sub, block.Map()); err != nil {
			return err
		}
	}
	return nil
}

// fill gives values the defaults that it lacks.
func fill(values, defaults *value.Map, keepNulls bool) {
	for _, entry := range defaults.Entries() {
		own, isSet := values.Get(entry.Key)
		switch {
		case !isSet:
			takeDefault(values, entry, keepNulls)
		case own.Data == nil && entry.Value.Data != nil && !keepNulls:
			values.Delete(entry.Key)
		case own.Map() != nil && entry.Value.Map() != nil:
			fill(own.Map(), entry.Value.Map(), keepNulls)
		}
	}
}

func takeDefault(values *value.Map, entry value.Entry, keepNulls bool) {
	switch inner := entry.Value.Map(); {
	case inner != nil && !keepNulls:
		copied := value.NewMap(inner.Len())
		for _, entry := range inner.Entries() {
			takeDefault(copied, entry, false)
		}
		values.Set(entry.Key, value.Value{Data: copied, Trace: entry.Value.Trace})
	case entry.Value.Data != nil || keepNulls:
		values.Set(entry.Key, entry.Value.Clone())
	}
}

// passGlobals lays a parent's globals over its subchart's. As in Helm, maps from the
// second level down are shared, so what a subchart adds there shows in its parent.
func passGlobals(parent, child *value.Map) {
	inherited, parentHas := parent.Get(globalKey)
	globals, childHas := child.Get(globalKey)
	if parentHas && inherited.Map() == nil || childHas && globals.Map() == nil {
		return
	}
	if !childHas {
		globals = value.Of(value.NewMap(inherited.Map().Len()))
		child.Set(globalKey, globals)
	}
	for _, entry := range inherited.Map().Entries() {
		own, isSet := globals.Map().Get(entry.Key)
		block := entry.Value.Map()
		if isSet && (block == nil) != (own.Map() == nil) {
			continue
		}
		if block != nil {
			block = block.Copy()
			fill(block, own.Map(), true)
			entry.Value.Data = block
		}
		globals.Map().Set(entry.Key, entry.Value)
	}
}

// notABlock knows no positions in the user's files: there, it gives the file and the pointer.
func (c coalescer) notABlock(sub *Instance, found value.Value) error {
	place := value.Place{File: c.root.MetadataFile.Path}
	if origin := found.Origin(); origin != nil {
		place = origin.Place
	}
	file, at := &source.File{Path: place.File}, source.Range{}
	if doc := c.root.defaultsAt(place.File); doc != nil {
		if entry := doc.Root.Find(tree.Path(place.Pointer)...); entry != nil {
			file, at = doc.File, entry.Head(doc.File)
		}
	}
	fault := file.Errorf(at, "input/subchart-values", "%s holds the values of the subchart %s, so it must be a map. Give it keys, or remove it.",
		sub.Name, sub.Chart.Metadata.Name)
	fault.Pointer = place.Pointer
	return fault
}

// defaultsAt finds the values.yaml at path, in c or a subchart.
func (c *Chart) defaultsAt(path string) *tree.Document {
	if c.Defaults.Doc.File.Path == path {
		return c.Defaults.Doc
	}
	for _, sub := range c.Subcharts {
		if doc := sub.defaultsAt(path); doc != nil {
			return doc
		}
	}
	return nil
}
