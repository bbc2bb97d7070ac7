package cloudformation

import (
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/boot"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
	"throughline/core/internal/tree"
)

const (
	groupType    = "AWS::AutoScaling::AutoScalingGroup"
	instanceType = "AWS::EC2::Instance"
)

var (
	signalWords  = []string{"cfn-signal", "signal-resource", "signal_resource", "signalresource", "cfnresourcesignal"}
	resourceFlag = pattern.Lazy(`--(?:resource|logical-resource-id)[ =]+["']?([A-Za-z0-9]+)["']?(?:\s|$)`)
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
	for _, resource := range t.resources {
		kind := resource.Node().TextAt("Type")
		policy, rolling := resource.At("CreationPolicy"), resource.At("UpdatePolicy", "AutoScalingRollingUpdate", "WaitOnResourceSignals")
		count, counted := t.Number(policy.At("ResourceSignal", "Count"))
		waitsToRoll, _ := t.Text(rolling).Exact()
		switch {
		case kind == stack.WaitType && !policy.Exists():
			if users == nil {
				users = t.users()
			}
			t.checkHandle(resource, users)
		case kind != groupType && kind != instanceType:
		case policy.At("ResourceSignal").Exists() && (!counted || count > 0):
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
	for _, resource := range t.resources {
		stack.References(resource.Node(), func(name string) { users[name] = append(users[name], resource.Entry.Key) })
	}
	stack.References(t.Root.At("Outputs").Node(), func(name string) { users[name] = append(users[name], "") })
	return users
}

func (t *template) checkHandle(wait stack.Place, users map[string][]string) {
	name := wait.Entry.Key
	function, argument := wait.At("Properties", "Handle").Call()
	handle := argument.Node().Text
	if count, counted := t.Number(wait.At("Properties", "Count")); function != "Ref" || t.TypeOf(handle) != stack.HandleType || counted && count == 0 {
		return
	}
	sender := ""
	for _, user := range users[handle] {
		if t.TypeOf(user) == stack.WaitType {
			continue
		}
		if node := t.Resources[user].Node(); node.TextAt("DependsOn") != name &&
			!slices.ContainsFunc(t.Resources[user].At("DependsOn").Node().Entries, func(e tree.Entry) bool { return e.Value.Text == name }) {
			return
		}
		sender = user
	}
	if sender != "" {
		t.Report("wait/broken", report.Warning, t.Resources[sender].At("DependsOn").Key(),
			"%s holds the handle that %s waits on, but is not created until that wait ends, so the stack times out. Remove %[2]s from DependsOn.", sender, name)
		return
	}
	t.Report("wait/never-signalled", report.Warning, wait.Key(),
		"%s waits for a signal to %s, but no resource or output is given that handle, so the stack times out. Pass it to the machine that should signal.", name, handle)
}

func (t *template) checkSignalled(resource, wait stack.Place) {
	name := resource.Entry.Key
	launchers := []string{name}
	stack.References(resource.At("Properties").Node(), func(used string) {
		if strings.Contains(t.TypeOf(used), "::Launch") {
			launchers = append(launchers, used)
		}
	})
	// A machine that is launched from something outside the template may well signal.
	properties := resource.At("Properties")
	if len(launchers) == 1 && (t.TypeOf(name) == groupType || properties.At("LaunchTemplate").Exists()) {
		return
	}
	var others []string
	fetches := false
	for _, other := range t.resources {
		own := slices.Contains(launchers, other.Entry.Key)
		if !t.Budget.Step() {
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
		t.Report("wait/broken", report.Warning, wait.Key(), "%s waits for a signal, but its boot data signals %s, so the stack times out. Name %[1]s in that call.", name, others[0])
	case fetches:
		t.Report("wait/never-signalled", report.Hint, wait.Key(), "%s waits for a signal that nothing in the template sends. Unless something that it downloads sends one, the stack times out.", name)
	default:
		t.Report("wait/never-signalled", report.Warning, wait.Key(),
			"%s waits for a signal that nothing in the template sends. Unless its image sends one, the stack times out. End its user data with cfn-signal --resource %[1]s, or remove the wait.", name)
	}
}

func (t *template) bootData(resource stack.Place) bootData {
	data, seen := t.unpacked[resource.Entry.Key]
	if seen {
		return data
	}
	var evaluated, written strings.Builder
	for _, p := range userDataOf(resource) {
		decoded, _ := t.Text(p).Decoded()
		text := decoded.Sketch()
		evaluated.WriteString(text + "\n")
		// Text that the deployment supplies may hold commands when it has a line to itself.
		data.opaque = data.opaque || strings.Contains("\n"+strings.ReplaceAll(text, " ", ""), "\n"+partial.Hole)
	}
	// Metadata, other branches of Fn::If and other services' scripts are searched as they are written.
	stack.Walk(resource.Node(), func(node *tree.Node) { written.WriteString(node.Text + "\n") })
	unpacked, all := boot.Unpack(evaluated.String()), boot.Unpack(written.String())
	calls := unpacked.Lines(signalWords...)
	for _, call := range calls {
		if target := resourceFlag().FindStringSubmatch(call); target != nil {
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
func (t *template) checkCount(resource stack.Place, count int) {
	machines, known := 1, true
	if resource.Node().TextAt("Type") == groupType {
		machines, known = t.Number(resource.At("Properties", "MaxSize"))
		if desired, ok := t.Number(resource.At("Properties", "DesiredCapacity")); ok {
			machines, known = desired, true
		} else if least, ok := t.Number(resource.At("Properties", "MinSize")); ok && !resource.At("Properties", "DesiredCapacity").Exists() {
			machines, known = least, true
		}
	}
	if known && count > machines && !resource.At("CreationPolicy", "AutoScalingCreationPolicy").Exists() {
		t.Report("wait/broken", report.Warning, resource.At("CreationPolicy", "ResourceSignal", "Count").Value(),
			"%s waits for %d signals, but starts no more than %d, and each machine's signal counts once. The stack times out unless Count is lowered.", resource.Entry.Key, count, machines)
	}
}
