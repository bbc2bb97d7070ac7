package manifest

import (
	"slices"
	"strings"

	"throughline/core/internal/tree"
)

// Head is what Helm reads of a document in order to sort it.
type Head struct {
	APIVersion, Kind, Name string
	Hook                   bool
	// Skipped marks a hook for an event that Helm does not know. Helm leaves it out.
	Skipped bool
}

var hookEvents = []string{
	"pre-install", "post-install", "pre-upgrade", "post-upgrade",
	"pre-rollback", "post-rollback", "pre-delete", "post-delete", "test", "test-success",
}

// ReadHead refuses a document that Helm could not sort. An error is a *report.Diagnostic.
func ReadHead(doc *tree.Document) (Head, error) {
	d := tree.Decoder{File: doc.File, Code: "render/manifest"}
	root := d.Root(doc)
	metadata := d.Want(root.Field("metadata"), tree.Map)
	head := Head{
		APIVersion: d.String(root.Field("apiVersion")),
		Kind:       d.String(root.Field("kind")),
		Name:       d.String(metadata.Field("name")),
	}
	if events, ok := d.StringMap(metadata.Field("annotations"))["helm.sh/hook"]; ok {
		head.Hook = true
		for event := range strings.SplitSeq(events, ",") {
			head.Skipped = head.Skipped || !slices.Contains(hookEvents, strings.ToLower(strings.TrimSpace(event)))
		}
	}
	return head, d.Err
}
