package eval

import (
	"strings"
	"text/template/parse"

	"throughline/core/internal/source"
	"throughline/core/internal/value"
)

// statement is a node of the parse tree, with its functions and constants looked up once.
type statement struct {
	kind         parse.NodeType
	site         value.Site
	text         string // literal text, or the name that `template` calls
	pipeline     *pipeline
	body, orElse *block
}

type pipeline struct {
	variables []string
	assigns   bool
	commands  []command
}

// command is a head, such as a function or a field, and the arguments after it.
type command struct {
	head operand
	args []operand
}

type operand struct {
	kind     parse.NodeType
	site     value.Site
	constant any
	number   *parse.NumberNode
	function *function
	variable string
	fields   []string
	pipeline *pipeline
	receiver *operand // of a chain: (receiver).fields
}

type compiler struct{ file *source.File }

// block is a list of statements. It is compiled on first use, because most never run.
type block struct {
	node *parse.ListNode
	file *source.File
	code []statement
}

// statements takes a nil block for an empty one.
func (b *block) statements() []statement {
	if b == nil {
		return nil
	}
	if b.code == nil {
		b.code = make([]statement, len(b.node.Nodes))
		for i, node := range b.node.Nodes {
			b.code[i] = compiler{b.file}.statement(node)
		}
	}
	return b.code
}

func (c compiler) site(start parse.Pos, length int) value.Site {
	return value.Site{File: c.file, Range: source.Range{Start: int(start), End: min(int(start)+length, len(c.file.Text))}}
}

func (c compiler) block(list *parse.ListNode) *block {
	if list == nil {
		return nil
	}
	return &block{node: list, file: c.file}
}

func (c compiler) statement(node parse.Node) statement {
	if text, ok := node.(*parse.TextNode); ok {
		site := c.site(text.Pos, len(text.Text))
		return statement{kind: parse.NodeText, site: site, text: c.file.Slice(site.Range)}
	}
	compiled := statement{kind: node.Type(), site: value.Site{File: c.file, Range: ActionAt(c.file, int(node.Position()))}}
	branch := func(b *parse.BranchNode) {
		compiled.pipeline, compiled.body, compiled.orElse = c.pipeline(b.Pipe), c.block(b.List), c.block(b.ElseList)
	}
	switch node := node.(type) {
	case *parse.ActionNode:
		compiled.pipeline = c.pipeline(node.Pipe)
	case *parse.TemplateNode:
		compiled.text, compiled.pipeline = node.Name, c.pipeline(node.Pipe)
	case *parse.IfNode:
		branch(&node.BranchNode)
	case *parse.WithNode:
		branch(&node.BranchNode)
	case *parse.RangeNode:
		branch(&node.BranchNode)
	}
	return compiled
}

func (c compiler) pipeline(node *parse.PipeNode) *pipeline {
	if node == nil {
		return &pipeline{}
	}
	compiled := &pipeline{assigns: node.IsAssign, commands: make([]command, len(node.Cmds))}
	for _, variable := range node.Decl {
		compiled.variables = append(compiled.variables, variable.Ident[0])
	}
	for i, cmd := range node.Cmds {
		compiled.commands[i] = command{head: c.operand(cmd.Args[0]), args: make([]operand, len(cmd.Args)-1)}
		for j, arg := range cmd.Args[1:] {
			compiled.commands[i].args[j] = c.operand(arg)
		}
	}
	return compiled
}

func (c compiler) operand(node parse.Node) operand {
	compiled := operand{kind: node.Type(), site: c.site(node.Position(), 1)}
	switch node := node.(type) {
	case *parse.BoolNode:
		compiled.constant = node.True
	case *parse.StringNode:
		compiled.constant = node.Text
	case *parse.NumberNode:
		compiled.number, compiled.constant = node, Number(node)
	case *parse.IdentifierNode:
		compiled.function = functions()[node.Ident]
	case *parse.FieldNode:
		compiled.fields = node.Ident
	case *parse.VariableNode:
		compiled.variable, compiled.fields = node.Ident[0], node.Ident[1:]
	case *parse.PipeNode:
		compiled.pipeline = c.pipeline(node)
	case *parse.ChainNode:
		receiver := c.operand(node.Node)
		compiled.receiver, compiled.fields = &receiver, node.Field
	}
	return compiled
}

// Number types a numeric literal by how it is written. It is nil for one too large for an int.
func Number(node *parse.NumberNode) any {
	text := strings.ToLower(node.Text)
	hexInteger := strings.HasPrefix(text, "0x") && !strings.Contains(text, "p")
	switch {
	case node.IsComplex:
		return node.Complex128
	case node.IsFloat && !hexInteger && text[0] != '\'' && strings.ContainsAny(text, ".ep"):
		return node.Float64
	case node.IsInt:
		return int(node.Int64)
	default:
		return nil
	}
}
