package report

// Severity says how much a diagnostic matters.
type Severity string

const (
	// Error means that rendering fails, or that the platform refuses the output.
	Error Severity = "error"
	// Warning means that it deploys, but not as asked.
	Warning Severity = "warning"
	// Hint is worth knowing.
	Hint Severity = "hint"
)

// AtLeast reports whether s is as grave as threshold, or graver.
func (s Severity) AtLeast(threshold Severity) bool {
	return s == threshold || s == Error || threshold == Hint
}

// Diagnostic is one finding, placed on the key that the user would change.
type Diagnostic struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Pointer is an RFC 6901 pointer into the file that At names.
	Pointer string    `json:"pointer,omitempty"`
	At      Location  `json:"at"`
	Related []Related `json:"related"`
	Fixes   []Fix     `json:"fixes"`
}

// Location is a half-open range in a file. Lines and columns start at 1, and
// columns count Unicode code points.
type Location struct {
	// File is the path as the user gave it. A flag such as --set stands for itself.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	// Excerpt is the text of Line. It is empty when that line is very long.
	Excerpt string `json:"excerpt,omitempty"`
}

// Related is another place that helps to explain a diagnostic.
type Related struct {
	Message string   `json:"message"`
	At      Location `json:"at"`
	// Pointer is set when At is a key of a config.
	Pointer string `json:"pointer,omitempty"`
	// Output is true when At names one of the report's files, not an input.
	Output bool `json:"output,omitempty"`
}

// Fix is a set of edits that the engine has applied and rendered: the
// diagnostic went, and no error came.
type Fix struct {
	Title string `json:"title"`
	// Safe fixes make what the user wrote take effect. The others delete,
	// switch something on, or change what is deployed in another way.
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
}

// Edit replaces the bytes [Start, End) of a file's text, counted in UTF-8
// without a byte order mark.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
	// UTF8 also saves the file as UTF-8, whatever it was, and with LF if its lines ended in a lone CR.
	UTF8 bool `json:"utf8,omitempty"`
}

// Error lets a stage that cannot go on return its diagnostic as an error.
func (d *Diagnostic) Error() string { return d.Message }
