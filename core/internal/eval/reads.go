package eval

import (
	"slices"
	"strings"

	"throughline/core/internal/value"
)

// Use is a set of ways in which a template used a config value. Copying is none of them.
type Use uint8

// The uses.
const (
	Printed Use = 1 << iota // it reached the output
	Tested                  // a decision or a function depended on it; for a map or list, on its size
	Checked                 // only whether it is empty mattered
	Present                 // only its key, or its type, was looked at
)

// Reads is what a run took from the config.
type Reads struct {
	Uses []Read
	// Absent are the keys that were asked for in config maps that lack them.
	Absent []Absence
	// MissingAPIs are the API versions that were asked for and are not served.
	MissingAPIs []string
	// Swallowed are the explicit false and 0 values that gave way to something that was then used.
	Swallowed []value.Loss
	// Raised are the diagnostics that a pack's template made itself.
	Raised []Raised
}

// Read is how one config value was used.
type Read struct {
	*value.Origin
	Use Use
}

// Absence is a key missing from the config map at Pointer.
type Absence struct{ Pointer, Key string }

type recorder struct {
	Reads
	index     map[*value.Origin]int
	absent    map[Absence]bool
	swallowed map[value.Loss]bool
	trail     trail
}

func (c *recorder) add(trace *value.Trace, use Use) {
	if trace == nil {
		return
	}
	for _, origin := range trace.Origins {
		c.use(Read{origin, use})
	}
	for _, loss := range trace.Losses {
		// In a condition, `or` is plain logic.
		if loss.Kind == value.Swallowed && use != Present && (loss.By != "or" || use == Printed) {
			c.swallow(*loss)
		}
	}
	for i := range trace.Pieces {
		if piece := &trace.Pieces[i]; piece.Role == value.Key {
			c.add(piece.Trace, Present)
		} else if piece.Trace != nil {
			c.add(piece.Trace, use)
		}
	}
}

func (c *recorder) use(read Read) {
	if c.trail.takesMore() {
		c.trail.Uses = append(c.trail.Uses, read)
	}
	if i, ok := c.index[read.Origin]; ok {
		c.Uses[i].Use |= read.Use
	} else {
		c.index[read.Origin] = len(c.Uses)
		c.Uses = append(c.Uses, read)
	}
}

func (c *recorder) swallow(loss value.Loss) {
	if c.trail.takesMore() {
		c.trail.Swallowed = append(c.trail.Swallowed, loss)
	}
	if addNew(c.swallowed, loss) {
		c.Swallowed = append(c.Swallowed, loss)
	}
}

func (c *recorder) miss(container value.Value, key string) {
	if origin := container.Origin(); origin != nil {
		c.addAbsence(Absence{origin.Pointer, key})
	}
}

func (c *recorder) addAbsence(absence Absence) {
	if c.trail.takesMore() {
		c.trail.Absent = append(c.trail.Absent, absence)
	}
	if addNew(c.absent, absence) {
		c.Absent = append(c.Absent, absence)
	}
}

func (c *recorder) missAPI(api string) {
	if c.trail.takesMore() {
		c.trail.MissingAPIs = append(c.trail.MissingAPIs, api)
	}
	if len(c.MissingAPIs) < manyKeys && !slices.Contains(c.MissingAPIs, api) {
		c.MissingAPIs = append(c.MissingAPIs, api)
	}
}

func (c *recorder) repeat(reads Reads) {
	for _, read := range reads.Uses {
		c.use(read)
	}
	for _, absence := range reads.Absent {
		c.addAbsence(absence)
	}
	for _, api := range reads.MissingAPIs {
		c.missAPI(api)
	}
	for _, loss := range reads.Swallowed {
		c.swallow(loss)
	}
}

// take copies what the run has read out of the recorder's memory.
func (c *recorder) take() Reads {
	taken := c.Reads
	taken.Uses, taken.Absent = slices.Clone(c.Uses), slices.Clone(c.Absent)
	return taken
}

// reset starts a new run. The recorder keeps its memory.
func (c *recorder) reset() {
	if c.index == nil {
		c.index, c.absent, c.swallowed = map[*value.Origin]int{}, map[Absence]bool{}, map[value.Loss]bool{}
	}
	c.Reads = Reads{Uses: c.Uses[:0], Absent: c.Absent[:0]}
	c.trail.reset()
	clear(c.index)
	clear(c.absent)
	clear(c.swallowed)
}

func addNew[K comparable](set map[K]bool, key K) bool {
	known := len(set)
	set[key] = true
	return len(set) > known
}

// read notes that the run depends on v itself, but not on what v holds.
func (r *run) read(v value.Value) {
	if v.Trace != nil {
		r.step((len(v.Trace.Origins) + len(v.Trace.Pieces)) / 4)
		r.reads.add(v.Trace, Tested)
	}
}

// notice notes that the run depends on v being there, or on its type.
func (r *run) notice(v value.Value) {
	if v.Origin() != nil {
		r.reads.add(v.Trace, Present)
	}
}

// text reads a string argument.
func (r *run) text(v value.Value) string {
	r.read(v)
	return v.Text()
}

// integer reads an int argument.
func (r *run) integer(v value.Value) int {
	r.read(v)
	number, _ := v.Data.(int)
	return number
}

// readAll reads the values and all that they hold, and gathers their traces.
func (r *run) readAll(values []value.Value, union *value.Union) {
	for _, v := range values {
		r.walk(v, func(part value.Value) {
			r.read(part)
			union.Add(part.Trace)
		})
	}
}

// derive reads the values, and returns data as the result that depends on them.
func (r *run) derive(data any, from ...value.Value) value.Value {
	var union value.Union
	for _, v := range from {
		r.read(v)
		union.Add(v.Trace)
	}
	return value.Value{Data: data, Trace: union.Trace()}
}

// walk visits v and all that it holds. It must come before any other code
// recurses into v, because it refuses cycles and sizes that would not fit.
func (r *run) walk(v value.Value, visit func(value.Value)) {
	if v.Map() == nil && v.List() == nil {
		if visit != nil {
			visit(v)
		}
		return
	}
	r.charge(r.walkAt(v, visit, 0, 0))
}

// walkAt adds about the size of v as indented text to size.
func (r *run) walkAt(v value.Value, visit func(value.Value), depth, size int) int {
	if depth > maxValueDepth {
		r.failTooDeep()
	}
	r.step(1)
	if visit != nil {
		visit(v)
	}
	text := v.Text()
	size += len(text) + 2*depth*(1+strings.Count(text, "\n")) + 8
	r.allow(float64(size))
	if list := v.List(); list != nil {
		for _, item := range list.Items {
			size = r.walkAt(item, visit, depth+1, size)
		}
	}
	for _, entry := range r.entries(v.Map()) {
		size = r.walkAt(entry.Value, visit, depth+1, size+len(entry.Key))
	}
	return size
}
