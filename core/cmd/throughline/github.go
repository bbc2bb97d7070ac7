package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"throughline/core"
)

// writeGitHub prints the workflow commands that GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, r *core.Report) error {
	commands := map[core.Severity]string{core.Error: "error", core.Warning: "warning", core.Hint: "notice"}
	escapeData := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty := func(text string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeData(text)) }
	var text strings.Builder
	for _, d := range r.Diagnostics {
		file := escapeProperty(filepath.ToSlash(filepath.Clean(d.At.File)))
		fmt.Fprintf(&text, "::%s file=%s,line=%d,endLine=%d,", commands[d.Severity], file, d.At.Line, d.At.EndLine)
		// GitHub takes columns only within one line.
		if d.At.Line == d.At.EndLine {
			fmt.Fprintf(&text, "col=%d,endColumn=%d,", d.At.Column, d.At.EndColumn)
		}
		fmt.Fprintf(&text, "title=%s::%s\n", escapeProperty(d.Code), escapeData(d.Message))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
