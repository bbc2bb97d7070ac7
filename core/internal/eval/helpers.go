package eval

import (
	"slices"

	"throughline/core/internal/value"
)

// helper is what a named template wrote and read when it was last given a job's own dot. Charts
// call the same few, for names and labels, many times in each file, and edits seldom change them.
type helper struct {
	text value.Value
	inputs
	reads Reads
	spent Budget
	// recordedIn is the last run that has these inputs and reads among its own.
	recordedIn int
}

// A helper past one of these is not remembered.
const (
	maxHelperText  = 32 << 10
	maxHelperSlots = 256
	maxTrail       = 2048
)

// trail is all that the running helpers have looked at. It has repeats, because each helper needs its own part.
type trail struct {
	inputs
	Reads
	depth, length int
	// breaks counts the events that no helper around them can be remembered with.
	breaks int
}

func (t *trail) isOpen() bool { return t.depth > 0 && t.length < maxTrail }

// takesMore counts one more event, and reports whether to add it.
func (t *trail) takesMore() bool {
	t.length++
	return t.isOpen()
}

func (t *trail) reset() {
	*t = trail{inputs: inputs{templates: t.templates[:0], lookups: t.lookups[:0]}, Reads: Reads{Uses: t.Uses[:0], Absent: t.Absent[:0]}}
}

// callHelper is capture, but does not run a template that would write the same as last time.
func (r *run) callHelper(template *Template, f frame) value.Value {
	last := &template.helpers[r.Chart%len(template.helpers)]
	if *last != nil && r.repeat(*last) {
		return (*last).text
	}
	t := &r.reads.trail
	if t.depth == 0 {
		t.reset()
	}
	before, budget := *t, *r.Budget
	t.depth++
	text := r.capture(template, r.dot(), f)
	if t.isOpen() && t.breaks == before.breaks && !r.unrepeatable && len(text.Text()) <= maxHelperText && len(r.watched) <= maxHelperSlots {
		*last = &helper{
			text: text, spent: r.Budget.since(budget), recordedIn: r.id,
			inputs: inputs{since(t.templates, before.templates), since(t.lookups, before.lookups), len(r.watched)},
			reads: Reads{
				Uses: since(t.Uses, before.Uses), Absent: since(t.Absent, before.Absent),
				MissingAPIs: since(t.MissingAPIs, before.MissingAPIs), Swallowed: since(t.Swallowed, before.Swallowed),
			},
		}
	}
	t.depth--
	return text
}

// isHelperCall reports whether a template that is given dot can be remembered.
func (r *run) isHelperCall(dot value.Value) bool { return dot == r.dot() && len(r.local) == 0 }

func since[T any](now, before []T) []T { return slices.Clone(now[len(before):]) }

// repeat does to the run what running the helper again would, if nothing that it read has changed.
func (r *run) repeat(h *helper) bool {
	if h.recordedIn == r.id && !r.unrepeatable && !r.reads.trail.isOpen() {
		return r.Budget.spend(h.spent)
	}
	if !(replay{r.Machine, true}).unchanged(&h.inputs, r.Set, r.Dot) || !r.Budget.spend(h.spent) {
		return false
	}
	h.recordedIn = r.id
	for _, seen := range h.templates {
		r.noteTemplate(seen)
	}
	for i := range h.lookups {
		if l, m := &h.lookups[i], r.bound[h.lookups[i].in]; l.isSize {
			r.size(m)
		} else {
			r.get(value.Of(m), l.key)
		}
	}
	r.reads.repeat(h.reads)
	return true
}
