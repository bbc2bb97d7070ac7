package eval

import (
	"maps"
	"sync"
	"unicode/utf8"

	"throughline/core/internal/report"
	"throughline/core/internal/value"
)

// PackAnnotation gives a chart the functions below, when Chart.yaml sets it to "true". Helm has none of them.
const PackAnnotation = "throughline/functions"

// packFunctions take any scalar where they take text, and read it as asTyped does.
func packFunctions() []*function {
	one, two, three := func(any) {}, func(_, _ any) {}, func(_, _, _ any) {}
	return []*function{
		// asTyped VALUE is a scalar's text as the config has it (1.10, 0644), and "" for null.
		native("asTyped", one, func(r *run, args []value.Value) value.Value { return r.asTyped(args[0]) }),
		// valueAt MAP KEY… is nil where the path leads nowhere, and asList and asMap are empty for any other type.
		native("valueAt", func(any, ...string) {}, valueAt),
		native("asList", one, func(r *run, args []value.Value) value.Value {
			return r.orEmpty(args[0], args[0].List() != nil, value.NewList())
		}),
		native("asMap", one, func(r *run, args []value.Value) value.Value {
			return r.orEmpty(args[0], args[0].Map() != nil, value.NewMap(0))
		}),
		// gzipBase64 TEXT is the same on every run.
		native("gzipBase64", one, gzipBase64),
		// chunks SIZE TEXT lists parts of at most SIZE bytes, cut between characters.
		native("chunks", func(int, any) {}, chunks),
		// diagnose CODE SEVERITY VALUE MESSAGE [FIX], where FIX is a dict of title, pointer, value and safe.
		native("diagnose", func(_, _ string, _ any, _ string, _ ...map[string]any) {}, diagnose),

		native("quoteJson", one, quoting(`"`, escapeJSON)),
		native("quoteYaml", one, quoting(`"`, escapeYAML)),
		native("quoteHcl", one, quoting(`"`, escapeHCL)),
		native("quoteShell", one, quoting(`'`, replacing("'", `'\''`))),
		// quoteArm is a literal inside an expression, and escapeArm a whole string that must not be taken for one.
		native("quoteArm", one, quoting(`'`, replacing("'", "''"))),
		native("escapeArm", one, escapeARM),
		// escapeSub keeps text from being a variable of Fn::Sub.
		native("escapeSub", one, quoting("", replacing("${", "${!"))),

		// These give "" or false for what is not an address or a range, or does not fit.
		native("cidrHost", two, cidrHost),       // CIDR N; a negative N counts from the end
		native("cidrSubnet", three, cidrSubnet), // CIDR MORE-BITS N
		native("cidrContains", two, cidrContains),
		native("cidrOverlaps", two, cidrOverlaps),
		native("ipAdd", two, ipAdd), // ADDRESS N
	}
}

// packLibrary names what a pack's templates may call.
var packLibrary = sync.OnceValue(func() map[string]any {
	all := maps.Clone(library())
	for _, f := range packFunctions() {
		all[f.name] = f
	}
	return all
})

func (r *run) asTyped(v value.Value) value.Value {
	text := ""
	if origin := v.Origin(); origin != nil && origin.Literal != "" {
		text = origin.Literal
	} else if v.Data != nil {
		return r.toString(v)
	}
	return printedAs(text, v.Trace.Flat())
}

func valueAt(r *run, args []value.Value) value.Value {
	found := args[0]
	for _, key := range args[1:] {
		if found.Map() == nil {
			r.notice(found)
			return value.Value{}
		}
		found, _ = r.get(found, r.text(key))
	}
	return found
}

func (r *run) orEmpty(v value.Value, fits bool, empty any) value.Value {
	if fits {
		return v
	}
	r.notice(v)
	return value.Of(empty)
}

func chunks(r *run, args []value.Value) value.Value {
	size, whole := r.integer(args[0]), r.asTyped(args[1])
	if size < utf8.UTFMax {
		r.fail(args[:1], "chunks needs a size of %d or more.", utf8.UTFMax)
	}
	text := whole.Text()
	r.build(len(text) / size * itemBytes)
	var items []value.Value
	for start := 0; start < len(text) || items == nil; {
		end := min(start+size, len(text))
		for back := 1; back < utf8.UTFMax && end < len(text) && !utf8.RuneStart(text[end]); back++ {
			end--
		}
		part := whole
		if whole.Trace != nil && whole.Trace.Pieces != nil {
			part.Trace = nil
			if pieces := value.Overlapping(whole.Trace.Pieces, start, end); len(pieces) > 0 {
				part.Trace = &value.Trace{Pieces: pieces}
			}
		}
		items, start = append(items, part.Slice(start, end, false)), end
	}
	return value.Of(value.NewList(items...))
}

// Raised is a diagnostic that a template made with `diagnose`.
type Raised struct {
	Code     string
	Severity report.Severity
	Message  string
	// Origin is the config value that it is about, or nil when that is not in the config.
	Origin *value.Origin
	Site   *value.Site
	Fix    *Setting
}

// Setting is a fix that gives the config's key at Pointer a value.
type Setting struct {
	Title, Pointer string
	// Value is plain Go data.
	Value any
	Safe  bool
}

// diagnose reads none of its arguments: a value that is only complained of still has no effect.
func diagnose(r *run, args []value.Value) value.Value {
	raised := Raised{Code: args[0].Text(), Severity: report.Severity(args[1].Text()), Message: args[3].Text(), Site: r.at}
	if s := raised.Severity; s != report.Error && s != report.Warning && s != report.Hint {
		r.fail(nil, "diagnose takes the severity error, warning or hint, and got %q.", s)
	}
	if trace := args[2].Trace.Flat(); trace != nil && len(trace.Origins) > 0 {
		raised.Origin = trace.Origins[0]
	}
	if len(args) > 4 {
		r.walk(args[4], nil)
		field := func(key string) value.Value {
			found, _ := r.get(args[4], key)
			return found
		}
		raised.Fix = &Setting{field("title").Text(), field("pointer").Text(), field("value").Native(), field("safe").Data == true}
	}
	r.build(len(raised.Message) + 4*itemBytes)
	r.reads.trail.breaks++
	r.reads.Raised = append(r.reads.Raised, raised)
	return value.Of("")
}
