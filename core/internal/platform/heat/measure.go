package heat

import (
	"strings"
	"unicode/utf8"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

var numbered = pattern.Lazy(`\d+(_[a-z]+)?$`)

func (d *deployment) measure() {
	var all check.Gauges
	measured := map[*source.File]bool{}
	for _, t := range d.templates {
		if file := t.doc.File; !measured[file] {
			measured[file] = true
			size := sentSize(t.doc.Root)
			all.Add(check.Measure{Limit: templateSize, Subject: "the template", Used: size, Uncertain: size / 20, Spot: t.head()})
		}
	}
	total := check.Measure{Limit: resourceCount, Subject: "the stack, with what it nests,", Spot: d.templates[0].head()}
	// Servers that share a definition or their boot data have one gauge.
	type sameData struct {
		from *tree.Entry
		size int
	}
	seen, families := map[sameData]bool{}, map[string]int{}
	for _, r := range d.resources {
		top := r
		for top.owner != nil {
			top = top.owner
		}
		total.Used += r.copies.n
		// Numbered resources, such as node1 and node2_port, are one share.
		family := top.name
		if at := numbered().FindStringIndex(family); at != nil {
			family = family[:at[0]]
		}
		if _, known := families[family]; !known {
			share := check.Share{Spot: top.at.Key()}
			if count := top.properties.At("count"); count.Exists() {
				share.Spot = count.Value()
			}
			families[family], total.Shares = len(total.Shares), append(total.Shares, share)
		}
		total.Shares[families[family]].Size += r.copies.n
		if !r.copies.certain {
			total.Uncertain += r.copies.n
		}
		if r.depth > 0 && !seen[sameData{top.at.Entry, -r.depth}] {
			seen[sameData{top.at.Entry, -r.depth}] = true
			all.Add(check.Measure{Limit: nestingDepth, Subject: "the nesting under " + top.name, Used: r.depth, Spot: top.at.Key()})
		}
		switch r.role {
		case server:
			r.measureServer(&all)
			if !r.userData().Exists() {
				continue
			}
			m := r.sentData().Measure(userDataSize, "the user data of "+r.name, r.userData().Value())
			if len(m.Shares) > 0 && !seen[sameData{m.Shares[0].Entry, m.Used}] {
				seen[sameData{m.Shares[0].Entry, m.Used}], all = true, append(all, m)
			}
		case wait:
			r.measureWait(&all)
		}
	}
	all.Add(total)
	request := check.Measure{Limit: requestSize, Subject: "the request, with all its files,", Spot: total.Spot}
	for _, file := range d.files {
		if file != nil {
			request.Used += len(file.Text)
		}
	}
	// The client sends templates as JSON, without their comments.
	if request.Uncertain = request.Used; len(d.files) > 1 {
		all.Add(request)
	}
	d.Measures = append(d.Measures, all...)
}

// head is where a measure of the whole template is shown.
func (t *template) head() check.Spot {
	if resources := t.Root.At(t.key("Resources")); resources.Exists() {
		return resources.Key()
	}
	return t.Root.Value()
}

func (r *resource) measureWait(all *check.Gauges) {
	for _, name := range []string{"Timeout", "Count"} {
		if p := r.property(name); p.Exists() {
			if n := r.in.number(p); n.certain && n.n < 1 && r.kind != "OS::Heat::SwiftSignal" {
				r.in.report("schema/invalid", report.Error, p.Value(), "The %s of %s must be 1 or more, so Heat refuses the stack.", strings.ToLower(name), r.name)
			}
		}
	}
	p := r.property("Timeout")
	if function, _ := r.in.Call(r.properties); !p.Exists() {
		if function == "" && !r.in.fragment {
			r.in.report("schema/required", report.Error, r.at.Key(), "%s has no timeout, so Heat refuses the stack. Give it one, in seconds.", r.name)
		}
		return
	}
	seconds := r.in.number(p)
	m := check.Measure{Limit: waitTimeout, Subject: "the timeout of " + r.name, Used: max(seconds.n, 0), Spot: p.Value()}
	if !seconds.certain {
		m.Uncertain = m.Used
	}
	if m.Used > stackTimeout.Max && m.Used <= waitTimeout.Max {
		m.Limit = stackTimeout
	}
	if seconds.known {
		all.Add(m)
	}
}

var metadataKeySyntax = pattern.Lazy(`^[a-zA-Z0-9_:. -]+$`)

func (r *resource) measureServer(all *check.Gauges) {
	characters := func(p stack.Place, limit *check.Limit, what string) {
		text := r.in.Text(p)
		m, known := text.Measure(limit, what+" of "+r.name, p.Value()), strings.ReplaceAll(text.Sketch(), partial.Hole, "")
		m.Used -= len(known) - utf8.RuneCountInString(known)
		if m.Uncertain = min(m.Uncertain, m.Used); r.variesByIndex(known) {
			m.Uncertain = m.Used
		}
		// A handle's size is too rough a guess for so small a limit.
		if text.Size()-len(known) < handleSize {
			all.Add(m)
		}
	}
	if name := r.properties.At("name"); name.Exists() {
		characters(name, serverName, "the name")
	}
	items := r.in.entries(r.properties.At("metadata"))
	if len(items) > 0 {
		all.Add(check.Measure{Limit: metadataCount, Subject: "the metadata of " + r.name, Used: len(items), Spot: r.properties.At("metadata").Key()})
	}
	for _, item := range items {
		key := item.Entry.Key
		all.Add(check.Measure{Limit: metadataKey, Subject: "a metadata key of " + r.name, Used: utf8.RuneCountInString(key), Spot: item.Key()})
		characters(item, metadataValue, "a metadata value")
		if !metadataKeySyntax().MatchString(key) {
			r.in.report("schema/invalid", report.Error, item.Key(), "Nova refuses the metadata key %q. Use only letters, digits, spaces and - _ : or a full stop.", key)
		}
	}
}
