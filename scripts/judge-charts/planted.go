package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"throughline/core"
)

// typos plants one slip in each key of four letters or more: a letter dropped, doubled or changed, or two swapped.
type typos struct{ planted, right int }

func (j *typos) look(s *subject) error {
	leaves, err := s.leaves()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range leaves {
		key := l.path[len(l.path)-1]
		if len(key) < 4 {
			continue
		}
		i := random.IntN(len(key) - 1)
		slip := [...]string{key[:i] + key[i+1:], key[:i+1] + key[i:], key[:i] + "q" + key[i+1:], key[:i] + key[i+1:i+2] + key[i:i+1] + key[i+2:]}[random.IntN(4)]
		wrong := leaf{path: append(slices.Clone(l.path[:len(l.path)-1]), slip)}
		if slices.ContainsFunc(leaves, func(other leaf) bool { return slices.Equal(other.path, wrong.path) }) {
			continue
		}
		if _, err := s.first(wrong.set("zq7planted")); err != nil {
			return err
		}
		report := s.engine.Finish()
		named := slices.ContainsFunc(report.Diagnostics, func(d core.Diagnostic) bool {
			return d.Pointer == wrong.pointer() && strings.Contains(d.Message, "mean "+key+"?")
		})
		// A key of the user's own choice, such as a label, is no typo.
		if !named && strings.Contains(allText(report), "zq7planted") {
			continue
		}
		if j.planted++; named {
			j.right++
		} else {
			fmt.Printf("%s %s: not put right\n", s.name, wrong.pointer())
		}
	}
	return nil
}

func (j *typos) verdict() (string, bool) {
	rate := percent(j.right, j.planted)
	return fmt.Sprintf("%d of %d typos get the right key (%.1f%%)", j.right, j.planted, rate), rate >= 95
}

func allText(r *core.Report) string {
	var text strings.Builder
	for _, file := range r.Files {
		text.WriteString(file.Text)
	}
	return text.String()
}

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

// findings lists every warning and error with the charts' own values, for a person to read.
type findings struct{ listed int }

func (j *findings) look(s *subject) error {
	seen := map[string]bool{}
	for _, files := range s.valueSets() {
		if _, err := s.engine.Analyze(core.Options{Path: s.dir, Values: files}); err != nil {
			return err
		}
		for _, d := range s.engine.Finish().Diagnostics {
			line := fmt.Sprintf("%s%s:%d %s %s: %s", s.name, strings.TrimPrefix(d.At.File, s.dir), d.At.Line, d.Severity, d.Code, d.Message)
			if d.Severity != core.Hint && !seen[line] {
				seen[line] = true
				j.listed++
				fmt.Println(line)
			}
		}
	}
	return nil
}

func (j *findings) verdict() (string, bool) {
	return fmt.Sprintf("%d warnings and errors", j.listed), true
}
