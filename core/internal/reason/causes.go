package reason

import (
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/analysis"
	"throughline/core/internal/blame"
	"throughline/core/internal/edit"
	"throughline/core/internal/eval"
	"throughline/core/internal/hint"
	"throughline/core/internal/reach"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

// reportCauses comes after both searches, so that one switch gives one diagnostic.
func (q *inquiry) reportCauses() {
	for _, c := range q.causes {
		var unused []hint.Leaf
		var blocks []hint.Block
		for _, leaf := range c.leaves {
			if leaf.Use&^eval.Present == 0 {
				unused = append(unused, leaf)
			} else {
				blocks = append(blocks, hint.Block{Key: leaf.Key, Leaves: []hint.Leaf{leaf}})
			}
		}
		q.reportCause(c, append(blocks, c.survey.Cover(unused)...))
	}
}

// reportCause gives one diagnostic, on the first block, with the others as related places.
func (q *inquiry) reportCause(c *cause, blocks []hint.Block) {
	slices.SortFunc(blocks, func(a, b hint.Block) int { return a.Entry.KeyRange.Start - b.Entry.KeyRange.Start })
	subject, verb, pronoun := blocks[0].Name(), "has", "it"
	switch len(blocks) {
	case 1:
	case 2:
		subject, verb, pronoun = subject+" and "+blocks[1].Name(), "have", "them"
	default:
		subject, verb, pronoun = fmt.Sprintf("%s and %d more settings", subject, len(blocks)-1), "have", "them"
	}
	var states, remedies []string
	for _, setting := range c.settings {
		state, remedy := q.describe(setting)
		states, remedies = append(states, state), append(remedies, remedy)
	}
	message := fmt.Sprintf("%s %s no effect while %s. To let %s through, %s.", subject, verb, strings.Join(states, " and "), pronoun, strings.Join(remedies, " and "))
	doubts := make([]string, len(blocks))
	for i, block := range blocks {
		doubts[i] = c.survey.Doubt(block)
	}
	diagnostic := blocks[0].Diagnostic(hint.SwitchedOff, report.Hint, message+strings.Join(doubts, ""))
	for _, setting := range c.settings {
		if origin := q.base.Catalog.ValueAt(setting.Path).Origin(); setting.API == "" && origin != nil {
			if key := q.base.Configs.Find(origin.Place); key != nil {
				diagnostic.Related = append(diagnostic.Related, key.Related("the switch"))
			}
		}
	}
	diagnostic.Related = append(diagnostic.Related, written(c.site, "it would be used here")...)
	for _, block := range blocks[1:] {
		diagnostic.Related = append(diagnostic.Related, block.Related("also switched off"))
	}
	q.findings = append(q.findings, analysis.Finding{Diagnostic: diagnostic, Candidates: func() []report.Fix { return q.switchOn(blocks[0].Key, c.settings) }})
}

func (q *inquiry) describe(setting reach.Setting) (state, remedy string) {
	if setting.API != "" {
		return "the cluster lacks the API " + setting.API, "add it to the API versions (--api-versions " + setting.API + ")"
	}
	name, now := tree.Dotted(setting.Path), q.base.Catalog.ValueAt(setting.Path)
	switch isBlock := now.Map() != nil || now.List() != nil; {
	case now.Data == nil:
		state = name + " is not set"
	case setting.Value == nil && isBlock:
		state = name + " is set"
	case now.Data == "" || isBlock:
		state = name + " is empty"
	default:
		state = name + " is " + analysis.Shorten(edit.Scalar(now.Data))
	}
	switch {
	case setting.Value == nil:
		return state, "set " + name + " to null"
	case !setting.AnyValue:
		return state, "set " + name + " to " + edit.Scalar(setting.Value)
	case now.Data == nil || strings.HasSuffix(state, " is empty"):
		return state, "give " + name + " a value"
	default:
		return state, "give " + name + " another value"
	}
}

// switchOn edits each switch where the user last set it, or else beside the value that waits for it.
func (q *inquiry) switchOn(waiting *blame.Key, settings []reach.Setting) []report.Fix {
	editors := map[*tree.Document]*edit.Editor{}
	var order []*edit.Editor
	var titles []string
	for _, setting := range settings {
		if setting.API != "" || setting.AnyValue {
			return nil
		}
		doc := waiting.Doc
		for _, layer := range q.base.Layers {
			if layer.Doc.Root.Find(setting.Path...) != nil {
				doc = layer.Doc
			}
		}
		if editors[doc] == nil {
			editors[doc] = q.base.Editor(doc)
			order = append(order, editors[doc])
		}
		editors[doc].Set(setting.Path, edit.Scalar(setting.Value))
		titles = append(titles, tree.Dotted(setting.Path)+" to "+edit.Scalar(setting.Value))
	}
	fix := report.Fix{Title: "Set " + strings.Join(titles, " and ")}
	for _, editor := range order {
		edits := editor.Edits()
		if edits == nil {
			return nil
		}
		fix.Edits = append(fix.Edits, edits...)
	}
	return []report.Fix{fix}
}
