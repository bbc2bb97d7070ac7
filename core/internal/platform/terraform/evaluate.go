package terraform

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"throughline/core/internal/check"
	"throughline/core/internal/platform/partial"
)

// maxDepth bounds expressions and the locals that they lead through, together. What lies deeper is unknown.
const maxDepth = 200

// scope is where an expression is evaluated. hcl's own evaluator has no budget, and cannot keep part of a string.
type scope struct {
	module *module
	each   *item
}

func (s scope) valueOf(at *setting) value {
	switch {
	case at == nil:
		return value{kind: null}
	case at.expr == nil:
		return s.collect(object, at)
	}
	return s.evaluate(at.expr, at)
}

// collect evaluates the children of a written list, object or block.
func (s scope) collect(of kind, at *setting) value {
	all := value{kind: of}
	for _, child := range at.children {
		keySpot := child.Spot
		keySpot.OnKey = true
		key := scalar(text, child.key, keySpot)
		if child.key == "" {
			key = s.evaluate(child.keyExpr.(*hclsyntax.ObjectConsKeyExpr).Wrapped, child)
		}
		if !s.module.budget.Step() {
			return value{}
		}
		all.items = append(all.items, item{key, s.valueOf(child), child})
	}
	return all
}

func (s scope) evaluate(expr hclsyntax.Expression, at *setting) value {
	m := s.module
	m.depth++
	defer func() { m.depth-- }()
	if !m.budget.Step() || m.depth > maxDepth {
		return value{}
	}
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return literal(e.Val, at.Spot)
	case *hclsyntax.ParenthesesExpr:
		return s.evaluate(e.Expression, at)
	case *hclsyntax.TemplateWrapExpr:
		return s.evaluate(e.Wrapped, at)
	case *hclsyntax.TemplateExpr:
		return m.concat(s.evaluateAll(e.Parts, at))
	case *hclsyntax.TupleConsExpr:
		return s.collect(list, at.holding(e))
	case *hclsyntax.ObjectConsExpr:
		return s.collect(object, at.holding(e))
	case *hclsyntax.ScopeTraversalExpr:
		if len(e.Traversal) > 1 {
			return m.follow(s.lookUp(e.Traversal.RootName(), stepName(e.Traversal[1])), e.Traversal[2:])
		}
	case *hclsyntax.RelativeTraversalExpr:
		return m.follow(s.evaluate(e.Source, at), e.Traversal)
	case *hclsyntax.IndexExpr:
		return m.index(s.evaluate(e.Collection, at), s.evaluate(e.Key, at), value{})
	case *hclsyntax.ConditionalExpr:
		if condition := s.evaluate(e.Condition, at); condition.isTrue() {
			return s.evaluate(e.TrueResult, at).restingOn(condition)
		} else if condition.isFalse() {
			return s.evaluate(e.FalseResult, at).restingOn(condition)
		}
	case *hclsyntax.UnaryOpExpr:
		if operand := s.evaluate(e.Val, at); e.Op == hclsyntax.OpLogicalNot && (operand.isTrue() || operand.isFalse()) {
			return truth(operand.isFalse(), at.Spot).restingOn(operand)
		}
	case *hclsyntax.BinaryOpExpr:
		return s.compare(e, at)
	case *hclsyntax.FunctionCallExpr:
		if !e.ExpandFinal && len(e.Args) > 0 {
			return m.call(e.Name, s.evaluateAll(e.Args, at), at)
		}
	}
	return value{}
}

// holding is s with the items of a list or object that stands somewhere in its expression.
func (s *setting) holding(expr hclsyntax.Expression) *setting {
	if s.expr == expr {
		return s
	}
	if s.inner == nil {
		s.inner = map[hclsyntax.Expression]*setting{}
	}
	if s.inner[expr] == nil {
		s.inner[expr] = &setting{Spot: s.Spot}
		s.inner[expr].setExpression(expr)
	}
	return s.inner[expr]
}

func (s scope) evaluateAll(exprs []hclsyntax.Expression, at *setting) []value {
	values := make([]value, len(exprs))
	for i, expr := range exprs {
		values[i] = s.evaluate(expr, at)
	}
	return values
}

func (s scope) compare(e *hclsyntax.BinaryOpExpr, at *setting) value {
	if e.Op != hclsyntax.OpEqual && e.Op != hclsyntax.OpNotEqual {
		return value{}
	}
	left, right := s.evaluate(e.LHS, at), s.evaluate(e.RHS, at)
	if !s.module.budget.Spend(left.content) || !s.module.budget.Spend(right.content) {
		return value{}
	}
	a, knowsA := left.likely()
	b, knowsB := right.likely()
	var equal bool
	switch {
	case left.kind == unknown || right.kind == unknown:
		return value{}
	case left.kind == null || right.kind == null:
		equal = left.kind == right.kind
	case knowsA && knowsB && left.kind == right.kind:
		equal = a == b
	default:
		return value{}
	}
	return truth(equal == (e.Op == hclsyntax.OpEqual), at.Spot).restingOn(left, right)
}

func (s scope) lookUp(root, name string) value {
	switch {
	case root == "var" || root == "local":
		return s.module.named(root + "." + name)
	case root == "each" && s.each != nil && name == "key":
		return s.each.key
	case root == "each" && s.each != nil:
		return s.each.value
	}
	return value{resource: root + "." + name}
}

// named evaluates a variable or a local, once.
func (m *module) named(address string) value {
	declaration := m.declared[address]
	if declaration == nil || m.overridden[address] {
		return value{}
	}
	if known, started := m.values[address]; known != nil {
		return *known
	} else if started {
		m.values[address] = &value{}
		m.faults = append(m.faults, declaration.File.Errorf(declaration.Entry.KeyRange, "render/cycle", "%s depends on itself. Break the circle.", address))
		return value{}
	}
	m.values[address] = nil
	var v value
	top := scope{module: m}
	switch fallback := declaration.get("default"); {
	case declaration.key != "variable" || declaration.block == nil:
		v = top.valueOf(declaration)
	case m.supplied[address] != nil:
		v = top.valueOf(m.supplied[address])
		v.assumed = !m.knowsValues
		if v.kind == null && declaration.get("nullable") != nil {
			v = value{}
		}
	case fallback != nil:
		v = top.valueOf(fallback)
		v.assumed = true
	}
	m.values[address] = &v
	return v
}

func (m *module) follow(v value, steps hcl.Traversal) value {
	for _, step := range steps {
		v = m.index(v, scalar(text, stepName(step), check.Spot{}), value{})
	}
	return v
}

// index gives absent for a key that is known not to be there.
func (m *module) index(of, key, absent value) value {
	if of.kind != list && of.kind != object || !m.spend(len(of.items)) || !m.budget.Spend(key.content) {
		return value{resource: of.resource}
	}
	wanted, known := key.likely()
	for _, element := range slices.Backward(of.items) {
		if name, knowsName := element.key.likely(); !known || !knowsName {
			return value{}
		} else if name == wanted {
			return element.value.restingOn(of, key)
		}
	}
	return absent.restingOn(of, key)
}

func (m *module) concat(values []value) value {
	texts := make([]partial.Text, len(values))
	for i, v := range values {
		if !m.budget.Spend(v.content) {
			return value{}
		}
		texts[i] = v.asText()
	}
	return value{kind: text, content: partial.Concat(texts...)}
}

func numbered(items []item) []item {
	for i := range items {
		items[i].key = scalar(number, strconv.Itoa(i), items[i].at.Spot)
	}
	return items
}
