package manifest

import (
	"strings"

	"throughline/core/internal/report"
)

// Print gives what `helm template` prints for a report's documents.
func Print(r *report.Report) string {
	texts := make(map[string]string, len(r.Files))
	for _, file := range r.Files {
		texts[file.Path] = file.Text
	}
	var objects, hooks strings.Builder
	for _, doc := range r.Documents {
		out := &objects
		if doc.Hook {
			out = &hooks
		}
		out.WriteString("---\n# Source: " + doc.Path + "\n" + texts[doc.Path][doc.Start:doc.End] + "\n")
	}
	return strings.TrimSpace(objects.String()) + "\n" + hooks.String()
}
