package eval

import (
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// The limits of one render. Real charts stay far below each.
const (
	MaxSteps = 10_000_000
	// MaxBuilt bounds the bytes of all strings, lists and traces that templates build.
	MaxBuilt = 256 << 20
	// MaxString bounds one string or list, and MaxOutput all files together.
	MaxString = 16 << 20
	MaxOutput = 32 << 20
	// MaxCallDepth bounds nested include, tpl and template calls.
	MaxCallDepth = 2000
	// maxSelfIncludes is Helm's own limit on one template within itself.
	maxSelfIncludes = 1001
	// maxValueDepth leaves templates room to wrap the deepest value that a file may hold.
	maxValueDepth = 2 * tree.MaxDepth

	// What a piece, a list item or a map entry counts for against MaxBuilt.
	itemBytes = 48
	// What parsing a text counts for, and each item or action in it.
	parseSteps, itemSteps = 100, 12
)

// Budget counts what a render has used. Its jobs share one.
type Budget struct{ steps, built, output, items, documents int }

// Exhausted reports whether the render went past a limit.
func (b *Budget) Exhausted() bool {
	return b.steps > MaxSteps || b.built > MaxBuilt || b.output > MaxOutput || b.items > tree.MaxFileItems || b.documents > tree.MaxDocuments
}

// Steps is the work done so far.
func (b *Budget) Steps() int { return b.steps }

// spend adds the cost of a reused run, unless that would pass a limit.
func (b *Budget) spend(cost Budget) bool {
	sum := Budget{b.steps + cost.steps, b.built + cost.built, b.output + cost.output, b.items + cost.items, b.documents + cost.documents}
	if sum.Exhausted() {
		return false
	}
	*b = sum
	return true
}

func (b *Budget) since(before Budget) Budget {
	return Budget{b.steps - before.steps, b.built - before.built, b.output - before.output, b.items - before.items, b.documents - before.documents}
}

func (r *run) step(steps int) {
	if r.Budget.steps += steps; r.Budget.steps > MaxSteps {
		r.refuse("input/too-much-work", "Rendering takes more than %d steps, so it was stopped here. Look for a loop over a very large range.", MaxSteps)
	}
}

// allow refuses a string or list of the given size, if possible before it is built.
func (r *run) allow(size float64) {
	if size > MaxString {
		r.refuse("input/too-large", "This would build a text or list of more than %d MiB.", MaxString>>20)
	}
}

// build accounts for a new string or list.
func (r *run) build(size int) {
	r.allow(float64(size))
	r.charge(size)
}

func (r *run) charge(size int) {
	if r.Budget.built += size; r.Budget.built > MaxBuilt {
		r.refuse("input/too-large", "Rendering builds more than %d MiB of text and lists, so it was stopped here.", MaxBuilt>>20)
	}
}

func (r *run) chargeOutput(output value.Value) {
	text := output.Text()
	if output.Trace != nil {
		r.Budget.items += len(output.Trace.Pieces)
	}
	if r.Budget.items += tree.CountItems(text); r.Budget.items > tree.MaxFileItems {
		r.refuse("input/too-large", "The output has more than %d lines, commas, dashes, brackets and pieces.", tree.MaxFileItems)
	}
	if r.Budget.documents += tree.CountDocuments(text); r.Budget.documents > tree.MaxDocuments {
		r.refuse("input/too-large", "The output has more than %d documents.", tree.MaxDocuments)
	}
	if r.Budget.output += len(text); r.Budget.output > MaxOutput {
		r.refuse("input/too-large", "The output is larger than %d MiB.", MaxOutput>>20)
	}
}

func (r *run) failTooDeep() {
	r.refuse("input/too-deep", "This value nests more than %d levels deep, or contains itself.", maxValueDepth)
}
