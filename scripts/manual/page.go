package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// page is one Markdown file, read.
type page struct {
	Name, Title string
	HTML        string
	sections    []section
	links       []string
	examples    []*example
}

// section is a heading and the text under it, for search.
type section struct {
	ID      string `json:"id"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

// example is a code block marked `live`, and the blocks right after it that name a file:
//
//	```yaml live shows=ignored/unknown file=values.yaml
type example struct {
	names, texts []string
	// shows are the codes that it must give, and no others.
	shows []string
}

func readPages(docs string) ([]*page, error) {
	paths, err := filepath.Glob(filepath.Join(docs, "*.md"))
	var pages []*page
	for _, path := range paths {
		p, readErr := readPage(path)
		pages, err = append(pages, p), errors.Join(err, readErr)
	}
	return pages, err
}

// bareURL leaves out the punctuation that may follow an address.
var bareURL = regexp.MustCompile(`^https://[^\s|<>]*[\w/]`)

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the id that GitHub gives a heading, so that one link works in both places.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func readPage(path string) (*page, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p := &page{Name: strings.TrimSuffix(filepath.Base(path), ".md")}
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.NewLinkify(extension.WithLinkifyURLRegexp(bareURL))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(p, 0))),
	)
	root := markdown.Parser().Parse(text.NewReader(source))
	err = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.note(n, source)
		}
		return ast.WalkContinue, nil
	})
	var out bytes.Buffer
	err = errors.Join(err, markdown.Renderer().Render(&out, source, root))
	// A wide table scrolls, so it must be reachable by keyboard.
	p.HTML = strings.ReplaceAll(out.String(), "<table>", `<table tabindex="0">`)
	return p, err
}

func (p *page) note(n ast.Node, source []byte) {
	switch n := n.(type) {
	case *ast.Heading:
		heading := strings.ReplaceAll(string(n.Lines().Value(source)), "`", "")
		n.SetAttributeString("id", anchor(heading))
		if p.sections = append(p.sections, section{ID: anchor(heading), Heading: heading}); p.Title == "" {
			p.Title = heading
		}
	case *ast.Link:
		p.links = append(p.links, string(n.Destination))
		if name, rest, isPage := strings.Cut(string(n.Destination), ".md"); isPage && !strings.Contains(name, "/") {
			n.Destination = []byte(name + ".html" + rest)
		}
	case *ast.Image:
		p.links = append(p.links, string(n.Destination))
	case *ast.Text:
		if last := len(p.sections) - 1; last >= 0 {
			p.sections[last].Text += string(n.Value(source)) + " "
		}
	}
}

// RegisterFuncs makes the page render its own code blocks.
func (p *page) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindFencedCodeBlock, p.renderCode)
}

// attributes reads the words after a code block's language.
func attributes(n ast.Node, source []byte) map[string]string {
	found := map[string]string{}
	if block, ok := n.(*ast.FencedCodeBlock); ok && block.Info != nil {
		for word := range strings.FieldsSeq(string(block.Info.Value(source))) {
			name, value, _ := strings.Cut(word, "=")
			found[name] = value
		}
	}
	return found
}

func continuesExample(n ast.Node, source []byte) bool {
	words := attributes(n, source)
	_, starts := words["live"]
	return words["file"] != "" && !starts
}

func (p *page) renderCode(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	words, code := attributes(n, source), string(n.Lines().Value(source))
	_, starts := words["live"]
	before, after, file := "", "", ""
	if starts {
		before = "<throughline-playground>"
		p.examples = append(p.examples, &example{shows: strings.FieldsFunc(words["shows"], func(r rune) bool { return r == ',' })})
	}
	if starts || continuesExample(n, source) && len(p.examples) > 0 {
		current, name := p.examples[len(p.examples)-1], cmp.Or(words["file"], "values.yaml")
		current.names, current.texts = append(current.names, name), append(current.texts, code)
		if file = ` data-file="` + html.EscapeString(name) + `"`; !continuesExample(n.NextSibling(), source) {
			after = "</throughline-playground>"
		}
	}
	_, err := fmt.Fprintf(w, "%s<pre tabindex=\"0\"%s><code>%s</code></pre>%s\n", before, file, html.EscapeString(code), after)
	return ast.WalkContinue, err
}
