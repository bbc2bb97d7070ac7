package main

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core"
)

// spans plants a unique string in each string value, and follows it back from the output.
type spans struct{ reached, traced int }

func (j *spans) look(s *subject) error {
	leaves, err := s.leaves()
	if err != nil {
		return err
	}
	for i, l := range leaves {
		if _, isString := l.value.(string); !isString {
			continue
		}
		planted := fmt.Sprintf("zq%dqz", i)
		report, err := s.first(l.set(planted))
		if err != nil {
			return err
		}
		if !strings.Contains(allText(report), planted) {
			continue
		}
		if j.reached++; !slices.ContainsFunc(report.Files, func(file *core.File) bool { return !isTraced(file, planted, l.pointer()) }) {
			j.traced++
		} else {
			fmt.Printf("%s %s: not traced\n", s.name, l.pointer())
		}
	}
	return nil
}

// isTraced reports whether each copy of planted lies in a span that names pointer and has no line break.
func isTraced(file *core.File, planted, pointer string) bool {
	for at := 0; ; at += len(planted) {
		next := strings.Index(file.Text[at:], planted)
		if next < 0 {
			return true
		}
		at += next
		if !slices.ContainsFunc(file.Spans, func(span core.Span) bool {
			return span.Start <= at && at+len(planted) <= span.End && slices.Contains(span.Pointers, pointer) &&
				!strings.Contains(file.Text[span.Start:span.End], "\n")
		}) {
			return false
		}
	}
}

func (j *spans) verdict() (string, bool) {
	rate := percent(j.traced, j.reached)
	return fmt.Sprintf("%d of %d planted strings that reach the output are traced wherever they appear (%.1f%%)", j.traced, j.reached, rate), rate >= 95
}
