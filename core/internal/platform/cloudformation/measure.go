package cloudformation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/tree"
)

// names are the properties whose length is limited, by resource type.
var names = map[string]struct {
	property string
	limit    *check.Limit
}{
	"AWS::IAM::Role": {"RoleName", roleName},
	"AWS::ElasticLoadBalancing::LoadBalancer":   {"LoadBalancerName", balancerName},
	"AWS::ElasticLoadBalancingV2::LoadBalancer": {"Name", balancerName},
	"AWS::CloudFormation::StackSet":             {"StackSetName", stackName},
}

// gauges keeps each measure at 90% or more, and otherwise the fullest of its limit.
type gauges []check.Measure

func (g *gauges) add(m check.Measure) {
	near := func(m check.Measure) bool { return m.Used*10 >= m.Limit.Max*9 }
	if !near(m) && m.Limit != userData {
		if i := slices.IndexFunc(*g, func(known check.Measure) bool { return known.Limit == m.Limit }); i >= 0 {
			if m.Used > (*g)[i].Used {
				(*g)[i] = m
			}
			return
		}
	}
	*g = append(*g, m)
}

func (t *template) measure() {
	var all gauges
	all.add(t.bodySize())
	if p := t.root.at("Description"); p.exists() {
		all.add(t.text(p).Measure(description, "the template's description", p.value()))
	}
	for i, name := range []string{"Resources", "Parameters", "Outputs", "Mappings"} {
		section := t.root.at(name)
		if !section.exists() {
			continue
		}
		limit := []*check.Limit{resourceCount, parameterCount, outputCount, mappingCount}[i]
		all.add(check.Measure{Limit: limit, Subject: "the " + name + " section", Used: len(section.node().Entries), Spot: section.key()})
		for _, p := range section.children() {
			all.add(check.Measure{Limit: logicalName, Subject: "a name under " + name, Used: len(p.Entry.Key), Spot: p.key()})
		}
	}
	for _, mapping := range t.root.at("Mappings").children() {
		for _, p := range append(mapping.children(), mapping) {
			all.add(check.Measure{Limit: attributeCount, Subject: "the mapping " + mapping.Entry.Key, Used: len(p.node().Entries), Spot: p.key()})
		}
	}
	for _, parameter := range t.root.at("Parameters").children() {
		if p := parameter.at("Default"); p.exists() {
			all.add(t.text(p).Measure(parameterValue, "the default of "+parameter.Entry.Key, p.value()))
		}
	}
	for _, resource := range t.root.at("Resources").children() {
		t.measureResource(resource, &all)
	}
	t.Measures = append(t.Measures, all...)
}

// bodySize gives each resource a share, and each other section.
func (t *template) bodySize() check.Measure {
	m := check.Measure{Limit: body, Subject: "the template", Used: len(t.doc.File.Text), Spot: t.root.value()}
	if resources := t.root.at("Resources"); resources.exists() {
		m.Spot = resources.key()
	}
	for _, section := range t.root.children() {
		parts := []place{section}
		if section.Entry.Key == "Resources" {
			parts = section.children()
		}
		for _, p := range parts {
			m.Shares = append(m.Shares, check.Share{Spot: p.value(), Size: p.Entry.End - p.Entry.KeyRange.Start})
		}
	}
	return m
}

func (t *template) measureResource(resource place, all *gauges) {
	name, kind := resource.Entry.Key, resource.node().TextAt("Type")
	text := func(p place, limit *check.Limit, what string) {
		if p.exists() {
			all.add(t.text(p).Measure(limit, what+" of "+name, p.value()))
		}
	}
	duration := func(p place, limit *check.Limit, what string) {
		written := t.text(p)
		if size, ok := seconds(written.Sketch()); ok {
			m := check.Measure{Limit: limit, Subject: what + " of " + name, Used: size, Spot: p.value()}
			if _, certain := written.Exact(); !certain {
				m.Uncertain = size
			}
			all.add(m)
		}
	}
	if named, ok := names[kind]; ok {
		text(resource.at("Properties", named.property), named.limit, "the name")
	}
	if kind == "AWS::CloudFormation::Stack" {
		for _, p := range resource.at("Properties", "Parameters").children() {
			text(p, parameterValue, "the parameter "+p.Entry.Key)
		}
	}
	if kind == waitType {
		duration(resource.at("Properties", "Timeout"), waitTimeout, "the timeout")
	}
	duration(resource.at("CreationPolicy", "ResourceSignal", "Timeout"), signalTimeout, "the signal timeout")
	duration(resource.at("UpdatePolicy", "AutoScalingRollingUpdate", "PauseTime"), pauseTime, "the pause time")
	for _, p := range userDataOf(resource) {
		t.measureUserData(p, "the user data of "+name, kind == "AWS::AutoScaling::LaunchConfiguration", all)
	}
}

var dataFlag = regexp.MustCompile(`\s(?:-d|--data)[ =](?:"([^"$` + "`" + `]*)"|'([^']*)')`)

func (t *template) measureUserData(p place, subject string, countsEncoded bool, all *gauges) {
	encoded := t.text(p)
	decoded, ok := encoded.Decoded()
	if !ok || decoded.Sketch() == partial.Hole && decoded.Least() == 0 {
		return
	}
	all.add(decoded.Measure(userData, subject, p.value()))
	// The two limits differ by one byte, and one cause gives one diagnostic.
	if countsEncoded && decoded.Size() == userData.Max {
		all.add(encoded.Measure(encodedData, subject, p.value()))
	}
	for line := range strings.Lines(decoded.Sketch()) {
		if !strings.Contains(line, "cfn-signal") {
			continue
		}
		if data := dataFlag.FindStringSubmatch(line); data != nil {
			size := len(strings.ReplaceAll(data[1]+data[2], partial.Hole, ""))
			all.add(check.Measure{Limit: signalData, Subject: "the data of a signal in " + subject, Used: size, Spot: p.value()})
		}
	}
}

// userDataOf finds a machine's user data, wherever its resource type keeps that.
func userDataOf(resource place) (found []place) {
	if kind := resource.node().TextAt("Type"); !strings.HasPrefix(kind, "AWS::EC2::") && !strings.HasPrefix(kind, "AWS::AutoScaling::") {
		return nil
	}
	var search func(place)
	search = func(p place) {
		for _, child := range p.children() {
			if child.Entry.Key == "UserData" {
				found = append(found, child)
			} else if kind := child.node().Kind; kind == tree.Map || kind == tree.List {
				search(child)
			}
		}
	}
	search(resource.at("Properties"))
	return found
}

var durationSyntax = regexp.MustCompile(`^PT(?:(\d{1,5})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?$`)

// seconds reads a plain number, or a duration such as PT1H30M.
func seconds(text string) (int, bool) {
	total, err := strconv.ParseInt(text, 10, 32)
	parts := durationSyntax.FindStringSubmatch(text)
	if parts == nil {
		return int(total), err == nil
	}
	for _, part := range parts[1:] {
		number, _ := strconv.ParseInt(part, 10, 32)
		total = total*60 + number
	}
	return int(total), true
}
