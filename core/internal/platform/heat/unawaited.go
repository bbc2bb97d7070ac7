package heat

import (
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/boot"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
)

// handleName is how templates name a handle that comes from another file.
var handleName = pattern.Lazy(`(?i)handle|wait|signal|notify|curl_?cli|^wc_`)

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
	seen := map[*resource]bool{}
	for _, r := range d.resources {
		// Beside a wait that nothing signals, the way out is to signal that one.
		if r.role != server || r.copies.n == 0 || r.in.unsignalled {
			continue
		}
		text, _ := r.bootText()
		if !r.collectsConfig() && strings.TrimSpace(strings.ReplaceAll(text.Sketch(), partial.Hole, "")) == "" || r.isAwaited(awaited, text) {
			continue
		}
		// Servers that take their boot data from one value have one cause.
		if used := r.in.references(r.userData()); len(used) > 0 && used[0].to != nil && used[0].to.kind == valueType {
			from := used[0].to
			if seen[from] {
				continue
			}
			seen[from] = true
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
			return ref.to != nil && ref.to.role == handle || (ref.to == nil || !isBuiltIn(ref.to.kind)) && handleName().MatchString(ref.name+ref.attribute)
		}) ||
		boot.Unpack(text.Sketch()).Lines("cfn-signal") != nil
}
