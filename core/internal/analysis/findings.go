package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"throughline/core/internal/blame"
	"throughline/core/internal/check"
	"throughline/core/internal/render"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
	"throughline/core/internal/value"
)

// cause is the config value that a place in the output is put down to.
type cause struct {
	blame.Share
	// key is nil for the release's name.
	key *blame.Key
}

// causeAmong picks the first share that the user can change, or else the first of the chart's defaults.
func (r *Result) causeAmong(shares []blame.Share) *cause {
	for _, share := range shares {
		if share.File == render.ReleaseFlag && r.Release.Name != DefaultRelease {
			return &cause{Share: share}
		}
		if key := r.Configs.Find(share.Place); key != nil && r.Configs.IsUsers(share.File) {
			return &cause{share, key}
		}
	}
	for _, share := range shares {
		if key := r.Configs.Find(share.Place); key != nil {
			return &cause{share, key}
		}
	}
	return nil
}

// locate puts a diagnostic about the output's range on its cause, or with none, in the template.
func (r *Result) locate(diagnostic report.Diagnostic, out *output, at source.Range, by *cause) report.Diagnostic {
	diagnostic.At = out.File.Locate(at)
	template, traced := out.Template(at)
	if !traced {
		return diagnostic
	}
	shown := report.Related{Message: "in the output", At: diagnostic.At, Output: true}
	diagnostic.At, diagnostic.Pointer = template, ""
	if by != nil {
		diagnostic.Related = append(diagnostic.Related, report.Related{Message: "written here", At: template})
		if diagnostic.At = r.releaseLocation(); by.key != nil {
			diagnostic.At, diagnostic.Pointer = by.key.Location(), by.Pointer
		}
	}
	diagnostic.Related = append(diagnostic.Related, shown)
	return diagnostic
}

// underline is a spot's key, or in a generated file, the text that is meant.
func underline(spot check.Spot, out *output, base int) source.Range {
	if out.Pasted {
		return shifted(spot.Entry.Head(spot.File), base)
	}
	at := shifted(spot.Range(), base)
	if at.Len() == 0 {
		at.Start = spot.Entry.KeyRange.Start + base
	}
	return at
}

func (r *Result) reportFinding(p placed[*check.Finding], other *placed[*check.Finding]) {
	if !r.hasRoom(p.found.Code) {
		return
	}
	f, at := p.found, underline(p.found.Spot, p.in, p.base)
	by := r.causeOf(p)
	if f.Code == "limit/collision" {
		by = r.causeAmong(p.in.Shares(at, func(piece value.Piece) bool { return piece.Cut }))
		if cut := p.in.Shares(at, nil); by == nil && slices.ContainsFunc(value.Overlapping(p.in.Pieces, at.Start, at.End), func(piece value.Piece) bool { return piece.Cut }) {
			by = r.causeAmong(cut)
		}
		by = cmp.Or(by, r.causeOf(p))
	}
	finding := Finding{Diagnostic: r.locate(report.Diagnostic{Code: f.Code, Severity: f.Severity, Message: f.Message, Pointer: f.Pointer}, p.in, at, by)}
	if other != nil {
		related := report.Related{Message: cmp.Or(other.found.Message, "the other one"), Output: !other.in.Pasted}
		related.At = other.in.File.Locate(underline(other.found.Spot, other.in, other.base))
		finding.Related = append(finding.Related, related)
	}
	if by != nil && by.key != nil && f.WantsString && by.key.Entry.Value.Kind == tree.String && by.Piece.Role == value.Printed {
		finding.Message += fmt.Sprintf(" %s is a string, but the template prints it without quotes.", by.key.Name())
	}
	finding.Candidates = func() []report.Fix { return r.fixesFor(p, by) }
	r.Findings = append(r.Findings, finding)
}

