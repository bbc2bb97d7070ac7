package chart

import (
	"slices"

	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

const globalKey = "global"

// coalescer fills values in from charts' defaults.
type coalescer struct {
	defaults func(*Instance) *value.Map
	// keepNulls is for defaults that will be coalesced again, when their nulls take effect.
	keepNulls bool
	root      *Chart
	// shared is nil where the result must be a copy.
	shared *sharedDefaults
}

func (c coalescer) chart(in *Instance, values *value.Map) error {
	f, defaults := filler{c.shared, in.FullPath, make([]string, 0, 8)}, c.defaults(in)
	values.Grow(defaults.Len())
	for _, entry := range defaults.Entries() {
		own, isSet := values.Get(entry.Key)
		switch {
		case !isSet:
			f.take(values, entry, c.keepNulls)
		case own.Data == nil && !c.keepNulls:
			values.Delete(entry.Key)
		case own.Map() != nil && entry.Value.Map() != nil:
			// Nulls in a subchart's block are for the subchart's own defaults.
			isSubchart := slices.ContainsFunc(in.Subcharts, func(sub *Instance) bool { return sub.Name == entry.Key })
			f.fillKey(values, own, entry, c.keepNulls || isSubchart)
		}
	}
	// Globals are changed in place, and through more than one path.
	thaw(values, globalKey)
	for _, sub := range in.Subcharts {
		block, isSet := values.Get(sub.Name)
		if isSet && block.Map() == nil {
			return c.notABlock(sub, block)
		}
		if !isSet || block.Map().Frozen() {
			block.Data = block.Map().Copy()
			values.Set(sub.Name, block)
		}
		thaw(block.Map(), globalKey)
		passGlobals(values, block.Map())
		if err := c.chart(sub, block.Map()); err != nil {
			return err
		}
	}
	return nil
}

// filler gives one instance's values their defaults. The zero value copies all that it takes.
type filler struct {
	shared   *sharedDefaults
	instance string
	// path leads to the values being filled.
	path []string
}

// fill gives values the defaults that it lacks.
func (f filler) fill(values, defaults *value.Map, keepNulls bool) {
	values.Grow(defaults.Len())
	for _, entry := range defaults.Entries() {
		own, isSet := values.Get(entry.Key)
		switch {
		case !isSet:
			f.take(values, entry, keepNulls)
		case own.Data == nil && entry.Value.Data != nil && !keepNulls:
			values.Delete(entry.Key)
		case own.Map() != nil && entry.Value.Map() != nil:
			f.fillKey(values, own, entry, keepNulls)
		}
	}
}

// fillKey is fill for own, the map that values has at the default's key.
func (f filler) fillKey(values *value.Map, own value.Value, fallback value.Entry, keepNulls bool) {
	if f.path = append(f.path, fallback.Key); own.Map().Frozen() {
		own.Data = f.shared.block(blockParts{f.instance, own.Map(), fallback.Value.Map(), keepNulls}, f.path)
		values.Set(fallback.Key, own)
	} else {
		f.fill(own.Map(), fallback.Value.Map(), keepNulls)
	}
}

func (f filler) take(values *value.Map, entry value.Entry, keepNulls bool) {
	switch taken, inner := entry.Value, entry.Value.Map(); {
	case inner != nil && f.shared != nil:
		taken.Data = f.shared.block(blockParts{f.instance, nil, inner, keepNulls}, append(f.path, entry.Key))
		values.Set(entry.Key, taken)
	case inner != nil:
		taken.Data = value.NewMap(inner.Len())
		f.fill(taken.Map(), inner, keepNulls)
		values.Set(entry.Key, taken)
	case taken.Data != nil || keepNulls:
		values.Set(entry.Key, taken.Clone())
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
			filler{}.fill(block, own.Map(), true)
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
