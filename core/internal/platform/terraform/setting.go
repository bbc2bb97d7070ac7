package terraform

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"throughline/core/internal/check"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

// setting is an argument, a block, or an item of a written list or object.
// Terraform 0.11 lets a block and an object stand for each other, so all have one shape.
type setting struct {
	check.Spot
	// key is the argument's name or the block's type. It is empty for a computed key.
	key      string
	children []*setting
	block    *hclsyntax.Block
	expr     hclsyntax.Expression
	// keyExpr is set in an object.
	keyExpr hclsyntax.Expression
	// inner has the lists and objects inside a larger expression, once they are evaluated.
	inner map[hclsyntax.Expression]*setting
}

func topLevel(file *source.File, body *hclsyntax.Body) *setting {
	root := &setting{Spot: check.Spot{File: file}}
	root.addBody(body)
	return root
}

func (s *setting) addChild(key string, keyRange, valueRange hcl.Range) *setting {
	entry := &tree.Entry{Key: key, KeyRange: rangeOf(keyRange), End: valueRange.End.Byte, Value: &tree.Node{Kind: tree.String, Range: rangeOf(valueRange)}}
	child := &setting{key: key, Spot: check.Spot{File: s.File, Pointer: tree.Child(s.Pointer, key), Entry: entry}}
	s.children = append(s.children, child)
	return child
}

func (s *setting) addBody(body *hclsyntax.Body) {
	for _, argument := range body.Attributes {
		s.addChild(argument.Name, argument.NameRange, hcl.Range{Start: argument.Expr.Range().Start, End: argument.SrcRange.End}).setExpression(argument.Expr)
	}
	for _, block := range body.Blocks {
		child := s.addChild(block.Type, block.DefRange(), block.Range())
		child.block, child.OnKey = block, true
		child.Pointer += tree.Pointer(block.Labels)
		child.addBody(block.Body)
	}
	slices.SortFunc(s.children, func(a, b *setting) int { return a.Entry.KeyRange.Start - b.Entry.KeyRange.Start })
}

func (s *setting) setExpression(expr hclsyntax.Expression) {
	s.expr = expr
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, item := range e.Exprs {
			at := item.Range()
			s.addChild(strconv.Itoa(i), hcl.Range{Start: at.Start, End: at.Start}, at).setExpression(item)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			child := s.addChild(writtenKey(item.KeyExpr), item.KeyExpr.Range(), item.ValueExpr.Range())
			child.keyExpr = item.KeyExpr
			child.setExpression(item.ValueExpr)
		}
	}
}

// writtenKey is a bare or a plainly quoted key.
func writtenKey(expr hclsyntax.Expression) string {
	key := expr.(*hclsyntax.ObjectConsKeyExpr)
	if key.ForceNonLiteral {
		return ""
	}
	return word(key.Wrapped)
}

// word is a name or a plain string. Terraform 0.11 quotes what later versions leave bare.
func word(expr hclsyntax.Expression) string {
	if quoted, ok := expr.(*hclsyntax.TemplateExpr); ok && quoted.IsStringLiteral() {
		text, _ := literal(quoted.Parts[0].(*hclsyntax.LiteralValueExpr).Val, check.Spot{}).likely()
		return text
	}
	return hcl.ExprAsKeyword(expr)
}

// get returns the first setting at a path. It takes and may return nil.
func (s *setting) get(path ...string) *setting {
	for _, key := range path {
		if s == nil {
			return nil
		}
		i := slices.IndexFunc(s.children, func(child *setting) bool { return child.key == key })
		if i < 0 {
			return nil
		}
		s = s.children[i]
	}
	return s
}

// label is one of a block's labels, or empty.
func (s *setting) label(i int) string {
	if s.block == nil || i >= len(s.block.Labels) {
		return ""
	}
	return s.block.Labels[i]
}

// address is how other blocks name a resource.
func (s *setting) address() string { return s.label(0) + "." + s.label(1) }

// bodies lists the nested blocks of one type, also where they are written as an object or a list of objects.
func (s *setting) bodies(key string) []*setting {
	var found []*setting
	for _, child := range s.children {
		if child.key != key {
			continue
		}
		candidates := []*setting{child}
		if _, isList := child.expr.(*hclsyntax.TupleConsExpr); isList {
			candidates = child.children
		}
		for _, candidate := range candidates {
			if _, isObject := candidate.expr.(*hclsyntax.ObjectConsExpr); isObject || candidate.block != nil {
				found = append(found, candidate)
			}
		}
	}
	return found
}

// generates reports whether a dynamic block may add blocks of a type.
func (s *setting) generates(key string) bool {
	return slices.ContainsFunc(s.children, func(child *setting) bool { return child.key == "dynamic" && child.label(0) == key })
}

// references calls visit with the first two names of each reference in s, such as var.size, and the setting that holds it.
func (s *setting) references(visit func(address string, in *setting)) {
	if s.expr == nil {
		for _, child := range s.children {
			child.references(visit)
		}
		return
	}
	_ = hclsyntax.VisitAll(s.expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) > 1 {
			visit(reference.Traversal.RootName()+"."+stepName(reference.Traversal[1]), s)
		}
		return nil
	})
}

func stepName(step hcl.Traverser) (name string) {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		name = step.Name
	case hcl.TraverseIndex:
		name, _ = literal(step.Key, check.Spot{}).likely()
	}
	return name
}
