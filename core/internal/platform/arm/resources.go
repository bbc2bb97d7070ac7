package arm

import (
	"cmp"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// tally adds up one template.
type tally struct{ size, resources check.Measure }

// grow adds a share, of which only least is sure.
func grow(m *check.Measure, at place, least, likely int) {
	likely = min(likely, largestSize-m.Used)
	m.Used, m.Uncertain = m.Used+likely, m.Uncertain+max(likely-least, 0)
	m.Shares = append(m.Shares, check.Share{Spot: at.Spot, Size: likely})
}

// shortestShare keeps a size's breakdown to the strings that matter.
const shortestShare = 64

// growBy adds copies of a value to a size. Each long string in it is a share of its own, and the rest is the key's.
func (c *checker) growBy(m *check.Measure, at place, v value, least, copies int) {
	times := func(size int) int { return int(min(int64(size)*int64(copies), largestSize)) }
	_, likely := v.size()
	at.OnKey = true
	grow(m, at, least, times(likely))
	rest := len(m.Shares) - 1
	var collect func(v value)
	collect = func(v value) {
		for _, share := range v.text.Shares() {
			if share.Size >= shortestShare {
				share.Size = min(times(share.Size), m.Shares[rest].Size)
				m.Shares[rest].Size -= share.Size
				m.Shares = append(m.Shares, share)
			}
		}
		for _, item := range v.items {
			if _, size := item.size(); size >= shortestShare && c.budget.Step() {
				collect(item)
			}
		}
	}
	collect(v)
}

func countOf(limit *check.Limit, subject string, section place, count int) check.Measure {
	key := section.Spot
	key.OnKey = true
	return check.Measure{Limit: limit, Subject: subject, Used: count, Spot: section.Spot, Shares: []check.Share{{Spot: key, Size: count}}}
}

// checkTemplate measures a template after expansion. sure is false for one that may not be deployed.
func (f frame) checkTemplate(template place, sure bool) {
	subject := "the template"
	if template.Pointer != "" {
		subject = "a nested template"
	}
	t := tally{
		size:      check.Measure{Limit: templateSize, Subject: subject, Spot: template.Spot},
		resources: check.Measure{Limit: resourceCount, Subject: subject, Spot: template.get("resources").Spot},
	}
	if template == f.template {
		for _, limit := range [...]*check.Limit{parameterCount, variableCount} {
			section := limit.Unit
			f.measure(countOf(limit, subject, template.get(section), len(f.ordered[section])))
			for _, d := range f.ordered[section] {
				// Whether Azure counts a declaration's value, besides each use of it, is not documented.
				f.growBy(&t.size, d.place, f.resolve(section, d), literalSize(d.place), 1)
			}
		}
	}
	if outputs := template.get("outputs"); outputs.exists() {
		f.measure(countOf(outputCount, subject, outputs, len(outputs.Entry.Value.Entries)))
		all := f.evaluate(outputs)
		f.growBy(&t.size, outputs, all, all.least, 1)
	}
	for resource := range template.get("resources").children() {
		f.checkResource(resource, &t, sure)
	}
	f.measure(t.size)
	f.measure(t.resources)
}

// literalSize is the length of the strings at and under a place, as they are written.
func literalSize(at place) int {
	size := len(at.text())
	for child := range at.children() {
		size += literalSize(child)
	}
	return size
}

func (f frame) checkResource(resource place, t *tally, sure bool) {
	if !resource.is(tree.Map) || f.evaluate(resource.get("existing")).number == 1 {
		return
	}
	copies, counted := numberOf(1), resource
	if count := resource.get("copy", "count"); count.exists() {
		if copies, counted = f.evaluate(count), count; copies.kind != integer {
			copies = numberOf(1).assume()
		}
	}
	count := int(min(max(copies.number, 0), maxTemplateBytes))
	if copies.isSure() && !resource.get("condition").exists() {
		grow(&t.resources, counted, count, count)
	} else {
		grow(&t.resources, counted, 0, count)
	}
	deployed := f.deployed(resource, min(count, maxResources))
	if len(deployed) == 0 {
		return
	}
	// The last copy stands for all in size, since its index is the longest.
	last := deployed[len(deployed)-1]
	sure = sure && copies.isSure() && last.condition(resource).isSure()
	definition := last.definition(resource)
	size, least := check.Measure{Limit: resourceSize, Subject: "one of the " + typeName(resource), Spot: resource.Spot}, 0
	if sure {
		least = definition.least
	}
	f.growBy(&size, resource, definition, least, 1)
	f.growBy(&t.size, resource, definition, least, len(deployed))
	// Bicep's modules are deployments, and no document says that they count as one definition.
	nested, _ := f.nestedIn(resource)
	f.measureIf(!nested.exists(), size)
	checkMachine(resource, definition.get("properties"), deployed, sure)
	for child := range resource.get("resources").children() {
		last.checkResource(child, t, sure)
	}
	last.checkDeployment(resource, definition.get("properties"), sure)
}

func (f frame) condition(resource place) value {
	if at := resource.get("condition"); at.exists() {
		return f.evaluate(at)
	}
	return truthOf(true)
}

// deployed returns a frame for each copy of a resource that its condition likely lets through.
func (f frame) deployed(resource place, count int) []frame {
	var frames []frame
	loop := resource.get("copy")
	for i := 0; i < count && f.budget.Step(); i++ {
		each := f
		if loop.exists() {
			each = f.in(turn{name: loop.get("name").text(), index: numberOf(int64(i)), ofResource: true})
		}
		if condition := each.condition(resource); condition.kind != boolean || condition.number == 1 {
			frames = append(frames, each)
		}
	}
	return frames
}

// definition leaves out child resources, which are definitions of their own.
func (f frame) definition(resource place) value {
	var keys []string
	var items []value
	for field := range resource.children() {
		if !field.named("resources") && !field.named("copy") {
			keys, items = append(keys, field.Entry.Key), append(items, f.evaluate(field))
		}
	}
	return composite(object, keys, items)
}

func typeName(resource place) string {
	name := cmp.Or(resource.get("type").text(), "resources")
	return name[strings.LastIndex(name, "/")+1:]
}

// measureIf takes the measure of something that may not be deployed as an estimate.
func (c *checker) measureIf(sure bool, m check.Measure) {
	if !sure {
		m.Uncertain = m.Used
	}
	c.measure(m)
}

func (f frame) checkDeployment(resource place, properties value, sure bool) {
	template, ownScope := f.nestedIn(resource)
	if ownScope {
		inner, passed := f.inner[template.Entry.Value], properties.get(parameters)
		for i, name := range passed.keys {
			inner.supplied[strings.ToLower(name)] = passed.items[i].get("value").given(passed)
		}
		f = frame{scope: inner}
	}
	if template.exists() {
		f.checkTemplate(template, sure)
	}
}
