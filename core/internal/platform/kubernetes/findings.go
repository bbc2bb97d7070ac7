package kubernetes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"throughline/core/internal/check"
	"throughline/core/internal/report"
	"throughline/core/internal/spell"
	"throughline/core/internal/tree"
)

const (
	machineConfigGroup = "rke-machine-config.cattle.io"
	// maxSuggested bounds the findings of one document that get a suggestion, since each costs a search of the map around it.
	maxSuggested = 200
)

func (w *walker) report(finding check.Finding) {
	finding.File, finding.Pointer, finding.Entry = w.doc.File, w.pointer(), w.entry()
	w.result.Findings = append(w.result.Findings, finding)
}

// reportDropped is for the current key of parent, which s does not have.
func (w *walker) reportDropped(s *shape, parent *tree.Node) {
	finding := check.Finding{Code: "ignored/dropped", Severity: report.Warning, Spot: check.Spot{OnKey: true}}
	kin := ""
	if len(w.result.Findings) < maxSuggested {
		finding.RenameTo, kin = meantField(w.entry().Key, s, parent)
	}
	outcome := "so Helm 4 refuses to install it"
	switch {
	case s.name == "" && (w.underOpen || len(s.fields) == 0):
		// Server-side apply lets these through, and the server then prunes them.
		outcome = "so Kubernetes drops it"
	case finding.RenameTo == "" && w.kind.isMachineConfig:
		// Rancher makes these kinds from the flags of whichever driver is installed.
		finding.Severity, outcome = report.Hint, "so Helm 4 refuses to install it unless your version of the node driver adds that field"
	}
	finding.Message = fmt.Sprintf("%s has no field %s in %s, %s.", w.title, w.field(), w.kind.authority(), outcome)
	if meant := cmp.Or(finding.RenameTo, kin); meant != "" {
		finding.Message += fmt.Sprintf(" Did you mean %s?", meant)
	}
	w.report(finding)
}

func (k kind) authority() string {
	switch k.from {
	case builtIn:
		return "Kubernetes " + Version()
	case rancher:
		return "Rancher's schema"
	default:
		return "its CustomResourceDefinition"
	}
}

// meantField returns a field that parent lacks: one that is a slip away, or else one with a longer or shorter name, which is too much of a guess for a fix.
func meantField(typed string, s *shape, parent *tree.Node) (nearest, kin string) {
	known := slices.Collect(maps.Keys(s.fields))
	for _, name := range spell.Nearest(typed, known) {
		if parent.Entry(name) == nil {
			return name, ""
		}
	}
	if name := spell.Kin(typed, known); parent.Entry(name) == nil {
		return "", name
	}
	return "", ""
}

func (w *walker) reportMismatch(s *shape, n *tree.Node) {
	finding := check.Finding{Code: "type/mismatch", Severity: report.Error}
	want, got, advice := wanted[s.form], describe(n), ""
	switch {
	case (s.form == int32Form || s.form == int32OrStringForm) && integerForm.accepts(n):
		want = "a whole number that fits 32 bits"
	case s.form == stringForm && (n.IsScalar() || n.Style == tree.Flow),
		s.form == bytesForm && n.IsScalar() && s.form.accepts(&tree.Node{Kind: tree.String, Text: n.Text}):
		finding.WantsString = true
		if n.IsScalar() {
			advice = " Quote it."
		}
	case s.form == bytesForm && n.IsScalar():
		got, advice = "other text", " Encode it, as b64enc does." // it may be a password, so it is not repeated
	case n.Kind == tree.String && n.Text != "":
		if bare := tree.Resolve(n.Text); s.form.accepts(&bare) {
			advice = " Remove the quotes."
		}
	}
	finding.Message = fmt.Sprintf("%s of %s must be %s, but it is %s, so Kubernetes refuses it.%s",
		w.field(), w.title, want, got, advice)
	w.report(finding)
}

// reportNull is for a custom resource's field that is not nullable.
func (w *walker) reportNull(s *shape) {
	if w.path[w.objectDepth].Key == "status" {
		return // the server usually discards it before it validates
	}
	finding := check.Finding{Code: "type/mismatch", Severity: report.Error}
	outcome := "Kubernetes refuses it. Give it a value, or leave it out"
	if isItem := w.entry().KeyRange.Len() == 0; !isItem {
		finding.Severity = report.Warning
		outcome = "server-side apply, which Helm 4 uses, refuses it, though client-side apply drops it. Give it a value, or leave the key out"
	}
	finding.Message = fmt.Sprintf("%s of %s must be %s, but it is null, so %s.", w.field(), w.title, wanted[s.form], outcome)
	w.report(finding)
}

func describe(n *tree.Node) string {
	switch n.Kind {
	case tree.Map, tree.List:
		return "a " + n.Kind.String()
	case tree.String:
		return "the string " + strconv.Quote(shorten(n.Text))
	default:
		return "the " + n.Kind.String() + " " + shorten(n.Text)
	}
}
