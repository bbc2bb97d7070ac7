package reason

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

// findSwallowed looks for an explicit false or 0 whose output is that of an unset key, and says something else.
func (q *inquiry) findSwallowed() {
	losses := map[value.Place][]value.Loss{}
	for _, file := range q.base.Rendered.Files {
		for _, loss := range file.Swallowed {
			if q.base.Configs.IsUsers(loss.Origin.File) {
				losses[loss.Origin.Place] = append(losses[loss.Origin.Place], loss)
			}
		}
	}
	for _, survey := range q.base.Surveys {
		for _, leaf := range survey.Decisive {
			all := losses[leaf.Place()]
			if len(all) == 0 {
				continue
			}
			loss := all[max(slices.IndexFunc(all, func(l value.Loss) bool { return l.Became != "" }), 0)]
			if message := q.outcome(leaf, loss); message != "" && q.isAsIfUnset(leaf) {
				diagnostic := leaf.Diagnostic(hint.Swallowed, report.Warning, message)
				diagnostic.Related = written(*loss.Site, "lost here")
				q.findings = append(q.findings, analysis.Finding{Diagnostic: diagnostic, Candidates: func() []report.Fix { return q.quoteToKeep(leaf) }})
			}
		}
	}
}

// outcome says what the output has instead. It is empty for a plain switch that is off.
func (q *inquiry) outcome(leaf hint.Leaf, loss value.Loss) string {
	typed := leaf.Entry.Value.Text
	start, end := fmt.Sprintf("%s is %s, but", leaf.Name(), typed), fmt.Sprintf("`%s` treats %s as unset.", loss.By, typed)
	isBlock := loss.By == "with" || loss.By == "if"
	if !isBlock {
		return fmt.Sprintf("%s the template uses %s instead: %s", start, analysis.Shorten(loss.Became), end)
	}
	// The block loses the value only if it would have printed it.
	flip, _ := q.flip(leaf)
	if pass := q.render(q.with(nil, flip)); pass == nil || pass.Uses[leaf.Place()]&eval.Printed == 0 {
		return ""
	}
	if loss.Became != "" {
		if slices.Contains(words(loss.Became), fmt.Sprint(leaf.Value.Data)) {
			return ""
		}
		return fmt.Sprintf("%s the output says %s: %s", start, analysis.Shorten(loss.Became), end)
	}
	if flipped := q.analyse(q.with(nil, flip)); flipped != nil {
		if object, pointer := flipped.OutputField(leaf.Place()); object != nil {
			if fallback, ok := kubernetes.OmittedDefault(object, pointer); ok {
				return fmt.Sprintf("%s the field is left out, so Kubernetes uses %s: %s", start, fallback, end)
			}
		}
	}
	return ""
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \r\n\t\"':=,{}[]", r) })
}

// isAsIfUnset tries the key taken out, and then null, which takes out the chart's default too.
func (q *inquiry) isAsIfUnset(leaf hint.Leaf) bool {
	return slices.ContainsFunc([]change{unset(leaf.Path), q.put(leaf.Path, value.Value{})}, func(without change) bool {
		pass := q.render(q.with(nil, without))
		return pass != nil && q.base.SameOutput(pass)
	})
}

// quoteToKeep makes a string of the value, which is not empty. That is safe only where it is never used as a switch.
func (q *inquiry) quoteToKeep(leaf hint.Leaf) []report.Fix {
	quoted := value.Value{Data: leaf.Entry.Value.Text, Trace: leaf.Value.Trace}
	pass := q.render(q.with(nil, q.put(leaf.Path, quoted)))
	if pass == nil || pass.Uses[leaf.Place()]&eval.Printed == 0 {
		return nil
	}
	return q.base.Editor(leaf.Doc).Quote(leaf.Entry.Value).Fix("Put the value in quotes", pass.Uses[leaf.Place()]&^eval.Present == eval.Printed)
}
