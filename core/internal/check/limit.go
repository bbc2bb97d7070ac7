package check

import "throughline/core/internal/report"

// Limit is one of a platform's limits.
type Limit struct {
	// ID is platform/limit, such as kubernetes/label-value.
	ID   string
	Max  int
	Unit string
	// Severity is that of going over: a warning where the platform may still take it.
	Severity report.Severity
	// Refused, if not 0, is a second and larger size, past which going over is an error.
	Refused int
	// Consequence is a sentence on what happens past Max.
	Consequence string
	// Source says where the number comes from.
	Source string
}

// Near is the size from which something is near the limit: within a tenth of it.
func (l *Limit) Near() int { return l.Max - l.Max/10 }

// Table collects a platform's limits as they are declared, so that the manual lists each.
type Table struct {
	// Prefix starts each ID.
	Prefix string
	rows   []*Limit
}

// Add declares a limit, whose ID is given without the prefix.
func (t *Table) Add(limit Limit) *Limit {
	limit.ID = t.Prefix + limit.ID
	t.rows = append(t.rows, &limit)
	return &limit
}

// Error declares a limit that the platform enforces.
func (t *Table) Error(name string, most int, unit, consequence, source string) *Limit {
	return t.Add(Limit{ID: name, Max: most, Unit: unit, Severity: report.Error, Consequence: consequence, Source: source})
}

// Warning declares a limit past which the platform may still take the template.
func (t *Table) Warning(name string, most int, unit, consequence, source string) *Limit {
	return t.Add(Limit{ID: name, Max: most, Unit: unit, Severity: report.Warning, Consequence: consequence, Source: source})
}

// All returns the limits in order.
func (t *Table) All() []*Limit { return t.rows }
