package arm

import (
	"cmp"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/tree"
)

// tally adds up one template.
type tally struct{ size, resources check.Measure }

func grow(m *check.Measure, at place, least, likely int) {
	likely = min(likely, largestSize-m.Used)
	m.Used, m.Uncertain = m.Used+likely, m.Uncertain+max(likely-least, 0)
	m.Shares = append(m.Shares, check.Share{Spot: at.Spot, Size: likely})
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
			f.measure(check.Measure{Limit: limit, Subject: subject, Used: len(f.ordered[section]), Spot: template.get(section).Spot})
			for _, d := range f.ordered[section] {
				// Whether Azure counts a declaration's value, besides each use of it, is not documented.
				_, likely := f.resolve(section, d).size()
				grow(&t.size, d.place, min(likely, literalSize(d.place)), likely)
			}
		}
	}
	if outputs := template.get("outputs"); outputs.exists() {
		f.measure(check.Measure{Limit: outputCount, Subject: subject, Used: len(outputs.Entry.Value.Entries), Spot: outputs.Spot})
		least, likely := f.evaluate(outputs).size()
		grow(&t.size, outputs, least, likely)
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
	size := last.sizeOf(resource)
	f.measureIf(sure, size.Measure)
	total := int(min(int64(size.Used)*int64(len(deployed)), largestSize))
	if sure {
		grow(&t.size, resource, size.Used-size.Uncertain, total)
	} else {
		grow(&t.size, resource, 0, total)
	}
	checkMachine(resource, size.properties, deployed, sure)
	for child := range resource.get("resources").children() {
		last.checkResource(child, t, sure)
	}
	last.checkDeployment(resource, size.properties, sure)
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

type expanded struct {
	check.Measure
	properties value
}

// sizeOf leaves out child resources, which are definitions of their own.
func (f frame) sizeOf(resource place) expanded {
	name := cmp.Or(resource.get("type").text(), "a")
	e := expanded{Measure: check.Measure{Limit: resourceSize, Subject: "the " + name[strings.LastIndex(name, "/")+1:] + " resource", Spot: resource.Spot}}
	for field := range resource.children() {
		if field.named("resources") || field.named("copy") {
			continue
		}
		v := f.evaluate(field)
		least, likely := v.size()
		frame := len(field.Entry.Key) + len(`"":,`)
		if grow(&e.Measure, field, least+frame, likely+frame); field.named("properties") {
			e.properties = v
		}
	}
	// Bicep's modules are deployments, and no document says that they count as one definition.
	if template, _ := f.nestedIn(resource); template.exists() {
		e.Uncertain = e.Used
	}
	return e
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
