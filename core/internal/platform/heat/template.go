package heat

import (
	"strings"

	"throughline/core/internal/platform/stack"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// template is one use of a file: the top one, or one that a resource nests.
type template struct {
	*deployment
	*stack.Evaluator
	doc *tree.Document
	hot bool
	// owner is the resource that nests it, whose properties are its parameters.
	owner  *resource
	byName map[string]*resource
	// fragment is true when it uses names that it does not declare, so that other files complete it.
	fragment       bool
	usedParameters map[string]bool
	// anyParameter is true when the name of a parameter is computed.
	anyParameter bool
	// unsignalled is true when one of its waits gets no signal.
	unsignalled bool
	// passed has what each parameter brings in from the owner.
	passed  map[string][]reference
	outputs []reference
}

// load returns nil for a file that does not parse.
func (d *deployment) load(file *source.File, owner *resource) *template {
	doc := d.parse(file)
	if doc == nil {
		return nil
	}
	t := &template{
		deployment: d, Evaluator: stack.NewEvaluator(doc, &d.budget), doc: doc, owner: owner,
		byName: map[string]*resource{}, usedParameters: map[string]bool{}, passed: map[string][]reference{},
	}
	t.Own = t.evaluate
	if t.hot = t.Root.At("heat_template_version").Exists() || t.Root.At("resources").Exists(); t.hot {
		t.Parameters, t.Conditions, t.Call = t.Root.At("parameters").ByKey(), t.Root.At("conditions").ByKey(), hotCall
	}
	d.templates = append(d.templates, t)
	for _, p := range t.Root.At(t.key("Resources")).Children() {
		t.byName[p.Entry.Key] = t.add(p.Entry.Key, p, owner, t.key)
	}
	return t
}

// key spells one of the template's own keys in its format.
func (t *template) key(name string) string {
	if t.hot {
		return hotKey(name)
	}
	return name
}

func hotKey(name string) string {
	if name == "DependsOn" {
		return "depends_on"
	}
	return strings.ToLower(name)
}

// hotFunctions has the name in AWS's format where there is one.
var hotFunctions = map[string]string{
	"get_param": "Ref", "get_resource": "Ref", "get_attr": "GetAtt", "list_join": "Join", "str_split": "Split", "resource_facade": "ResourceFacade",
	"if": "If", "equals": "Equals", "not": "Not", "and": "And", "or": "Or",
	"str_replace": "Replace", "str_replace_strict": "Replace", "str_replace_vstrict": "Replace", "get_file": "File",
	"repeat": "Other", "digest": "Other", "map_merge": "Other", "map_replace": "Other", "yaql": "Other", "filter": "Other",
	"make_url": "Other", "list_concat": "Other", "list_concat_unique": "Other", "contains": "Other",
}

func hotCall(p stack.Place) (string, stack.Place) {
	if node := p.Node(); node.Kind == tree.Map && len(node.Entries) == 1 {
		if name, ok := hotFunctions[node.Entries[0].Key]; ok {
			return name, p.Child(&node.Entries[0])
		}
	}
	return p.Call()
}
