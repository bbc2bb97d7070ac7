package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed page.html
var pageTemplate string

type assets struct{ Style, Script string }

// contents returns the pages that index.md links to, in that order.
func contents(pages []*page) []*page {
	find := func(name string) int {
		return slices.IndexFunc(pages, func(p *page) bool { return p.Name+".md" == name })
	}
	index := pages[find("index.md")]
	listed := []*page{index}
	for _, link := range index.links {
		if i := find(link); i >= 0 && !slices.Contains(listed, pages[i]) {
			listed = append(listed, pages[i])
		}
	}
	return listed
}

func writeSite(pages []*page, docs, into string, with assets) error {
	layout, err := template.New("").Parse(pageTemplate)
	if err = errors.Join(err, os.MkdirAll(into, 0o755)); err != nil {
		return err
	}
	write := func(name string, data []byte) {
		err = errors.Join(err, os.WriteFile(filepath.Join(into, name), data, 0o644))
	}
	type searched struct {
		Page     string    `json:"page"`
		Title    string    `json:"title"`
		Sections []section `json:"sections"`
	}
	var search []searched
	for _, p := range pages {
		var text strings.Builder
		err = errors.Join(err, layout.Execute(&text, map[string]any{
			"Page": p, "Contents": contents(pages), "Assets": with, "IsLive": len(p.examples) > 0,
			"Body": template.HTML(p.HTML), // It is the manual's own Markdown, rendered with raw HTML left out.
		}))
		write(p.Name+".html", []byte(text.String()))
		search = append(search, searched{p.Name + ".html", p.Title, p.sections})
	}
	index, jsonErr := json.Marshal(search)
	write("search.json", index)
	images, _ := filepath.Glob(filepath.Join(docs, "*.png"))
	for _, image := range images {
		data, readErr := os.ReadFile(image)
		err = errors.Join(err, readErr)
		write(filepath.Base(image), data)
	}
	return errors.Join(err, jsonErr)
}
