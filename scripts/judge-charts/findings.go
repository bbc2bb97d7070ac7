package main

import (
	"fmt"
	"strings"

	"throughline/core"
)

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
