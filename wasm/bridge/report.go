package bridge

import (
	"slices"

	"throughline/core"
)

// send writes a report. Gauges and files that the last one also had are not sent again.
func (s *Session) send(report *core.Report) error {
	w := &s.reply
	sameGauges := s.sent != nil && slices.EqualFunc(s.sent.Gauges, report.Gauges, sameGauge)
	if w.flag(sameGauges); !sameGauges {
		if err := w.json(report.Gauges); err != nil {
			return err
		}
	}
	if w.flag(len(report.Diagnostics) > 0); len(report.Diagnostics) > 0 {
		if err := w.json(report.Diagnostics); err != nil {
			return err
		}
	}
	w.name(report.Kind)
	w.flag(report.Rendered)
	w.number(len(report.Documents))
	for _, d := range report.Documents {
		w.name(d.Path)
		w.number(d.Start)
		w.number(d.End)
		w.flag(d.Hook)
	}
	known := map[*core.File]bool{}
	if s.sent != nil {
		known[s.sent.Notes] = true
		for _, f := range s.sent.Files {
			known[f] = true
		}
	}
	w.number(len(report.Files))
	for _, f := range report.Files {
		w.output(f, known[f])
	}
	w.flag(report.Notes != nil)
	if report.Notes != nil {
		w.output(report.Notes, known[report.Notes])
	}
	s.sent = report
	return nil
}

func sameGauge(a, b core.Gauge) bool {
	return a.ID == b.ID && a.Subject == b.Subject && a.Used == b.Used && a.Max == b.Max && a.Unit == b.Unit && a.Estimated == b.Estimated && slices.Equal(a.Parts, b.Parts)
}

func (w *writer) output(f *core.File, known bool) {
	w.name(f.Path)
	w.flag(known)
	if known {
		return
	}
	w.text(f.Text)
	w.number(len(f.Spans))
	for i := range f.Spans {
		span := &f.Spans[i]
		w.number(span.Start)
		w.number(span.End)
		w.nameList(span.Pointers)
		w.nameList(span.Sources)
		w.name(span.Template.File)
		w.number(span.Template.Line)
		w.flag(span.Literal)
	}
}
