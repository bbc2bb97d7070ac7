package kubernetes

import (
	_ "embed"
	"sort"
	"strings"
	"sync"
)

var (
	//go:embed kinds/builtin.txt
	builtInText string
	//go:embed kinds/rancher.txt
	rancherText string

	builtIn = &catalog{text: builtInText}
	rancher = &catalog{text: rancherText}
)

var scalarForms = map[string]form{
	"any": anyForm, "string": stringForm, "boolean": booleanForm, "number": numberForm,
	"integer": integerForm, "int32": int32Form, "intOrString": intOrStringForm,
	"int32OrString": int32OrStringForm, "quantity": quantityForm, "bytes": bytesForm, "time": timeForm,
}

// catalog reads what scripts/kinds writes: sorted lines, one for each kind and each struct.
//
//	apps/v1/Deployment namespaced apps.v1.Deployment
//	core.v1.HostAlias hostnames:[]string ip:string
//
// A type is a scalar's name, a struct's name, []TYPE for a list or {}TYPE for
// a map. Lines are found by binary search, so nothing is parsed at start-up.
type catalog struct {
	text   string
	shapes sync.Map
	// kinds has only those that exist, so that it cannot grow with the input.
	kinds sync.Map
}

// Version is the Kubernetes release that the built-in kinds come from, such as "1.34".
func Version() string { return builtIn.line("#version") }

// line returns what follows name on its line, or "".
func (c *catalog) line(name string) string {
	prefix := name + " "
	lineAt := func(offset int) string { return c.text[strings.LastIndexByte(c.text[:offset], '\n')+1:] }
	found := lineAt(sort.Search(len(c.text), func(offset int) bool { return lineAt(offset) >= prefix }))
	rest, ok := strings.CutPrefix(found, prefix)
	if !ok {
		return ""
	}
	rest, _, _ = strings.Cut(rest, "\n")
	return strings.TrimSuffix(rest, "\r")
}

func (c *catalog) kind(id kindID) (kind, bool) {
	if known, ok := c.kinds.Load(id); ok {
		return known.(kind), true
	}
	scope, root, ok := strings.Cut(c.line(id.apiVersion+"/"+id.kind), " ")
	if !ok {
		return kind{}, false
	}
	found := kind{root: c.shape(root), namespaced: scope == "namespaced", from: c, isMachineConfig: id.group() == machineConfigGroup}
	c.kinds.Store(id, found)
	return found, true
}

func (c *catalog) shape(typ string) *shape {
	known, ok := c.shapes.Load(typ)
	if !ok {
		known, _ = c.shapes.LoadOrStore(typ, &shape{name: typ, load: c.load})
	}
	return known.(*shape)
}

func (c *catalog) load(s *shape) {
	if scalar, ok := scalarForms[s.name]; ok {
		s.form = scalar
		return
	}
	if item, ok := strings.CutPrefix(s.name, "[]"); ok {
		s.form, s.element = listForm, c.shape(item)
		return
	}
	s.form = mapForm
	if value, ok := strings.CutPrefix(s.name, "{}"); ok {
		s.element = c.shape(value)
		return
	}
	s.fields = map[string]field{}
	for pair := range strings.FieldsSeq(c.line(s.name)) {
		name, typ, _ := strings.Cut(pair, ":")
		s.fields[name] = field{c.shape(typ), fieldMeasures[s.name+"."+name]}
	}
	// Rancher's structs are named by their path, so only a kind's own has no dot.
	if !strings.Contains(s.name, ".") {
		s.addObjectFields()
	}
}
