package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/report"
)

// Measure is the size of something that has a limit. The engine makes the
// gauge, and the limit/exceeded or limit/near diagnostic.
type Measure struct {
	// Limit is the row of data that applies.
	Limit *Limit
	// Subject names what was measured: "the name of StatefulSet db".
	Subject string
	// Used is the likely size. Uncertain is how much of that is only an estimate:
	// going over by no more than that is a warning.
	Used, Uncertain int
	Spot
	// Shares break Used down. With none, the text at Spot is what fills it.
	Shares []Share
	// Words, if set, gives Subject and Pointer, which are then empty. It is for measures that are seldom shown.
	Words func() (subject, pointer string)
	// Fixes is as in a Finding.
	Fixes func() []report.Fix
}

// Spell fills in Subject and Pointer, where Words stands for them.
func (m *Measure) Spell() {
	if m.Words != nil {
		m.Subject, m.Pointer = m.Words()
		m.Words = nil
	}
}

// Share is the part of a measure that the text at one place contributes.
type Share struct {
	Spot
	Size int
}

// IsNear reports whether the measure is near its limit, or over it.
func (m *Measure) IsNear() bool { return m.Used >= m.Limit.Near() }

// Diagnostic words a measure that is near its limit or over it. The caller gives it its place.
func (m *Measure) Diagnostic() report.Diagnostic {
	limit, subject, used := m.Limit, capitalised(m.Subject), Amount(m.Used, m.Uncertain > 0)
	d := report.Diagnostic{Code: "limit/exceeded", Severity: limit.Severity, Pointer: m.Pointer}
	d.Message = strings.TrimSpace(fmt.Sprintf("%s has %s %s, and the limit is %d. %s", subject, used, limit.Unit, limit.Max, limit.Consequence))
	switch least := m.Used - m.Uncertain; {
	case m.Used <= limit.Max:
		d.Code, d.Severity = "limit/near", report.Hint
		d.Message = fmt.Sprintf("%s has %s of the %d %s allowed.", subject, used, limit.Max, limit.Unit)
	case least <= limit.Max:
		d.Severity = report.Warning
	case limit.Refused > 0 && least > limit.Refused:
		d.Severity = report.Error
	}
	return d
}

// Gauge is the measure's gauge, with no parts yet.
func (m *Measure) Gauge() report.Gauge {
	return report.Gauge{ID: m.Limit.ID, Subject: m.Subject, Used: m.Used, Max: m.Limit.Max, Unit: m.Limit.Unit, Estimated: m.Uncertain > 0, Parts: []report.Part{}}
}

// Gauges are the measures worth showing.
type Gauges []Measure

// Add keeps each measure that is near its limit, and otherwise the fullest for the limit's ID.
func (g *Gauges) Add(m Measure) {
	i := -1
	if !m.IsNear() {
		i = slices.IndexFunc(*g, func(known Measure) bool { return known.Limit.ID == m.Limit.ID })
	}
	if i < 0 {
		*g = append(*g, m)
	} else if known := &(*g)[i]; int64(m.Used)*int64(known.Limit.Max) > int64(known.Used)*int64(m.Limit.Max) {
		*known = m
	}
}

// Amount is a size as a message says it.
func Amount(size int, estimated bool) string {
	if estimated {
		return fmt.Sprintf("about %d", size)
	}
	return strconv.Itoa(size)
}

// capitalised leaves a name such as customData as it is.
func capitalised(subject string) string {
	for _, article := range [...]string{"the ", "a ", "an ", "one "} {
		if strings.HasPrefix(subject, article) {
			return strings.ToUpper(subject[:1]) + subject[1:]
		}
	}
	return subject
}
