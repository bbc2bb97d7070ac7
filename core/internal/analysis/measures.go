package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/check"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

const (
	maxGauges = 200
	maxParts  = 12
)

// reportMeasures makes a gauge of each limit's fullest measure and of all that are near or over theirs.
func (r *Result) reportMeasures() {
	fullest := map[string]*check.Measure{}
	for _, p := range r.measures {
		if best := fullest[p.found.Limit.ID]; best == nil || p.found.Used > best.Used {
			fullest[p.found.Limit.ID] = p.found
		}
	}
	type sameness struct {
		id   string
		used int
		part report.Part
	}
	shown, keepAll := map[sameness]bool{}, r.platform() != nil
	for _, p := range r.measures {
		m := p.found
		if !keepAll && fullest[m.Limit.ID] != m && !m.IsNear() || !r.hasRoom(m.Limit.ID+strconv.FormatBool(m.Used > m.Limit.Max)) {
			continue
		}
		m.Spell()
		shares, known := p.in.shares[m]
		if !known {
			shares = r.sharesOf(p)
			// A Kubernetes measure lasts as long as its document.
			if !keepAll {
				p.in.shares[m] = shares
			}
		}
		gauge := r.gauge(p, shares)
		// A name that a template spells out cannot grow past its limit.
		fixed := !keepAll && !p.in.Pasted && len(shares) == 0
		if m.Used > m.Limit.Max || m.IsNear() && !fixed {
			r.reportLimit(p, shares)
		}
		// One label is on every object, and one gauge tells it all.
		same := sameness{id: gauge.ID, used: gauge.Used}
		if len(gauge.Parts) > 0 {
			same.part = gauge.Parts[0]
		}
		if !shown[same] {
			shown[same], r.report.Gauges = true, append(r.report.Gauges, gauge)
		}
	}
	r.report.Gauges = SortGauges(r.report.Gauges)
}

// SortGauges puts the fullest first, and keeps as many as anyone would look at.
func SortGauges(gauges []report.Gauge) []report.Gauge {
	slices.SortStableFunc(gauges, func(a, b report.Gauge) int { return cmp.Compare(b.Used*a.Max, a.Used*b.Max) })
	return gauges[:min(len(gauges), maxGauges)]
}

// sharesOf splits a measure among config values, or in a pasted file, among its own parts.
func (r *Result) sharesOf(p placed[*check.Measure]) []blame.Share {
	parts := p.found.Shares
	if len(parts) == 0 {
		parts = []check.Share{{Spot: p.found.Spot, Size: p.found.Used}}
	}
	var shares []blame.Share
	index := map[value.Place]int{}
	add := func(share blame.Share) {
		if i, known := index[share.Place]; known {
			shares[i].Size += share.Size
		} else {
			index[share.Place], shares = len(shares), append(shares, share)
		}
	}
	for _, part := range parts {
		at := shifted(part.Range(), p.base)
		if p.in.Pasted {
			add(blame.Share{Place: value.Place{File: cmp.Or(part.File.Path, p.in.File.Path), Pointer: part.Pointer}, Size: part.Size, Line: p.lineOf(part.Spot)})
			continue
		}
		inner := r.outputOf(part.File, p.in).Shares(at, nil)
		total := 0
		for _, share := range inner {
			total += share.Size
		}
		// The text may be an encoding of what is measured, or hold more than that.
		if part.Size < total || part.Size > at.Len() || part.Size*8 < at.Len()*7 && at.Len() > 64 {
			for i := range inner {
				inner[i].Size = inner[i].Size * part.Size / max(at.Len(), 1)
			}
		}
		if len(parts) == 1 {
			return inner
		}
		for _, share := range inner {
			add(share)
		}
	}
	return blame.BySize(shares)
}

// outputOf is the output that holds a spot's file. A Kubernetes document's file has no path, and is in the measure's own.
func (r *Result) outputOf(file *source.File, own *output) *output {
	if i := slices.IndexFunc(r.outputs, func(out *output) bool { return out.File == file }); file.Path != "" && i >= 0 {
		return r.outputs[i]
	}
	return own
}

func (p placed[T]) lineOf(spot check.Spot) int {
	if spot.File.Path != "" {
		return spot.File.LineOf(spot.Entry.KeyRange.Start)
	}
	return p.in.File.LineOf(spot.Entry.KeyRange.Start + p.base)
}

func (r *Result) gauge(p placed[*check.Measure], shares []blame.Share) report.Gauge {
	gauge := p.found.Gauge()
	for _, share := range shares[:min(len(shares), maxParts)] {
		part := report.Part{Pointer: share.Pointer, File: share.File, Size: share.Size, Line: max(share.Line, 1)}
		if key := r.Configs.Find(share.Place); key != nil {
			part.Line = key.Doc.File.LineOf(key.Entry.KeyRange.Start)
		}
		if part.Size > 0 {
			gauge.Parts = append(gauge.Parts, part)
		}
		gauge.Estimated = gauge.Estimated || share.Piece.Role == value.Estimated
	}
	return gauge
}

func (r *Result) reportLimit(p placed[*check.Measure], shares []blame.Share) {
	m, diagnostic := p.found, p.found.Diagnostic()
	finding := Finding{}
	var by *cause
	if p.in.Pasted {
		finding.Candidates = m.Fixes
	} else if by = r.causeAmong(shares); by != nil && by.Size < m.Used {
		diagnostic.Message += " " + r.heaviest(shares)
	}
	finding.Diagnostic = r.locate(diagnostic, p.in, underline(m.Spot, p.in, p.base), by)
	r.Findings = append(r.Findings, finding)
}

// heaviest names the settings that weigh most.
func (r *Result) heaviest(shares []blame.Share) string {
	var names []string
	for _, share := range shares[:min(len(shares), 3)] {
		name := "the release's name"
		if key := r.Configs.Find(share.Place); key != nil {
			name = key.Name()
		}
		if len(names) == 0 || share.Size*10 >= shares[0].Size {
			names = append(names, fmt.Sprintf("%s (%s)", name, check.Amount(share.Size, share.Piece.Role == value.Estimated)))
		}
	}
	return "What adds most: " + strings.Join(names, ", ") + "."
}
