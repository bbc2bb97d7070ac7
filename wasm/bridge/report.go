package bridge

import "throughline/core"

// send writes a report as JSON, and then its files and notes. A file that the
// last report also had goes by its path alone.
func (s *Session) send(report *core.Report) error {
	head := *report
	head.Files, head.Notes = nil, nil
	if err := s.reply.json(&head); err != nil {
		return err
	}
	known := map[*core.File]bool{}
	if s.sent != nil {
		known[s.sent.Notes] = true
		for _, f := range s.sent.Files {
			known[f] = true
		}
	}
	s.reply.number(len(report.Files))
	for _, f := range report.Files {
		s.reply.output(f, known[f])
	}
	s.reply.flag(report.Notes != nil)
	if report.Notes != nil {
		s.reply.output(report.Notes, known[report.Notes])
	}
	s.sent = report
	return nil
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
