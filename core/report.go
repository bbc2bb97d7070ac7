package core

import "throughline/core/internal/report"

// The types of a report.
type (
	// Report is the result of one analysis: output, diagnostics and gauges.
	Report = report.Report
	// File is one generated file, with the spans that trace it.
	File = report.File
	// Span ties bytes of a file to config values and a template line.
	Span = report.Span
	// Line is a line of a template.
	Line = report.Line
	// Document is one YAML document of a file.
	Document = report.Document
	// Gauge measures something against a platform's limit.
	Gauge = report.Gauge
	// Part is one config value's share of a gauge.
	Part = report.Part
	// Diagnostic is one finding, placed on the key that the user would change.
	Diagnostic = report.Diagnostic
	// Severity is Error, Warning or Hint.
	Severity = report.Severity
	// Location is a range of lines and columns in a file.
	Location = report.Location
	// Related is another place that explains a diagnostic.
	Related = report.Related
	// Fix is a set of edits that the engine has tried.
	Fix = report.Fix
	// Edit replaces bytes of a file.
	Edit = report.Edit
)

// The severities, gravest first.
const (
	Error   = report.Error
	Warning = report.Warning
	Hint    = report.Hint
)
