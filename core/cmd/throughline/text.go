package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"throughline/core"
)

func writeText(w io.Writer, r *core.Report) error {
	var text strings.Builder
	for _, d := range r.Diagnostics {
		text.WriteString(describe(d) + "\n")
	}
	if len(r.Diagnostics) > 0 {
		fmt.Fprintf(&text, "For more on a code: throughline explain %s\n", printable(r.Diagnostics[0].Code))
	}
	_, err := io.WriteString(w, text.String()+summary(r.Diagnostics)+"\n")
	return err
}

func summary(diagnostics []core.Diagnostic) string {
	counts := map[core.Severity]int{}
	for _, d := range diagnostics {
		counts[d.Severity]++
	}
	var parts []string
	for _, severity := range []core.Severity{core.Error, core.Warning, core.Hint} {
		if n := counts[severity]; n == 1 {
			parts = append(parts, fmt.Sprintf("1 %s", severity))
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, severity))
		}
	}
	if parts == nil {
		return "No problems found."
	}
	return strings.Join(parts, ", ") + "."
}

func describe(d core.Diagnostic) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s %s\n", position(d.At), d.Severity, d.Code)
	if d.At.Excerpt != "" {
		number := strconv.Itoa(d.At.Line)
		fmt.Fprintf(&text, "  %s | %s\n  %*s | %s\n", number, printable(d.At.Excerpt), len(number), "", underline(d.At))
	}
	for line := range strings.SplitSeq(d.Message, "\n") {
		fmt.Fprintf(&text, "  %s\n", printable(line))
	}
	for _, related := range d.Related {
		detail := strings.TrimSpace(related.At.Excerpt)
		if related.Message != "" {
			detail = strings.TrimSpace(detail + "  (" + related.Message + ")")
		}
		fmt.Fprintf(&text, "  %s:%d  %s\n", printable(related.At.File), related.At.Line, printable(detail))
	}
	for _, fix := range d.Fixes {
		label := "fix"
		if !fix.Safe {
			label = "fix, with --only " + d.Code
		}
		fmt.Fprintf(&text, "  %s: %s\n", label, printable(fix.Title))
	}
	return text.String()
}

func position(at core.Location) string {
	return fmt.Sprintf("%s:%d:%d", printable(at.File), at.Line, at.Column)
}

// underline keeps the tabs before the range, so that it lines up at any tab width.
func underline(at core.Location) string {
	line := []rune(at.Excerpt)
	start, end := min(max(at.Column-1, 0), len(line)), len(line)
	if at.EndLine == at.Line {
		end = min(at.EndColumn-1, end)
	}
	for i, char := range line[:start] {
		if char != '\t' {
			line[i] = ' '
		}
	}
	return string(line[:start]) + strings.Repeat("^", max(end-start, 1))
}

// printable keeps a chart's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		if char != '\t' && unicode.IsControl(char) {
			return unicode.ReplacementChar
		}
		return char
	}, text)
}
