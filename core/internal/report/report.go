// Package report holds what the engine tells its callers. Package core
// re-exports these types, and their JSON form is the CLI's and the page's.
package report

// Report is the result of one analysis. Treat it as read-only: its parts are
// shared with the engine's caches.
type Report struct {
	// Kind is "helm", a pack's name, "kubernetes" for a pasted manifest,
	// "values" for values that lack their chart, or "unknown".
	Kind string `json:"kind"`
	// Rendered is false when an error kept the output from being written whole.
	Rendered bool `json:"rendered"`
	// Files are the outputs that are not blank, sorted by path. An engine
	// returns the same pointer for as long as a file stays the same.
	Files []*File `json:"files,omitempty"`
	// Documents lists the YAML documents of Files in the order Helm prints them.
	Documents []Document `json:"documents,omitempty"`
	// Notes is the chart's rendered NOTES.txt.
	Notes       *File        `json:"notes,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Gauges are sorted fullest first.
	Gauges []Gauge `json:"gauges"`
}

// File is one generated file. For a chart, Path is Helm's Source name.
type File struct {
	Path  string `json:"path"`
	Text  string `json:"text"`
	Spans []Span `json:"spans"`
}

// Span says where the bytes [Start, End) of a file's text came from.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
	// Pointers name the config values behind the bytes, and Sources the file
	// that each one points into.
	Pointers []string `json:"pointers,omitempty"`
	Sources  []string `json:"sources,omitempty"`
	Template Line     `json:"template"`
	// Literal marks the template's own text: each line break in the span moves
	// one line down from Template.Line.
	Literal bool `json:"literal,omitempty"`
}

// Line is a line of a template.
type Line struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Document is the bytes [Start, End) of the file at Path.
type Document struct {
	Path  string `json:"path"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Hook  bool   `json:"hook,omitempty"`
}

// Gauge measures something in the output against a platform's limit.
type Gauge struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
	Used    int    `json:"used"`
	Max     int    `json:"max"`
	Unit    string `json:"unit"`
	// Estimated is true when Used, or its split into Parts, is an estimate.
	Estimated bool `json:"estimated,omitempty"`
	// Parts are the config values that fill it, largest first.
	Parts []Part `json:"parts"`
}

// Part is one config value's share of a gauge.
type Part struct {
	Pointer string `json:"pointer"`
	File    string `json:"file"`
	Size    int    `json:"size"`
	// Line is where the value stands in File.
	Line int `json:"line"`
}
