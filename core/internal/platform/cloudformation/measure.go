package cloudformation

import (
	"strconv"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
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

func (t *template) measure() {
	var all check.Gauges
	all.Add(t.bodySize())
	if p := t.Root.At("Description"); p.Exists() {
		all.Add(t.Text(p).Measure(description, "the template's description", p.Value()))
	}
	for i, name := range []string{"Resources", "Parameters", "Outputs", "Mappings"} {
		section := t.Root.At(name)
		if !section.Exists() {
			continue
		}
		limit := []*check.Limit{resourceCount, parameterCount, outputCount, mappingCount}[i]
		all.Add(check.Measure{Limit: limit, Subject: "the " + name + " section", Used: len(section.Node().Entries), Spot: section.Key()})
		for _, p := range section.Children() {
			all.Add(check.Measure{Limit: logicalName, Subject: "a name under " + name, Used: len(p.Entry.Key), Spot: p.Key()})
		}
	}
	for _, mapping := range t.Root.At("Mappings").Children() {
		for _, p := range append(mapping.Children(), mapping) {
			all.Add(check.Measure{Limit: attributeCount, Subject: "the mapping " + mapping.Entry.Key, Used: len(p.Node().Entries), Spot: p.Key()})
		}
	}
	for _, parameter := range t.Root.At("Parameters").Children() {
		if p := parameter.At("Default"); p.Exists() {
			all.Add(t.Text(p).Measure(parameterValue, "the default of "+parameter.Entry.Key, p.Value()))
		}
	}
	for _, resource := range t.resources {
		t.measureResource(resource, &all)
	}
	t.Measures = append(t.Measures, all...)
}

// bodySize gives each resource a share, and each other section.
func (t *template) bodySize() check.Measure {
	m := check.Measure{Limit: body, Subject: "the template", Used: len(t.doc.File.Text), Spot: t.Root.Value(), Fixes: t.unindent}
	if resources := t.Root.At("Resources"); resources.Exists() {
		m.Spot = resources.Key()
	}
	for _, section := range t.Root.Children() {
		parts := []stack.Place{section}
		if section.Entry.Key == "Resources" {
			parts = section.Children()
		}
		for _, p := range parts {
			m.Shares = append(m.Shares, check.Share{Spot: p.Value(), Size: p.Entry.End - p.Entry.KeyRange.Start})
		}
	}
	return m
}

func (t *template) measureResource(resource stack.Place, all *check.Gauges) {
	name, kind := resource.Entry.Key, resource.Node().TextAt("Type")
	text := func(p stack.Place, limit *check.Limit, what string) {
		if p.Exists() {
			all.Add(t.Text(p).Measure(limit, what+" of "+name, p.Value()))
		}
	}
	duration := func(p stack.Place, limit *check.Limit, what string) {
		written := t.Text(p)
		if size, ok := seconds(written.Sketch()); ok {
			m := check.Measure{Limit: limit, Subject: what + " of " + name, Used: size, Spot: p.Value()}
			if _, certain := written.Exact(); !certain {
				m.Uncertain = size
			}
			all.Add(m)
		}
	}
	if named, ok := names[kind]; ok {
		text(resource.At("Properties", named.property), named.limit, "the name")
	}
	if kind == "AWS::CloudFormation::Stack" {
		for _, p := range resource.At("Properties", "Parameters").Children() {
			text(p, parameterValue, "the parameter "+p.Entry.Key)
		}
	}
	if kind == stack.WaitType {
		duration(resource.At("Properties", "Timeout"), waitTimeout, "the timeout")
	}
	duration(resource.At("CreationPolicy", "ResourceSignal", "Timeout"), signalTimeout, "the signal timeout")
	duration(resource.At("UpdatePolicy", "AutoScalingRollingUpdate", "PauseTime"), pauseTime, "the pause time")
	for _, p := range userDataOf(resource) {
		t.measureUserData(p, "the user data of "+name, kind == "AWS::AutoScaling::LaunchConfiguration", all)
	}
}

var dataFlag = pattern.Lazy(`\s(?:-d|--data)[ =](?:"([^"$` + "`" + `]*)"|'([^']*)')`)

func (t *template) measureUserData(p stack.Place, subject string, countsEncoded bool, all *check.Gauges) {
	encoded := t.Text(p)
	decoded, ok := encoded.Decoded()
	if !ok || decoded.Sketch() == partial.Hole && decoded.Least() == 0 {
		return
	}
	*all = append(*all, decoded.Measure(userData, subject, p.Value()))
	// The two limits differ by one byte, and one cause gives one diagnostic.
	if countsEncoded && decoded.Size() == userData.Max {
		all.Add(encoded.Measure(encodedData, subject, p.Value()))
	}
	for line := range strings.Lines(decoded.Sketch()) {
		if !strings.Contains(line, "cfn-signal") {
			continue
		}
		if data := dataFlag().FindStringSubmatch(line); data != nil {
			size := len(strings.ReplaceAll(data[1]+data[2], partial.Hole, ""))
			all.Add(check.Measure{Limit: signalData, Subject: "the data of a signal in " + subject, Used: size, Spot: p.Value()})
		}
	}
}

// userDataOf finds a machine's user data, wherever its resource type keeps that.
func userDataOf(resource stack.Place) (found []stack.Place) {
	if kind := resource.Node().TextAt("Type"); !strings.HasPrefix(kind, "AWS::EC2::") && !strings.HasPrefix(kind, "AWS::AutoScaling::") {
		return nil
	}
	var search func(stack.Place)
	search = func(p stack.Place) {
		for _, child := range p.Children() {
			if child.Entry.Key == "UserData" {
				found = append(found, child)
			} else if kind := child.Node().Kind; kind == tree.Map || kind == tree.List {
				search(child)
			}
		}
	}
	search(resource.At("Properties"))
	return found
}

var durationSyntax = pattern.Lazy(`^PT(?:(\d{1,5})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?$`)

// seconds reads a plain number, or a duration such as PT1H30M.
func seconds(text string) (int, bool) {
	total, err := strconv.ParseInt(text, 10, 32)
	parts := durationSyntax().FindStringSubmatch(text)
	if parts == nil {
		return int(total), err == nil
	}
	for _, part := range parts[1:] {
		number, _ := strconv.ParseInt(part, 10, 32)
		total = total*60 + number
	}
	return int(total), true
}
