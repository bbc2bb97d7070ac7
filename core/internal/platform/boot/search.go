package boot

import (
	"strings"

	"throughline/core/internal/pattern"
)

// Lines returns the lines that hold one of the words, which must be in lower
// case. Letter case does not count, comments are left out, and a line that
// ends in a backslash is joined to the next.
func (d Data) Lines(words ...string) []string {
	var found []string
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(d.Text)) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "#") && pattern.HasAny(strings.ToLower(line), words...) {
			found = append(found, line)
		}
	}
	return found
}

var include = pattern.Lazy(`(?m)^#include|"ignition"`)

// Fetches reports whether the data downloads something, which may then run and send a signal of its own.
func (d Data) Fetches() bool {
	return include().MatchString(d.Text) ||
		d.Lines("curl ", "wget ", "s3 cp", "s3 sync", "get-object", "git clone", "invoke-webrequest", "read-s3object", "downloadfile", "downloadstring", "ansible-pull") != nil
}
