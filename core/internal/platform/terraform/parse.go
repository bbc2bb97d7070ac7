package terraform

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"throughline/core/internal/report"
	"throughline/core/internal/source"
)

const (
	// The lexer keeps about 100 bytes for each token.
	maxFileBytes = 512 << 10
	// maxTokens bounds a module's files together. It is about 2 MiB of usual Terraform.
	maxTokens  = 400_000
	maxNesting = 50
	// A bracket takes about as much of the parser's stack as this many chained operators.
	bracketCost = 10
	// The parser joins the pieces of a string in quadratic time.
	maxPieces = 10_000
)

// parse returns a file's top level, or its first fault.
func (m *module) parse(file *source.File) (*setting, *report.Diagnostic) {
	if len(file.Text) > maxFileBytes {
		return nil, file.Errorf(file.LineContent(1), "input/too-large", "This file has %d bytes, and the limit for a Terraform file is %d. Split it.", len(file.Text), maxFileBytes)
	}
	text := []byte(file.Text)
	tokens, faults := hclsyntax.LexConfig(text, file.Path, hcl.InitialPos)
	if m.tokens += len(tokens); m.tokens > maxTokens {
		return nil, file.Errorf(file.LineContent(1), "input/too-large", "With this file, the module has more than %d words and symbols. Split it into modules.", maxTokens)
	}
	if !faults.HasErrors() {
		if fault := checkDepth(file, tokens); fault != nil {
			return nil, fault
		}
		var parsed *hcl.File
		if parsed, faults = hclsyntax.ParseConfig(text, file.Path, hcl.InitialPos); !faults.HasErrors() {
			return topLevel(file, parsed.Body.(*hclsyntax.Body)), nil
		}
	}
	var at source.Range
	if subject := faults[0].Subject; subject != nil {
		at = rangeOf(*subject)
	}
	return nil, file.Errorf(at, "syntax/hcl", "%s. %s", faults[0].Summary, faults[0].Detail)
}

func rangeOf(r hcl.Range) source.Range {
	return source.Range{Start: r.Start.Byte, End: max(r.Start.Byte, r.End.Byte)}
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack, hclsyntax.TokenOParen: hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote: hclsyntax.TokenCQuote, hclsyntax.TokenOHeredoc: hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

var operators = []hclsyntax.TokenType{
	hclsyntax.TokenQuestion, hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash,
	hclsyntax.TokenPercent, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan,
	hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenOBrack,
}

// level is an open bracket, quote or template sequence.
type level struct {
	opener hclsyntax.TokenType
	// base is the cost of the levels around it, and chain that of its current item.
	base, chain, pieces int
	// spansLines is true where a line break does not end an item.
	spansLines bool
}

// checkDepth refuses what would make the parser, or a walk of its tree, recurse too far for a browser's stack.
func checkDepth(file *source.File, tokens hclsyntax.Tokens) *report.Diagnostic {
	stack := []level{{opener: hclsyntax.TokenOBrace}}
	previous := hclsyntax.TokenNil
	for _, token := range tokens {
		top := &stack[len(stack)-1]
		switch token.Type {
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if !top.spansLines && bytes.HasSuffix(token.Bytes, []byte("\n")) {
				top.chain = 0
			}
			continue
		case hclsyntax.TokenComma:
			top.chain = 0
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			top.pieces++
		case hclsyntax.TokenIdent:
			if previous == hclsyntax.TokenTemplateControl {
				stack[len(stack)-2].direct(string(token.Bytes))
			} else if previous == hclsyntax.TokenOBrace && string(token.Bytes) == "for" {
				top.spansLines = true
			}
		case closers[top.opener]:
			stack = stack[:max(len(stack)-1, 1)]
		default:
			if slices.Contains(operators, token.Type) {
				top.chain++
			}
			if _, opens := closers[token.Type]; opens {
				stack = append(stack, level{opener: token.Type, base: top.base + top.chain + bracketCost, spansLines: token.Type != hclsyntax.TokenOBrace})
			}
		}
		previous = token.Type
		switch top = &stack[len(stack)-1]; {
		case top.base+top.chain > maxNesting*bracketCost:
			return file.Errorf(rangeOf(token.Range), "input/too-deep", "This is nested more than %d deep, or chains more than %d operators. Move parts of it into locals.", maxNesting, maxNesting*bracketCost)
		case top.pieces > maxPieces:
			return file.Errorf(rangeOf(token.Range), "input/too-large", "This string has more than %d lines and escapes. Move it into a file of its own.", maxPieces)
		}
	}
	return nil
}

// direct counts a string's %{if} and %{for}, which nest with no bracket.
func (l *level) direct(keyword string) {
	switch keyword {
	case "if", "for":
		l.chain += bracketCost
	case "endif", "endfor":
		l.chain = max(l.chain-bracketCost, 0)
	}
}
