package heat

import (
	"regexp"
	"slices"
	"strings"

	"throughline/core/internal/platform/boot"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
)

// handleName is how templates name a handle that comes from another file.
var handleName = regexp.MustCompile(`(?i)handle|wait|signal|notify|curl_?cli|^wc_`)

func isBuiltIn(kind string) bool {
	family, _, _ := strings.Cut(strings.TrimPrefix(kind, "OS::"), "::")
	return slices.Contains([]string{"AWS", "Heat", "Nova", "Neutron", "Cinder", "Swift", "Octavia"}, family)
}

func (r *resource) collectsConfig() bool { return r.metadata.At("os-collect-config").Exists() }

// checkUnawaited reports the servers that are configured at boot, after the stack has called them complete.
func (d *deployment) checkUnawaited() {
	awaited := map[*resource]bool{}
	for _, r := range d.resources {
		// A deployment is a wait of its own, and a type that we cannot see into may be one.
		if r.role == wait || strings.Contains(r.kind, "Deployment") || r.role == other && r.nested == nil && !isBuiltIn(r.kind) {
			for _, needed := range r.needs {
				awaited[needed] = true
			}
		}
	}
	type sameBoot struct {
		file  string
		start int
	}
	seen := map[sameBoot]bool{}
	for _, r := range d.resources {
		if r.role != server || r.copies.n == 0 {
			continue
		}
		text, _ := r.bootText()
		if !r.collectsConfig() && strings.TrimSpace(strings.ReplaceAll(text.Sketch(), partial.Hole, "")) == "" || r.isAwaited(awaited, text) {
			continue
		}
		// Servers that take their boot data from one value have one cause.
		if from := slices.IndexFunc(r.references, func(ref reference) bool { return ref.to != nil && ref.to.kind == valueType }); from >= 0 && len(text.Parts) > 0 {
			same := sameBoot{text.Parts[0].Spot.File.Path, text.Parts[0].Spot.Range().Start}
			if seen[same] {
				continue
			}
			seen[same] = true
		}
		d.report("wait/missing", report.Hint, r.declared().at.Key(),
			"Nothing waits for %s, which is configured at boot. The stack is complete as soon as the server starts, even if that configuration then fails.", r.name).
			Fixes = r.addWait
	}
}

// declared is the entry of r's own template that makes it.
func (r *resource) declared() *resource { return r.in.byName[r.name] }

func (r *resource) isAwaited(awaited map[*resource]bool, text partial.Text) bool {
	for above := r; above != nil; above = above.owner {
		if awaited[above] {
			return true
		}
	}
	return r.metadata.At("completion-handle").Exists() ||
		slices.ContainsFunc(r.in.carried(r.references), func(ref reference) bool {
			return ref.to != nil && ref.to.role == handle || (ref.to == nil || !isBuiltIn(ref.to.kind)) && handleName.MatchString(ref.name+ref.attribute)
		}) ||
		boot.Unpack(text.Sketch()).Lines("cfn-signal", "wc_notify") != nil
}
