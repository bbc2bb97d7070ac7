package heat

import (
	"cmp"
	"strconv"
	"strings"

	"throughline/core/internal/platform/partial"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/tree"
)

const (
	serverType      = "OS::Nova::Server"
	launchType      = "AWS::AutoScaling::LaunchConfiguration"
	handleType      = "OS::Heat::WaitConditionHandle"
	waitType        = "OS::Heat::WaitCondition"
	swiftHandleType = "OS::Heat::SwiftSignalHandle"
	groupType       = "OS::Heat::ResourceGroup"
	scalingType     = "OS::Heat::AutoScalingGroup"
	scriptType      = "OS::Heat::SoftwareConfig"
	cloudConfigType = "OS::Heat::CloudConfig"
	multipartType   = "OS::Heat::MultipartMime"
	valueType       = "OS::Heat::Value"
)

type role int

const (
	other role = iota
	server
	handle
	wait
	// A carrier does nothing but hold text for those that refer to it.
	carrier
)

var roles = map[string]role{
	serverType: server, launchType: server, "AWS::EC2::Instance": server, "Rackspace::Cloud::Server": server,
	handleType: handle, stack.HandleType: handle, swiftHandleType: handle, "OS::Heat::UpdateWaitConditionHandle": handle,
	waitType: wait, stack.WaitType: wait, "OS::Heat::SwiftSignal": wait,
	scriptType: carrier, cloudConfigType: carrier, multipartType: carrier, valueType: carrier, "OS::Heat::StructuredConfig": carrier,
}

// resource is an entry of a template, or the definition of a group's members.
type resource struct {
	name, kind               string
	role                     role
	in                       *template
	at, properties, metadata stack.Place
	// owner is the group or nested stack that makes it, and depth how many there are above it.
	owner  *resource
	depth  int
	copies number
	// member and nested are what it makes, where that can be seen.
	member *resource
	nested *template

	references []reference
	// needs is all that must exist before it does, and users those that refer to it.
	needs, users []*resource
	// exported is true when an output refers to it.
	exported bool
	content  *partial.Text
}

// number is known when the defaults decide it, and certain when nothing can change it.
type number struct {
	n              int
	known, certain bool
}

var one = number{1, true, true}

// Counts stop here, far past any limit, so that their products cannot overflow.
const maxCount = 1 << 20

func (a number) times(b number) number {
	return number{int(min(int64(a.n)*int64(b.n), maxCount)), a.known && b.known, a.certain && b.certain}
}

// number evaluates p, and is 1 where that is absent or not known.
func (t *template) number(p stack.Place) number {
	if !p.Exists() {
		return one
	}
	text := t.Text(p)
	n, err := strconv.Atoi(text.Sketch())
	if err != nil {
		return number{n: 1}
	}
	_, certain := text.Exact()
	return number{min(max(n, -1), maxCount), true, certain}
}

// resourceCost is what one resource takes of the budget, so that templates that nest each other many times over are soon refused.
var resourceCost = partial.Unknown(0, 2048, stack.Place{}.Value())

func (t *template) add(name string, at stack.Place, owner *resource, key func(string) string) *resource {
	r := &resource{
		name: name, kind: at.Node().TextAt(key("Type")), in: t, at: at, properties: at.At(key("Properties")), metadata: at.At(key("Metadata")),
		owner: owner, copies: one,
	}
	r.role = roles[r.kind]
	// TripleO's merge tool fills in a FileInclude from another file.
	t.fragment = t.fragment || r.kind == "FileInclude"
	if owner != nil {
		r.depth, r.copies = owner.depth+1, owner.copies.times(owner.size())
	}
	if condition := at.At(key("Condition")); condition.Exists() {
		r.copies.certain = r.copies.certain && t.Decide(condition) == stack.Truth{Value: true, Known: true, Certain: true}
	}
	if r.kind == launchType {
		r.copies = number{n: 1}
	}
	t.resources = append(t.resources, r)
	if !t.budget.Spend(resourceCost) || r.depth > nestingDepth.Max {
		return r
	}
	if definition := r.definition(); definition.At("type").Exists() {
		r.member = t.add(name, definition, r, hotKey)
	} else if strings.HasSuffix(r.kind, ".yaml") || strings.HasSuffix(r.kind, ".template") {
		if file := t.open(at.File, r.kind); file != nil {
			r.nested = t.load(file, r)
		}
	}
	return r
}

func (r *resource) definition() stack.Place {
	switch r.kind {
	case groupType:
		return r.properties.At("resource_def")
	case scalingType:
		return r.properties.At("resource")
	}
	return stack.Place{}
}

// size is how many times r makes what it holds.
func (r *resource) size() number {
	size := one
	switch r.kind {
	case groupType:
		size = r.in.number(r.properties.At("count"))
	case scalingType:
		size = r.in.number(cmp.Or(r.properties.At("desired_capacity"), r.properties.At("min_size")))
	}
	size.n = max(size.n, 0)
	return size
}

// property takes a name as AWS's types spell it. The others have it in lower case.
func (r *resource) property(name string) stack.Place {
	if !strings.HasPrefix(r.kind, "AWS::") {
		name = strings.ToLower(name)
	}
	return r.properties.At(name)
}

// variesByIndex reports whether a group above r puts each member's index into text.
func (r *resource) variesByIndex(text string) bool {
	for ; r != nil; r = r.owner {
		if r.kind == groupType && strings.Contains(text, cmp.Or(r.properties.Node().TextAt("index_var"), "%index%")) {
			return true
		}
	}
	return false
}

// entries are those of a plain map, and nil for a function.
func (t *template) entries(p stack.Place) []stack.Place {
	if function, _ := t.Call(p); function != "" || p.Node().Kind != tree.Map {
		return nil
	}
	return p.Children()
}
