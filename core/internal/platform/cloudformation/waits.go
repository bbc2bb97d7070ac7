package cloudformation

import (
	"regexp"
	"slices"
	"strings"

	"throughline/core/internal/platform/boot"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

const (
	handleType   = "AWS::CloudFormation::WaitConditionHandle"
	waitType     = "AWS::CloudFormation::WaitCondition"
	groupType    = "AWS::AutoScaling::AutoScalingGroup"
	instanceType = "AWS::EC2::Instance"
)

var (
	signalWords  = []string{"cfn-signal", "signal-resource", "signal_resource", "signalresource", "cfnresourcesignal"}
	resourceFlag = regexp.MustCompile(`--(?:resource|logical-resource-id)[ =]+["']?([A-Za-z0-9]+)["']?(?:\s|$)`)
)

// bootData is what one resource's text says about signals.
type bootData struct {
	// targets are the resources that it signals by name. anyTarget is true for a call whose target is not plain.
	targets   []string
	anyTarget bool
	// opaque is true when part of it cannot be read, and fetches when it downloads more.
	opaque, fetches bool
}

func (t *template) checkWaits() {
	var users map[string][]string
	for _, resource := range t.root.at("Resources").children() {
		kind := resource.node().TextAt("Type")
		policy, rolling := resource.at("CreationPolicy"), resource.at("UpdatePolicy", "AutoScalingRollingUpdate", "WaitOnResourceSignals")
		count, counted := t.number(policy.at("ResourceSignal", "Count"))
		waitsToRoll, _ := t.text(rolling).Exact()
		switch {
		case kind == waitType && !policy.exists():
			if users == nil {
				users = t.users()
			}
			t.checkHandle(resource, users)
		case kind != groupType && kind != instanceType:
		case policy.at("ResourceSignal").exists() && (!counted || count > 0):
			t.checkSignalled(resource, policy)
			t.checkCount(resource, count)
		case strings.EqualFold(waitsToRoll, "true"):
			t.checkSignalled(resource, rolling)
		}
	}
}

// users lists, for each name, the resources that refer to it; "" stands for an output.
func (t *template) users() map[string][]string {
	users := map[string][]string{}
	for _, resource := range t.root.at("Resources").children() {
		references(resource.node(), func(name string) { users[name] = append(users[name], resource.Entry.Key) })
	}
	references(t.root.at("Outputs").node(), func(name string) { users[name] = append(users[name], "") })
	return users
}

func (t *template) checkHandle(wait place, users map[string][]string) {
	name := wait.Entry.Key
	function, argument := wait.at("Properties", "Handle").call()
	handle := argument.node().Text
	if count, counted := t.number(wait.at("Properties", "Count")); function != "Ref" || t.typeOf(handle) != handleType || counted && count == 0 {
		return
	}
	sender := ""
	for _, user := range users[handle] {
		if t.typeOf(user) == waitType {
			continue
		}
		if node := t.resources[user].node(); node.TextAt("DependsOn") != name &&
			!slices.ContainsFunc(t.resources[user].at("DependsOn").node().Entries, func(e tree.Entry) bool { return e.Value.Text == name }) {
			return
		}
		sender = user
	}
	if sender != "" {
		t.report("wait/broken", report.Warning, t.resources[sender].at("DependsOn").key(),
			"%s holds the handle that %s waits on, but is not created until that wait ends, so the stack times out. Remove %[2]s from DependsOn.", sender, name)
		return
	}
	t.report("wait/never-signalled", report.Warning, wait.key(),
		"%s waits for a signal to %s, but no resource or output is given that handle, so the stack times out. Pass it to the machine that should signal.", name, handle)
}

func (t *template) checkSignalled(resource, wait place) {
	name := resource.Entry.Key
	launchers := []string{name}
	references(resource.at("Properties").node(), func(used string) {
		if strings.Contains(t.typeOf(used), "::Launch") {
			launchers = append(launchers, used)
		}
	})
	// A machine that is launched from something outside the template may well signal.
	properties := resource.at("Properties")
	if len(launchers) == 1 && (t.typeOf(name) == groupType || properties.at("LaunchTemplate").exists()) {
		return
	}
	var others []string
	fetches := false
	for _, other := range t.root.at("Resources").children() {
		own := slices.Contains(launchers, other.Entry.Key)
		if !t.budget.Step() {
			return
		}
		data := t.bootData(other)
		// A call with no plain target counts unless it is another machine's own.
		if slices.Contains(data.targets, name) || own && data.opaque || data.anyTarget && (own || userDataOf(other) == nil) {
			return
		}
		if own {
			others, fetches = append(others, data.targets...), fetches || data.fetches
		}
	}
	switch {
	case len(others) > 0:
		t.report("wait/broken", report.Warning, wait.key(), "%s waits for a signal, but its boot data signals %s, so the stack times out. Name %[1]s in that call.", name, others[0])
	case fetches:
		t.report("wait/never-signalled", report.Hint, wait.key(), "%s waits for a signal that nothing in the template sends. Unless something that it downloads sends one, the stack times out.", name)
	default:
		t.report("wait/never-signalled", report.Warning, wait.key(),
			"%s waits for a signal that nothing in the template sends. Unless its image sends one, the stack times out. End its user data with cfn-signal --resource %[1]s, or remove the wait.", name)
	}
}

func (t *template) bootData(resource place) bootData {
	data, seen := t.unpacked[resource.Entry.Key]
	if seen {
		return data
	}
	var evaluated, written strings.Builder
	for _, p := range userDataOf(resource) {
		decoded, _ := t.text(p).Decoded()
		text := decoded.Sketch()
		evaluated.WriteString(text + "\n")
		// Text that the deployment supplies may hold commands when it has a line to itself.
		data.opaque = data.opaque || strings.Contains("\n"+strings.ReplaceAll(text, " ", ""), "\n"+partial.Hole)
	}
	// Metadata, other branches of Fn::If and other services' scripts are searched as they are written.
	walk(resource.node(), func(node *tree.Node) { written.WriteString(node.Text + "\n") })
	unpacked, all := boot.Unpack(evaluated.String()), boot.Unpack(written.String())
	calls := unpacked.Lines(signalWords...)
	for _, call := range calls {
		if target := resourceFlag.FindStringSubmatch(call); target != nil {
			data.targets = append(data.targets, target[1])
		} else {
			data.anyTarget = true
		}
	}
	mentions := slices.DeleteFunc(all.Lines(signalWords...), func(line string) bool { return strings.EqualFold(line, "cloudformation:SignalResource") })
	data.anyTarget = data.anyTarget || len(mentions) > len(calls)
	data.opaque, data.fetches = data.opaque || !unpacked.Whole, all.Fetches()
	t.unpacked[resource.Entry.Key] = data
	return data
}

// checkCount compares the signals wanted with the machines that can send them, one each.
func (t *template) checkCount(resource place, count int) {
	machines, known := 1, true
	if resource.node().TextAt("Type") == groupType {
		machines, known = t.number(resource.at("Properties", "MaxSize"))
		if desired, ok := t.number(resource.at("Properties", "DesiredCapacity")); ok {
			machines, known = desired, true
		} else if least, ok := t.number(resource.at("Properties", "MinSize")); ok && !resource.at("Properties", "DesiredCapacity").exists() {
			machines, known = least, true
		}
	}
	if known && count > machines && !resource.at("CreationPolicy", "AutoScalingCreationPolicy").exists() {
		t.report("wait/broken", report.Warning, resource.at("CreationPolicy", "ResourceSignal", "Count").value(),
			"%s waits for %d signals, but starts no more than %d, and each machine's signal counts once. The stack times out unless Count is lowered.", resource.Entry.Key, count, machines)
	}
}