// causeOf is nil for a fault of the template alone.
func (r *Result) causeOf(p placed[*check.Finding]) *cause {
	f, at := p.found, shifted(p.found.Range(), p.base)
	if f.OnKey || f.Entry.Value.IsScalar() {
		return r.causeAmong(p.in.Shares(at, nil))
	}
	// A block is the config's if its own key came with it, or if all its first entry did.
	if own := r.causeAmong(p.in.Shares(shifted(f.Entry.KeyRange, p.base), isKey)); own != nil {
		return own
	}
	first, depth := f.Entry.Value, 0
	for ; first.Kind == tree.List && len(first.Entries) > 0; depth++ {
		first = first.Entries[0].Value
	}
	head := first.Range
	if len(first.Entries) > 0 {
		head, depth = first.Entries[0].KeyRange, depth+1
	}
	by := r.causeAmong(p.in.Shares(shifted(head, p.base), nil))
	if by != nil && by.key != nil && by.Piece.Role != value.Printed && len(by.key.Path) > depth {
		by.key = by.key.Ancestor(len(by.key.Path) - depth)
		by.Place = by.key.Place()
	}
	return by
}

func isKey(piece value.Piece) bool { return piece.Role == value.Key }

// reportBroken traces an error, located in the text that starts at base, to the template line.
func (r *Result) reportBroken(out *output, base int, fault *report.Diagnostic) {
	if r.report.Rendered = r.report.Rendered && out.Pasted; !r.hasRoom(fault.Code) {
		return
	}
	if out.Pasted && base == 0 {
		located := *fault
		located.At.File = out.File.Path
		r.add(located)
		return
	}
	at := out.File.LineContent(out.File.LineOf(base) + fault.At.Line - 1)
	diagnostic := report.Diagnostic{Code: fault.Code, Severity: report.Error, Message: fault.Message}
	switch {
	case out.Pasted:
	case strings.HasPrefix(fault.Code, "input/"):
		diagnostic.Message = "The output cannot be checked. " + fault.Message
	default:
		diagnostic.Message = fmt.Sprintf("Line %d of the output does not parse. %s", out.File.LineOf(at.Start), fault.Message)
	}
	diagnostic = r.locate(diagnostic, out, at, nil)
	if by := r.causeAmong(out.Shares(at, nil)); by != nil && by.key != nil {
		diagnostic.Related = append(diagnostic.Related, by.key.Related("a value on that line"))
	}
	r.add(diagnostic)
}

func (r *Result) reportDrift(out *output, piece value.Piece) {
	for _, loss := range piece.Trace.Losses {
		key := r.Configs.Find(loss.Origin.Place)
		if loss.Kind != value.Drifted || key == nil || key.Entry.Value.Kind == tree.Bool && r.isMeantAsBoolean(key, loss) {
			continue
		}
		if !r.hasRoom("type/drift") {
			return
		}
		was, advice := key.Entry.Value.Text, "Put it in quotes."
		if !key.Entry.Value.IsScalar() {
			was, advice = "a "+key.Entry.Value.Kind.String(), "The template needs toYaml, toJson or join here."
		}
		message := fmt.Sprintf("%s is %s, but the output says %s. %s", key.Name(), was, Shorten(loss.Became), advice)
		at := source.Range{Start: int(piece.Start), End: int(piece.End)}
		diagnostic := report.Diagnostic{Code: "type/drift", Severity: report.Warning, Message: message}
		r.Findings = append(r.Findings, Finding{
			Diagnostic: r.locate(diagnostic, out, at, &cause{blame.Share{Place: key.Place()}, key}),
			Candidates: func() []report.Fix { return r.quoteValue(key) },
		})
	}
}

// isMeantAsBoolean tells `enabled: yes`, which may well print as true, from `country: NO`.
func (r *Result) isMeantAsBoolean(key *blame.Key, loss *value.Loss) bool {
	fallback, _ := r.catalog().Default(key.Path)
	_, isBoolean := fallback.Data.(bool)
	return !strings.HasPrefix(loss.Became, "%!") && (isBoolean || !r.Configs.IsUsers(key.Doc.File.Path))
}

// Shorten cuts a text down to what fits in a message.
func Shorten(text string) string {
	const longest = 60
	line, _, more := strings.Cut(text, "\n")
	if len(line) > longest {
		line, more = strings.ToValidUTF8(line[:longest], ""), true
	}
	if more {
		return line + "…"
	}
	return line
}
