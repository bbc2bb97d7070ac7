package value

import "slices"

// Union gathers origins and losses for a value that is computed from others.
type Union struct {
	trace Trace
	seen  map[*Origin]bool
	// KeepDrift is for results that still hold their inputs' text.
	KeepDrift bool
}

const fewOrigins = 16

// Add takes in a trace, with its pieces.
func (u *Union) Add(t *Trace) {
	if t == nil {
		return
	}
	for _, origin := range t.Origins {
		u.addOrigin(origin)
	}
	for _, loss := range t.Losses {
		if (u.KeepDrift || loss.Kind != Drifted) && !slices.ContainsFunc(u.trace.Losses, loss.equal) {
			u.trace.Losses = append(u.trace.Losses, loss)
		}
	}
	for i := range t.Pieces {
		u.Add(t.Pieces[i].Trace)
	}
}

func (u *Union) addOrigin(origin *Origin) {
	if u.seen == nil && len(u.trace.Origins) >= fewOrigins {
		u.seen = map[*Origin]bool{}
		for _, known := range u.trace.Origins {
			u.seen[known] = true
		}
	}
	switch {
	case u.seen == nil && slices.Contains(u.trace.Origins, origin), u.seen[origin]:
		return
	case u.seen != nil:
		u.seen[origin] = true
	}
	u.trace.Origins = append(u.trace.Origins, origin)
}

// Trace returns what was gathered, or nil when that is nothing.
func (u *Union) Trace() *Trace {
	if u.trace.Origins == nil && u.trace.Losses == nil {
		return nil
	}
	return &Trace{Origins: u.trace.Origins, Losses: u.trace.Losses}
}

// Flat returns t with its pieces merged into one trace for the whole value.
func (t *Trace) Flat() *Trace {
	if t == nil || t.Pieces == nil {
		return t
	}
	union := Union{KeepDrift: true}
	union.Add(t)
	return union.Trace()
}

// With returns t with one more loss.
func (t *Trace) With(loss *Loss) *Trace {
	var with Trace
	if flat := t.Flat(); flat != nil {
		with = *flat
	}
	with.Losses = append(slices.Clip(with.Losses), loss)
	return &with
}

// Equal reports whether two traces say the same, though they may stem from two parses of a file.
func (t *Trace) Equal(other *Trace) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	return t.Exact == other.Exact &&
		slices.EqualFunc(t.Origins, other.Origins, func(a, b *Origin) bool { return *a == *b }) &&
		slices.EqualFunc(t.Losses, other.Losses, (*Loss).equal) &&
		slices.EqualFunc(t.Pieces, other.Pieces, Piece.Equal)
}

// Equal reports whether two pieces say the same.
func (p Piece) Equal(other Piece) bool {
	trace := p.Trace
	p.Trace = other.Trace
	return p == other && trace.Equal(other.Trace)
}

func (l *Loss) equal(other *Loss) bool {
	same := *l
	same.Origin = other.Origin
	return same == *other && *l.Origin == *other.Origin
}

// KeyTrace returns the trace of the config key behind an entry, or nil when
// the template chose the key.
func (e Entry) KeyTrace() *Trace {
	if origin := e.Value.Origin(); origin != nil && origin.HasKey(e.Key) {
		return e.Value.Trace
	}
	return nil
}
