package partial

// The most that evaluating one template may cost. Real templates stay far below both.
const (
	maxSteps = 1_000_000
	maxBytes = 64 << 20
)

// Budget stops expressions that grow without bound. The zero value is unspent.
type Budget struct{ steps, bytes int }

// Step pays for one expression, and reports whether the budget holds.
func (b *Budget) Step() bool {
	b.steps++
	return !b.Exhausted()
}

// Spend pays for one use of t, and reports whether the budget holds. Call it
// before t goes into a larger text, so that the larger one is never built.
func (b *Budget) Spend(t Text) bool {
	if b.Exhausted() {
		return false
	}
	b.steps += len(t.Parts)
	b.bytes += t.Size()
	return b.Step()
}

// Exhausted reports whether evaluation went past the budget.
func (b *Budget) Exhausted() bool { return b.steps > maxSteps || b.bytes > maxBytes }
