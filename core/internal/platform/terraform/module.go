package terraform

import (
	"path"
	"slices"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

const (
	defaultValues = "terraform.tfvars"
	bytesPerStep  = 16
)

// module is the files that are checked together.
type module struct {
	// blocks are the top-level blocks of every file.
	blocks []*setting
	// declared has each variable and local, as var.NAME and local.NAME.
	declared map[string]*setting
	// supplied has what the .tfvars files say, as var.NAME.
	supplied map[string]*setting
	// overridden are the addresses that an override file changes. Nothing is claimed about them.
	overridden map[string]bool
	// whole is true when no file of the module is missing, and knowsValues when none of its .tfvars files is.
	whole, knowsValues bool
	faults             []*report.Diagnostic

	budget partial.Budget
	// tokens counts those of the files read so far.
	tokens, depth int
	// values holds nil for a variable or local that is being evaluated.
	values map[string]*value
}

func load(input check.Input) *module {
	m := &module{declared: map[string]*setting{}, supplied: map[string]*setting{}, overridden: map[string]bool{}, values: map[string]*value{}}
	for _, file := range input.Files {
		isOverride := strings.HasSuffix("_"+path.Base(file.Path), "_override"+suffix)
		for _, block := range m.read(file) {
			m.blocks = append(m.blocks, block)
			for address, declaration := range declarations(block) {
				m.overridden[address] = m.overridden[address] || isOverride
				if block.key != "resource" && m.declared[address] == nil {
					m.declared[address] = declaration
				}
			}
		}
	}
	has := func(endings ...string) bool {
		return slices.ContainsFunc(input.Folder, func(name string) bool {
			return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
		})
	}
	m.whole = input.Folder != nil && m.faults == nil && !has(".tf.json", ".tofu", ".tofu.json")
	if len(m.declared) > 0 && input.Open != nil {
		m.readValues(input)
	}
	m.knowsValues = m.whole && m.faults == nil && !has(".tfvars.json")
	return m
}

func (m *module) read(file *source.File) []*setting {
	if m.tokens > maxTokens {
		return nil
	}
	root, fault := m.parse(file)
	if fault != nil {
		m.faults = append(m.faults, fault)
		return nil
	}
	return root.children
}

// declarations lists what a top-level block declares, by address.
func declarations(block *setting) map[string]*setting {
	switch {
	case block.block == nil:
	case block.key == "resource":
		return map[string]*setting{block.address(): block}
	case block.key == "variable":
		return map[string]*setting{"var." + block.label(0): block}
	case block.key == "locals":
		locals := map[string]*setting{}
		for _, local := range block.children {
			locals["local."+local.key] = local
		}
		return locals
	}
	return nil
}

// readValues takes the files that Terraform loads unasked, in its order: a later one wins.
func (m *module) readValues(input check.Input) {
	automatic := slices.DeleteFunc(slices.Clone(input.Folder), func(name string) bool { return !strings.HasSuffix(name, ".auto.tfvars") })
	for _, name := range append([]string{defaultValues}, automatic...) {
		if file := input.Open(path.Join(path.Dir(input.Files[0].Path), name)); file != nil {
			for _, assignment := range m.read(file) {
				m.supplied["var."+assignment.key] = assignment
			}
		}
	}
}

// instance is a resource, or a block in one, with the element of for_each that it stands for.
type instance struct {
	*setting
	scope
}

// instances lists the resources of one type, without those whose count is 0.
func (m *module) instances(resourceType string) []instance {
	var all []instance
	for _, block := range m.blocks {
		if block.key != "resource" || block.label(0) != resourceType || m.overridden[block.address()] {
			continue
		}
		plain := instance{block, scope{module: m}}
		each := plain.value("for_each")
		switch {
		case plain.value("count").is("0"):
		case each.kind != list && each.kind != object || len(each.items) == 0 && each.assumed:
			all = append(all, plain)
		default:
			for _, element := range each.elements() {
				if each.kind == list {
					element.key = element.value
				}
				// Each element pays for the block that is checked again.
				if m.spend(block.Entry.Value.Len()/bytesPerStep + 1) {
					all = append(all, instance{block, scope{m, &element}})
				}
			}
		}
	}
	return all
}

func (i instance) blocks(key string) []instance {
	var found []instance
	for _, body := range i.bodies(key) {
		found = append(found, instance{body, i.scope})
	}
	return found
}

// value is null for an argument that is left out.
func (i instance) value(key string) value {
	return i.valueOf(i.get(key))
}

// ignores reports whether a resource's lifecycle leaves changes to an argument alone.
func (i instance) ignores(key string) bool {
	ignored := i.get("lifecycle", "ignore_changes")
	return ignored != nil && ignored.expr != nil && (word(ignored.expr) == "all" || slices.ContainsFunc(ignored.children, func(item *setting) bool {
		return word(item.expr) == key || word(item.expr) == "*"
	}))
}

func (m *module) spend(steps int) bool {
	for steps > 0 && m.budget.Step() {
		steps--
	}
	return !m.budget.Exhausted()
}
